"""Finds and reads scenario files. docs/scenario-format.md describes what is in them."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import inspect as types
from msgspec.structs import replace

from wartime_sim.model.bundled import SCENARIOS
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.model.profiles import Profile
from wartime_sim.model.scenario import HouseRules, Scenario, Scoring
from wartime_sim.storage import catalogues
from wartime_sim.storage.definitions import SECTIONS, Definitions, read_definitions, with_those_used
from wartime_sim.storage.draft import Draft, as_written
from wartime_sim.storage.entries import Setting
from wartime_sim.storage.field_rules import Rule, rule_for
from wartime_sim.storage.files import bad_file
from wartime_sim.storage.map_file import is_map
from wartime_sim.storage.pictures import EMBEDDED
from wartime_sim.storage.reader import BAD, Reader, Values, fields_of, in_order, salvaged
from wartime_sim.storage.salvage import without_loose_ends
from wartime_sim.storage.scenario_groups import GROUP_SECTIONS
from wartime_sim.storage.scenario_lists import LIST_SECTIONS, read_lists
from wartime_sim.storage.spelling import as_id, as_keyword, nearest
from wartime_sim.storage.toml_file import Place, TomlFile, read_toml

FORMAT = 1
_TOP = Place()
# A Scenario's fields that are written under [table].
TABLE_KEYS = ("size_cm", "ground", "picture", "picture_at", "picture_size_cm")
TOP_KEYS = {*fields_of(Scenario), *GROUP_SECTIONS, "format", "table", "catalogues", EMBEDDED}
TOP_KEYS -= {*TABLE_KEYS, "groups", "pictures"}  # groups are written as squads and formations
_BLANK = Scenario(name="", size_cm=(120, 80), sides=())
_MOST_PROBLEMS_IN_A_DRAFT = 5000


def bundled_scenarios() -> dict[str, Path]:
    """By id, from the fewest miniatures to the most."""
    return dict(sorted(_bundled().items(), key=lambda each: _miniature_count(each[1])))


def _bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SCENARIOS.glob("*.toml"))}


@cache
def _miniature_count(path: Path) -> int:
    return len(read_scenario(path).miniatures)


def find_scenario(name: str | Path) -> Path:
    """The file at that path, or else the bundled scenario with that id."""
    path, bundled = Path(name), _bundled()
    # Unlike Path's methods, os.path answers False for a name that the system cannot look up.
    if os.path.isfile(path):  # noqa: PTH113
        return path
    if as_id(str(name)) in bundled:
        return bundled[as_id(str(name))]
    if os.path.exists(path):  # noqa: PTH110
        return path
    choices = {each: each for each in bundled}
    with suppress(OSError, ValueError):
        choices |= {as_id(each.name): str(each) for each in path.parent.glob("*.toml")}
    cause = phrase(
        "There is no such file or bundled scenario. The bundled ones are: {ids}.",
        ids=", ".join(bundled_scenarios()),
    )
    meant = choices.get(nearest(path.name, choices) or "")
    raise BadFile(str(name), [Problem("", cause, suggestion=meant)])


def read_scenario(path: Path) -> Scenario:
    """The scenario with all that it uses copied in. Raises BadFile with every problem found."""
    draft = read_file(path)
    if draft.errors:
        raise BadFile(str(path), draft.problems)
    return draft.scenario


def read_file(path: Path) -> Draft:
    """Raises BadFile only if reading cannot go on: it is not TOML, or is past a limit."""
    if is_map(path):
        cause = phrase(
            "This is a map. Open it in the editor, or use wartime import, to make a scenario of it."
        )
        raise bad_file(path, cause)
    return _read(Reader(read_source(path)))


def read_source(path: Path) -> TomlFile:
    """Raises BadFile unless it could be a scenario, however unfinished."""
    return not_an_army(read_toml(path))


def not_an_army(file: TomlFile) -> TomlFile:
    if "army" in file.data and "table" not in file.data:
        cause = phrase("This is an army, not a scenario. Take it to a quick battle to play it.")
        raise bad_file(file.path, cause)
    return file


def read_draft(tree: Values, folder: Path | None = None) -> Draft:
    """Whatever is sound in a file's data. Its pictures are looked for in the folder."""
    file = TomlFile((folder or Path()) / "draft", tree, {}, on_disk=folder is not None)
    try:
        return _read(Reader(file, _MOST_PROBLEMS_IN_A_DRAFT))
    except BadFile as bad:
        return Draft(file, _BLANK, list(bad.problems), {})


