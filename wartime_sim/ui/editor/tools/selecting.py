"""Selecting things, and dragging them or their handles."""

import math
from collections.abc import Callable
from functools import partial

from wartime_sim.draw.palette import GOLD, TEXT, WINDOW
from wartime_sim.editor import forces, picking, transforms
from wartime_sim.editor.tree import UNITS, Thing, Tree, entry_of, things_in
from wartime_sim.model.measures import Point, bearing
from wartime_sim.model.shapes import rectangle
from wartime_sim.text.language import number, tr
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option, Popup
from wartime_sim.ui.editor.option_bar import Command, Item
from wartime_sim.ui.editor.tools.base import Tool, closed, light, shift_held
from wartime_sim.ui.editor.tools.commands import commands
from wartime_sim.ui.editor.tools.handles import Handle, draw_handle, handles

_RUN = "drag"
_TURN_STEP = 15
# One click on any of these takes the whole building or hill, unless it is a maze.
_PARTS, _MOST_PARTS = ("floor", "house_wall", "ruin", "lintel", "roof", "ladder", "hill"), 24


class SelectTool(Tool):
    id, icon, key = "select", "pointer", "V"
    _box: tuple[Point, Point] | None = None
    _motion: Callable[[Tree, Point], Tree] | None = None  # of the drag under way
    _moving = False  # as a whole, so that units may be dropped on a transport
    _reading = ""  # shown by the pointer
    _corner: tuple[Tree, Thing, int] | None = None  # the one last clicked

    def label(self) -> str:
        return tr("Select")

    def hint(self) -> str:
        doc = self.bench.doc
        if not doc.selection:
            return tr("Click to select, or drag a box; Shift adds. Wheel zooms, right-drag pans.")
        if any(each.section in UNITS for each in doc.selection):
            return tr("Drag to move, or onto a transport to ride. The knob turns it.")
        if len(doc.selection) > 1:
            return tr("Drag to move. The knobs turn and resize. Double-click for a single piece.")
        return tr("Drag it, a corner, or a dot to add a corner. The knobs turn and resize.")

    def options(self) -> list[Item]:
        items = commands(self.bench)
        if self._chosen_corner is None:
            return items
        remove = Command(
            "remove-corner", tr("Remove the corner"), self._uncorner, "cross", key="Del"
        )
        return [*items, None, remove]

    @property
    def _chosen_corner(self) -> int | None:
        doc, corner = self.bench.doc, self._corner
        return (
            corner[2] if corner and corner[0] is doc.tree and corner[1] in doc.selection else None
        )

    def _uncorner(self) -> None:
        if self._corner:
            _, thing, index = self._corner
            self.bench.edit(lambda tree: transforms.vertex_deleted(tree, thing, index))

    def _handle(self, at: Point) -> Handle | None:
        found = handles(self.bench.doc, self.bench.camera)
        near = min(found, key=lambda each: math.dist(each.at, at), default=None)
        reach = self.bench.reach * (1.7 if near and near.kind in ("turn", "resize") else 1.1)
        return near if near and math.dist(near.at, at) <= reach else None

    def _whole(self, thing: Thing) -> list[Thing]:
        tree = self.bench.doc.tree
        whole = picking.whole_of(tree, thing) if entry_of(tree, thing).get("kind") in _PARTS else []
        if not 1 < len(whole) <= _MOST_PARTS:
            return [thing]
        floors = [each for each in whole if entry_of(tree, each).get("kind") == "floor"]
        return whole + [  # a ruin takes its rubble along
            heap
            for heap in things_in(tree, "terrain")
            if entry_of(tree, heap).get("kind") == "rubble"
            and any(
                picking.holds(floor, corner)
                for each in floors
                for floor in picking.outlines(tree, each)
                for corner in transforms.vertices(tree, heap)
            )
        ]

    def click(self, at: Point) -> None:
        bench, doc, handle = self.bench, self.bench.doc, self._handle(at)
        self._corner = None
        if handle and handle.kind == "corner":
            self._corner = (doc.tree, doc.selection[0], handle.number)
        elif handle is None or handle.kind == "edge":
            under = [each for thing in bench.things_at(at)[:1] for each in self._whole(thing)]
            if not shift_held():
                bench.select(*under)
            elif set(under) <= set(doc.selection):
                bench.select(*(each for each in doc.selection if each not in under))
            else:
                bench.select(*doc.selection, *under)

    def double_click(self, at: Point) -> None:
        """From a whole to its part, or from a part to its whole."""
        bench = self.bench
        if self._chosen_corner is not None:
            self._uncorner()
        elif under := bench.things_at(at, inside=True)[:1]:
            alone = bench.doc.selection == tuple(under)
            bench.select(*(picking.whole_of(bench.doc.tree, under[0]) if alone else under))

    def right_click(self, at: Point) -> None:
        bench = self.bench
        if self._handle(at) or not set(bench.things_at(at)[:1]) & set(bench.doc.selection):
            self.click(at)
        if bench.shell.canvas:
            offered = [each for each in self.options() if isinstance(each, Command) and each.action]
            options = [Option(each.id, each.label, each.action, each.icon) for each in offered]
            bench.shell.open(Popup(bench.shell, bench.shell.canvas.mouse, "topleft", options))

    def grab(self, at: Point) -> None:
        bench, doc = self.bench, self.bench.doc
        doc.end_run()
        if handle := self._handle(at):
            self._motion = partial(self._pulled, handle, at)
            return
        inner = bench.things_at(at, inside=True)[:1]
        under = [] if shift_held() else bench.things_at(at)[:1]
        if under and not {*inner, *under} & {*doc.selection}:
            # A zone is taken by its edge, so that a box can be dragged inside it.
            outline = picking.outlines(doc.tree, under[0])[0]
            if under[0].section in ("sides", "zones") and (
                picking.edge_distance(outline, at) > bench.reach
            ):
                under = []
            else:
                bench.select(*self._whole(under[0]))
        if under:
            self._motion, self._moving = partial(self._moved, at), True
        else:
            self._box = (at, at)

    def _moved(self, start: Point, tree: Tree, at: Point) -> Tree:
        step, at = self.bench.step or 0.1, self.bench.on_table(at)
        x, y = (round((at[n] - start[n]) / step) * step for n in (0, 1))
        klik, cm = self.bench.doc.view.table.klik, math.hypot(x, y)
        self._reading = tr("{k} K · {cm} cm", k=cm / klik, cm=cm)
        return transforms.moved(tree, self.bench.doc.selection, (x, y))

    def _pulled(self, handle: Handle, start: Point, tree: Tree, at: Point) -> Tree:
        things, pivot = self.bench.doc.selection, handle.pivot
        if handle.kind == "turn":
            step = _TURN_STEP if self.bench.step else 1
            turned = (bearing(pivot, at) - bearing(pivot, start) + 180) % 360 - 180
            degrees = round(turned / step) * step
            self._reading = f"{number(degrees)}°"
            return transforms.rotated(tree, things, degrees, pivot)
        if handle.kind == "resize":
            factor = max(0.1, round(math.dist(pivot, at) / (math.dist(pivot, start) or 1), 2))
            self._reading = f"{round(100 * factor)}%"
            return transforms.scaled(tree, things, factor, pivot)
        to = self.bench.snapped(at, things)
        self._reading = f"x {number(to[0])}   y {number(to[1])} cm"
        change = transforms.vertex_moved if handle.kind == "corner" else transforms.vertex_added
        return change(tree, things[0], handle.number, to)

    def drag(self, at: Point) -> None:
        if self._box:
            self._box = (self._box[0], at)
        elif motion := self._motion:
            self.bench.edit(lambda _: motion(self.bench.doc.before_run, at), _RUN)

    def _transport(self, at: Point) -> Thing | None:
        """The one that the dragged units would board."""
        view, things = self.bench.doc.view, self.bench.doc.selection
        riders = [each for thing in things for each in view.members(thing)]
        if not self._moving or not riders or any(each.transport for each in riders):
            return None
        under = (each for each in self.bench.things_at(at) if each not in things)
        return next((e for e in under if any(m.transport for m in view.members(e))), None)

    def drop(self, at: Point) -> None:
        bench, doc = self.bench, self.bench.doc
        if self._box:
            boxed = filter(bench.shows, picking.things_within(doc.tree, self._box[0], at))
            bench.select(*(doc.selection if shift_held() else ()), *boxed)
        elif transport := self._transport(at):
            doc.cancel_run()
            bench.edit(lambda tree: forces.put_aboard(tree, doc.selection, transport))
        doc.end_run()
        self._motion = None
        self.cancel()

    def cancel(self) -> bool:
        busy = bool(self._box or self._motion)
        if self._motion:
            self.bench.doc.cancel_run()
        self._box, self._motion, self._moving, self._reading = None, None, False, ""
        return busy

    def back(self) -> None:
        if not self.cancel():
            self.bench.select()

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        bench, doc = self.bench, self.bench.doc
        if self._box:
            marks.line(closed(rectangle(*self._box)), TEXT, 1.2, dash=5)
        pointed = self._handle(at) if at and not bench.dragging else None
        if at and not (bench.dragging or pointed):
            under = [each for each in bench.things_at(at)[:1] if each not in doc.selection]
            light(marks, doc.tree, under, TEXT, dash=5)
        for handle in () if self._moving else handles(doc, bench.camera):
            chosen = handle.kind == "corner" and handle.number == self._chosen_corner
            draw_handle(canvas, bench.camera, handle, chosen or handle == pointed)
        if at and self._reading:
            words = self._reading
            if transport := self._transport(at):
                light(marks, doc.tree, [transport], GOLD)
                words = tr("Ride {name}", name=doc.view.name_of(transport))
            x, y = bench.camera.view.to_screen(at)
            marks.label(words, (x, y - canvas.px(30)), WINDOW, GOLD)
