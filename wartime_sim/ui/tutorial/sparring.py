"""A lesson's battle: set dice, an enemy that keeps to its script, and no log."""

from wartime_sim.engine.battle import Battle
from wartime_sim.engine.decision import Decision
from wartime_sim.engine.dice import SeededDice
from wartime_sim.engine.preview import Preview
from wartime_sim.model import orders
from wartime_sim.model.events import Step
from wartime_sim.play.session import Session
from wartime_sim.ui.tutorial.lesson import Lesson

PUPIL = "blue"
_INITIATIVE = (3, 8)


class _SetDice:
    """Past the end of the script they fall as they may, rather than run out."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces = faces

    def roll(self, first: int, count: int, sides: int) -> tuple[int, ...]:
        scripted = self._faces[first : first + count]
        return scripted + SeededDice(0).roll(first + len(scripted), count - len(scripted), sides)


class Sparring(Session):
    saves = False

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(Battle(lesson.scenario, 0, dice=_SetDice(_INITIATIVE + lesson.dice)))
        self._move = lesson.foe

    def give(self, order: orders.Order, *, by_bot: bool = False) -> list[Step]:
        steps = super().give(order, by_bot=by_bot)
        while (decision := self.battle.pending) and decision.side != PUPIL:
            steps += super().give(self._answer(decision))
        return steps

    def _answer(self, decision: Decision) -> orders.Order:
        move = self._move
        if move and decision.kind == "act" and decision.units == (move.unit,):
            return orders.EndActivation() if decision.table[move.unit].spent else move
        # Where doing nothing is an answer, it comes first.
        return orders.GoOn() if decision.rest else decision.options[0]

    def threats(self, preview: Preview) -> list[str]:
        """This enemy never reacts, so no move needs a warning."""
        return []

    def rewind(self, steps: int) -> None:
        self._standing.given.clear()  # or they might answer for the player
        if steps < len(self.battle.steps):
            self.battle.undo_to(steps, agreed=True)
