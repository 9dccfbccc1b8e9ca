"""The saved battles, and their files."""

import errno
import os
import shutil
from unittest.mock import patch

import pygame

from tests.play.logs import cut_short
from tests.ui.watching import Watcher, skirmish
from wartime_sim.model.orders import Concede
from wartime_sim.play import loading
from wartime_sim.play.loading import load_log
from wartime_sim.play.session import Session
from wartime_sim.storage.folders import battles_dir
from wartime_sim.ui import file_dialogs


def in_library():
    hands = Watcher()
    hands.click("load")
    return hands


def test_a_battle_is_listed_watched_and_resumed():
    session = skirmish(4)
    hands = in_library()
    assert all(words in hands.text for words in ("Round 1 of 3", "Blue", "Orange", "1 battle"))
    for button in ("saved:0", "end"):
        hands.click(button)
    assert hands.controls.table == session.battle.table
    for button in ("menu", "leave", "resume:0"):
        hands.click(button)
    assert hands.battle.table == session.battle.table and not hands.watching


def test_a_finished_battle_shows_its_result_and_cannot_be_resumed():
    session = Session.resume(skirmish(2).log_path)
    session.give(Concede("blue"))
    session.close()
    hands = in_library()
    assert "Victory for Orange" in hands.text and "resume:0" not in hands.buttons


def test_renaming_replaces_the_name_and_the_menu_knows():
    session = skirmish(4)
    hands = in_library()
    hands.click("rename:0")
    hands.type("Íñigo/戦 <i>")
    hands.click("save")
    assert "Íñigo/戦 <i>" in hands.text and load_log(session.log_path).title == "Íñigo/戦 <i>"
    hands.click("back")
    assert "Íñigo/戦 <i> · Round 1" in hands.text


def test_deleting_asks_first():
    session = skirmish(4)
    hands = in_library()
    for button in ("delete:0", "cancel"):
        hands.click(button)
    assert session.log_path.exists()
    for button in ("delete:0", "confirm"):
        hands.click(button)
    assert not session.log_path.exists() and "no saved battles" in hands.text
    hands.click("back")
    assert "continue" not in hands.buttons


def test_bad_logs_are_listed_with_their_fault_and_can_be_deleted():
    cut_short(skirmish(4).log_path)
    junk = battles_dir() / "junk.wartime"
    junk.write_bytes(b"\x89PNG")
    os.utime(junk, (1, 1))
    hands = in_library()
    assert "cut off here" in hands.text and "This is not a battle log" in hands.text
    assert "watch:0" in hands.buttons and "watch:1" not in hands.buttons
    for button in ("delete:1", "confirm"):
        hands.click(button)
    assert not junk.exists()


def test_of_hundreds_of_logs_only_those_in_sight_are_read():
    path = skirmish(2).log_path
    for number in range(299):
        shutil.copy(path, path.with_stem(f"copy-{number}"))
    with patch.object(loading, "read_log", wraps=loading.read_log) as read:
        hands = in_library()
        hands.point("saved:0")
        hands.wheel(-5000)
    assert "300 battles" in hands.text and "watch:299" in hands.buttons
    assert 0 < read.call_count < 30


def test_a_battle_by_file_offers_its_file_and_a_copy_of_it_carries_on(documents):
    hands = Watcher()
    for button in ("new", "by-file", "start:ford", "deploy"):
        hands.click(button)
    session = hands.controls.session
    hands.click("send")
    assert session.log_path.name in hands.text.replace(" ", "")
    for button in ("save-copy", "folder:Guerra"):
        hands.click(button)
    hands.type("turno 1")
    hands.click("save")
    friend = Watcher()
    friend.drop(documents / "Guerra" / "turno 1.wartime")
    friend.click("resume")
    assert friend.controls.session.by_file and friend.battle.table == session.battle.table


def test_showing_the_folder_asks_the_system_and_says_if_it_could_not():
    path = skirmish(2).log_path
    hands = in_library()
    with patch.object(file_dialogs.typer, "launch", return_value=1) as launch:
        for button in ("send:0", "show-folder"):
            hands.click(button)
        assert any("No program could open it" in hands.text for _ in range(200))
    launch.assert_called_once_with(str(path), locate=True)


def test_a_full_disk_is_reported_leaving_is_queried_and_save_as_rescues_the_battle(documents):
    hands = Watcher()
    (documents / "taken.wartime").write_text("mine")
    with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        for button in ("new", "start:ford", "deploy", "deploy"):
            hands.click(button)
        assert "not being saved (No space left" in hands.text and hands.battle.table.round == 1
        hands.send(pygame.Event(pygame.QUIT))
        assert "will be lost" in hands.text
        for button in ("save-as", "save"):
            hands.click(button)
        assert "could not be saved there" in hands.text
    hands.type("taken")
    hands.click("save")
    assert "already a file" in hands.text and (documents / "taken.wartime").read_text() == "mine"
    hands.type(" 2")
    hands.click("save")
    assert "not being saved" not in hands.text
    assert load_log(documents / "taken 2.wartime").table == hands.battle.table


def test_closing_the_window_twice_leaves_an_unsaved_battle():
    hands = Watcher()
    with patch("os.fsync", side_effect=OSError(errno.EROFS, "Read-only file system")):
        for button in ("new", "start:ford", "deploy"):
            hands.click(button)
        hands.send(pygame.Event(pygame.QUIT))
        assert hands.shell.screens
        hands.send(pygame.Event(pygame.QUIT))
    assert not hands.shell.screens


def test_a_report_that_cannot_be_written_can_go_elsewhere(documents):
    hands = Watcher(skirmish(2))
    shutil.rmtree(battles_dir())
    hands.click("report")
    hands.wait_for("save-as")
    assert "could not be written" in hands.text
    for button in ("save-as", "save"):
        hands.click(button)
    hands.wait_for("open-file")
    assert len(list(documents.glob("*.html"))) == 1
