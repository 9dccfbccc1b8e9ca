"""Reads army files. docs/armies.md describes what is in them."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from wartime_sim.armies.points import price
from wartime_sim.armies.staging import SIDE as SIDE
from wartime_sim.armies.staging import TITLE, left_aside, staged
from wartime_sim.editor.generator import Setting
from wartime_sim.editor.tree import Address, Thing, Tree, number_of
from wartime_sim.editor.view import Fault, View
from wartime_sim.model.bundled import ASSETS
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.model.table import Miniature
from wartime_sim.storage.canonical import canonical
from wartime_sim.storage.files import decode, read_bytes
from wartime_sim.storage.reader import in_order
from wartime_sim.storage.scenario_file import FORMAT
from wartime_sim.storage.spelling import as_id, as_keyword
from wartime_sim.storage.toml_file import Place, TomlFile, read_toml
from wartime_sim.text.language import local

BUNDLED = ASSETS / "armies"
_FIREARMS = ("rifle", "sniper", "pistol", "machine_gun", "shotgun", "launcher", "cannon")


class Unit(NamedTuple):
    """A lone miniature, a squad or a formation."""

    thing: Thing
    id: str
    name: str  # in the player's language
    members: list[Miniature]
    points: int
    aboard: str | None


def priced_units(view: View, side_id: str | None = None) -> list[Unit]:
    """Of an army, or of one side of a scenario."""
    scenario, units = view.scenario, []
    used = {each.profile for each in scenario.miniatures}
    prices = {key: price(scenario.profiles[key], scenario).total for key in used}
    for thing in view.units(side_id):
        members = view.members(thing)
        points = sum(prices[each.profile.id] for each in members)
        aboard = members[0].aboard if members else None
        name = view.name_of(thing)
        units.append(Unit(thing, view.id_of(thing) or "", name, members, points, aboard))
    return units


class Army:
    """As far as it is sound."""

    def __init__(self, tree: Tree, folder: Path | None = None) -> None:
        self.tree, self.folder = tree, folder
        self.view = View(tree, folder)
        self.scenario = self.view.scenario

    @property
    def name(self) -> str:
        return local(self.scenario.name, self.scenario)

    @property
    def briefing(self) -> str:
        return local(self.scenario.briefing, self.scenario)

    @property
    def units(self) -> list[Unit]:
        """Named afresh, since the language may have changed."""
        return [each._replace(name=self.view.name_of(each.thing)) for each in self._units]

    @cached_property
    def _units(self) -> list[Unit]:
        return priced_units(self.view)

    @property
    def points(self) -> int:
        return sum(each.points for each in self._units)

    @property
    def strength(self) -> int:
        return len(self.scenario.miniatures)

    @property
    def setting(self) -> Setting:
        firearms = any(each.look in _FIREARMS for each in self.scenario.weapons.values())
        return "modern" if firearms else "fantasy"

    @cached_property
    def faults(self) -> list[Fault]:
        found = [each for each in self.view.problems if each.address[:1] != ("sides",)]
        if not self._units:
            empty = Problem("", phrase("This army has no miniatures."), warning=True)
            found.append(Fault(empty, (), None, None, ""))
        return found


def is_army(path: Path | str) -> bool:
    """Even one with mistakes in it."""
    try:
        text = decode(Path(path), read_bytes(Path(path)))
    except (BadFile, ValueError):
        return False
    first = re.search(
        rf"""^[ \t]*(?:["']?[ \t]*({TITLE})[ \t]*["']?[ \t]*=|\[)""", text, re.I | re.M
    )
    if first and first[1]:
        return True
    # What looked like a heading may have been a line of the briefing.
    try:
        return TITLE in text.lower() and TITLE in map(as_keyword, read_toml(Path(path)).data)
    except BadFile:
        return False


def load_army(name: Path | str) -> Army:
    """The army at a path, or the bundled one with that id. Raises BadFile."""
    return check_army(name)[0]


def check_army(name: Path | str) -> tuple[Army, list[Problem]]:
    """The army and its warnings. Raises BadFile with every problem, if any is an error."""
    bundled = {path.stem: path for path in BUNDLED.glob("*.toml")}
    file = read_toml(bundled.get(as_id(name), Path(name)) if isinstance(name, str) else name)
    data = army_data(file)
    army = Army(staged(data), file.path.absolute().parent)
    problems = [each.problem for each in army.faults] + [_ignored(e) for e in left_aside(data)]
    problems = in_order(_located(each, file) for each in problems)
    if not all(each.warning for each in problems):
        raise BadFile(str(file.path), problems)
    return army, problems


def army_data(file: TomlFile) -> Tree:
    """Raises BadFile unless this is an army, in a format that can be read."""
    data = canonical(file.data)
    if TITLE not in data:
        cause = phrase('This is not an army: it has no line such as army = "Its name".')
        raise BadFile(str(file.path), [Problem("", cause)])
    if number_of(data.get("format")) > FORMAT:
        problems = View(data).read_problems
        raise BadFile(str(file.path), [_located(each, file) for each in problems])
    return data


def _ignored(address: Address) -> Problem:
    place = Place()
    for step in address:
        place = place.entry(step) if isinstance(step, int) else place.key(step)
    cause = phrase("Only a scenario can say this, so an army leaves it aside.")
    return Problem(place.label, cause, warning=True, address=address)


def _located(problem: Problem, file: TomlFile) -> Problem:
    if problem.address == ("name",) and not problem.warning:
        problem = replace(problem, place=TITLE, address=(TITLE,))
    address = tuple(as_keyword(e) if isinstance(e, str) else e for e in problem.address)
    return replace(problem, line=file.line(Place("", address)))
