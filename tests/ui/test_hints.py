"""What the prompts and the hint say to riders, flyers, mages and reserves."""

import pytest

from tests.scenes import GRENADE, RIFLE, abreast, blue, box, of, orange, side
from tests.ui.hands import at_table
from tests.ui.test_casting import DART, SHOVE, WARD
from tests.ui.test_driving import FAR, lorry
from wartime_sim.model import events as ev
from wartime_sim.ui.battle.marks import Marks

RIDER = blue("ana", aboard="lorry")


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ((RIDER, lorry()), "Click the ground to drive"),
        ((blue("ana", 20, levels=(1, 2)),), "Up and Down change its level"),
        ((blue("ana", 20, levels=(2, 3), level=3), blue("bea", 9)), "cannot hover"),
        ((blue("ana", 20, kit=[DART]),), "Press Cast"),
    ],
)
def test_the_hint_suits_whoever_acts(things, words):
    assert words in at_table(*things, FAR).text


def test_a_reserve_is_announced_and_then_deployed():
    hands = at_table(blue("ana", 20), blue("bea", arrives=2), FAR, side("blue", deploy=box(0, 15)))
    hands.load_dice(1, 2)
    while hands.battle.table.round == 1:
        hands.click("end")
    hands.click("read-on")
    assert "Bea comes out of reserve" in hands.text
    hands.click((8, 20))
    assert hands.unit("bea").active


def test_a_drive_that_is_shot_at_asks_whether_to_drive_on():
    hands = at_table(RIDER, lorry(), orange("foe", 90))
    hands.click((54, 50))
    hands.load_dice(9)
    hands.click("react:foe:rifle")
    assert "Does Ana drive on?" in hands.text
    hands.click("go")
    while "decline" in hands.buttons:
        hands.click("decline")
    assert hands.unit("lorry").at == pytest.approx((54, 50), abs=0.4)


def test_every_weapon_and_spell_of_a_reactor_gets_a_button_that_fits():
    mage = blue("ana", 20, kit=[RIFLE, DART, SHOVE, WARD], intelligence=6)
    hands = at_table(orange("foe", 32, rea=6), mage, settings={"language": "es"})
    hands.click((29.2, 50))
    offered = {each.spell for each in hands.battle.pending.reactors[0].spells}
    assert "shove" in offered
    assert {f"react:ana:{id}" for id in ("rifle", "dart", *offered)} <= set(hands.buttons)
    assert not hands.cut_short


def test_the_coordinate_prompt_keeps_clear_of_the_enemy_and_folds_away():
    hands = at_table(abreast("reds", blue, 3, 100, 20), orange("foe", 100, 75, facing=90))
    hands.click("coordinate")
    assert hands.shell.canvas.hits_at(hands.pixel("foe"))[0].id == "table"
    covered = hands.pixel("support:reds1")
    hands.click("fold")
    assert hands.shell.canvas.hits_at(covered)[0].id == "table"
    hands.click("fold")
    assert "support:reds1" in hands.buttons


def test_a_blast_stays_marked_while_its_victim_thinks_about_spending_for():
    hands = at_table(blue("ana", 20, kit=[GRENADE]), orange("foe", 50, facing=0, fortune=1))
    hands.load_dice(2, 9)
    hands.click("foe")
    assert hands.battle.pending.kind == "fortune"
    (blast,) = of(ev.Exploded, hands.battle.steps[-1].events)
    assert (blast.at, blast.radius_cm) in [call[:2] for call in hands.calls(Marks, "ring")]
