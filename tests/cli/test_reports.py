import json
import shutil
import sys

import pytest
from PIL import Image

from tests.play.fixtures import ROOT
from tests.play.logs import cut_short

SAMPLES = ROOT / "tests" / "samples" / "format-1"
BRANCH = SAMPLES / "branch.wartime"


def test_a_report_as_json(wartime):
    told = wartime("report", BRANCH, "--json").json
    head = [told[key] for key in ("steps", "round", "finished", "winner")]
    assert head == [4, 1, True, "orange"]
    ana = told["miniatures"][0]
    assert (ana["id"], ana["at"], ana["wounds"]) == ("ana", [30, 50], 9)
    early = wartime("report", BRANCH, "--json", "--at", 0).json
    assert [early[key] for key in ("steps", "step", "finished", "winner")] == [4, 0, False, None]
    assert (early["miniatures"][0]["wounds"], early["notes"]) == (0, [])
    assert wartime("report", BRANCH, "--json", "--at", 4).json == told


def test_a_report_in_words(wartime):
    ran = wartime("report", BRANCH)
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.startswith("Duel at noon, from step 2\nVictory for Orange")
    assert "Ana: wounds dealt 0, taken 9" in ran.out
    assert "Bruno: wounds dealt 8, taken 0" in ran.out, "the other wound was her own fumble"
    assert "Note on step 1: ¡Qué tiro! <b>Boss</b> 戦" in ran.out


def test_damage_is_told_beside_the_json(wartime, tmp_path):
    shutil.copy(SAMPLES / "by-file.wartime", tmp_path / "cut.wartime")
    ran = wartime("report", cut_short(tmp_path / "cut.wartime"), "--json")
    assert (ran.status, json.loads(ran.out)["steps"]) == (0, 3)
    assert "cut off" in ran.err


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        (("report", "gone.wartime"), 1, "no such battle log"),
        (("replay", "gone.wartime"), 1, "no such battle log"),
        (("report", SAMPLES / "groups.toml"), 1, "not a battle log"),
        (("report", BRANCH, "--at", 5), 2, "steps 0 to 4"),
        (("report", BRANCH, "--html", "nowhere/a.html"), 1, "cannot be written"),
        (("report", BRANCH, "--html", "."), 1, "cannot be written"),
        (("render", BRANCH, "-o", "nowhere/a.gif"), 1, "cannot be written"),
    ],
)
def test_refusals(wartime, tmp_path, monkeypatch, arguments, status, told):
    monkeypatch.chdir(tmp_path)
    ran = wartime(*arguments)
    assert (ran.status, ran.out) == (status, "")
    assert told in ran.err


def test_a_slip_cannot_write_the_page_over_a_log(wartime, tmp_path):
    path = shutil.copy(BRANCH, tmp_path / "mailed.txt")
    ran = wartime("report", path, "--html", path)
    assert (ran.status, path.read_bytes()) == (1, BRANCH.read_bytes())
    assert "battle log" in ran.err


def test_a_gif_shows_a_bar_in_a_terminal(wartime, tmp_path, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    ran = wartime("render", BRANCH, "-o", tmp_path / "a.GIF")
    assert (ran.status, ran.out) == (0, "")
    assert "100%" in ran.err
    assert Image.open(tmp_path / "a.GIF").n_frames > 2
