"""Tools that draw a shape: terrain, walls and zones."""

import math
from typing import Literal

from wartime_sim.draw.palette import GOLD, WINDOW
from wartime_sim.editor import sections, shapes, terrain
from wartime_sim.editor.shapes import Shape
from wartime_sim.model.measures import Point
from wartime_sim.model.shapes import is_flat
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.option_bar import Command, Item, chosen_if
from wartime_sim.ui.editor.tools.base import Tool, closed

Form = Literal["polygon", "rectangle", "circle", "line"]


class Drawing(Tool):
    """Corners are clicked one by one. A drag gives two at once."""

    form: Form = "polygon"
    smooth = False
    _points: tuple[Point, ...] = ()
    _dragged_out = False

    def made(self, shape: Shape) -> None:
        raise NotImplementedError

    def hint(self) -> str:
        return {
            "polygon": tr("Click each corner, and the first again to close the shape."),
            "rectangle": tr("Drag from one corner to the opposite one."),
            "circle": tr("Drag from the centre outwards."),
            "line": tr("Drag a straight stretch, or click each bend and double-click the end."),
        }[self.form]

    def forms(self) -> list[Item]:
        return [
            self.setting("form", "polygon", tr("Polygon"), "polygon"),
            self.setting("form", "rectangle", tr("Rectangle"), "square"),
            self.setting("form", "circle", tr("Circle"), "circle"),
        ]

    def progress(self) -> list[Item]:
        if not self._points or self._dragged_out:
            return []
        finish = self._finish if self._shape(self._points) else None
        return [
            None,
            Command("corner-back", tr("Remove the last corner"), self._unclick, "undo",
                    key="Backspace", brief=True),
            Command("finish", tr("Finish"), finish, "check", "main", "Enter"),
        ]  # fmt: skip

    def _unclick(self) -> None:
        self._points = self._points[:-1]

    def _shape(self, points: tuple[Point, ...]) -> Shape | None:
        """None while it would be empty."""
        if len(set(points)) < 2:
            return None
        if self.form == "line":
            return shapes.line(points, smooth=self.smooth and len(points) > 2)
        if self.form == "circle":
            return shapes.circle(points[0], math.dist(*points[:2]))
        boxed = self.form == "rectangle" or self._dragged_out
        shape = shapes.rectangle(*points[:2]) if boxed else shapes.polygon(points, self.smooth)
        return None if is_flat(shapes.outline_of(shape)) else shape

    def _with(self, at: Point) -> tuple[Point, ...]:
        points, near = self._points, self.bench.reach
        if points and math.dist(at, points[-1]) <= near:
            return points
        if len(points) > 2 and math.dist(at, points[0]) <= near:
            return (*points, points[0])
        spot = self.bench.snapped(at)
        return points if spot in points[-1:] else (*points, spot)

    def click(self, at: Point) -> None:
        self._points = points = self._with(at)
        if len(points) > 2 and points[0] == points[-1]:
            self._points = points if self.form == "line" else points[:-1]
            self._finish()
        elif self._dragged_out or (self.form in ("rectangle", "circle") and len(points) > 1):
            self._finish()

    def grab(self, at: Point) -> None:
        if not self._points:
            self._points, self._dragged_out = self._with(at), True

    def double_click(self, at: Point) -> None:
        if self._shape(self._points):
            self._finish()

    def right_click(self, at: Point) -> None:
        (self._finish if self._shape(self._points) else self.back)()

    def _finish(self) -> None:
        shape = self._shape(self._points)
        self.cancel()
        if shape:
            self.made(shape)

    def cancel(self) -> bool:
        points, self._points, self._dragged_out = self._points, (), False
        return bool(points)

    def _outline(self, shape: Shape) -> tuple[Point, ...]:
        return shapes.outline_of(shape)

    def draw(self, canvas: Canvas, marks: Marks, at: Point | None) -> None:
        points = self._with(at) if at else self._points
        shape = self._shape(points)
        marks.line(closed(self._outline(shape)) if shape else points, GOLD, 1.8)
        for point in points:
            marks.ring(point, 0, GOLD, gap=3)
        if at and len(points) > 1:
            (a, b), klik = points[-2:], self.bench.doc.view.table.klik
            words = tr("{k} K · {cm} cm", k=math.dist(a, b) / klik, cm=math.dist(a, b))
            if shape and "rectangle" in shape:
                width, depth = (float(abs(a[n] - b[n])) for n in (0, 1))
                words = tr("{width} × {depth} cm", width=width, depth=depth)
            x, y = self.bench.camera.view.to_screen(b)
            marks.label(words, (x, y - canvas.px(24)), WINDOW, GOLD)


class TerrainDrawing(Drawing):
    """What it draws is chosen in the palette."""

    kind = ""

    def options(self) -> list[Item]:
        curved = Command(
            "smooth", tr("Rounded"), lambda: setattr(self, "smooth", not self.smooth), "curve",
            chosen_if(self.smooth),
        )  # fmt: skip
        return [*([] if self.form == "line" else [*self.forms(), None]), curved, *self.progress()]

    def _outline(self, shape: Shape) -> tuple[Point, ...]:
        return shapes.outline_of(shape | {"kind": self.kind})

    def made(self, shape: Shape) -> None:
        self.bench.edit(lambda tree: terrain.add_terrain(tree, self.kind, shape))


class ShapeTool(TerrainDrawing):
    id, icon, key = "shape", "polygon", "P"
    kind = "woods"

    def label(self) -> str:
        return tr("Shape")


class WallTool(TerrainDrawing):
    id, icon, key = "wall", "wall", "W"
    kind, form = "wall", "line"

    def label(self) -> str:
        return tr("Wall")


class ZoneTool(Drawing):
    id, icon, key = "zone", "zone", "Z"
    form = "rectangle"
    deploys: str | None = None  # the side whose deployment zone is drawn

    def label(self) -> str:
        return tr("Zone")

    def taken(self) -> None:
        self.deploys, self.bench.switches["zones"] = None, True

    def hint(self) -> str:
        what = tr("Where this side deploys.") if self.deploys else tr("Holding it scores points.")
        return f"{what} {super().hint()}"

    def options(self) -> list[Item]:
        sides = self.sides(self.deploys, lambda side: setattr(self, "deploys", side))
        held = self.setting("deploys", None, tr("Zone to hold"), "flag")
        return [*self.forms(), None, held, None, tr("Deployment"), *sides, *self.progress()]

    def made(self, shape: Shape) -> None:
        if side := self.deploys:
            self.bench.edit(lambda tree: sections.set_deployment(tree, side, shape))
        else:
            self.bench.edit(lambda tree: sections.add_zone(tree, shape))
