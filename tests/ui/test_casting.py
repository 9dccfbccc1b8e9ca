"""Spells, with the mouse."""

import pytest

from tests.scenes import RIFLE, blue, door, orange
from tests.ui.hands import at_table
from wartime_sim.model import effects as fx
from wartime_sim.model import orders
from wartime_sim.model.profiles import Item, Profile

FAR = orange("far", 190, facing=0)


def spell(id, target, effect, **keys):
    return fx.Spell(id=id, name=id.title(), target=target, effects=(effect,), **keys)


SHOVE = spell("shove", "enemy", fx.Push(2))
DART = spell("dart", "enemy", fx.Damage(3))
WARD = spell("ward", "self", fx.Change("def", 2))
HASTE = spell("haste", "friend", fx.Change("agi", 1))


def readied(known, *things, **keys):
    hands = at_table(blue("ana", 20, kit=[known], intelligence=6, **keys), FAR, *things)
    hands.click("cast")
    hands.click(f"spell:ana:{known.id}")
    return hands


def test_only_those_with_spells_or_scrolls_have_the_button():
    assert "cast" not in at_table(blue("ana", 20), FAR).buttons
    scroll = Item(id="scroll", name="Scroll", spell="ward", charges=2)
    hands = at_table(blue("ana", 20, kit=[RIFLE, scroll]), FAR, WARD)
    assert {"cast", "shoot"} <= set(hands.buttons)
    hands.click("cast")
    assert "Scroll, 2 charges · 3 ENE · INT ≤ 4" in hands.text and "DEF +2" in hands.text


def test_a_spell_on_the_caster_needs_no_pointing():
    hands = at_table(blue("ana", 20, kit=[WARD]), FAR)
    hands.load_dice(2)
    hands.click("cast")
    hands.click("spell:ana:ward")
    assert [each.spell for each in hands.unit("ana").enchantments] == ["ward"]


def test_a_push_shows_its_chance_and_where_it_ends():
    hands = readied(SHOVE, orange("foe", 32, facing=0))
    hands.point("far")
    assert "Out of reach" in hands.text
    hands.point("foe")
    assert "% to succeed" in hands.text
    assert hands.intent.ghosts[0].at == pytest.approx((38, 50))
    hands.load_dice(2, 9)
    hands.click("foe")
    assert hands.unit("foe").at == pytest.approx((38, 50))


def test_a_damaging_spell_shows_the_odds_of_a_shot():
    hands = readied(DART, orange("foe", 32, facing=0))
    hands.point("foe")
    assert "to wound" in hands.text
    hands.load_dice(3, 8)
    hands.click("foe")
    assert hands.unit("foe").wounds == 3


def test_a_spell_is_cast_on_a_friend():
    hands = readied(HASTE, blue("bea", 32))
    hands.load_dice(2)
    hands.click("bea")
    assert hands.unit("bea").enchantments


def test_terrain_is_raised_where_its_ghost_was():
    hands = readied(spell("rampart", "point", fx.Raise(), size="child"))
    hands.point((32, 50))
    shown = hands.intent.pieces
    hands.load_dice(2)
    hands.click((32, 50))
    assert shown and hands.battle.table.terrain == shown


def test_a_being_is_summoned_where_its_ghost_was():
    call = spell("call", "point", fx.Summon("imp"), size="larger")
    hands = readied(call, Profile(id="imp", name="Imp"), energy=15)
    hands.point((32, 50))
    (ghost,) = hands.intent.ghosts
    hands.load_dice(2)
    hands.click((32, 50))
    assert hands.unit(ghost.id).at == ghost.at


def test_a_locked_door_is_opened_from_afar():
    hands = readied(spell("knock", "door", fx.Door(), size="adult"), door(30, locked=True))
    hands.point((12, 50))
    assert "Click a door." in hands.text
    hands.load_dice(2)
    hands.click((30.5, 50))
    assert hands.battle.table.piece("door").open


def test_a_spell_is_cast_as_a_reaction():
    hands = at_table(orange("foe", 32, rea=6), blue("ana", 20, kit=[SHOVE], intelligence=6))
    hands.click((29.2, 50))
    hands.load_dice(1, 9)
    hands.click("react:ana:shove")
    assert orders.Cast("ana", "shove", "foe") in [step.order for step in hands.battle.steps]
