"""Profiles to and from CSV. docs/armies.md describes the columns."""

from pathlib import Path
from typing import Any

from wartime_sim.armies.columns import PROFILE, WEAPON, Column, heading
from wartime_sim.armies.points import price
from wartime_sim.armies.sheet import csv_bytes, guarded
from wartime_sim.armies.sheet_import import NOTHING, Imported, imported
from wartime_sim.armies.staging import TITLE, staged
from wartime_sim.editor.naming import free_name
from wartime_sim.editor.tree import Tree
from wartime_sim.editor.view import view_of
from wartime_sim.model.profiles import Profile
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage import catalogues
from wartime_sim.storage.files import write_atomically
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.scenario_file import FORMAT
from wartime_sim.text.language import language, local

__all__ = ["CSV_SUFFIXES", "Imported", "check_sheet", "export_csv", "imported", "is_sheet"]

CSV_SUFFIXES = (".csv", ".tsv", ".txt")
_ONLY_IF_USED = ("mov", "seats", "open", "colour", "wounds", "endurance", "mount", "barrel_k")


def is_sheet(path: Path) -> bool:
    """Not a .txt file, which may be a scenario that Notepad saved."""
    return path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def check_sheet(path: Path) -> Imported:
    """As an empty army would import it. Raises BadFile with every problem."""
    return imported(staged({"format": FORMAT, TITLE: "Army"}), path)


def export_csv(tree: Tree, path: Path) -> int:
    """Every profile that the tree defines or uses, and how many they are. Raises OSError."""
    scenario = view_of(tree).scenario
    rows, names = [], set[str]()
    for profile in scenario.profiles.values():
        row = _row(profile, scenario)
        row[Column("name")] = name = free_name(names, row[Column("name")])
        names.add(name)
        rows.append(row)
    most = max((len(each.weapons) for each in scenario.profiles.values()), default=0)
    columns = [Column(key) for key in PROFILE]
    columns += [Column(key, number + 1) for number in range(max(1, most)) for key in WEAPON]
    columns = [c for c in columns if c.key not in _ONLY_IF_USED or any(r.get(c) for r in rows)]
    table = [list(map(heading, columns)), *([_cell(r.get(c)) for c in columns] for r in rows)]
    # Where the decimal mark is a comma, spreadsheets expect semicolons.
    write_atomically(path, csv_bytes(table, ";" if language() == "es" else ","))
    return len(rows)


def _row(profile: Profile, scenario: Scenario) -> dict[Column, Any]:
    fields = fields_of(Profile)
    values = {key: getattr(profile, fields[key].name) for key in PROFILE if key in fields}
    for section in ("protections", "items", "traits", "spells"):
        known = getattr(scenario, section)
        values[section] = [
            _name(section, known[e], scenario) for e in values[section] if e in known
        ]
    worn = (scenario.protections.get(each) for each in profile.protections)
    values["defense"] += sum(each.defense for each in worn if each)
    values |= {"name": local(profile.name, scenario), "points": price(profile, scenario).total}
    row = {Column(key): value for key, value in values.items()}
    for number, weapon in enumerate(filter(None, map(scenario.weapons.get, profile.weapons)), 1):
        row |= {Column(key, number): getattr(weapon, key) for key in WEAPON}
        row[Column("name", number)] = local(weapon.name, scenario)
        row[Column("traits", number)] = weapon.traits or NOTHING
    return row


def _name(section: str, entry: Any, scenario: Scenario) -> str:
    name = local(entry.name, scenario)
    if section != "protections":
        return name
    bundled = catalogues.combined(catalogues.catalogue_ids()).definitions[section]
    return name if bundled.get(entry.id) == entry else f"{name} ({entry.defense})"


def _cell(value: Any) -> str:
    spanish = language() == "es"
    if isinstance(value, bool):
        return ("sí" if spanish else "yes") if value else "no"
    if isinstance(value, int | float):
        digits = f"{value:.10g}"
        # "1,125" could be read as thousands.
        digits += "0" * (len(digits.partition(".")[2]) == 3)
        return digits.replace(".", "," if spanish else ".")
    if isinstance(value, list | tuple):
        value = ", ".join(map(str, value))
    return guarded(value or "")
