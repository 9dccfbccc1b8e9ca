"""Each side's units and their points."""

from collections.abc import Collection
from functools import partial

from pygame import FRect

from wartime_sim.armies.army import Unit, priced_units
from wartime_sim.armies.points import points_note
from wartime_sim.draw.palette import DIM, HARM, RAISED, SIDES
from wartime_sim.editor.tree import Thing
from wartime_sim.model.scenario import Side
from wartime_sim.text import terms
from wartime_sim.text.language import language, local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.recruiting import offer_armies
from wartime_sim.ui.editor.tools.base import shift_held
from wartime_sim.ui.editor.workbench import Workbench

_ROW, _HEADING = 26, 36


class Rosters:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._scroller = widgets.Scroller("rosters")
        self._kept: tuple[object, dict[str, list[Unit]]] | None = None

    def _by_side(self) -> dict[str, list[Unit]]:
        view = self._bench.doc.view
        if self._kept is None or (self._kept[0] != (view, language()) and not self._bench.dragging):
            units = {side.id: priced_units(view, side.id) for side in view.scenario.sides}
            self._kept = ((view, language()), units)
        return self._kept[1]

    def height(self) -> float:
        return 26 + sum(_HEADING + _ROW * len(units) for units in self._by_side().values())

    def draw(self, canvas: Canvas, rect: FRect, faulty: Collection[Thing | None]) -> None:
        widgets.section(canvas, tr("Armies"), (rect.left, rect.top + 12))
        corner = canvas.text(tr("points"), (rect.right, rect.top + 12), 11, DIM, anchor="midright")
        canvas.hit("points", corner, tip=points_note())
        room, by_side = (
            FRect(rect.left - 4, rect.top + 24, rect.width + 14, rect.height - 24),
            self._by_side(),
        )
        totals = {side: sum(each.points for each in units) for side, units in by_side.items()}

        def rows(top: float) -> float:
            for side in self._bench.doc.view.scenario.sides:
                heading = FRect(rect.left, top, rect.width, _HEADING)
                self._heading(
                    canvas, heading, side, totals.get(side.id, 0), max(1, *totals.values())
                )
                top += _HEADING
                for unit in by_side.get(side.id, ()):
                    if (row := FRect(room.left, top, rect.width + 6, _ROW)).colliderect(room):
                        self._row(canvas, row, unit, unit.thing in faulty)
                    top += _ROW
            return top

        self._scroller.show(canvas, room, rows)

    def _heading(self, canvas: Canvas, rect: FRect, side: Side, points: int, most: int) -> None:
        bench, y, ink = self._bench, rect.top + 14, SIDES[side.colour].rim
        add = FRect(rect.right - 100, y - 12, 26, 24)
        widgets.button(
            canvas, f"add-unit:{side.id}", add, "", partial(bench.place_unit, None, side.id),
            icon="plus", tip=tr("Add a unit"),
        )  # fmt: skip
        widgets.button(
            canvas, f"bring-army:{side.id}", add.move(29, 0), "",
            partial(offer_armies, bench, add, side.id),
            icon="helpers", tip=tr("Bring a whole army"),
        )  # fmt: skip
        name = local(side.name, bench.doc.view.scenario)
        canvas.text(name, (rect.left, y), 14, ink, "bold", fit=add.left - rect.left - 6)
        canvas.text(str(points), (rect.right, y), 13, weight="bold", anchor="midright", fit=42)
        canvas.box(FRect(rect.left, y + 15, rect.width, 3), RAISED, radius=1)
        canvas.box(FRect(rect.left, y + 15, rect.width * points / most, 3), ink, radius=1)

    def _choose(self, thing: Thing) -> None:
        if shift_held():
            self._bench.select(*self._bench.doc.selection, thing)
        else:
            self._bench.jump_to(thing)

    def _row(self, canvas: Canvas, rect: FRect, unit: Unit, faulty: bool) -> None:
        doc, first, count = self._bench.doc, next(iter(unit.members), None), len(unit.members)
        icon, tip = "", ""
        if first and first.aboard:
            icon, tip = (
                "embark",
                tr("Rides {name}", name=terms.unit_name(first.aboard, doc.view.table)),
            )
        elif first and first.status != "active":
            icon, tip = (
                "reserve" if first.status == "reserve" else "zone",
                terms.status_name(first.status),
            )
        id = f"unit:{unit.thing.section}:{unit.thing.position}"
        hot = canvas.hit(id, rect, partial(self._choose, unit.thing), tip)
        widgets.face(canvas, rect, "chosen" if unit.thing in doc.selection else "flat", True, hot)
        if first:
            widgets.emblem(canvas, doc.view.table, first, (rect.left + 14, rect.centery), 20)
        canvas.text(str(unit.points), (rect.right - 4, rect.centery), 13, DIM, anchor="midright")
        label = unit.name + f" × {count}" * (count > 1)
        name = canvas.text(label, (rect.left + 30, rect.centery), 13, fit=rect.width - 92)
        if faulty or icon:
            at = (name.right + 12, rect.centery)
            canvas.icon("warning" if faulty else icon, at, 14, HARM if faulty else DIM)