def _read(reader: Reader) -> Draft:
    _check_format(reader)
    top = reader.keys(reader.file.data, _TOP, TOP_KEYS)
    if "format" not in top:
        reader.missing(_TOP, "format")
    table = _read_table(reader, top)
    asked = _read_catalogue_ids(reader, top)
    library = catalogues.combined(() if asked is BAD else asked)
    own = read_definitions(reader, top, None if asked is BAD else library.definitions)
    size = None if table["size_cm"] is BAD else table["size_cm"]
    rest = {key: raw for key, raw in top.items() if key not in (*LIST_SECTIONS, *SECTIONS)}
    values = table | reader.values(Scenario, rest, _TOP)
    rules = values.get("rules", HouseRules())
    profiles = library.definitions["profiles"] | own["profiles"]
    rounds = values.get("rounds", fields_of(Scenario)["rounds"].default)
    setting = Setting(profiles, None if rules is BAD else rules, None if rounds is BAD else rounds)
    values |= read_lists(reader, top, size, library.kinds, setting)
    maluses = catalogues.catalogue(catalogues.MALUSES).definitions["traits"]
    values.setdefault("maluses", tuple(maluses))
    scenario = reader.build(Scenario, values, _TOP) or replace(
        _BLANK, **{name: value for name, value in values.items() if value is not BAD}
    )

    prizes = (scenario.zones, scenario.markers, scenario.objectives, scenario.triggers)
    if "scoring" not in top and any(each.points for section in prizes for each in section):
        scenario = replace(scenario, scoring=Scoring())
    users = [scenario, *scenario.miniatures]
    used = with_those_used(_usable(reader, own), library.definitions, users)
    scenario = replace(scenario, pictures=reader.pictures, **used)
    if reader.problems:
        scenario = without_loose_ends(scenario)
    problems = [
        replace(each, address=as_written(each.address, reader.file.data))
        for each in in_order([*reader.problems, *reader.warnings])
    ]
    sources = {
        address: read["id"]
        for address, read in reader.sources.items()
        if address[0] in LIST_SECTIONS and read.get("id", BAD) is not BAD
    }
    return Draft(reader.file, _with_translations(scenario, library.translations), problems, sources)


def _usable(reader: Reader, own: Definitions) -> Definitions:
    """Without the faulty ones, except that a faulty profile's miniatures are still set out."""
    usable = {section: dict(entries) for section, entries in own.items()}
    for key, profile in own["profiles"].items():
        if profile is None:
            read = reader.sources.get(_TOP.key("profiles").key(key).address, {})
            levels = read.get("levels") or BAD
            usable["profiles"][key] = salvaged(Profile, read | {"levels": levels})
    return {
        section: {key: each for key, each in entries.items() if each}
        for section, entries in usable.items()
    }


def _check_format(reader: Reader) -> None:
    """A newer format is the only problem worth telling: the rest would be its new keys."""
    place = _TOP.key("format")
    for key, raw in reader.file.data.items():
        if as_keyword(key) == "format":
            number = reader.read(raw, types.IntType(), place, rule_for(None, "format"))
            if number is not BAD and number > FORMAT:
                cause = phrase(
                    "This file is in format {found}, and this version reads up to format {known}. "
                    "Update the program.",
                    found=number,
                    known=FORMAT,
                )
                reader.report(place, cause)
                reader.raise_problems()


def _read_table(reader: Reader, top: Values) -> Values:
    place = _TOP.key("table")
    values = reader.values(Scenario, reader.keys(top.get("table", {}), place, TABLE_KEYS), place)
    if "size_cm" not in values:
        reader.missing(*((place, "size_cm") if "table" in top else (_TOP, "table")))
    return {"size_cm": BAD} | values


def _read_catalogue_ids(reader: Reader, top: Values) -> Any:
    kind = types.VarTupleType(types.LiteralType(tuple(catalogues.catalogue_ids())))
    return reader.read(top.get("catalogues", []), kind, _TOP.key("catalogues"), Rule())


def _with_translations(scenario: Scenario, bundled: catalogues.Translations) -> Scenario:
    names = set(_names(scenario))
    used = {
        language: {text: words[text] for text in words if text in names}
        for language, words in bundled.items()
    }
    return replace(scenario, translations=catalogues.merged([used, scenario.translations]))


def _names(scenario: Scenario) -> Iterator[str]:
    for field in fields_of(Scenario).values():
        section = getattr(scenario, field.name)
        if isinstance(section, dict | tuple):
            entries = section.values() if isinstance(section, dict) else section
            yield from (entry.name for entry in entries if hasattr(entry, "name"))
