"""What a tree amounts to: the scenario that the reader makes of it, and what is wrong with it."""

import dataclasses
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from wartime_sim.editor.shapes import box_of, outline_of, shape_of
from wartime_sim.editor.tree import (
    GROUPS,
    UNITS,
    Address,
    Thing,
    Tree,
    entry_of,
    find,
    point_of,
    points_of,
    size_of,
    things_in,
    words_of,
)
from wartime_sim.model.measures import Point, between, centroid
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import Problem
from wartime_sim.model.table import Miniature, Table, set_out
from wartime_sim.play.loading import set_up_problems
from wartime_sim.rules.basics import board
from wartime_sim.rules.formations import no_ranks_on_a_grid
from wartime_sim.storage.scenario_file import read_draft
from wartime_sim.storage.spelling import readable
from wartime_sim.text.language import local


class Fault(NamedTuple):
    """A problem, and where to go to put it right."""

    problem: Problem
    address: Address
    thing: Thing | None
    spot: Point | None
    name: str


class View:
    def __init__(self, tree: Tree, folder: Path | None = None) -> None:
        self.tree, self.folder = tree, folder
        self._draft = read_draft(tree, folder)
        self.scenario = self._draft.scenario
        self.read_problems = self._draft.problems
        self._by_id: dict[str, dict[str, Any]] = {}
        self._all_problems: list[Fault] | None = None

    @cached_property
    def table(self) -> Table:
        return set_out(self.scenario)

    @cached_property
    def problems(self) -> list[Fault]:
        """All but whether the deployment zones have room, which is slow to find out."""
        waiting = {each.id for each in self.table if each.status == "undeployed"}
        placed = replace(
            self.scenario,
            miniatures=tuple(each for each in self.scenario.miniatures if each.id not in waiting),
            groups=tuple(each for each in self.scenario.groups if waiting.isdisjoint(each.members)),
        )
        return self._faults(set_up_problems(dataclasses.replace(self._draft, scenario=placed)))

    def all_problems(self) -> list[Fault]:
        if self._all_problems is None:
            deploys = any(each.status == "undeployed" for each in self.table)
            found = self._faults(set_up_problems(self._draft)) if deploys else self.problems
            self._all_problems = found
        return self._all_problems

    def playable(self) -> bool:
        manned = {each.side for each in self.scenario.miniatures}
        return all(side.id in manned for side in self.scenario.sides) and all(
            each.problem.warning for each in self.all_problems()
        )

    def _faults(self, more: list[Problem]) -> list[Fault]:
        found = [*self.read_problems, *more, *self._walled_in()]
        problems = [each for problem in found for each in self._pinned(problem)]
        return [self._fault(each) for each in sorted(problems, key=lambda each: each.warning)]

    def _pinned(self, problem: Problem) -> list[Problem]:
        """The rules blame the grid for its formations, but it is they that can be pointed at."""
        ranked = problem.cause == no_ranks_on_a_grid().why
        formations = things_in(self.tree, "formations") if ranked else []
        return [replace(problem, address=tuple(each)) for each in formations] or [problem]

    def _walled_in(self) -> Iterator[Problem]:
        for thing in things_in(self.tree, "objectives", "markers"):
            at = getattr(self.built(thing), "at", None)
            for piece in board(self.table).under(at) if at else ():
                if piece.solid and not (piece.standable or piece.door or piece.bottom_k):
                    cause = phrase(
                        "This is inside something solid, where it may be out of reach: {name}.",
                        name=piece.name,
                    )
                    yield Problem("", cause, warning=True, address=(*thing, "at"))
                    break

    def _fault(self, problem: Problem) -> Fault:
        match problem.address:
            case (str(section), int(position), *_) if entry_of(self.tree, Thing(section, position)):
                thing = Thing(section, position)
                spot = self._spot(thing, problem)
                return Fault(problem, problem.address, thing, spot, self.name_of(thing))
        return Fault(problem, problem.address, None, None, "")

    def _spot(self, thing: Thing, problem: Problem) -> Point | None:
        """On the table, even for what is off it."""
        values, entry = problem.cause.values, entry_of(self.tree, thing)
        if thing.section in GROUPS:
            entries = (
                find(self.tree, each, "miniatures") for each in words_of(entry.get("members"))
            )
            spots = points_of([entry_of(self.tree, each).get("at") for each in entries if each])
        else:
            spots = []
        culprits = [
            each.at
            for each in self.members(thing)
            if each.id == values.get("other") or f"[{each.id}]" in problem.place
        ]
        spots = [at for at, _ in self.bases(thing)] or points_of([entry.get("at")]) or spots
        outline = outline_of(shape_of(self.tree, thing))
        spot = point_of((values.get("x"), values.get("y")))
        if spot is None and spots:
            spot = centroid([each for each in culprits if each in spots] or spots)
        if spot is None and outline:
            spot = between(*box_of(outline), 0.5)
        width, depth = size_of(self.tree)
        return spot and (min(max(spot[0], 0), width), min(max(spot[1], 0), depth))

    def id_of(self, thing: Thing) -> str | None:
        return self._draft.sources.get(thing)

    def name_of(self, thing: Thing) -> str:
        """In the player's language."""
        entry = entry_of(self.tree, thing)
        name = getattr(self.built(thing), "name", None) or entry.get("name")
        stem = entry.get("id") or entry.get("kind") or ""
        return local(name if isinstance(name, str) else readable(str(stem)), self.scenario)

    def built(self, thing: Thing) -> Any:
        """Its struct, with defaults and presets filled in. None if it is too faulty."""
        return self._built(thing.section).get(self.id_of(thing) or "")

    def _built(self, section: str) -> dict[str, Any]:
        if section not in self._by_id:
            found = getattr(self.scenario, "groups" if section in GROUPS else section, ())
            self._by_id[section] = {each.id: each for each in found}
        return self._by_id[section]

    def thing_of(self, section: str, wanted: str) -> Thing | None:
        """A member that a group makes gives the group."""
        things = things_in(self.tree, *(UNITS if section in UNITS else [section]))
        found = next((each for each in things if self.id_of(each) == wanted), None)
        if found is None and section in UNITS:
            return next((e for e in things if wanted in (m.id for m in self.members(e))), None)
        return found

    def members(self, thing: Thing) -> list[Miniature]:
        if thing.section not in UNITS:
            return []
        ids = [self.id_of(thing) or ""]
        if thing.section in GROUPS:
            group = self.built(thing)
            ids = group.members if group else words_of(entry_of(self.tree, thing).get("members"))
        return [self.table[each] for each in ids if each in self.table.miniatures]

    def bases(self, thing: Thing) -> list[tuple[Point, float]]:
        """The centre and radius of each member that has a place, in reserve or not."""
        placements = self._built("miniatures")
        members = self.members(thing)
        return [(e.at, e.radius) for e in members if placements[e.id].at and not e.aboard]

    def units(self, side_id: str | None = None) -> list[Thing]:
        """Lone miniatures and groups, placed or not."""
        groups = (entry_of(self.tree, each) for each in things_in(self.tree, *GROUPS))
        grouped = {member for each in groups for member in words_of(each.get("members"))}
        return [
            each
            for each in things_in(self.tree, *UNITS)
            if (each.section in GROUPS or self.id_of(each) not in grouped)
            and side_id in (None, self._side_of(each))
        ]

    def _side_of(self, unit: Thing) -> Any:
        members = self.members(unit)
        return members[0].side if members else entry_of(self.tree, unit).get("side")


_recent: deque[View] = deque(maxlen=12)


def view_of(tree: Tree, folder: Path | None = None) -> View:
    """Without a folder, a view made for any will do: only pictures depend on it."""
    kept = (each for each in tuple(_recent) if each.tree is tree and folder in (None, each.folder))
    view = next(kept, None) or View(tree, folder)
    if view in _recent:
        _recent.remove(view)
    _recent.appendleft(view)
    return view
