"""A battle: a scenario, its dice and the orders given so far."""

import math
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from wartime_sim.engine import real_dice
from wartime_sim.engine.decision import Decision
from wartime_sim.engine.dice import Dice, SeededDice
from wartime_sim.engine.preview import Preview
from wartime_sim.engine.turn import State, Turn
from wartime_sim.model import events as ev
from wartime_sim.model.fold import fold
from wartime_sim.model.orders import Decline, Order
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Result, Table, set_out
from wartime_sim.rules.panorama import Panorama, Sighting

_SPREAD = 16  # a state is kept for this many times the largest power of two that divides its step


class Battle:
    def __init__(
        self, scenario: Scenario, seed: int | None = None, *, dice: Dice | None = None
    ) -> None:
        self.scenario = scenario
        self.seed = secrets.randbelow(10**9) if seed is None else seed
        self._dice = dice or SeededDice(self.seed)
        self.reseeds: dict[int, int] = {}  # the step from which each later seed holds
        self.fresh_dice = False  # whether each order draws a seed of its own
        self._steps: list[ev.Step] = []
        self._states: list[State | None] = []  # after each step; of the older, only a few
        self._pending: tuple[State, Decision] | None = None
        turn = Turn(State(set_out(scenario)), self._dice)
        real_dice.take(turn, None)
        self._record(None, turn)

    @classmethod
    def resume(
        cls,
        scenario: Scenario,
        seed: int,
        steps: Sequence[ev.Step],
        reseeds: Mapping[int, int] | None = None,
    ) -> "Battle":
        """Carry on from saved steps.

        If their unfinished action now comes out differently, the battle has fewer steps than
        were given: it stands before that action.
        """
        battle = cls(scenario, seed)
        battle.reseeds.update(reseeds or {})
        if steps:
            opening = battle._states[0]
            battle._steps, battle._states, table = [], [], set_out(scenario)
            for step in steps:
                table = fold(table, step.events)
                battle._steps.append(step)
                battle._keep(State(table))
            if not steps[0].settled:  # it waits for real dice, and frames are never saved
                battle._states[0] = opening
            battle._rewind(len(steps))
        return battle

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def state(self) -> State:
        """All that `Decision` needs, in another process too. It holds nothing of the dice."""
        state = self._states[-1]
        assert state is not None
        return state

    @property
    def steps(self) -> Sequence[ev.Step]:
        return self._steps

    @property
    def result(self) -> Result | None:
        return self.table.result

    @property
    def pending(self) -> Decision | None:
        # It is kept with its state, as the window's other thread may ask while an order is given.
        state, kept = self.state, self._pending
        if state.table.result:
            return None
        if kept is None or kept[0] is not state:
            kept = self._pending = (state, Decision(state))
        return kept[1]

    def apply(self, order: Order) -> tuple[ev.Event, ...]:
        """Give an order and return what happened, or raise `Refused` and change nothing."""
        if self.fresh_dice:
            self.reseed()
        return self._take(order)

    def reseed(self) -> None:
        """Roll other dice from the next order on, which nobody could have known."""
        self.reseeds[len(self._steps)] = secrets.randbits(53)  # exact in any JSON reader

    def _take(self, order: Order) -> tuple[ev.Event, ...]:
        order = _as_logged(order)
        turn = Turn(self.state, self._dice_for(len(self._steps)))
        real_dice.take(turn, order)
        return self._record(order, turn).events

    def preview(self, order: Order) -> Preview:
        """Its cost, odds and risks, without rolling. It is refused just when `apply` would be."""
        return Preview(self.state, _as_logged(order))

    def sight(self) -> dict[str, dict[str, Sighting]]:
        """SEE-3 and SEE-6 from each miniature that stands to each other that has a base."""
        panorama = Panorama(self.table)
        return {each.id: panorama.sightings(each) for each in panorama.targets if each.active}

    def undo(self, *, agreed: bool = False) -> None:
        """Take back the last order. Past a die or a reaction, the players must have `agreed`."""
        self._rewind(self.steps_after_undo(agreed=agreed))

    def steps_after_undo(self, *, agreed: bool = False) -> int:
        """How many steps an undo would leave. Raises `Refused` if there can be none."""
        keep = len(self._steps) - 1
        if keep == 0:
            raise Refused("RND-3", "There is nothing to undo.")
        if agreed:
            return self._settled_within(keep)
        while True:
            _require_undoable(self._steps[keep])
            if not _declines_reaction(self._steps[keep]):
                return keep
            keep -= 1

    def undo_to(self, count: int, *, agreed: bool = False) -> None:
        """Take back every order after that many steps, on the terms of `undo`."""
        self.check_undo_to(count, agreed=agreed)
        self._rewind(count)

    def check_undo_to(self, count: int, *, agreed: bool = False) -> None:
        """Raises `Refused` just when `undo_to` would."""
        if not 0 < count < len(self._steps):
            raise Refused("RND-3", "There is nothing to undo.")
        for step in () if agreed else self._steps[count:]:
            _require_undoable(step)

    def _dice_for(self, step: int) -> Dice:
        if step not in self.reseeds:
            step = max((each for each in self.reseeds if each < step), default=0)
        return SeededDice(self.reseeds[step]) if step in self.reseeds else self._dice

    def _record(self, order: Order | None, turn: Turn) -> ev.Step:
        step = ev.Step(order, tuple(turn.events), settled=not turn.stack)
        self._steps.append(step)
        self._keep(turn.state)
        self._pending = None
        return step

    def _keep(self, state: State) -> None:
        """Older states thin out, so that a long battle holds only about a hundred tables."""
        step = len(self._states)
        self._states.append(state)
        if (stale := step - _SPREAD * (step & -step)) > 0:
            self._states[stale] = None

    def _settled_within(self, count: int) -> int:
        while count > 1 and not self._steps[count - 1].settled:
            count -= 1
        return count

    def _rewind(self, count: int) -> None:
        """Keep that many steps. Frames are never saved, so an unfinished action is run again."""
        settled = self._settled_within(count)
        unfinished = self._steps[settled:count]
        self._cut(settled)
        for step in unfinished:
            try:
                same = step.order is not None and self._take(step.order) == step.events
            except Refused:
                same = False
            if not same:
                self._cut(settled)
                return

    def _cut(self, count: int) -> None:
        """Back to a settled step, whose table is folded again if it was not kept."""
        del self._steps[count:], self._states[count:]
        while (kept := self._states[-1]) is None:
            self._states.pop()
        table = kept.table
        for step in self._steps[len(self._states) :]:
            table = fold(table, step.events)
            self._keep(State(table))
        self._pending = None


