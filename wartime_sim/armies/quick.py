"""A quick battle: two armies on a mission, over a generated table."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from wartime_sim.armies.army import Army, Unit
from wartime_sim.armies.enlisting import enlisted
from wartime_sim.editor.generator import Setting, generated
from wartime_sim.editor.naming import free_name
from wartime_sim.editor.tree import Entry, Thing, Tree, entries, put, put_keys
from wartime_sim.editor.view import View
from wartime_sim.model.bundled import ASSETS
from wartime_sim.storage.canonical import canonical
from wartime_sim.storage.toml_file import read_toml

MISSIONS = ASSETS / "missions"


class Force(NamedTuple):
    army: Army
    left_out: Collection[str] = ()  # units' ids

    @property
    def points(self) -> int:
        return sum(each.points for each in self.army.units if each.id not in self.left_out)


@cache
def missions() -> dict[str, View]:
    """By id. Each is a scenario with two empty sides and no terrain."""
    return {path.stem: _mission(path) for path in sorted(MISSIONS.glob("*.toml"))}


def _mission(path: Path) -> View:
    return View(canonical(read_toml(path).data))


def within(army: Army, limit: int | None) -> Force:
    """Leaders first, then the dearest units that still fit.

    A transport comes only with a rider, and riders walk only if they lead or points are left over.
    """
    left_out = {each.id: each for each in army.units}
    crewed = {each.aboard for each in left_out.values()}
    units = [each for each in left_out.values() if each.id not in crewed]
    room = army.points if limit is None else limit

    def party(unit: Unit) -> list[Unit]:
        return [left_out[each] for each in (unit.id, unit.aboard) if each in left_out]

    def cost(units: list[Unit]) -> int:
        return sum(each.points for each in units)

    leaders = [each for each in units if any(member.leader for member in each.members)]
    units.sort(key=lambda unit: -cost(party(unit)))
    for among, riding in ((leaders, True), (leaders, False), (units, True), (units, False)):
        for unit in (each for each in among if each.id in left_out):
            if cost(wanted := party(unit) if riding else [unit]) <= room:
                room -= cost([left_out.pop(each.id) for each in wanted])
    return Force(army, set(left_out))


@lru_cache(maxsize=16)
def battlefield(mission: str, setting: Setting, seed: int) -> View:
    return View(generated(missions()[mission].tree, setting, seed).tree)


def quick_battle(field: Tree, forces: Sequence[Force], rules: Entry | None = None) -> Tree:
    """A scenario's tree. Raises Refused."""
    tree, names = put(field, ("rules",), rules or None), list[str]()
    for position, (army, left_out) in enumerate(forces):
        names.append(free_name(names, army.scenario.name))
        tree = put_keys(tree, Thing("sides", position), name=names[-1])
        tree = enlisted(tree, entries(tree, "sides")[position]["id"], army, left_out).tree
    return tree
