"""A bug in a screen loses nothing."""

from unittest.mock import patch

import pytest

from tests.scenes import blue, orange, scenario
from tests.ui.hands import Hands
from wartime_sim.model.orders import Face
from wartime_sim.play.session import Session
from wartime_sim.storage.folders import data_dir
from wartime_sim.ui.battle.screen import BattleScreen


def meet_a_bug(hands):
    with patch.object(BattleScreen, "update", side_effect=KeyError("gremlin")):
        hands.app.guarded_frame([], 0, hands.surface)


@pytest.fixture
def hands():
    session = Session.start(scenario(blue("ana", 20, rea=5), orange("bruno", 150)), seed=1)
    session.give(Face("ana", 90))
    return Hands(session)


def test_it_is_reported_and_the_battle_goes_on(hands):
    meet_a_bug(hands)
    (report,) = (data_dir() / "faults").iterdir()
    assert "KeyError: 'gremlin'" in report.read_text("utf-8")
    assert "The program has hit a bug" in hands.text
    hands.click("cancel")
    hands.click("continue")
    assert hands.battle.table["ana"].facing == 90


def test_it_is_raised_when_debugging(hands, monkeypatch):
    monkeypatch.setenv("WARTIME_DEBUG", "1")
    with pytest.raises(KeyError):
        meet_a_bug(hands)
    hands.close()
