"""TAB-2: asking the players what their own dice show."""

import math
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOOD, HARM
from wartime_sim.engine.decision import Decision
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.checks import Check, Roll
from wartime_sim.text import terms
from wartime_sim.text.citations import cite_check
from wartime_sim.text.language import signed, tr
from wartime_sim.text.lines import dice_line
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.check_rows import check_summary
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.dice_meanings import meaning
from wartime_sim.ui.battle.prompt import Draft, Prompt
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Option

_IN_A_ROW, _MOST_ROWS = 14, 3
_MOST_FACE_BUTTONS = 12  # a larger die gets a pad of digits


class RollDraft(Draft):
    def __init__(self, controls: Controls, decision: Decision) -> None:
        assert decision.throw is not None
        self._controls, self._table, self._side = controls, decision.table, decision.side
        self._throw = decision.throw
        self._faces = [0] * self._throw.count  # 0: not yet said
        self._next = 0  # the die that a face goes to
        self._typed: int | None = None  # the die that another digit may yet add to

    def prompt(self) -> Prompt:
        throw, who = self._throw, self._roller()
        title = tr("{name}: roll {n} D{sides}", name=who, n=throw.count, sides=throw.sides)
        if throw.purpose == "free":
            title = tr("Roll {n} D{sides}", n=throw.count, sides=throw.sides)
        answers = (
            Option("roll-for-me", tr("Roll for me"), partial(self._controls.give, orders.Rolled())),
            Option("rolled", tr("That is the roll"), self._give if all(self._faces) else None),
        )
        rows = math.ceil(throw.count / _IN_A_ROW) if throw.count > 1 else 0
        first = max(0, min(self._next // _IN_A_ROW - 1, rows - _MOST_ROWS))
        dice = [partial(self._dice, row) for row in range(first, min(rows, first + _MOST_ROWS))]
        text = "\n".join(filter(None, (meaning(throw, self._table), self._how())))
        return Prompt(self._side, title, text, answers, (self._purpose, *dice, self._pad))

    def _roller(self) -> str:
        """The one miniature, else its group, else the side."""
        throw, table = self._throw, self._table
        rollers = {check.unit for check in throw.checks} or {throw.by}
        units = {table.unit_of(each) for each in rollers}
        if throw.purpose == "initiative" or len(units) > 1:
            return terms.side_name(self._side, table.scenario)
        alone = len(rollers) == 1 and not table.formation(min(units))
        return terms.unit_name(min(rollers if alone else units), table)

    def _tied(self) -> bool:
        """Whether this side has already rolled for this round's initiative."""
        steps = self._controls.session.battle.steps
        for event in (each for step in reversed(steps) for each in reversed(step.events)):
            if not (isinstance(event, ev.DiceRolled) and event.purpose == "initiative"):
                break
            if event.by == self._throw.by:
                return True
        return False

    def _how(self) -> str:
        sides, several = self._throw.sides, self._throw.count > 1
        if several:
            words = [tr("Type or click each face in turn. Click a die to correct it.")]
        else:
            words = [tr("Type the face and press Enter, or click it twice.")]
        if sides > _MOST_FACE_BUTTONS and not several:
            words = [tr("Type or click the digits, and press Enter.")]
        if sides == 10:
            words.append(tr("0 or 10 is a ten."))
        if several and sides >= 10:
            words.append(tr("A space keeps two digits apart."))
        return " ".join(words)

    def _give(self) -> None:
        self._controls.give(orders.Rolled(tuple(self._faces)))

    def key(self, name: str) -> bool:
        if name.isdecimal():
            self._digit(int(name))
        elif name in ("backspace", "delete"):
            self._rub_out()
        elif name in ("space", ",", "."):
            self._typed = None
        else:
            return False
        return True

    def _digit(self, digit: int) -> None:
        sides, typed = self._throw.sides, self._typed
        face = digit or (10 if sides == 10 else 0)
        if typed is not None and (longer := 10 * self._faces[typed] + digit) <= sides:
            self._faces[typed] = longer
        elif 1 <= face <= sides:
            typed = self._next
            self._put(face)
            self._typed = typed

    def _put(self, face: int) -> None:
        faces, die = self._faces, self._next
        faces[die] = face
        blank = (each for each in (*range(die, len(faces)), *range(die)) if not faces[each])
        self._choose(next(blank, die))

    def _choose(self, die: int) -> None:
        self._next, self._typed = die, None

    def _rub_out(self) -> None:
        self._choose(self._next if self._faces[self._next] else max(0, self._next - 1))
        self._faces[self._next] = 0

    def _press(self, face: int) -> None:
        if self._faces == [face]:
            self._give()
        else:
            self._put(face)

    def _check(self, die: int) -> Check | None:
        return self._throw.checks[die] if self._throw.checks else None

    def _die(self, canvas: Canvas, die: int, rect: FRect, size: float) -> None:
        table, face, check = self._table, self._faces[die], self._check(die)
        colour = table.scenario.side(table[check.unit].side if check else self._side).colour
        if not face:
            wanted = f"≤{check.passing_faces}" if check else "?"
            canvas.text(wanted, rect.center, 13, DIM, anchor="center")
            return
        widgets.rolled(
            canvas, face, self._throw.sides, colour, (rect.centerx, rect.centery - 2), size
        )
        if check:
            passed = Roll(check, face).passed
            corner = (rect.right - 7, rect.bottom - 7)
            canvas.icon("check" if passed else "cross", corner, 10, GOOD if passed else HARM)

    def _purpose(self, canvas: Canvas, rect: FRect) -> None:
        """What the next die is for."""
        throw, table, check = self._throw, self._table, self._check(self._next)
        left, right = rect.left, rect.right
        if throw.count == 1:
            place = FRect(rect.topleft, (rect.height, rect.height))
            widgets.face(canvas, place, "chosen", True, False)
            self._die(canvas, 0, place, 36)
            left = place.right + 10
        else:
            said = f"{sum(map(bool, self._faces))} / {throw.count}"
            right = canvas.text(said, rect.midright, 15, weight="bold", anchor="midright").left - 10
        if check:
            heading = check_summary(check, table)
            parts = [
                terms.unit_name(check.unit, table),
                f"{terms.attribute_name(check.attribute)} {check.base}",
                *(
                    f"{signed(each.value)} {terms.modifier_reason(each, table.scenario)}"
                    for each in check.modifiers
                ),
            ]
            detail = " · ".join(parts)
            canvas.hit("working", rect, cites=partial(cite_check, check, table.scenario, heading))
            if canvas.width(detail, 12) > right - left:
                detail = " ".join(
                    [" · ".join(parts[:2]), *(signed(e.value) for e in check.modifiers)]
                )
        elif throw.purpose == "initiative":
            heading, detail = (
                tr("Initiative"),
                tr("Again, after a tie") if self._tied() else "RND-1",
            )
        else:
            assert throw.purpose is not None
            line = dice_line(ev.DiceRolled(throw.purpose, throw.by, (1,), throw.sides), table)
            heading, detail = line.text, line.rule
            canvas.hit("working", rect, cites=partial(line.citations, table.scenario))
        canvas.text(heading, (left, rect.top + 13), 15, weight="bold", fit=right - left)
        canvas.text(detail, (left, rect.top + 33), 12, DIM, fit=right - left)

    def _dice(self, row: int, canvas: Canvas, rect: FRect) -> None:
        dice = range(row * _IN_A_ROW, self._throw.count)
        for die, place in zip(dice, widgets.columns(rect, _IN_A_ROW, 3), strict=False):
            hot = canvas.hit(f"die:{die}", place, partial(self._choose, die))
            widgets.face(canvas, place, "chosen" if die == self._next else "flat", True, hot)
            self._die(canvas, die, place, 30)

    def _pad(self, canvas: Canvas, rect: FRect) -> None:
        sides = self._throw.sides
        keys: list[tuple[str, str, Action]]
        if sides <= _MOST_FACE_BUTTONS:
            keys = [(f"face:{n}", str(n), partial(self._press, n)) for n in range(1, sides + 1)]
        else:
            keys = [(f"digit:{n}", str(n), partial(self._digit, n)) for n in (*range(1, 10), 0)]
            keys.append(("next-die", "→", partial(self.key, "space")))
        *places, last = widgets.columns(rect, max(11, len(keys) + 1), 4)
        for (id, label, action), place in zip(keys, places, strict=False):
            widgets.button(canvas, id, place, label, action, size=17)
        widgets.button(
            canvas, "rub-out", last, "", self._rub_out, icon="undo", tip=tr("Rub out the last face")
        )
