import errno
import os

import pytest

from tests.play.logs import cut_short, rewritten, saved_duel, with_step
from tests.play.players import play_at_random
from wartime_sim import BadFile, load_log
from wartime_sim.model import events as ev
from wartime_sim.play import library
from wartime_sim.play.session import Session
from wartime_sim.play.verify import verify


@pytest.fixture
def log():
    return load_log(saved_duel(orders=3).log_path)


def test_notes_and_titles_are_only_appended(log):
    before, played = log.path.read_bytes(), log.path.stat().st_mtime_ns
    for step, text in ((1, "first"), (2, "gone"), (1, " <b>Ñ</b>\n戦 "), (2, "  ")):
        library.write_note(log, step, text)
    library.rename(log.path, "  My\n../battle ")
    again = load_log(log.path)
    assert again.notes == log.notes == {1: "<b>Ñ</b>\n戦"}
    assert (again.name, again.steps, verify(again)) == ("My ../battle", log.steps, [])
    assert log.path.read_bytes().startswith(before)
    assert log.path.stat().st_mtime_ns == played
    library.rename(log.path, "")
    assert load_log(log.path).name == "Across the wall"


def test_text_that_is_too_long_or_no_unicode_is_tamed(log):
    library.write_note(log, 0, "\ud83d" + "x" * 5000)
    assert load_log(log.path).notes[0] == "?" + "x" * (library.NOTE_LIMIT - 1)


def test_a_note_goes_with_its_step_when_that_is_undone(log):
    session = Session.resume(log.path)
    session.write_note(0, "stays")
    session.write_note(len(log.steps) - 1, "goes")
    session.undo(agreed=True)
    play_at_random(session, 2, 3)
    assert load_log(log.path).notes == session.notes == {0: "stays"}


def test_a_log_that_is_being_played_is_left_alone(log):
    session, before = Session.resume(log.path), log.path.read_bytes()
    for change in (
        lambda: library.rename(log.path, "Mine"),
        lambda: library.write_note(log, 1, "Mine"),
        lambda: library.delete(log.path),
    ):
        with pytest.raises(BadFile, match="open in another window"):
            change()
    assert (log.path.read_bytes(), log.notes) == (before, {})
    session.close()
    library.delete(log.path)
    assert list(log.path.parent.iterdir()) == []


def test_a_note_is_refused_once_its_step_is_another(log):
    session = Session.resume(log.path)
    session.undo(agreed=True)
    session.close()
    with pytest.raises(BadFile, match="has changed"):
        library.write_note(log, len(log.steps) - 1, "Too late")


def test_a_damaged_log_is_not_written_to(log):
    before = cut_short(log.path).read_bytes()
    with pytest.raises(BadFile, match="damaged"):
        library.rename(log.path, "Mine")
    assert log.path.read_bytes() == before


def test_a_full_disk_leaves_the_log_as_it_was(log, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = log.path.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(BadFile, match="No space"):
        library.write_note(log, 1, "Lost")
    assert (log.path.read_bytes(), log.notes) == (before, {})


def test_a_summary_is_kept_until_the_file_changes(log):
    first = library.summary(log.path)
    assert (first.table, first.steps, first.title) == (log.table, len(log.steps) - 1, "")
    assert first.started.date() == first.modified.date()
    assert library.summary(log.path) is first
    library.rename(log.path, "Mine")
    assert library.summary(log.path).title == "Mine"
    library.delete(log.path)
    assert library.summary(log.path).problem


def test_a_step_that_does_not_fit_is_reported_by_its_line(log):
    misfit = load_log(rewritten(log.path, with_step(2, events=(ev.Turned("nobody", 0),))))
    assert (misfit.damage.line, misfit.steps) == (5, log.steps[:2])
