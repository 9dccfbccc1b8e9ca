"""Players have logs like these. If one stops opening, mend the program, not the sample."""

import codecs
import shutil

import pytest

from tests.play.fixtures import ROOT
from tests.play.players import play_at_random
from wartime_sim import BadFile, load_log
from wartime_sim.play.session import Session
from wartime_sim.play.verify import verify

SAMPLES = ROOT / "tests" / "samples" / "format-1"
NOTE = {1: "¡Qué tiro!\n<b>Boss</b> 戦"}


def harm(log):
    return [(each.wounds, each.status) for each in log.table]


def test_notes_and_titles():
    log = load_log(SAMPLES / "notes.wartime")
    assert (log.title, log.notes, log.takebacks) == ("Duel at noon", NOTE, [0])
    assert (len(log.steps), harm(log)) == (12, [(6, "active"), (6, "active")])


def test_a_branch_with_fresh_dice():
    log = load_log(SAMPLES / "branch.wartime")
    assert (log.reseeds, log.by_file, log.notes) == ({3: 3372510087807742}, False, NOTE)
    assert (log.table.result.winner, harm(log)) == ("orange", [(9, "unconscious"), (0, "active")])


def test_a_battle_by_file_goes_on(tmp_path):
    session = Session.resume(shutil.copy(SAMPLES / "by-file.wartime", tmp_path))
    play_at_random(session, 1, 1)
    log = load_log(session.log_path)
    assert (log.by_file, list(log.reseeds)[:5]) == (True, [1, 2, 3, 4, 5])
    assert log.table_at(4)["ana"].wounds == 1


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.wartime")), ids=lambda path: path.name)
def test_each_comes_out_the_same_under_todays_rules(path):
    assert verify(load_log(path)) == []


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"\xfe\xff", "utf-16-be")],
)
def test_a_log_that_windows_has_saved_again_opens_and_goes_on(tmp_path, mark, encoding):
    text = (SAMPLES / "by-file.wartime").read_text(encoding="utf-8").replace("\n", "\r\n")
    path = tmp_path / "mailed.wartime"
    path.write_bytes(mark + text.encode(encoding))
    assert load_log(path).steps == load_log(SAMPLES / "by-file.wartime").steps
    session = Session.resume(path)
    play_at_random(session, 1, 1)
    log = load_log(session.log_path)
    assert (log.damage, list(log.steps)) == (None, session.battle.steps)


@pytest.mark.parametrize("name", ["notes.wartime", "by-file.wartime"])
def test_a_cut_in_any_kind_of_line_leaves_the_lines_before_it(tmp_path, name):
    path, kept = tmp_path / name, b""
    for number, line in enumerate((SAMPLES / name).read_bytes().splitlines(keepends=True), 1):
        path.write_bytes(kept + line[: len(line) // 2])
        if number <= 2:
            with pytest.raises(BadFile):
                load_log(path)
        else:
            cut = load_log(path)
            path.write_bytes(kept)
            whole = load_log(path)
            assert (cut.steps, cut.notes, cut.title) == (whole.steps, whole.notes, whole.title)
            assert (cut.damage.line, whole.damage) == (number, None)
            assert "cut off" in str(cut.damage.cause)
        kept += line
