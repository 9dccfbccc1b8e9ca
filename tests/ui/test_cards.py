"""The miniature's card, the level filter, the top bar, the odds of injuries and the aftermath."""

import pytest

from tests.scenes import RIFLE, blue, box, green, orange, side, weapon
from tests.ui.hands import Hands, at_table
from tests.ui.watching import Watcher
from tests.wounded import DETAILED, TOUGH, gun
from wartime_sim.draw import fixtures
from wartime_sim.model import effects as fx
from wartime_sim.model.profiles import Item, Trait
from wartime_sim.model.scenario import Objective, Trigger, Zone
from wartime_sim.play.loading import load_scenario
from wartime_sim.play.session import Session
from wartime_sim.ui.battle.marks import Marks

FAR = orange("far", 190, 90, facing=0)
WARD = fx.Spell(id="ward", name="Ward", target="self", effects=(fx.Change("def", 2),))
GUNS = (
    weapon("cannon", range_k=10, arc=90),
    weapon("stern", range_k=5, arc=60, mount=180),
)


def tip(hands, id):
    return next(hit.tip for hit in hands.shell.canvas.hits if hit.id == id)


def crew():
    lorry = blue("lorry", 60, mov=2, seats=4, base_cm=8, defense=5, kit=GUNS)
    return at_table(blue("ana", aboard="lorry"), lorry, FAR)


def test_a_rider_and_its_transport_lead_to_each_other():
    hands = crew()
    assert "Aboard: Lorry" in hands.text and "mounted:0" in hands.buttons
    hands.click("company:lorry")
    assert "CON 4 DEF 5 MOV 2" in hands.text and "SEATS (CLOSED) 1 of 4" in hands.text
    assert "standing" not in hands.buttons and "order:lorry" not in hands.buttons
    assert "60°, behind" in tip(hands, "mounted:1")
    hands.click("company:ana")
    assert hands.controls.inspected == "ana"


def test_a_transports_card_counts_its_steps_down():
    hands = crew()
    hands.click((78, 50))  # three steps of 6 cm
    hands.click("company:lorry")
    assert "STEPS LEFT 7 of 10" in hands.text


def test_a_transport_shows_the_field_of_each_mounted_weapon():
    hands = crew()
    fields = hands.calls(Marks, "reach", during=lambda: hands.click("company:lorry"))
    assert [each[:4] for each in fields] == [((60, 50), 34, 0, 90), ((60, 50), 19, 180, 60)]


def test_spells_scrolls_traits_and_enchantments_are_explained():
    scroll = Item(id="scroll", name="Scroll", spell="ward", charges=2)
    brisk = Trait(id="brisk", name="Brisk", effects=(fx.Change("ene", 2),))
    hands = at_table(blue("ana", 20, kit=[scroll, brisk]), FAR, WARD)
    assert "12 of 12" in hands.text and tip(hands, "trait:brisk") == "Brisk: ENE +2"
    assert "Ward ×2" in hands.text and "On the caster: DEF +2" in tip(hands, "known:ward:0")
    hands.load_dice(2)
    hands.click("known:ward:0")
    hands.click("ana")
    assert "Ward ×1" in hands.text
    assert tip(hands, "enchanted:ward") == "Ward: DEF +2, until the end of round 2"


def test_levels_are_filtered_only_where_there_are_any():
    assert "level:1" not in at_table(blue("ana", 20), FAR).buttons
    hands = at_table(blue("ana", 20), orange("hawk", 100, levels=(1, 2), level=2), FAR)
    assert "Hawk" in tip(hands, "level:2") and "Nobody" in tip(hands, "level:3")
    hawk, ana = (hands.surface.get_at(hands.pixel(each)) for each in ("hawk", "ana"))
    hands.click("level:2")
    hands.click("level:1")
    assert hands.surface.get_at(hands.pixel("hawk")) != hawk
    assert hands.surface.get_at(hands.pixel("ana")) == ana, "whoever acts never fades"
    hands.click("level:2")
    assert hands.surface.get_at(hands.pixel("hawk")) == hawk


