"""The card that asks a question. It floats over the table, clear of what it is about."""

from functools import partial
from itertools import product

from pygame import FRect

from wartime_sim.draw.palette import DIM, HARM, SIDES
from wartime_sim.model import events as ev
from wartime_sim.model.measures import Point
from wartime_sim.text.citations import written_in
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.marks import Marks
from wartime_sim.ui.battle.prompt import ANCHORS, Prompt
from wartime_sim.ui.battle.squad_drafts import CoordinateDraft
from wartime_sim.ui.canvas import Canvas

_WIDTH, _ROW, _LEAST_ROWS, _MOST_ROWS = 600, 48, 2, 5


class PromptCard:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._scroller = widgets.Scroller("reactors")
        self._asking: object = None
        self._way = (ANCHORS[0], _MOST_ROWS)
        self._folded = False  # to its title, so that what is under it can be seen and clicked

    def draw(self, canvas: Canvas, room: FRect, asked: Prompt) -> FRect:
        scenario = self._controls.table.scenario
        side, inner = scenario.side(asked.side), _WIDTH - 32
        told = canvas.height(asked.text, inner, 13) + canvas.height(asked.warning, inner, 13)
        rect = self._place(canvas, room, 104 + told, len(asked.rows))
        listed = rect.height - 104 - told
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

    def _place(self, canvas: Canvas, room: FRect, bare: float, rows: int) -> FRect:
        """`bare` is its height without rows. It stays put for as long as it asks the same thing."""
        controls, inner = self._controls, room.inflate(-20, -20)

        def at(anchor: str, height: float) -> FRect:
            return FRect(0, 0, _WIDTH, height).move_to(**{anchor: getattr(inner, anchor)})

        asking = (controls.decision, controls.draft, controls.unit)
        if self._asking != asking:
            view = controls.camera.view
            ranks = [[canvas.spot(view.to_screen(e)) for e in rank] for rank in _to_show(controls)]

            def hiding(way: tuple[str, int]) -> tuple[int, ...]:
                covers = at(way[0], bare + _ROW * min(rows, way[1])).inflate(44, 44).collidepoint
                subject, concerned, others = (sum(map(covers, each)) for each in ranks)
                return subject, concerned, -way[1], others

            # A list of reactions scrolls, so it can be shorter rather than hide anyone.
            least = _LEAST_ROWS if controls.decision and controls.decision.actor else _MOST_ROWS
            self._way = min(product(ANCHORS, range(least, _MOST_ROWS + 1)), key=hiding)
            self._asking, self._folded = asking, False
        anchor, most = self._way
        return at(anchor, 48 if self._folded else bare + _ROW * min(rows, most))


def _to_show(controls: Controls) -> tuple[list[Point], list[Point], list[Point]]:
    """What the question is about, those whom it concerns, and everyone else."""
    table, decision = controls.table, controls.decision
    assert decision is not None
    everyone = [each for each in table if each.active]
    if isinstance(controls.draft, CoordinateDraft):  # it asks for a click on an enemy
        team = table.scenario.side(decision.side).team
        return [each.at for each in everyone if each.team != team], [], [e.at for e in everyone]
    subject = [blast.at for blast in _blasts(controls)]
    concerned = [each.at for unit in decision.units for each in table.members(unit)]
    if shown := controls.draft and controls.draft.shown:
        ways = [way for way in (shown.path, shown.beyond, *shown.paths) if way]
        subject += [way[-1] for way in ways]
        concerned += [at for way in ways for at in way]
    if actor := decision.actor or table.acting:
        (concerned if shown else subject).extend(each.at for each in table.standing(actor))
    return subject, concerned, [each.at for each in everyone]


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
