"""Whatever the disk does, and even if a bug strikes then, the player is told and loses nothing."""

import errno
import gc
import os
import shutil
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from tests.scenes import blue, orange, scenario
from tests.ui.filling import ArmyHands, FormHands
from tests.ui.hands import Hands
from tools.breaking.sandbox import fenced
from wartime_sim.armies.army import load_army
from wartime_sim.editor.document import Document
from wartime_sim.model.orders import Face
from wartime_sim.play.loading import load_log
from wartime_sim.play.session import Session
from wartime_sim.storage.folders import data_dir


class Battle:
    """Each kind of work is saved once, and then has its second change."""

    def __init__(self):
        self.session = Session.start(scenario(blue("ana", 20, rea=5), orange("bruno", 150)), 1)
        self.session.give(Face("ana", 1))
        self.hands, self.path = Hands(self.session, (1024, 600)), self.session.log_path

    def change(self):
        self.session.give(Face("ana", 2))

    def save(self):
        self.hands.send()

    def changes_in(self, path):
        return load_log(path).table["ana"].facing


class Scenario:
    def __init__(self):
        self.hands = FormHands((1024, 600))
        self.hands.doc.apply(self.hands.doc.tree | {"name": "Mill", "rounds": 1})
        self.path = self.hands.doc.save()

    def change(self):
        self.hands.doc.apply(self.hands.doc.tree | {"rounds": 2})

    def save(self):
        self.hands.click("save")

    def changes_in(self, path):
        return Document.open(path).tree["rounds"]


class Army(Scenario):
    def __init__(self):
        self.hands = ArmyHands(size=(1024, 600))
        self.change()
        self.path = self.hands.doc.save()

    def change(self):
        self.hands.press("recruits:captain")

    def changes_in(self, path):
        return load_army(path).strength


@contextmanager
def full(documents):
    def flush(descriptor):
        if not any(os.path.samestat(os.fstat(descriptor), e.stat()) for e in documents.iterdir()):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with patch("os.fsync", flush):
        yield


@contextmanager
def gone(documents):
    """As with a drive that is pulled out, it cannot be made again."""
    aside = shutil.copytree(data_dir(), documents.with_name("aside"))
    try:
        shutil.rmtree(data_dir())
    except PermissionError:
        pytest.skip("Windows deletes no file that is open")
    with fenced(documents):
        yield
    aside.rename(data_dir())


def meet_a_bug(hands):
    with patch.object(type(hands.screen), "update", side_effect=KeyError("gremlin")):
        hands.app.guarded_frame([], 0, hands.surface)


def save_in_documents(work, documents):
    work.hands.click("save-as")
    work.hands.click("place:0")
    work.hands.key("return")
    (saved,) = documents.glob(f"*{work.path.suffix}")
    assert work.changes_in(saved) == 2


@pytest.mark.parametrize(
    ("kind", "trouble"),
    [(Battle, gone), (Scenario, full), (Scenario, fenced), (Army, full), (Army, gone)],
)
def test_a_failed_save_is_told_and_can_go_elsewhere(kind, trouble, documents):
    work = kind()
    with trouble(documents):
        work.change()
        work.save()
        assert "No space left" in work.hands.text or "Permission denied" in work.hands.text
        save_in_documents(work, documents)
    assert work.changes_in(work.path) == 1
    work.hands.close()


@pytest.mark.parametrize(("kind", "trouble"), [(Battle, full), (Scenario, fenced), (Army, gone)])
def test_work_that_a_bug_finds_unsaved_can_go_elsewhere(kind, trouble, documents):
    work = kind()
    with trouble(documents):
        work.change()
        meet_a_bug(work.hands)
        work.hands.click("save-as")
        work.hands.key("escape")
        assert "could not be kept" in work.hands.text
        save_in_documents(work, documents)
    assert len(work.hands.shell.screens) == 1


@pytest.mark.parametrize("kind", [Scenario, Army])
def test_an_edit_is_offered_straight_after_a_bug(kind):
    work = kind()
    work.change()
    gc.disable()  # or collecting the old screen might be what frees its copy
    try:
        meet_a_bug(work.hands)
    finally:
        gc.enable()
    for button in ("cancel", "unsaved-work", "recover", "save"):
        work.hands.click(button)
    assert work.changes_in(work.path) == 2
    work.hands.close()
