"""Tools that do their work in one click."""

from typing import Literal

from wartime_sim.draw.palette import GOLD, HARM
from wartime_sim.editor import sections, terrain
from wartime_sim.editor.picking import TOKEN_CM
from wartime_sim.editor.shapes import outline_of
from wartime_sim.editor.tree import Change, Tree, entry_of
from wartime_sim.model.measures import Point
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.option_bar import Command, Item
from wartime_sim.ui.editor.tools.base import Tool, closed, light, shift_held


class StampTool(Tool):
    """Sets down the palette's piece."""

    id = "stamp"
    _seed = 0

    def hint(self) -> str:
        return tr("Click the table to place it. With Shift held, you can place several.")

    def options(self) -> list[Item]:
        return [
            Command("vary", tr("Another outline"), self._vary, "dice"),
            Command("stop", tr("Cancel"), self.back, "cross"),
        ]

    def _vary(self) -> None:
        self._seed += 1

    def _placed(self, tree: Tree, at: Point) -> Change:
        bench = self.bench
        return terrain.add_preset(tree, bench.preset, bench.snapped(at, corners=False), self._seed)

    def click(self, at: Point) -> None:
        if self.bench.edit(lambda tree: self._placed(tree, at)):
            self._vary()
            if not shift_held():
                self.bench.take("select")

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        if at:
            tree, things = self._placed(self.bench.doc.tree, at)
            for thing in things:
                marks.line(closed(outline_of(entry_of(tree, thing))), GOLD, 1.6)


class DoorTool(Tool):
    id, icon, key = "door", "door", "D"
    opening: terrain.Opening = "door"

    def label(self) -> str:
        return tr("Door")

    def hint(self) -> str:
        return tr("Click a wall where the opening goes.")

    def options(self) -> list[Item]:
        return [
            self.setting("opening", "door", tr("Door"), "door"),
            self.setting("opening", "window", tr("Window"), "window"),
            self.setting("opening", "gap", tr("Gap"), "door_way"),
        ]

    def click(self, at: Point) -> None:
        self.bench.edit(lambda tree: terrain.cut_opening(tree, at, self.opening))

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        if at and (ends := terrain.opening_at(self.bench.doc.tree, at, self.opening)):
            marks.line(ends, GOLD, 6)


class GoalTool(Tool):
    id, icon, key = "goal", "flag", "O"
    goal: Literal["objective", "marker"] = "objective"

    def label(self) -> str:
        return tr("Goal")

    def hint(self) -> str:
        if self.goal == "marker":
            return tr("Click to place a marker: a lever, a console or an altar to be used.")
        return tr("Click to place an objective: something to pick up and carry off.")

    def options(self) -> list[Item]:
        return [
            self.setting("goal", "objective", tr("Objective to carry"), "objective"),
            self.setting("goal", "marker", tr("Marker to use"), "flag"),
            Command("hold", tr("Zone to hold"), lambda: self.bench.take("zone"), "zone"),
        ]

    def click(self, at: Point) -> None:
        add = sections.add_marker if self.goal == "marker" else sections.add_objective
        if self.bench.edit(lambda tree: add(tree, self.bench.snapped(at))) and not shift_held():
            self.bench.take("select")

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        if at:
            spot = self.bench.snapped(at)
            marks.ring(spot, TOKEN_CM, GOLD, dash=5)
            marks.badge("flag" if self.goal == "marker" else "objective", spot, GOLD)


class EraseTool(Tool):
    id, icon, key = "erase", "eraser", "X"

    def label(self) -> str:
        return tr("Erase")

    def hint(self) -> str:
        return tr("Click whatever you want off the table.")

    def click(self, at: Point) -> None:
        if under := self.bench.things_at(at)[:1]:
            self.bench.edit(lambda tree: sections.deleted(tree, under))

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        if at:
            light(marks, self.bench.doc.tree, self.bench.things_at(at)[:1], HARM)
