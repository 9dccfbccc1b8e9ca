"""Squads and formations, commanded with the mouse alone."""

import pytest

from tests.scenes import SWORD, abreast, blue, formation, orange, squad
from tests.ui.hands import at_table


def far_enemy():
    return orange("bruno", 190, facing=0)


def rifles(count=3, **keys):
    return abreast("rifles", blue, count, 20, **keys)


def pikes(x=20, **keys):
    return formation("pikes", blue, 8, x, width=4, kit=[SWORD], **keys)


def places(hands, unit):
    return [each.at for each in hands.battle.table.standing(unit)]


def energies(hands, unit):
    return [each.energy for each in hands.battle.table.standing(unit)]


def near(*points):
    return [pytest.approx(point, abs=0.4) for point in points]


def test_a_squad_moves_with_one_drag_and_a_ghost_can_be_adjusted():
    hands = at_table(rifles(), far_enemy())
    hands.drag("rifles2", (34, 54))
    assert places(hands, "rifles") == [(20, 50), (20, 54), (20, 58)]
    hands.drag((34, 58), (37, 57))
    hands.click("go")
    assert places(hands, "rifles") == near((34, 50), (34, 54), (37, 57))


def test_a_move_out_of_structure_is_warned_of_and_so_is_ending_there():
    hands = at_table(rifles(), far_enemy())
    hands.click("rifles3")
    hands.point((20, 75))
    assert "Out of structure" in hands.text
    hands.click((20, 75))
    hands.click("end")
    assert "the squad breaks into 2 units" in hands.text
    hands.click("go")
    assert hands.unit("rifles3").group is None


def test_one_click_fires_the_squad_and_the_card_names_who_has_no_line():
    members = blue("ana", 20), blue("bea", 16), blue("cruz", 20, 54)
    hands = at_table(squad("rifles", *members), orange("bruno", 50, facing=0, con=9))
    hands.point("bruno")
    assert "Bea: A squadmate is in the line of fire: Ana." in hands.text
    hands.load_dice(3, 3, 3, 3)
    hands.click("bruno")
    assert hands.unit("bruno").wounds == 4  # two rifles, of damage 2


@pytest.mark.parametrize(
    ("clicks", "left"),
    [
        (["rifles1", (28, 50), "whole", "way:mixed"], [7, 7, 7]),
        (["way:character", (28, 50)], [7, 10, 10]),
        ([(28, 54), "go", "way:mixed", "rifles1", (33, 50)], [5, 7, 7]),
    ],
    ids=["by ENE the others wait", "by character", "mixed"],
)
def test_the_ways_of_acting(clicks, left):
    hands = at_table(rifles(), far_enemy())
    for where in clicks:
        hands.click(where)
    assert energies(hands, "rifles") == left


def test_a_miniature_joins_a_squad_once_it_is_near():
    hands = at_table(blue("ana", 30), rifles(), far_enemy())
    assert "join" not in hands.buttons
    hands.click((24.5, 50))
    hands.click("join")
    assert hands.unit("ana").group == "rifles"


def test_the_members_clicked_split_off_and_act_first():
    hands = at_table(rifles(4), far_enemy())
    hands.click("split")
    assert "go" not in hands.buttons
    for where in ("rifles3", "rifles4", "go"):
        hands.click(where)
    table = hands.battle.table
    assert [each.id for each in table.standing(table.acting)] == ["rifles3", "rifles4"]


def test_a_coordinated_attack_takes_the_chosen_finisher_and_supporters():
    hands = at_table(rifles(), orange("bruno", 50, 54, facing=0))
    hands.load_dice(*[9] * 12)
    for where in ("coordinate", "finish:rifles2", "support:rifles3", "bruno"):
        hands.click(where)
    order = hands.battle.steps[-1].order
    assert (order.target, order.finisher, order.supporters) == ("bruno", "rifles2", ("rifles1",))


@pytest.mark.parametrize(
    ("clicks", "figure", "ranks"),
    [
        (["width:less"], "rectangle", 3),
        (["figure:diamond"], "diamond", None),
        (["figure:circle"], "circle", None),
    ],
)
def test_forming_up_offers_three_figures_and_a_width(clicks, figure, ranks):
    members = [blue(f"m{n}", 20 + 4 * (n // 3), 50 + 4 * (n % 3)) for n in range(6)]
    hands = at_table(squad("rifles", *members), far_enemy())
    for where in ("form", *clicks, "go"):
        hands.click(where)
    assert hands.battle.table.groups["rifles"].figure == figure
    if ranks:
        assert len({round(x) for x, _ in places(hands, "rifles")}) == ranks


def test_a_formation_marches_and_a_drag_turns_it_45_degrees_at_most():
    hands = at_table(pikes(), far_enemy())
    hands.drag((35, 50), (35, 80))
    group = hands.battle.table.groups["pikes"]
    assert [group.at] == near((35, 50))
    assert group.facing == pytest.approx(45, abs=2)


def test_a_charge_names_the_side_that_it_strikes_and_rolls_in_the_tray():
    foes = formation("foes", orange, 9, 42, width=3, facing=90, kit=[SWORD])
    hands = at_table(pikes(), foes)
    hands.point((40.75, 48.75))  # in the gap between four bases
    assert "Strikes Foes: flank" in hands.text
    hands.load_dice(6, *[9] * 8)  # a 6 hits only with the bonuses, and the defence fails
    hands.click("foes")
    assert sum(each.wounds for each in hands.battle.table.members("foes")) > 0
    assert "tray:close" in hands.buttons


def test_dice_are_divided_among_the_enemies_on_the_front():
    foes = [orange(id, 23.75, y, kit=[SWORD]) for id, y in (("bruno", 46.25), ("cai", 53.75))]
    hands = at_table(formation("pikes", blue, 4, 21.25, width=4, kit=[SWORD]), *foes)
    hands.load_dice(*[9] * 6)
    hands.click("bruno")
    assert "Pikes: divide 4 dice" in hands.text
    hands.click("share:cai:more")
    hands.click("go")
    assert dict(hands.battle.steps[-1].order.dice) == {"bruno": 1, "cai": 3}


def test_one_prompt_offers_for_on_all_the_dice_of_a_volley():
    bows = formation("bows", blue, 4, 20, width=4, fortune=1)
    hands = at_table(bows, orange("bruno", 50, facing=0))
    hands.load_dice(*[9] * 12)
    hands.click("bruno")
    assert "Re-roll 4 dice" in hands.text
    hands.click("die:1")
    hands.click("spend")
    assert hands.battle.steps[-1].order.dice == (0, 2, 3)


def test_the_score_gives_a_groups_casualties_one_line():
    bows = formation("bows", blue, 4, 20, width=4)
    hands = at_table(bows, abreast("reds", orange, 3, 50, facing=0, con=2))
    hands.load_dice(3, 3, 9, 9, 3, 3, 2)
    hands.click("reds")
    hands.point("score:blue")
    assert hands.shell.hot.tip.splitlines() == [
        "Blue",
        "+2  Enemy down: Reds ×2",
        "A casualty counts only if it is still down at the end.",
    ]
