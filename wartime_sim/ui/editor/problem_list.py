"""What is wrong with the scenario, kept up to date. A click goes to each problem."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOOD, HARM, PANEL, RAISED, lighter, mix
from wartime_sim.editor.tree import ON_TABLE, Address, get
from wartime_sim.editor.view import Fault, View
from wartime_sim.text.language import tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.editor.workbench import Workbench
from wartime_sim.ui.forms.wording import plainly

_MOST = 60  # listed


def subject(fault: Fault, view: View) -> str:
    """The name of what is at fault: a thing, or a profile, a weapon or the like."""
    defined = get(view.tree, (*fault.address[:2], "name")) if fault.address[1:] else None
    return fault.name or (defined if isinstance(defined, str) else tr("The scenario"))


class ProblemList:
    def __init__(self, bench: Workbench, reveal: Callable[[Address], object]) -> None:
        self._bench, self._reveal = bench, reveal
        self._scroller = widgets.Scroller("problems")
        self._of: View | None = None
        self._faults: list[Fault] = []

    @property
    def faults(self) -> list[Fault]:
        """The quick checks; not during a drag, which they would slow."""
        view = self._bench.doc.view
        if self._of is not view and not self._bench.dragging:
            self._of, self._faults = view, view.problems
        return self._faults

    def look_closer(self) -> bool:
        """Add the slow checks. True if they found more."""
        before = self.faults
        self._faults = self._bench.doc.view.all_problems()
        return self._faults != before

    def _go_to(self, fault: Fault) -> None:
        bench, thing = self._bench, fault.thing
        if thing and thing.section == "sides" and fault.address[2:3] != ("deploy",):
            side = bench.doc.view.id_of(thing)
            if len(fault.address) == 2 and not bench.doc.view.units(side):
                bench.place_unit(None, side)
            else:
                self._reveal(fault.address)
        elif thing and thing.section in ON_TABLE:
            bench.jump_to(thing, fault.spot)
        else:
            self._reveal(fault.address)

    def _height(self, canvas: Canvas, fault: Fault, width: float) -> float:
        return canvas.height(plainly(fault.problem, self._bench.doc.view), width - 38, 12) + 30

    def height(self, canvas: Canvas, width: float) -> float:
        return 28 + (sum(self._height(canvas, e, width) + 4 for e in self.faults[:_MOST]) or 22)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        faults = self.faults
        warnings = sum(each.problem.warning for each in faults)
        errors = len(faults) - warnings
        counts = [trn("{n} error", "{n} errors", errors)] * bool(errors)
        counts += [trn("{n} warning", "{n} warnings", warnings)] * bool(warnings)
        widgets.section(canvas, tr("Problems"), (rect.left, rect.top + 12))
        canvas.text(", ".join(counts), (rect.right, rect.top + 12), 11, DIM, anchor="midright")
        if not faults:
            canvas.icon("check", (rect.left + 8, rect.top + 38), 15, GOOD)
            canvas.text(tr("None: it is ready to play."), (rect.left + 24, rect.top + 38), 13, GOOD)
            return
        room = FRect(rect.left, rect.top + 28, rect.width + 10, rect.height - 28)

        def rows(top: float) -> float:
            for number, fault in enumerate(faults[:_MOST]):
                row = FRect(rect.left, top, rect.width, self._height(canvas, fault, rect.width))
                if row.colliderect(room):
                    self._row(canvas, row, number, fault)
                top = row.bottom + 4
            return top - 4

        self._scroller.show(canvas, room, rows)

    def _row(self, canvas: Canvas, rect: FRect, number: int, fault: Fault) -> None:
        hot = canvas.hit(f"problem:{number}", rect, partial(self._go_to, fault))
        fill = RAISED if fault.problem.warning else mix(PANEL, HARM, 0.16)
        canvas.box(rect, lighter(fill, 0.08) if hot else fill)
        ink = GOLD if fault.problem.warning else HARM
        canvas.icon(
            "warning" if fault.problem.warning else "cross",
            (rect.left + 15, rect.top + 14),
            14,
            ink,
        )
        title = subject(fault, self._bench.doc.view)
        canvas.text(title, (rect.left + 30, rect.top + 14), 13, weight="bold", fit=rect.width - 38)
        words = plainly(fault.problem, self._bench.doc.view)
        canvas.paragraph(words, (rect.left + 30, rect.top + 24), rect.width - 38, 12, DIM)
