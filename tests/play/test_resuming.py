import random
import subprocess
import sys
from functools import partial
from typing import get_args

import pytest

from tests.play.fixtures import ROOT
from tests.play.logs import cut_short, rewritten, saved_duel, with_step
from tests.play.players import play_at_random
from tests.scenes import SWORD, blue, box, formation, orange, scenario, side, squad
from wartime_sim import BadFile, load_log
from wartime_sim.engine.turn import Kind
from wartime_sim.model.events import Step
from wartime_sim.model.orders import Attack, Decline, Move, RefereeDice, Rolled
from wartime_sim.model.standing import StandingOrder
from wartime_sim.play.session import Session
from wartime_sim.play.verify import verify
from wartime_sim.storage.battle_log import LogWriter, read_log, saved_logs

PLAY_UNTIL_KILLED = """
from tests.play.players import deployed, play_at_random
from wartime_sim import load_scenario

session = deployed(load_scenario("ford"), 3)
for seed in range(10_000):
    play_at_random(session, seed, 1)
    print(len(session.battle.steps), flush=True)
input()
"""


def at_a_prompt():
    session = Session.start(scenario(blue("ana", 20, rea=6), orange("bruno", 50)), seed=1)
    session.give(Move("ana", ((32, 50),)))
    session.close()
    assert session.battle.pending.kind == "react"
    return session


def test_closing_at_every_decision_changes_nothing():
    keys = {"fortune": 3, "con": 8}
    skirmish = scenario(
        blue("ana", **keys),
        blue("abel", 30, 40, **keys),
        orange("bruno", 60, **keys),
        orange("berta", 60, 30, **keys),
        side("blue", deploy=box(10, 30, 45, 70)),
        orange("blas", **keys),
        side("orange", deploy=box(60, 80, 55, 70)),
        formation("pikes", blue, 4, 150, width=4, kit=[SWORD], con=8),
        squad("wolves", *(orange(f"wolf{y}", 152.5, y + 0.25, kit=[], con=8) for y in (46, 51))),
        rounds=3,
        rules={"real_dice": True},
    )
    straight, broken = Session.start(skirmish, 2), Session.start(skirmish, 2)
    chooser, met = random.Random(2), set()
    while decision := straight.battle.pending:
        # The melee is what calls for dice to be divided.
        melee = [e for e in decision.options if isinstance(e, Attack) and e.unit == "pikes"]
        if decision.kind == "roll":
            order = Rolled()
        elif decision.kind == "activate" and decision.table.real_dice and decision.table.round > 1:
            order = RefereeDice(real=False)
        else:
            order = chooser.choice(melee or decision.options)
        assert broken.give(order) == straight.give(order)
        broken.close()
        broken = Session.resume(broken.log_path)
        assert repr(broken.battle.pending) == repr(straight.battle.pending)
        assert broken.notices == []
        met.add(straight.battle.pending and straight.battle.pending.kind)
    assert met == {*get_args(Kind), None}
    assert broken.battle.table == straight.battle.table
    assert verify(load_log(broken.log_path)) == []


def test_a_killed_program_loses_no_finished_step():
    command = [sys.executable, "-c", PLAY_UNTIL_KILLED]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe) as game:
        finished = next(count for count in map(int, game.stdout) if count > 40)
        game.kill()
    (path,) = saved_logs()
    damaged = load_log(path).damage is not None
    session = Session.resume(path)
    assert len(session.battle.steps) >= finished
    assert (session.log_path == path) != damaged, "the lock must die with the program"
    play_at_random(session, 1, 5)
    assert verify(load_log(session.log_path)) == []


def test_a_damaged_log_goes_on_in_a_copy():
    first = saved_duel()
    content = cut_short(first.log_path).read_bytes()
    session = Session.resume(first.log_path)
    play_at_random(session, 1, 3)
    (notice,) = session.notices
    assert "cut off" in notice
    assert notice.endswith(f"in a copy: {session.log_path.name}")
    assert first.log_path.read_bytes() == content
    assert load_log(session.log_path).table == session.battle.table


def test_a_log_that_is_already_open_goes_on_in_a_copy():
    first = Session.resume(saved_duel().log_path)
    second = Session.resume(first.log_path)
    assert second.log_path != first.log_path
    assert "another window" in second.notices[0]


def test_an_unfinished_action_that_comes_out_differently_is_undone_in_the_log():
    first = at_a_prompt()
    path = rewritten(first.log_path, with_step(1, events=first.battle.steps[1].events[:-1]))
    session = Session.resume(path)
    assert "comes out differently" in session.notices[0]
    assert len(session.battle.steps) == len(load_log(path).steps) == 1
    assert session.takebacks == []


def test_standing_orders_answer_on_resuming():
    path = at_a_prompt().log_path
    log = LogWriter.reopen(read_log(path))
    log.add_standing("bruno", StandingOrder(reaction="hold"))
    log.close()
    assert Session.resume(path).battle.pending.kind == "act"
    assert load_log(path).steps[-1].order == Decline()


def test_a_log_that_ends_before_its_first_step_starts_afresh():
    session = Session.resume(rewritten(saved_duel().log_path, lambda steps: []))
    play_at_random(session, 1, 2)
    assert list(load_log(session.log_path).steps) == list(session.battle.steps)


def test_a_log_that_stops_where_no_battle_can_is_watched_but_not_resumed():
    path = rewritten(at_a_prompt().log_path, lambda steps: [Step(None, ())])
    log = load_log(path)
    for go_on in (log.resume, partial(Session.resume, path), partial(Session.branch, log, 0)):
        with pytest.raises(BadFile, match="cannot go on"):
            go_on()


def test_a_missing_log_is_a_bad_file(tmp_path):
    with pytest.raises(BadFile, match="no such battle log"):
        Session.resume(tmp_path / "gone.wartime")
