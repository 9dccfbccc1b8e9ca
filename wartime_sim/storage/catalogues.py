"""The bundled profiles, kit and terrain presets that a scenario may draw on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from wartime_sim.model.bundled import ASSETS
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.terrain import Terrain
from wartime_sim.storage.definitions import SECTIONS, Definitions, read_definitions
from wartime_sim.storage.reader import Reader, Values, fields_of
from wartime_sim.storage.shape_keys import Shape
from wartime_sim.storage.toml_file import Place, read_toml

FOLDER = ASSETS / "catalogues"
MALUSES = "maluses"
_ALWAYS = ("terrain", MALUSES, "traits")  # every scenario has these without asking

Translations = dict[str, dict[str, str]]


@dataclass(frozen=True)
class Catalogue:
    definitions: Definitions
    kinds: dict[str, Values]  # terrain presets: fields of Terrain, and a line's width_cm
    translations: Translations
    needs: tuple[str, ...] = ()  # the catalogues that its entries draw on


def catalogue_ids() -> list[str]:
    """Those that a scenario may ask for."""
    return sorted({path.stem for path in FOLDER.glob("*.toml")} - {*_ALWAYS})


@cache
def catalogue(catalogue_id: str) -> Catalogue:
    reader = Reader(read_toml(FOLDER / f"{catalogue_id}.toml"))
    top = reader.keys(reader.file.data, Place(), (*SECTIONS, "catalogues", "kinds", "translations"))
    needs = tuple(top.get("catalogues", ()))
    nothing: Definitions = {section: {} for section in SECTIONS}
    known = nothing if catalogue_id in _ALWAYS else combined(needs).definitions
    definitions = read_definitions(reader, top, known)
    kinds = {}
    for kind, raw in top.get("kinds", {}).items():
        place = Place().key("kinds").key(kind)
        keys = reader.keys(raw, place, (*fields_of(Terrain), "width_cm"))
        kinds[kind] = reader.values(Terrain, keys, place) | reader.values(Shape, keys, place)
    words = reader.values(Scenario, {"translations": top.get("translations", {})}, Place())
    reader.raise_problems()
    return Catalogue(definitions, kinds, words["translations"], needs)


def combined(ids: Iterable[str]) -> Catalogue:
    """What a scenario that asks for these catalogues can use. Later ones win."""
    asked = [each for wanted in ids for each in (*catalogue(wanted).needs, wanted)]
    parts = [catalogue(each) for each in (*_ALWAYS, *asked)]
    return Catalogue(
        merged(part.definitions for part in parts),
        merged(part.kinds for part in parts),
        merged(part.translations for part in parts),
    )


def merged(layers: Iterable[dict[str, Values]]) -> dict[str, Values]:
    together: dict[str, Values] = {}
    for layer in layers:
        for group, entries in layer.items():
            together.setdefault(group, {}).update(entries)
    return together