def test_reserves_take_no_slot_and_say_when_they_come():
    late, lurker = blue("late", 10, 10, arrives=3), orange("lurker", 150, 10, reserve=True)
    hands = at_table(
        blue("ana", 20), FAR, late, lurker, Trigger(id="t", round=5, brings=("lurker",))
    )
    assert not {"order:late", "order:lurker"} & set(hands.buttons)
    assert "Late (Blue): Arrives in round 3" in tip(hands, "reserves")
    hands.click("reserves")
    assert "Arrives in round 3" in hands.text
    hands.click("reserves")
    assert "In reserve, biding its time" in hands.text


def test_a_team_has_one_score_which_counts_an_objective_in_hand():
    flag = Objective(id="flag", name="Flag", carrier="ana", points=3)
    allies = (side("blue", team="allies"), side("green", team="allies"))
    hands = at_table(blue("ana", 20), green("gil", 20, 20), FAR, flag, *allies)
    assert tip(hands, "score:allies") == "Blue + Green\n+3  Flag"
    assert "Points: 3" in tip(hands, "objective:flag")


def test_a_triggers_zone_is_not_given_away_and_a_goal_is_no_scoring_zone():
    trap, home = (
        Zone(id=id, name=id, polygon=box(x, x + 10), points=0)
        for id, x in (("trap", 80), ("home", 0))
    )
    flag = Objective(id="flag", name="Flag", at=(60, 50), goal="home")
    things = (blue("ana", 20), FAR, home, flag)
    hands = at_table(*things, trap, Trigger(id="t", entered="trap"))
    room = hands.controls.camera.viewport
    with_trap, without = (e.surface.subsurface(room).copy() for e in (hands, at_table(*things)))
    assert with_trap.get_buffer().raw == without.get_buffer().raw
    assert not hands.calls(fixtures, "draw_zone", during=lambda: hands.key("l"))
    assert len(hands.calls(fixtures, "draw_goal", during=lambda: hands.key("l"))) == 1


def shooting(damage, **keys):
    bruno = orange("bruno", 50, facing=0, kit=[RIFLE, TOUGH])
    return at_table(blue("ana", 20, kit=[gun(damage)]), bruno, rules=DETAILED, **keys)


def test_the_odds_give_each_severity():
    hands = shooting(2)
    hands.point("bruno")
    # It hits on 1 to 4, and a 1 defends.
    assert "Unhurt 64%" in hands.text and "Mortal injury" in hands.text


def test_an_injury_shows_on_the_card():
    hands = shooting(2)
    hands.load_dice(4, 9, 5, 6, 1)
    hands.click("bruno")
    hands.click("order:bruno")
    (injury,) = hands.unit("bruno").track.injuries
    assert tip(hands, "wounds:body").startswith(injury.severity.title())
    assert f"{injury.points} wound" in hands.text and "Endurance +0" in hands.text
    assert "WOUNDS LEFT" not in hands.text and "+2 to shock" in tip(hands, "wounds:endurance")


def test_the_aftermath_is_in_the_result_and_in_the_replays_menu():
    hands = shooting(10)
    hands.load_dice(2, 9, 5, *[1] * 9)
    hands.click("bruno")
    assert "Hurt: 1 · Revived: 0 · With lasting harm: 0 · Dead: 1" in hands.text
    hands.click("look")
    assert "The aftermath" not in hands.text
    hands.click("menu")
    hands.click("result")
    assert "Killed" in hands.text and "Mortal injury" in hands.text
    viewer = Watcher(hands.controls.session)
    viewer.key("end")
    viewer.click("menu")
    viewer.click("aftermath")
    assert "Dead: 1" in viewer.text


def test_classic_wounds_have_no_aftermath():
    hands = at_table(blue("ana", 20, kit=[gun(10)]), orange("bruno", 50, facing=0))
    hands.load_dice(2, 9)
    hands.click("bruno")
    assert "rematch" in hands.buttons and "The aftermath" not in hands.text


@pytest.mark.parametrize("name", ["convoy", "duel", "crypt", "street"])
def test_every_bundled_card_fits_in_spanish(name):
    session = Session.start(load_scenario(name), 1)
    hands = Hands(session, language="es")
    seen = set()
    for each in session.battle.table:
        if each.profile.id not in seen:
            seen.add(each.profile.id)
            hands.controls.inspect(each.id)
            hands.send()
            assert "card:down" not in hands.buttons, each.id
    assert not hands.cut_short
