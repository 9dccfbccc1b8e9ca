"""A quick battle: two armies on a mission, over a generated table."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from wartime_sim.armies.army import Army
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
    """Leaders first, then the dearest units that still fit. A transport follows its riders."""
    units = sorted(
        army.units, key=lambda u: (not any(each.leader for each in u.members), -u.points)
    )
    crewed = {each.aboard for each in units}
    by_id = {each.id: each for each in units}
    left_out, spent = set(by_id), 0
    for unit in units:
        if unit.id in crewed:
            continue
        for each in filter(None, (unit, by_id.get(unit.aboard or ""))):
            if each.id in left_out:
                if limit is not None and spent + each.points > limit:
                    break
                left_out.remove(each.id)
                spent += each.points
    return Force(army, left_out)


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
