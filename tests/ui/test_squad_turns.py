"""A squad's members taking their turns, with the mouse."""

from tests.scenes import GRENADE, abreast, blue, orange
from tests.ui.hands import at_table


def band(**keys):
    return at_table(abreast("band", blue, 3, 20, **keys), orange("far", 190, facing=0))


def test_by_character_a_button_leads_on_and_end_warns_of_those_left():
    hands = band()
    for where in ("way:character", (22.8, 50), "next-member"):
        hands.click(where)
    assert hands.controls.unit == "band2" and "Keeps 9–10 ENE" in hands.text
    hands.click("end")
    assert "Yet to act: Band2, Band3" in hands.text and hands.battle.table.acting == "band"


def test_by_ene_can_be_chosen_again_until_someone_acts():
    hands = band()
    hands.click("way:character")
    hands.click("way:energy")
    assert hands.battle.table.way == "energy"


def test_a_whole_squad_throws_at_the_ground_by_its_nearest_member():
    hands = band(kit=[GRENADE])
    hands.click("shoot")
    hands.point((50, 62))
    assert hands.intent.order.unit == "band3" and hands.intent.forecast
