import pytest

from tests.play.fixtures import EXAMPLE
from tests.play.players import deployed, play_at_random
from tests.scenes import blue, box, green, orange, refused, scenario, side
from wartime_sim import load_log, load_scenario
from wartime_sim.model.orders import Deploy, EndActivation, Face
from wartime_sim.model.standing import StandingOrder
from wartime_sim.play.session import Session

HOLD = StandingOrder(reaction="hold")
TO_DEPLOY = scenario(
    *(blue(name) for name in ("ana", "abel", "alba")),
    *(orange(name) for name in ("bruno", "berta", "blas")),
    side("blue", deploy=box(0, 30)),
    side("orange", deploy=box(170, 200)),
)


def duel():
    return Session.start(load_scenario(EXAMPLE), seed=7)


def on_table(session):
    return [each.id for each in session.battle.table if each.on_table]


def test_every_step_is_on_disk_at_once(data_folder):
    session = duel()
    for seed in range(12):
        play_at_random(session, seed, 1)
        assert list(load_log(session.log_path).steps) == list(session.battle.steps)
    assert session.log_path.parent == data_folder / "battles"
    assert session.save_error is None


def test_a_battle_without_an_order_leaves_no_log(data_folder):
    session = duel()
    session.set_standing(["ana"], HOLD)
    with refused("RND-3"):
        session.give(Deploy("ana", (5, 5)))
    with refused("RND-3", "nothing to undo"):
        session.undo()
    session.close()
    assert not data_folder.exists()


def test_seats_standing_orders_and_takebacks_come_back():
    session = Session.start(load_scenario(EXAMPLE), 7, {"blue": 2, "orange": 1})
    session.set_standing(["ana"], HOLD)
    session.give(EndActivation())
    session.set_standing(["bruno"], StandingOrder(fortune="never"))
    session.give(EndActivation())
    with refused("CHK-1"):
        session.undo()
    session.undo(agreed=True)
    assert session.takebacks == [1]
    session.undo()
    session.close()

    again = Session.resume(session.log_path)
    assert again.players == {"blue": 2, "orange": 1}
    assert (again.standing("ana"), again.standing("bruno").fortune) == (HOLD, "never")
    assert again.takebacks == session.takebacks == [0]
    assert (again.log_path, again.notices) == (session.log_path, [])


def test_an_unknown_unit_changes_no_standing_order():
    session = duel()
    with pytest.raises(KeyError):
        session.set_standing(["ana", "nobody"], HOLD)
    assert session.standing("ana") == StandingOrder()


def test_a_side_is_deployed_for_in_its_turns():
    session = Session.start(TO_DEPLOY, 1)
    assert session.deploy_for("orange") == []
    steps = session.give(Deploy("alba", (10, 10)))
    assert [step.order.unit for step in steps] == ["alba", "bruno"]
    assert len(session.deploy_for("blue")) == 4
    assert session.battle.table.round == 1


def test_undo_goes_back_past_automatic_placements_and_turns_them_off():
    session = Session.start(TO_DEPLOY, 1)
    session.deploy_for("orange")
    session.give(Deploy("ana", (10, 10)))
    session.give(Deploy("abel", (10, 20)))
    session.undo()
    assert (on_table(session), session.battle.pending.side) == (["ana", "bruno"], "blue")
    assert len(session.give(Deploy("abel", (10, 30)))) == 1
    session.undo()
    session.undo()
    assert on_table(session) == []
    assert len(load_log(session.log_path).steps) == 1


def test_a_finished_deployment_is_taken_back_to_where_it_was_asked_for():
    session = deployed(TO_DEPLOY, 1)
    with refused("CHK-1"):
        session.undo()
    session.undo(agreed=True)
    assert (on_table(session), session.battle.pending.side) == (["ana"], "orange")


def test_a_rematch_moves_everyone_on_a_side():
    session = Session.start(scenario(blue("a", 20), orange("b", 90), green("c", 160)), seed=-1)
    assert session.players == {"blue": 1, "orange": 2, "green": 3}
    again = session.rematch()
    assert again.players == {"blue": 3, "orange": 1, "green": 2}
    assert again.battle.scenario == session.battle.scenario
    assert again.battle.seed != session.battle.seed


@pytest.mark.parametrize("orders_first", [0, 2])
def test_saving_elsewhere_carries_on_there(tmp_path, orders_first):
    session = duel()
    play_at_random(session, 1, orders_first)
    before = session.log_path
    (tmp_path / "file").touch()
    session.save_as(tmp_path / "file" / "no.wartime")
    assert isinstance(session.save_error, OSError)
    assert session.log_path == before

    session.save_as(tmp_path / "mine.wartime")
    play_at_random(session, 2, 2)
    assert (session.log_path, session.save_error) == (tmp_path / "mine.wartime", None)
    assert load_log(session.log_path).table == session.battle.table


def test_the_battle_goes_on_while_it_cannot_be_saved(data_folder):
    data_folder.touch()
    session = duel()
    session.give(Face(session.battle.table.acting, 90))
    assert isinstance(session.save_error, OSError)
    data_folder.unlink()
    session.give(EndActivation())
    assert session.save_error is None
    assert load_log(session.log_path).table == session.battle.table