def _declines_reaction(step: ev.Step) -> bool:
    return bool(step.events) and isinstance(step.events[0], ev.ReactionDeclined)


def _require_undoable(step: ev.Step) -> None:
    stopped = bool(step.events) and isinstance(step.events[0], ev.MoveStopped)
    kept_roll = isinstance(step.order, Decline) and not (_declines_reaction(step) or stopped)
    if any(isinstance(e, ev.ActionBegan) and e.reaction for e in step.events):
        raise Refused("ACT-2", "A reaction has been made since.")
    if kept_roll or any(isinstance(e, ev.Checked | ev.DiceRolled) for e in step.events):
        raise Refused("CHK-1", "Dice have been rolled since.")


def _as_logged(order: Order) -> Order:
    """The order as it would come back from a log, whatever kinds of number it was built from."""
    if not isinstance(order, Order):
        raise TypeError(f"expected an order from wartime_sim.orders, not {order!r}")
    plain = msgspec.to_builtins(order, enc_hook=lambda array: array.tolist())
    if not _finite(plain):
        raise Refused("BAS-2", "Positions and angles must be finite numbers.")
    try:
        logged: Order = msgspec.convert(plain, type(order))
    except msgspec.ValidationError as error:
        raise TypeError(f"{type(order).__name__}: {error}") from None
    return logged


def _finite(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_finite, value.values()))
    if isinstance(value, list | tuple):
        return all(map(_finite, value))
    return not isinstance(value, float) or math.isfinite(value)
