"""Small armies for tests."""

import tomllib
from pathlib import Path

from wartime_sim.armies.army import Army
from wartime_sim.armies.staging import staged

SAMPLES = Path(__file__).parents[1] / "samples" / "format-1" / "armies"
SAMPLE = SAMPLES / "every-key.toml"


def army_of(text, folder=None):
    army = Army(staged(tomllib.loads(f'format = 1\narmy = "Test"\n{text}')), folder)
    assert [each.problem for each in army.faults if not each.problem.warning] == []
    return army
