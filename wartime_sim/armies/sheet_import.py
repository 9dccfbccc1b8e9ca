"""Makes profiles and weapons of a spreadsheet's rows."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.armies.columns import WEAPON_TRAITS, Column
from wartime_sim.armies.enlisting import known_in
from wartime_sim.armies.sheet import Cell, Row, Sheet
from wartime_sim.editor.forces import with_catalogue
from wartime_sim.editor.naming import free_id, ids_in, slug, unaccented
from wartime_sim.editor.tree import Entry, Tree, get, put
from wartime_sim.editor.view import view_of
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.model.profiles import BARE_HANDS, Profile, Protection, Weapon
from wartime_sim.storage import catalogues
from wartime_sim.storage.canonical import plain
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.field_rules import rule_for
from wartime_sim.storage.reader import BAD, MAX_PROBLEMS, Reader, fields_of, in_order
from wartime_sim.storage.spelling import nearest, shown
from wartime_sim.storage.toml_file import Place, TomlFile
from wartime_sim.text.language import tr

NOTHING = "—"
_DASHES = (NOTHING, "-", "–", "n/a", "N/A")
_KIT = ("protections", "items", "traits", "spells")
_MELEE = ("cac", "cc", "melee", "cuerpo-a-cuerpo")
_UNITS = {"range_k": "k", "area": "k", "height_k": "k", "base_cm": "cm", "arc": "[°º]"}
_BETWEEN = r"\s*[,;|/+\n]\s*"
_NAME = Column("name")


class Imported(NamedTuple):
    tree: Tree
    profiles: list[str]
    weapons: list[str]  # those that are new
    warnings: list[Problem]


def imported(tree: Tree, path: Path) -> Imported:
    """A profile of a name that the tree has is updated. Raises BadFile with every problem."""
    sheet = Sheet(path)
    work = _Import(tree, sheet)
    for row, more in _by_profile(sheet):
        work.profile(row, more)
    work.check()
    problems = in_order(sheet.problems)
    if not work.profiles and all(each.warning for each in problems):
        problems.append(Problem("", phrase("There are no profiles under the headings.")))
    if errors := [each for each in problems if not each.warning]:
        if len(problems) > MAX_PROBLEMS:
            more_left = Problem("", phrase("There are more problems. Put these right first."))
            problems = [*errors[:MAX_PROBLEMS], *[more_left][: len(errors) > MAX_PROBLEMS]]
        raise BadFile(str(path), problems)
    return Imported(work.tree, list(work.profiles), work.weapons, problems)


def _folded(name: str) -> str:
    return " ".join(unaccented(name).casefold().split())


def _by_profile(sheet: Sheet) -> list[tuple[Row, list[Row]]]:
    """A row with nothing but a weapon belongs to the profile above it."""
    found: list[tuple[Row, list[Row]]] = []
    for row in sheet.rows:
        name = row[_NAME]
        filled = [c for c, cell in row.items() if cell.text and c not in (_NAME, Column("points"))]
        above = found[-1][0][_NAME].text if found else None
        if not filled or slug(name.text) in ("total", "totals", "totales"):
            if name.text:
                cause = phrase('"{name}" is not read as a profile.', name=shown(name.text))
                sheet.report(name, cause, warning=True)
        elif above and name.text in ("", above) and all(each.weapon for each in filled):
            found[-1][1].append(row)
        elif name.text:
            found.append((row, []))
        else:
            sheet.report(name, phrase("This row has figures but no name."))
    return found


class _Import:
    def __init__(self, tree: Tree, sheet: Sheet) -> None:
        self.tree, self._sheet, self._before = tree, sheet, view_of(tree)
        self.profiles: dict[str, Row] = {}
        self.weapons: list[str] = []
        self._rows: dict[tuple[str, str], dict[str, Cell]] = {}  # where each entry came from
        self._seen: set[str] = set()
        bundled, scenario = catalogues.combined(catalogues.catalogue_ids()), self._before.scenario
        self._usable = known_in(tree)
        self._known = {s: bundled.definitions[s] | self._usable[s] for s in SECTIONS}
        self._taken = {
            BARE_HANDS,
            *(e for s in SECTIONS for e in (*self._known[s], *ids_in(tree, s))),
        }
        words = [*scenario.translations.values(), *bundled.translations.values()]
        # The ids that a name may mean, with those that the tree uses first.
        self._named: dict[tuple[str, str], list[str]] = defaultdict(list)
        for section in SECTIONS:
            others = () if section == "profiles" else self._known[section]
            for key in dict.fromkeys((*getattr(scenario, section), *others)):
                name = self._known[section][key].name
                for each in {_folded(w.get(name, name)) for w in (*words, {})}:
                    self._named[section, each].append(key)

    def profile(self, row: Row, more: list[Row]) -> None:
        cells = {column.key: cell for column, cell in row.items() if column.weapon is None}
        name = cells["name"].text
        if _folded(name) in self._seen:
            self._sheet.report(cells["name"], phrase('"{word}" is given twice.', word=shown(name)))
        self._seen.add(_folded(name))
        key = next(iter(self._named["profiles", _folded(name)]), "")
        old: Profile = self._known["profiles"].get(key) or Profile(id="", name="")
        values = self._values(Profile, cells)
        values |= {each: self._kit(each, cells[each]) for each in _KIT if each in cells}
        if any(column.weapon for column in row):
            values["weapons"] = tuple(e for part in (row, *more) for e in self._arms(part, name))
        self._settle(values, old, cells)
        if key:
            values.pop("name", None)
        else:
            values.setdefault("role", self._role(values))
        fields = fields_of(Profile)
        changed = {k: v for k, v in values.items() if v != getattr(old, fields[k].name)}
        if not key:
            key = self._define("profiles", name, changed, cells)
        elif changed:
            entry = get(self.tree, ("profiles", key), {"like": key})
            self.tree = put(self.tree, ("profiles", key), entry | changed)
            self._rows["profiles", key] = cells
        self.profiles[key] = row

    def check(self) -> None:
        """What only the scenario reader sees, such as a transport with spells."""
        for problem in view_of(self.tree).read_problems:
            section, key, field, *_ = (*map(str, problem.address), "", "", "")
            if (cells := self._rows.get((section, key))) and not problem.warning:
                cell = cells.get(field) or next(iter(cells.values()))
                if not any(e.line == cell.line and not e.warning for e in self._sheet.problems):
                    self._sheet.report(cell, problem.cause, problem.suggestion)

    def _settle(self, values: Entry, old: Profile, cells: dict[str, Cell]) -> None:
        if "defense" in values:  # a sheet has the DEF that is rolled against
            worn = values.get("protections", old.protections)
            worth = sum(self._known["protections"][each].defense for each in worn)
            if values["defense"] < worth:
                cause = phrase(
                    "DEF counts the protections in, and those of {name} give {worth}. "
                    "Write {worth} or more, or leave the cell empty.",
                    name=shown(cells["name"].text),
                    worth=worth,
                )
                self._sheet.report(cells["defense"], cause)
            values["defense"] = max(0, values["defense"] - worth)
        if values.get("mov") and not values.get("seats", old.seats):
            cause = phrase("MOV is left out: only a transport has it, and this has no seats.")
            self._sheet.report(cells["mov"], cause, warning=True)
            del values["mov"]

    def _role(self, values: Entry) -> str:
        if values.get("mov") or values.get("spells"):
            return "car" if values.get("mov") else "mage"
        arms = [self._known["weapons"][each] for each in values.get("weapons", ())]
        if any(each.look in ("bow", "crossbow") for each in arms):
            return "archer"
        return "fighter" if arms and not any(each.ranged for each in arms) else "soldier"

    def _values(self, struct: type[Struct], cells: dict[str, Cell]) -> Entry:
        """Those that are stated and sound, by the scenario format's own rules."""
        found = {}
        for key, cell in cells.items():
            if cell.text and key != "points" and not (struct is Profile and key in _KIT):
                raw = _raw(key, cell.text)
                reader = Reader(TomlFile(Path(), {}, {}), most_problems=10_000)
                field, rule = fields_of(struct)[key], rule_for(struct, key)
                value = BAD if raw is None else reader.read(raw, field.type, Place(), rule)
                for each in reader.problems[:1]:
                    self._sheet.report(cell, each.cause, each.suggestion, key in ("role", "look"))
                if value is not BAD:
                    found[key] = value
        return found

    def _names(self, section: str, text: str) -> list[str]:
        """A list's names. A known one may have a comma in it."""
        pieces, found = re.split(f"({_BETWEEN})", text), []
        while pieces:
            ends = range(min(len(pieces), 9), 0, -2)
            end = next((n for n in ends if self._named[section, _folded("".join(pieces[:n]))]), 1)
            found.append("".join(pieces[:end]))
            pieces = pieces[end + 1 :]
        return [each for each in found if each and each not in _DASHES]

    def _kit(self, section: str, cell: Cell) -> tuple[str, ...]:
        found = []
        for name in self._names(section, cell.text):
            if ids := self._named[section, _folded(name)]:
                found.append(self._brought(section, ids[0]))
            elif section == "protections" and (own := re.fullmatch(r"(.+?) *\((\d+)\)", name)):
                cells = {"name": cell._replace(text=own[1]), "defense": cell._replace(text=own[2])}
                found += self._matched(Protection, section, self._values(Protection, cells), cells)
            else:
                cause = phrase('"{name}" is not known, so it is left out.', name=shown(name))
                self._sheet.report(cell, cause, self._nearest(section, name), warning=True)
        return tuple(found)

    def _nearest(self, section: str, name: str) -> str | None:
        names = (each for (held, each), ids in self._named.items() if held == section and ids)
        return nearest(_folded(name), names)

    def _arms(self, row: Row, bearer: str) -> list[str]:
        found = []
        for number in sorted({column.weapon for column in row if column.weapon}):
            cells = {column.key: cell for column, cell in row.items() if column.weapon == number}
            cells = {key: cell for key, cell in cells.items() if cell.text}
            if all(cell.text in (*_DASHES, "0") for cell in cells.values()):
                continue
            values = self._values(Weapon, cells)
            if cells.keys() == {"name"}:
                for name in self._names("weapons", cells["name"].text):
                    found += self._matched(Weapon, "weapons", {"name": name}, cells)
            else:
                values.setdefault("name", tr("Weapon of {name}", name=bearer[:60]))
                found += self._matched(Weapon, "weapons", values, cells)
        return found

    def _matched(
        self, struct: type[Struct], section: str, values: Entry, cells: dict[str, Cell]
    ) -> list[str]:
        """The known one of that name and those figures, or else a new one. None if it is faulty."""
        name = values.pop("name", "?")
        namesakes = self._named[section, _folded(name)]
        for key in namesakes:
            if all(getattr(self._known[section][key], k) == v for k, v in values.items()):
                return [self._brought(section, key)]
        if namesakes:
            like = {"like": self._brought(section, namesakes[0])}
            made = replace(self._known[section][namesakes[0]], **values)
            in_use = getattr(self._before.scenario, section)
            if any(key in in_use or (section, key) in self._rows for key in namesakes):
                cause = phrase(
                    'These are not the figures of the "{name}" that is already known, '
                    "so there are now two of that name.",
                    name=shown(name),
                )
                self._sheet.report(next(iter(cells.values())), cause, warning=True)
        elif "damage" in values or "defense" in values:
            like, made = {}, struct(**{"id": "", "name": name} | values)
        else:
            if "damage" not in cells or cells["damage"].text in _DASHES:
                cause = phrase(
                    '"{name}" is not a known weapon, so it needs its damage.', name=shown(name)
                )
                self._sheet.report(next(iter(cells.values())), cause, self._nearest(section, name))
            return []
        key = self._define(section, name, like | {"name": name} | values, cells)
        self._known[section][key] = self._usable[section][key] = made
        namesakes.append(key)
        self.weapons += [key] * (struct is Weapon)
        return [key]

    def _define(self, section: str, name: str, entry: Entry, cells: dict[str, Cell]) -> str:
        key = free_id(self._taken, slug(name) or section)
        self._taken.add(key)
        self.tree = put(self.tree, (section, key), plain(entry))
        self._rows[section, key] = cells
        return key

    def _brought(self, section: str, key: str) -> str:
        """With its catalogue."""
        if key not in self._usable[section]:
            for name in catalogues.catalogue_ids():
                if key in catalogues.catalogue(name).definitions[section]:
                    self.tree = with_catalogue(self.tree, name)
        return key


def _raw(key: str, text: str) -> Any:
    """A cell as a scenario file would have it, or None for no value."""
    if key == "name":
        return text
    if key in ("levels", "traits"):
        words = [] if text in _DASHES else re.split(r"[,;|/\s]+", text.strip(",; "))
        return [WEAPON_TRAITS.get(slug(each), each) for each in words] or (
            None if key == "levels" else []
        )
    if key == "range_k" and (text in _DASHES or slug(text) in _MELEE):
        return 0
    if key == "open" and text.lower() == "x":
        return True
    return None if text in _DASHES else re.sub(rf"(?i)(?<=\d) ?{_UNITS.get(key, '')}$", "", text)
