import os
import pickle
import time

import pytest

from tests.scenes import blue, orange, scenario
from wartime_sim import bots
from wartime_sim.engine.decision import Decision
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.model.standing import StandingOrder
from wartime_sim.play.loading import load_log
from wartime_sim.play.session import Session
from wartime_sim.play.thinker import Thinker
from wartime_sim.play.verify import verify
from wartime_sim.play.worker import Worker, WorkerLost, WorkFailed

RUSHER = {"orange": "rusher"}


def duel(apart=30, seats=RUSHER, **keys):
    """Ana is quicker, so she acts first."""
    field = scenario(blue("ana", 20, rea=9, con=30), orange("orc", 20 + apart, con=30), **keys)
    return Session.start(field, 3, bots=seats)


def let_bots_play(session):
    while name := session.bot_to_play:
        session.give(bots.choose(name, session.battle.pending), by_bot=True)


def test_seats_are_in_the_log_as_they_last_stood():
    session = duel()
    session.give(orders.EndActivation())
    session.seat({"blue": "random"})
    session.close()
    resumed = Session.resume(session.log_path)
    assert resumed.bots == {"blue": "random"}
    resumed.seat({})
    resumed.close()
    assert Session.resume(session.log_path).bots == {}
    assert verify(load_log(session.log_path)) == []


def test_the_bot_changes_sides_with_its_player_in_a_rematch():
    again = duel().rematch()
    assert (again.bots, again.players) == ({"blue": "rusher"}, {"blue": 2, "orange": 1})


def test_an_unknown_bot_plays_as_the_default_and_an_unknown_side_is_ignored():
    assert duel(seats={"orange": "oracle", "pink": "random"}).bots == {"orange": "tactician"}


def test_playing_from_a_replay_keeps_the_opponent_unless_nobody_would_play():
    for seats, kept in ((RUSHER, RUSHER), (RUSHER | {"blue": "random"}, {})):
        session = duel(seats=seats)
        session.give(orders.EndActivation())
        assert Session.branch(load_log(session.log_path), 1).bots == kept


def test_standing_orders_do_not_answer_for_a_bot_until_a_person_takes_its_seat():
    session = duel()
    session.set_standing(["orc"], StandingOrder(reaction="hold"))
    move = orders.Move("ana", ((23, 50),))
    assert session.threats(session.battle.preview(move)) == ["orc"]
    session.give(move)
    assert (session.bot_to_play, session.battle.pending.kind) == ("rusher", "react")
    assert [step.order for step in session.seat({})] == [orders.Decline()]


@pytest.mark.parametrize("resumed", [False, True])
def test_undo_goes_back_to_the_persons_last_decision(resumed):
    session = duel()
    session.set_standing(["ana"], StandingOrder(reaction="hold", fortune="never"))
    session.give(orders.Face("ana", 10))
    before = session.battle.table
    session.give(orders.EndActivation())
    let_bots_play(session)
    if resumed:
        session.close()
        session = Session.resume(session.log_path)
    assert session.undo_refusal().rule == "CHK-1"
    with pytest.raises(Refused):
        session.undo()
    session.undo(agreed=True)
    assert session.battle.table == before
    session.undo()
    assert session.battle.table["ana"].facing == 0
    assert verify(load_log(session.log_path)) == []


def test_a_persons_reaction_is_a_decision_to_go_back_to():
    session = duel()
    session.set_standing(["ana"], StandingOrder(reaction="always", fortune="never"))
    session.give(orders.EndActivation())
    let_bots_play(session)
    asked = session.battle.state
    assert session.battle.pending.kind == "react"
    session.give(orders.Decline())
    let_bots_play(session)
    session.undo(agreed=True)
    assert session.battle.state == asked


def test_between_bots_there_is_nothing_to_undo():
    session = duel(seats={})
    session.give(orders.EndActivation())
    session.seat(RUSHER | {"blue": "rusher"})
    assert session.undo_refusal(agreed=True).rule == "RND-3"


@pytest.mark.parametrize("real_dice", [False, True])
def test_every_state_can_be_handed_to_another_process(real_dice):
    battle = duel(rules={"real_dice": real_dice}, rounds=2).battle
    while battle.pending:
        handed = Decision(pickle.loads(pickle.dumps(battle.state)))
        order = bots.choose("rusher", handed)
        assert order == bots.choose("rusher", battle.pending)
        battle.apply(order)


def test_a_worker_outlives_an_error_and_tells_of_its_own_end():
    worker = Worker()
    with pytest.raises(WorkFailed, match="ValueError"):
        worker.call(int, "x")
    assert worker.call(os.getpid) == worker.pid != os.getpid()
    with pytest.raises(WorkerLost):
        worker.call(os._exit, 1)
    worker.close()


def test_an_answer_to_a_decision_that_has_passed_is_dropped():
    session, thinker = duel(), Thinker()
    assert thinker.order("rusher", session.battle) is None
    session.give(orders.EndActivation())
    while not (order := thinker.order("rusher", session.battle)):
        time.sleep(0.01)
    thinker.close()
    assert order.unit == "orc"
