"""Setting up a quick battle with the mouse."""

import pytest

from tests.armies.armies import SAMPLE
from tests.ui.hands import Hands


def clicked(*buttons, **settings):
    hands = Hands(**settings)
    for button in ("quick", "seat:orange", "seat:orange:person", *buttons):
        hands.click(button)
    return hands


@pytest.mark.parametrize("language", ["en", "es"])
def test_choices_reach_round_1(language):
    hands = clicked(
        "blue:army", "army:crown-levy", "blue:unit:pikes", "mission:plunder", "another",
        language=language,
    )  # fmt: skip
    assert not hands.cut_short
    hands.click("start")
    table = hands.battle.table
    assert (table.round, len(table.objectives)) == (1, 3)
    assert sum(each.side == "blue" for each in table) == 27 - 12


def test_the_limit_leaves_units_out_and_holds():
    hands = clicked("limit:less", "limit:less")
    assert "left out" in hands.text
    for unit in sorted(hands.screen._cards[0].force.left_out):
        hands.click(f"blue:unit:{unit}")
    assert "68 over the limit" in hands.text  # 243 against 175
    assert "start" not in hands.buttons


def test_house_rules_hold_and_players_may_deploy_by_hand():
    hands = clicked("deploy", "house-rules")
    hands.click(next(each for each in hands.buttons if each.endswith("grid")))
    hands.click("done")
    hands.click("start")
    assert (hands.battle.scenario.rules.grid, hands.battle.table.round) == (True, 0)


def test_a_dropped_army_goes_to_the_editor():
    hands = Hands()
    hands.drop(SAMPLE)
    hands.send()
    hands.click("to-editor")
    view = hands.screen.bench.doc.view
    assert view.scenario.sides[0].name == "Río Guard"
    assert view.playable()
