"""A short seeded run of each tool in tools/breaking. A fault is printed with its seed."""

import os
from functools import partial

import pytest

from tools.breaking import battles, files, window
from tools.breaking.runs import run, within
from tools.breaking.sandbox import fenced


def test_random_play():
    found = run(battles.battle, range(25))
    assert not found.seeds, found
    assert len(found.of("orders")) > 25 and found.of("resumed at").keys() > {"act", "the end"}


@pytest.mark.parametrize("start", dict.fromkeys(window.STARTS))
def test_the_monkey(start):
    found = run(partial(window.monkey, events=70), [window.STARTS.index(start)])
    assert not found.seeds, found
    assert sum(found.of("events").values()) >= 70


def test_mutated_files():
    found = run(files.mutant, range(300))
    assert not found.seeds, found
    assert found.of("read").keys() == found.of("refused").keys() == files.KINDS.keys()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such cap on memory")
def test_limits_and_nesting():
    from tools.breaking import limits

    found = run(limits.limit, range(6))
    assert not found.seeds, found
    assert found.of("over a limit") == {"refused": 6}


def faulty(seed, folder, reached):
    reached["seeds", "tried"] += 1
    with within(0.01):
        while seed == 4 and os.name != "nt":
            pass
    return {0: 0}[seed % 2]


def test_a_run_goes_on_past_faults_and_groups_them():
    found = run(faulty, range(6))
    assert found.of("seeds") == {"tried": 6}
    assert list(found.seeds.values()) == [[1, 3, 5], *[[4]] * (os.name != "nt")]
    assert "KeyError in tests/breaking/test_short_runs.py:faulty: --seeds 1 3 5" in str(found)


def test_the_monkey_cannot_touch_what_is_outside_its_folder(tmp_path):
    inside, outside = tmp_path / "in", tmp_path / "out.txt"
    inside.mkdir()
    outside.write_text("mine")
    with fenced(inside):
        (inside / "new.txt").write_text("theirs")
        moving = partial((inside / "new.txt").replace, outside)
        for harm in (outside.unlink, partial(outside.write_text, ""), moving):
            with pytest.raises(PermissionError):
                harm()
    assert outside.read_text() == "mine"
