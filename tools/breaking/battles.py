"""Random play to the end on small tables that mix every feature, saved and resumed on the way."""

import operator
import random
import sys
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import get_args
from unittest.mock import patch

from tests.engine.invariants import Invariants
from tests.engine.made_up import off_list
from tests.engine.tables import taken
from tests.engine.whole_book import skirmish
from tests.text.test_group_story import story_of
from tools.breaking.runs import Findings, Tally, main, within
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.standing import FortunePolicy, ReactionPolicy, StandingOrder
from wartime_sim.model.table import set_out
from wartime_sim.play.loading import load_log
from wartime_sim.play.session import Session
from wartime_sim.play.verify import verify

_MOST_STEPS = 3000


class _Players:
    def __init__(self, seed: int, reached: Tally) -> None:
        self.luck, self.reached = random.Random(seed), reached
        scenario, by_file = skirmish(seed), self.luck.random() < 0.1
        bots = {side.id: "random" for side in scenario.sides if self.luck.random() < 0.5}
        self.session = Session.start(scenario, seed, by_file=by_file, bots=bots)
        self.invariants = Invariants(set_out(self.session.battle.scenario))
        self.tables = {1: self.session.battle.table}  # by how many steps led to each

    def play(self) -> None:
        for each in self.session.battle.table:
            if self.luck.random() < 0.15:  # or there would seldom be anybody to heal
                taken(self.session.battle, orders.RefereeSet(each.id, 1), self.session.give)
        while self.session.battle.pending:
            assert len(self.session.battle.steps) < _MOST_STEPS, "the battle does not end"
            doings = (self.give_an_order, self.resume, self.undo, self.stand, self.agree)
            self.luck.choices(doings, (100, 3, 2, 2, 0.5))[0]()
            battle = self.session.battle
            self.invariants.check(battle)
            self.tables[len(battle.steps)] = battle.table
            assert self.session.save_error is None

    def give_an_order(self) -> None:
        luck, battle = self.luck, self.session.battle
        give = partial(self.session.give, by_bot=self.session.bot_to_play is not None)
        pending = battle.pending
        if taken(battle, off_list(luck, battle), give):
            return
        # Half of all options are moves, which would crowd out the rest.
        options = pending.shuffled(luck)
        order = next(e for e in options if not isinstance(e, orders.Move) or luck.random() < 0.5)
        if isinstance(order, orders.Helpable):
            for friend in battle.table:
                if taken(battle, orders.Helped(order.unit, order, (friend.id,)), give):
                    return
        give(order)

    def resume(self) -> None:
        before = self.session
        if not before.log_path.exists():
            return
        before.close()
        self.session = Session.resume(before.log_path)
        assert not self.session.notices, self.session.notices
        assert list(self.session.battle.steps) == list(before.battle.steps)
        assert self.session.battle.state == before.battle.state
        assert self.session.takebacks == before.takebacks
        pending = before.battle.pending
        self.reached["resumed at", pending.kind if pending else "the end"] += 1

    def undo(self) -> None:
        agreed, before = self.luck.random() < 0.5, list(self.session.battle.steps)
        if self.session.undo_refusal(agreed):
            return
        self.session.undo(agreed)
        battle = self.session.battle
        # A standing order may have answered again since.
        left = len(list(takewhile(bool, map(operator.eq, before, battle.steps))))
        self.tables = {steps: table for steps, table in self.tables.items() if steps <= left}
        assert self.tables.get(len(battle.steps), battle.table) == battle.table
        self.invariants.go_back(battle)
        self.reached["undone", "agreed" if agreed else "freely"] += 1

    def stand(self) -> None:
        luck = self.luck
        order = StandingOrder(
            reaction=luck.choice(get_args(ReactionPolicy)),
            fire_at=luck.choice((0, 20)),
            fortune=luck.choice(get_args(FortunePolicy)),
        )
        self.session.set_standing([luck.choice(list(self.session.battle.table.miniatures))], order)

    def agree(self) -> None:
        battle = self.session.battle
        switch = orders.RefereeDice(real=not battle.table.real_dice)
        taken(battle, self.luck.choice([switch] * 9 + [orders.EndBattle()]), self.session.give)

    def count(self) -> None:
        for step in self.session.battle.steps:
            if step.order:
                self.reached["orders", type(step.order).__name__] += 1
            self.reached.update(("events", type(event).__name__) for event in step.events)
        rules = self.session.battle.scenario.rules
        self.reached[
            "tables", f"{'grid' if rules.grid else 'open'} with {rules.wounds} wounds"
        ] += 1
        self.reached["endings", self.session.battle.result.reason] += 1


def battle(seed: int, folder: Path, reached: Tally) -> None:
    # Play by file draws a seed for each order, and this run must be able to repeat them.
    with within(60), patch("secrets.randbits", random.Random(seed).getrandbits):
        players = _Players(seed, reached)
        try:
            players.play()
            players.resume()
        finally:
            players.session.close()
        if seed % 10 == 0 and players.session.log_path.exists():
            assert verify(load_log(players.session.log_path)) == []
            assert story_of(players.session.battle)
            reached["logs", "verified and told"] += 1
        players.count()


def never_reached(found: Findings) -> set[str]:
    kinds = {each.__name__ for each in (*get_args(orders.Order), *get_args(ev.Event))}
    return kinds - {*found.of("orders"), *found.of("events")}


if __name__ == "__main__":
    findings = main(battle, __doc__, 10_000, "battles")
    print("Never reached:", ", ".join(sorted(never_reached(findings))) or "nothing")
    sys.exit(bool(findings.seeds))
