"""Logs that a session would not write."""

from msgspec.structs import replace

from tests.play.fixtures import EXAMPLE
from tests.play.players import play_at_random
from wartime_sim import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.storage.battle_log import LogWriter, read_log


def saved_duel(orders=10, seed=7):
    session = Session.start(load_scenario(EXAMPLE), seed)
    play_at_random(session, 1, orders)
    session.close()
    return session


def rewritten(path, change, **header):
    """A copy with sound checksums, whose steps are `change(steps)`."""
    saved = read_log(path)
    log = LogWriter.create(path, replace(saved.header, **header), saved.scenario)
    for step in change(saved.steps):
        log.add_step(step)
    log.close()
    return log.path


def with_step(number, **changes):
    return lambda steps: [*steps[:number], replace(steps[number], **changes), *steps[number + 1 :]]


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-20])
    return path
