"""Finds and reads scenario files. docs/scenario-format.md describes what is in them."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import inspect as types
from msgspec.structs import replace

from wartime_sim.model.bundled import SCENARIOS
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.model.scenario import HouseRules, Scenario, Scoring
from wartime_sim.storage import catalogues
from wartime_sim.storage.definitions import SECTIONS, read_definitions, with_those_used
from wartime_sim.storage.entries import Setting, written_id
from wartime_sim.storage.field_rules import Rule, rule_for
from wartime_sim.storage.reader import BAD, Reader, Values, fields_of
from wartime_sim.storage.scenario_groups import GROUP_SECTIONS
from wartime_sim.storage.scenario_lists import LIST_SECTIONS, read_lists
from wartime_sim.storage.spelling import as_id, as_keyword, nearest
from wartime_sim.storage.toml_file import Place, TomlFile, read_toml

FORMAT = 1
_TOP = Place()
_TABLE_KEYS = ("size_cm", "ground")  # a Scenario's fields that are written under [table]
_TOP_KEYS = {*fields_of(Scenario), *GROUP_SECTIONS, "format", "table", "catalogues"}
_TOP_KEYS -= {*_TABLE_KEYS, "groups"}  # groups are written as squads and formations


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
    reader = Reader(read_toml(path))
    _check_format(reader)
    top = reader.keys(reader.file.data, _TOP, _TOP_KEYS)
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
    scenario = reader.build(Scenario, values, _TOP)
    reader.raise_problems()
    assert scenario is not None

    prizes = (scenario.zones, scenario.markers, scenario.objectives, scenario.triggers)
    if "scoring" not in top and any(each.points for section in prizes for each in section):
        scenario = replace(scenario, scoring=Scoring())
    used = with_those_used(own, library.definitions, [scenario, *scenario.miniatures])
    return _with_translations(replace(scenario, **used), library.translations)


def locate(path: Path, problems: Iterable[Problem]) -> list[Problem]:
    """The problems, with lines for those at a place such as `miniatures[ana].at`."""
    try:
        file = read_toml(path)
    except BadFile:  # changed since it was read; the problems stand without lines
        return list(problems)
    entries = dict(_entry_places(file))
    located = []
    for problem in problems:
        parts = re.fullmatch(r"(\w+)\[(.*)\](?:\.(\w+))?", problem.place)
        if problem.line is None and parts and (entry := _entry(entries, parts[1], parts[2])):
            problem = replace(problem, line=file.line(entry.key(parts[3] or "")))
        located.append(problem)
    return located


def _entry(entries: dict[tuple[str, str | None], Place], section: str, name: str) -> Place | None:
    """A miniature that a group made is written where the group is."""
    keys = [(section, name)]
    if section == "miniatures" and (made := re.fullmatch(r"(.+)-\d+", name)):
        keys += [(each, made[1]) for each in GROUP_SECTIONS]
    return next((entries[key] for key in keys if key in entries), None)


def _entry_places(file: TomlFile) -> Iterator[tuple[tuple[str, str | None], Place]]:
    for section, entries in file.data.items():
        for position, raw in enumerate(entries if isinstance(entries, list) else [entries]):
            yield (as_keyword(section), written_id(raw)), _TOP.key(section).entry(position)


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
    values = reader.values(Scenario, reader.keys(top.get("table", {}), place, _TABLE_KEYS), place)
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
