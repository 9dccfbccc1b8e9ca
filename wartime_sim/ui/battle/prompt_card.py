"""The card that asks a question. It floats over the table, clear of what it is about."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, HARM, SIDES
from wartime_sim.model import events as ev
from wartime_sim.text.citations import written_in
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.battle.prompt import ANCHORS, Prompt
from wartime_sim.ui.battle.squad_drafts import CoordinateDraft
from wartime_sim.ui.canvas import Canvas

_WIDTH, _ROW, _MOST_ROWS = 600, 48, 5


class PromptCard:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._scroller = widgets.Scroller("reactors")
        self._anchored: tuple[object, str] = (None, "")
        self._folded = False  # to its title, so that what is under it can be seen and clicked

    def draw(self, canvas: Canvas, room: FRect, asked: Prompt) -> FRect:
        scenario = self._controls.table.scenario
        side, inner = scenario.side(asked.side), _WIDTH - 32
        listed = _ROW * min(_MOST_ROWS, len(asked.rows))
        told = canvas.height(asked.text, inner, 13) + canvas.height(asked.warning, inner, 13)
        rect = self._place(canvas, room, FRect(0, 0, _WIDTH, 104 + told + listed))
        with canvas.clipped(room):
            marks = Marks(canvas, self._controls.camera.view, self._controls.table)
            for blast in _blasts(self._controls):
                marks.ring(blast.at, blast.radius_cm, HARM, gap=0)
                marks.ring(blast.at, 0, HARM, gap=2)
        canvas.hit("prompt", rect)
        widgets.floating(canvas, rect, SIDES[side.colour].rim)
        left, y = rect.left + 16, rect.top + 24
        widgets.side_mark(canvas, side.colour, (left + 10, y), 20)
        whose = canvas.text(
            local(side.name, scenario),
            (rect.right - 48, y),
            13,
            SIDES[side.colour].rim,
            "bold",
            "midright",
            170,
        )
        canvas.text(asked.title, (left + 28, y), 17, weight="bold", fit=whose.left - left - 38)
        widgets.button(
            canvas, "fold", FRect(rect.right - 40, y - 15, 30, 30), "",
            partial(setattr, self, "_folded", not self._folded), style="flat",
            icon="plus" if self._folded else "minus", tip=tr("Fold or unfold the question"),
        )  # fmt: skip
        if self._folded:
            return rect
        y += 18 + canvas.paragraph(asked.text, (left, y + 18), inner, 13, DIM) + 6
        rows = FRect(left, y, inner + 10, listed)

        def draw_rows(top: float) -> float:
            for index, row in enumerate(asked.rows):
                place = FRect(left, top + _ROW * index, inner, _ROW - 4)
                if place.colliderect(rows):
                    row(canvas, place)
            return top + _ROW * len(asked.rows)

        self._scroller.show(canvas, rows, draw_rows)
        tall = canvas.paragraph(asked.warning, (left, rows.bottom), inner, 13, HARM)
        place = FRect(left, rows.bottom, inner, tall)
        canvas.hit("warning", place, cites=partial(written_in, asked.warning))
        width = min(inner, 190 * len(asked.answers))
        buttons = FRect(rect.right - 16 - width, rect.bottom - 50, width, 38)
        for answer, place in zip(
            asked.answers, widgets.columns(buttons, len(asked.answers)), strict=True
        ):
            main = answer is asked.answers[-1] and answer.id not in ("cancel", "back")
            style: widgets.Style = "main" if main else "plain"
            widgets.button(canvas, answer.id, place, answer.label, answer.action, style=style)
        return rect

    def _place(self, canvas: Canvas, room: FRect, card: FRect) -> FRect:
        """Wherever it hides the fewest of those concerned, and then the fewest others."""
        controls = self._controls
        table, decision, inner = controls.table, controls.decision, room.inflate(-20, -20)
        assert decision is not None
        # Hiding the one who acts is worse than hiding several who watch.
        points = [each.at for unit in decision.units for each in table.members(unit)]
        points += [each.at for each in table.standing(table.acting)] * 3 if table.acting else []
        if shown := controls.draft and controls.draft.shown:
            points += [*shown.path, *shown.beyond, *(at for path in shown.paths for at in path)] * 3
        points += [blast.at for blast in _blasts(controls)] * 3
        if isinstance(controls.draft, CoordinateDraft):  # it asks for a click on an enemy
            team = table.scenario.side(decision.side).team
            points = [each.at for each in table if each.active and each.team != team]
        spots = [canvas.spot(controls.camera.view.to_screen(point)) for point in points]
        places = {anchor: card.move_to(**{anchor: getattr(inner, anchor)}) for anchor in ANCHORS}
        # It stays put for as long as it asks the same thing.
        asking = (decision, controls.draft, controls.unit)
        if self._anchored[0] != asking:
            view = controls.camera.view
            others = [canvas.spot(view.to_screen(each.at)) for each in table if each.active]

            def hiding(anchor: str) -> list[int]:
                covers = places[anchor].inflate(60, 60).collidepoint
                return [sum(map(covers, each)) for each in (spots, others)]

            best = min(places, key=hiding)
            self._anchored, self._folded = (asking, best), False
        anchor = self._anchored[1]
        if self._folded:
            return FRect(0, 0, card.width, 48).move_to(**{anchor: getattr(inner, anchor)})
        return places[anchor]


def _blasts(controls: Controls) -> list[ev.Exploded]:
    """Those of the attack that a question about dice interrupts."""
    found: list[ev.Exploded] = []
    if not (controls.decision and controls.decision.kind in ("fortune", "roll")):
        return found
    for step in reversed(controls.session.battle.steps):
        if step.settled:
            break
        for event in reversed(step.events):
            if isinstance(event, ev.ActionBegan):
                return found
            if isinstance(event, ev.Exploded):
                found.append(event)
    return found
