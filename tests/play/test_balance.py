import time

import pytest
from msgspec.structs import replace

from tests.scenes import blue, orange, scenario, squad
from wartime_sim import bots
from wartime_sim.model.table import Result
from wartime_sim.play.balance import Balance, Rate
from wartime_sim.play.batch import Batch
from wartime_sim.play.loading import load_log
from wartime_sim.play.trial import play_trial, write_log
from wartime_sim.play.verify import verify

SEATS = {"blue": "rusher", "orange": "rusher"}
# Two marksmen against someone who can neither hurt them nor take a hit.
ROUT = scenario(
    squad("pair", blue("ana", 20, agi=9, con=30), blue("bea", 20, 53, agi=9, con=30)),
    orange("orc", 60, kit=(), con=1),
)


@pytest.fixture(scope="module")
def trial():
    return play_trial(ROUT, SEATS, 1, 7)


def finish(batch, jobs):
    batch.start(jobs)
    while batch.running:
        time.sleep(0.01)
    return Balance(ROUT, batch.arrived)


@pytest.mark.parametrize(
    ("hits", "out_of", "interval"),
    [(5, 10, (0.2366, 0.7634)), (0, 10, (0, 0.2775)), (81, 263, (0.2553, 0.3662)), (0, 0, (0, 1))],
)
def test_intervals_are_wilsons(hits, out_of, interval):
    assert Rate(hits, out_of).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("wins", "losses", "draws", "verdict"),
    [
        (0, 0, 0, "unsure"), (3, 0, 0, "unsure"), (5, 5, 0, "unsure"), (50, 45, 5, "fair"),
        (20, 80, 0, "favours"), (30, 30, 40, "drawn"),
    ],
)  # fmt: skip
def test_a_verdict_needs_enough_battles(trial, wins, losses, draws, verdict):
    winners = ["blue"] * wins + ["orange"] * losses + [None] * draws
    trials = [replace(trial, result=replace(trial.result, winner=each)) for each in winners]
    assert Balance(ROUT, trials).verdict == verdict


def test_a_battle_tells_who_fell_where_and_its_log_verifies(trial, tmp_path):
    log = load_log(write_log(tmp_path / "one.wartime", ROUT, SEATS, trial))
    assert verify(log) == []
    assert trial.falls == (("orange", log.table["orc"].at),)
    pair, orc = Balance(ROUT, [trial, trial]).units
    assert (pair.id, pair.miniatures, pair.survival, orc.survival) == ("pair", 2, 1, 0)
    assert pair.dealt == orc.taken == log.statistics.units[1].taken > 0
    assert isinstance(trial.result, Result)
    assert trial.result.winner == "blue"


def test_a_battle_that_breaks_off_is_kept_but_not_counted(trial, monkeypatch):
    monkeypatch.setitem(bots.BOTS, "rusher", lambda decision, seed: 1 / 0)
    broken = play_trial(ROUT, SEATS, 2, 7)
    balance = Balance(ROUT, [broken, trial])
    assert "ZeroDivisionError" in broken.fault
    assert (balance.games, balance.broken) == (1, [broken])


def test_results_depend_on_the_seed_alone_even_across_a_stop():
    whole = finish(Batch(ROUT, SEATS, 4, seed=5), jobs=1)
    parted = Batch(ROUT, SEATS, 4, seed=5)
    parted.start(1)
    parted.stop()
    assert (parted.running, parted.error) == (False, None)
    assert finish(parted, jobs=2).trials == whole.trials
    assert len({each.seed for each in whole.trials}) == 4
