"""Playing from a step of a saved battle, and battles played by passing the file."""

import shutil

import pytest

from tests.play.logs import rewritten, with_step
from tests.scenes import blue, of, orange, scenario, weapon
from wartime_sim import Refused, load_log, load_scenario
from wartime_sim.model import events as ev
from wartime_sim.model.orders import Attack, Face, GoOn
from wartime_sim.play.session import Session
from wartime_sim.play.verify import verify
from wartime_sim.storage.battle_log import saved_logs

# Some of these tests roll unseeded dice, so the duel is made long whatever they show.
KEYS = {"con": 10, "fortune": 2, "rea": 6, "kit": [weapon("sling", 1, range_k=20, energy=4)]}
DUEL = scenario(blue("ana", 30, **KEYS), orange("bruno", 50, **KEYS), rounds=4)


def fight(session, orders=1000):
    """Everyone stands and shoots."""
    for _ in range(orders):
        if decision := session.battle.pending:
            shots = (order for order in decision.options if isinstance(order, Attack))
            session.give(next(shots, decision.options[0]))
    session.close()
    return load_log(session.log_path)


def faces(steps):
    return [each.face for step in steps for each in of(ev.Checked, step.events)]


def follow(session, log):
    """Give the orders that were given in that battle."""
    while session.battle.pending:
        session.give(log.steps[len(session.battle.steps)].order)
    session.close()
    return load_log(session.log_path)


@pytest.mark.parametrize("by_file", [False, True])
def test_the_same_dice_and_orders_give_the_same_battle_from_every_step(by_file):
    log = fight(Session.start(DUEL, 1, by_file=by_file))
    original = log.path.read_bytes()
    assert by_file or not all(step.settled for step in log.steps), "some begin in mid-action"
    for step in range(len(log.steps) - 1):
        session = Session.branch(log, step)
        assert (session.battle.table, session.notices) == (log.table_at(step), [])
        branch = follow(session, log)
        assert branch.path != log.path
        assert branch.steps == log.steps
    assert verify(branch) == []
    assert log.path.read_bytes() == original


def test_fresh_dice_differ_after_the_step_and_survive_closing():
    log = fight(Session.start(DUEL, 1))
    first, second = (fight(Session.branch(log, 2, fresh_dice=True)) for _ in range(2))
    assert first.steps[:3] == second.steps[:3] == log.steps[:3]
    assert len({tuple(faces(each.steps[3:])) for each in (log, first, second)}) == 3
    assert verify(first) == verify(second) == []
    halfway = rewritten_up_to(first, 4)
    assert follow(Session.resume(halfway), first).steps == first.steps


def rewritten_up_to(log, step):
    """The file as it was when that step had been played."""
    lines = log.path.read_bytes().splitlines(keepends=True)
    last = [n for n, line in enumerate(lines) if line.startswith(b'{"step"')][step]
    path = log.path.with_stem("earlier")
    path.write_bytes(b"".join(lines[: last + 1]))
    return path


def test_a_branch_keeps_what_came_before_and_writes_nothing_until_an_order():
    session = Session.start(DUEL, 1, {"blue": 2, "orange": 1})
    session.give(Face(session.battle.table.acting, 45))
    session.undo(agreed=True)
    session.write_note(0, "early")
    fight(session, 6)
    session = Session.resume(session.log_path)
    session.write_note(5, "late")
    log = fight(session, 0)
    session = Session.branch(log, 3)
    session.undo(agreed=True)
    assert saved_logs() == [log.path]
    branch = fight(session, 1)
    assert (branch.title, branch.notes) == (f"{DUEL.name}, from step 3", {0: "early"})
    assert (branch.players, len(branch.takebacks)) == ({"blue": 2, "orange": 1}, 2)


def test_a_branch_of_a_battle_under_other_rules_is_not_taken_for_a_forgery():
    path = fight(Session.start(DUEL, 1)).path
    old = load_log(rewritten(path, with_step(1, order=GoOn()), rules=0))
    (problem,) = verify(fight(Session.branch(old, len(old.steps) - 2), 1))
    assert problem.warning


@pytest.mark.parametrize("step", [-1, 1000])
def test_no_branch_from_a_step_that_is_not_there(step):
    with pytest.raises(IndexError):
        Session.branch(fight(Session.start(DUEL, 1), 1), step)


def test_a_file_does_not_tell_the_dice_to_come(tmp_path):
    log = fight(Session.start(DUEL, 1, by_file=True), 1)
    copies = [shutil.copy(log.path, tmp_path / f"{name}.wartime") for name in "ab"]
    first, second = (fight(Session.resume(path)) for path in copies)
    assert faces(first.steps) != faces(second.steps)
    assert len({*first.reseeds.values()}) == len(first.steps) - 1
    assert log.resume().fresh_dice


def test_a_battle_passed_on_after_every_order_resumes_and_verifies():
    log = fight(Session.start(DUEL, 1, by_file=True), 1)
    while not log.table.result:
        session = Session.resume(log.path)
        assert (session.by_file, session.notices) == (True, [])
        assert tuple(session.battle.steps) == log.steps
        log = fight(session, 1)
    assert verify(log) == []


def test_passing_the_file_can_begin_and_end_in_mid_battle():
    session = Session.resume(fight(Session.start(DUEL, 1), 2).path)
    session.set_by_file(True)
    session = Session.resume(fight(session, 2).path)
    assert session.by_file
    session.undo(agreed=True)
    with pytest.raises(Refused):  # which draws a seed all the same
        session.give(Attack("ana", "ana"))
    session.set_by_file(False)
    log = fight(session)
    assert (log.by_file, verify(log)) == (False, [])


def test_a_log_outlives_the_catalogue_that_its_scenario_drew_on(monkeypatch, tmp_path):
    session = Session.start(load_scenario("ford"), 1)
    session.deploy_for(session.battle.pending.side)
    session.close()
    monkeypatch.setattr("wartime_sim.storage.toml_file.tomllib", None)  # no TOML can be read now
    mailed = load_log(shutil.move(session.log_path, tmp_path / "mailed.wartime"))
    assert mailed.scenario == session.battle.scenario
    assert mailed.scenario.weapons
    assert (mailed.resume().table, verify(mailed)) == (session.battle.table, [])
