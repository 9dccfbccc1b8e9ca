import pytest

from tests.scenes import (
    POTION,
    RIFLE,
    SWORD,
    VEST,
    blue,
    box,
    checks,
    door,
    modifiers,
    orange,
    piece,
    platform,
    refused,
    scene,
    wall,
    weapon,
)
from wartime_sim.model.orders import (
    Attack,
    Climb,
    ForceDoor,
    Heal,
    LeaveMelee,
    Loot,
    Move,
    Repair,
    UseMarker,
    UsePotion,
    WorkDoor,
)
from wartime_sim.model.profiles import Item, Trait
from wartime_sim.model.scenario import Marker
from wartime_sim.rules.basics import engaged_with, feet, gap

FAR = orange("far", 190, 5)
HEAL = Heal("ana", "bea")
DRINK = UsePotion("ana", "bea")
CLIMB = Climb("ana", "wall")
LEVER = UseMarker("ana", "lever")


def ward(damage, traits=(), *, x=22.5, kit=(POTION,), worn=(VEST,), saving=9, **keys):
    """Bruno has shot Bea, and now it is Ana's activation."""
    bruno = orange("bruno", x, 80, kit=[weapon("gun", damage, range_k=20, traits=traits)], rea=6)
    ana = blue("ana", 20, intelligence=6, rea=5, kit=kit)
    battle = scene(bruno, ana, blue("bea", x, kit=worn), **keys)
    battle.do(Attack("bruno", "bea"), 2, saving)
    return battle.turn_of("ana")


def lever(**keys):
    return Marker(**{"id": "lever", "name": "Lever", "at": (22, 50), "points": 2, **keys})


@pytest.mark.rule("ACT-5")
@pytest.mark.parametrize(("face", "left"), [(1, 1), (6, 2), (7, 3), (10, 3)])
def test_healing_is_an_intelligence_check(face, left):
    battle = ward(3)
    assert checks(battle.do(HEAL, face)) == [("ana", "heal", 6)]
    assert (battle["bea"].wounds, battle["ana"].energy) == (left, 7)


@pytest.mark.rule("ACT-5")
def test_a_miniature_may_heal_itself():
    battle = ward(3).turn_of("bea")
    battle.do(Heal("bea", "bea"), 4)
    assert battle["bea"].wounds == 2


@pytest.mark.rule("ACT-5")
@pytest.mark.parametrize("action", [Heal, UsePotion])
@pytest.mark.parametrize(
    ("damage", "x", "target"),
    [(8, 22.5, "bea"), (2, 22.6, "bea"), (2, 22.5, "ana"), (2, 22.5, "bruno")],
)
def test_the_dead_the_distant_the_unhurt_and_enemies_are_not_healed(action, damage, x, target):
    with refused("ACT-5"):
        ward(damage, x=x).do(action("ana", target))


@pytest.mark.rule("COM-2", "ACT-5")
def test_healed_below_constitution_it_acts_again_from_the_next_round():
    battle = ward(4)
    battle.do(HEAL, 2)
    assert (battle["bea"].status, battle["bea"].energy) == ("active", 0)
    battle.turn_of("bea")
    assert (battle.table.round, battle["bea"].energy) == (2, 7)


@pytest.mark.rule("ACT-5")
def test_a_potion_removes_two_wounds_without_a_check_and_is_gone():
    battle = ward(3)
    battle.do(DRINK)
    assert (battle["bea"].wounds, battle["ana"].energy) == (1, 8)
    with refused("ACT-5"):
        battle.do(DRINK)


@pytest.mark.rule("COM-18")
@pytest.mark.parametrize(
    ("order", "dice", "left"), [(HEAL, [2], 3), (HEAL, [1], 1), (DRINK, [], 1)]
)
def test_mortal_wounds_need_a_critical_or_a_potion(order, dice, left):
    battle = ward(3, ("mortal",))
    battle.do(order, *dice)
    assert (battle["bea"].wounds, battle["bea"].mortal_wounds) == (left, left)


@pytest.mark.rule("COM-18")
@pytest.mark.parametrize(("face", "left"), [(1, (1, 0)), (2, (2, 2))])
def test_what_can_heal_mortal_wounds_takes_them_first(face, left):
    battle = ward(2, ("mortal",), worn=[RIFLE]).turn_of("bea")
    battle.do(Attack("bea", "bruno"), 10, 5)
    battle.do(Heal("bea", "bea"), face)
    assert (battle["bea"].wounds, battle["bea"].mortal_wounds) == left


@pytest.mark.rule("ACT-5")
def test_repair_restores_one_quality_up_to_what_it_was():
    battle, order = ward(1, saving=10), Repair("ana", "bea", "vest")
    battle.do(order, 7)
    assert battle["bea"].gear[0].quality == 2
    battle.do(order, 6)
    assert (battle["bea"].gear[0].quality, battle["ana"].energy) == (3, 4)
    with refused("ACT-5"):
        battle.do(order)


@pytest.mark.rule("ACT-5")
@pytest.mark.parametrize("damage", [4, 8])
def test_looting_takes_one_thing_from_a_casualty(damage):
    battle = ward(damage, worn=[VEST, SWORD])
    battle.do(Loot("ana", "bea", "vest"))
    carried = [[gear.kit for gear in battle[unit].gear] for unit in ("ana", "bea")]
    assert (carried, battle["ana"].energy) == ([[POTION, VEST], [SWORD]], 8)


@pytest.mark.rule("ACT-5")
@pytest.mark.parametrize(
    ("damage", "x", "gear"), [(3, 22.5, "vest"), (4, 23, "vest"), (4, 22.5, "gun")]
)
def test_loot_needs_a_casualty_in_contact_who_has_it(damage, x, gear):
    with refused("ACT-5"):
        ward(damage, x=x).do(Loot("ana", "bea", gear))


@pytest.mark.rule("COM-2")
def test_loot_that_lowers_constitution_to_the_wounds_fells_the_looter():
    idol = Item(id="idol", name="Idol", traits=("cursed",))
    cursed = Trait(id="cursed", name="Cursed", attributes={"con": -3})
    battle = scene(
        blue("ana", 20, kit=[SWORD]), orange("bruno", 22.5, con=1, kit=[idol]), FAR, cursed
    )
    battle.do(Attack("ana", "bruno"), 10, 9, 5)
    battle.do(Attack("ana", "bruno"), 2, 9, 5)
    battle.do(Loot("ana", "bruno", "idol"))
    assert battle["ana"].status == "unconscious"


@pytest.mark.rule("ACT-5")
@pytest.mark.parametrize(("con", "allowed"), [(5, True), (4, False)])
def test_weapons_items_and_markers_may_require_an_attribute(con, allowed):
    needs = {"con": 5}
    kit = [
        weapon("gun", range_k=20, requires=needs),
        RIFLE,
        Item(id="brew", name="Brew", potion=True, requires=needs),
    ]
    battle = scene(blue("ana", 20, con=con, kit=kit), orange("bruno", 50), lever(requires=needs))
    battle.do(Attack("ana", "bruno", "rifle"), 10, 5)
    for order in (Attack("ana", "bruno", "gun"), UsePotion("ana", "ana"), LEVER):
        if allowed:
            assert battle.preview(order).energy
        else:
            with refused("ACT-5", "CON 5"):
                battle.do(order)


@pytest.mark.rule("ACT-5", "MOV-8")
@pytest.mark.parametrize(("height", "cost"), [(0.9, 2), (1, 2), (1.1, 4), (3, 6)])
def test_climbing_over_costs_two_per_started_klik(height, cost):
    battle = scene(blue("ana", 20), FAR, wall(21.25, height))
    assert checks(battle.do(CLIMB, 4)) == [("ana", "climb", 4)]
    assert battle["ana"].at == pytest.approx((23.5, 50), abs=0.11)
    assert battle["ana"].energy == 10 - cost


@pytest.mark.rule("ACT-5", "MOV-8")
def test_climbing_onto_a_roof_and_down_again():
    battle = scene(blue("ana", 20), FAR, platform(21.25, 40, 1.5, id="wall"))
    battle.do(CLIMB, 4)
    assert feet(battle.table, battle["ana"]) == 1.5
    battle.do(CLIMB, 4)
    assert (feet(battle.table, battle["ana"]), battle["ana"].energy) == (0, 2)


@pytest.mark.rule("ACT-5", "COM-17")
@pytest.mark.parametrize(("dice", "wounds"), [([5], 0), ([10, 2], 0), ([10, 3], 4), ([10, 10], 4)])
def test_a_failed_climb_costs_two_and_a_fumble_is_a_fall(dice, wounds):
    battle = scene(blue("ana", 20, con=6, defense=2), orange("bruno", 20, 80), wall(21.25, 1.5))
    battle.do(CLIMB, *dice)
    ana = battle["ana"]
    assert (ana.at, ana.wounds, ana.energy) == ((20, 50), wounds, 8 - wounds)
    assert modifiers(battle.plan(Attack("ana", "bruno")).hit) == {"COM-17": -1}


@pytest.mark.rule("ACT-5")
def test_a_ladder_needs_no_check():
    ladder = piece("ladder", box(20.5, 21.25, 49, 51), height_k=1.5, ladder=True)
    battle = scene(blue("ana", 20), FAR, wall(21.25, 1.5), ladder)
    battle.do(CLIMB)
    assert battle["ana"].at[0] > 23


@pytest.mark.rule("ACT-5", "SEE-7")
@pytest.mark.parametrize(
    ("things", "rule"),
    [
        ([wall(21.4, 1.5)], "ACT-5"),
        ([wall(21.25, 0.8)], "MOV-8"),
        ([wall(21.25, 1.5, climbable=False)], "MOV-8"),
        ([door(21.25, id="wall")], "SEE-7"),
        ([wall(21.25, 1.5, width=20)], "ACT-5"),
        ([wall(21.25, 1.5), orange("bruno", 17.5)], "MOV-6"),
    ],
)
def test_what_cannot_be_climbed(things, rule):
    with refused(rule):
        scene(blue("ana", 20), FAR, *things).do(CLIMB)


@pytest.mark.rule("ACT-5", "MOV-6")
@pytest.mark.parametrize(("dice", "clear"), [((2, 3), 3), ((4, 7), 3), ((3, 3), 0), ((9, 9), 0)])
def test_leaving_a_melee_is_opposed_by_the_best_enemy(dice, clear):
    battle = scene(blue("ana", 20), orange("bruno", 22.5), orange("cai", 20, 52.5, agi=6))
    events = battle.do(LeaveMelee("ana"), *dice)
    assert checks(events) == [("ana", "leave_melee", 4), ("cai", "hold_melee", 6)]
    nearest = min(gap(battle["ana"], battle[foe]) for foe in ("bruno", "cai"))
    assert (nearest, battle["ana"].energy) == (pytest.approx(clear, abs=0.01), 8)


@pytest.mark.rule("ACT-5")
def test_leaving_a_melee_goes_the_way_asked():
    battle = scene(blue("ana", 20), orange("bruno", 22.5))
    battle.do(LeaveMelee("ana", (20, 0)), 2, 9)
    assert battle["ana"].at == pytest.approx((20, 50 - (5.5**2 - 2.5**2) ** 0.5), abs=0.01)


@pytest.mark.rule("ACT-5")
@pytest.mark.parametrize("foes", [[FAR], [orange("bruno", 3.75, 1.25), orange("cai", 1.25, 3.75)]])
def test_leaving_needs_a_melee_and_somewhere_to_stand(foes):
    with refused("ACT-5"):
        scene(blue("ana", 1.25, 1.25), *foes).do(LeaveMelee("ana"))


@pytest.mark.rule("ACT-5", "SEE-2")
@pytest.mark.parametrize(
    ("face", "facing", "asked"), [(4, 0, "act"), (5, 0, "react"), (4, 180, "react")]
)
def test_a_silent_move_escapes_detection_but_not_sight(face, facing, asked):
    battle = scene(blue("ana", 20), orange("bruno", 28.5, facing=facing), reactions=True)
    battle.do(Move("ana", ((23, 50),), silent=True), face)
    assert (battle.pending.kind, battle["ana"].energy) == (asked, 8)


@pytest.mark.rule("ACT-5", "SEE-7", "ACT-1")
def test_a_door_opens_and_closes_but_not_on_a_base():
    battle, order = scene(blue("ana", 20), FAR, door(21.25)), WorkDoor("ana", "door")
    battle.do(order)
    battle.do(Move("ana", ((22, 50),)))
    with refused("SEE-7", "Ana"):
        battle.do(order)
    battle.do(Move("ana", ((23.5, 50),)))
    battle.do(order)
    assert (battle.table.piece("door").open, battle["ana"].energy) == (False, 6)


@pytest.mark.rule("ACT-5", "SEE-7")
@pytest.mark.parametrize(
    ("things", "action", "rule"),
    [
        ([door(21.35)], WorkDoor, "ACT-5"),
        ([door(21.25, barred=True)], WorkDoor, "ACT-5"),
        ([door(21.25)], ForceDoor, "ACT-5"),
        ([door(21.25, locked=True)], WorkDoor, "SEE-7"),
        ([door(21.25, locked=True)], ForceDoor, "SEE-7"),
        ([door(21.25), orange("bruno", 17.5)], WorkDoor, "SEE-7"),
        ([wall(21.25, id="door")], WorkDoor, "SEE-7"),
    ],
)
def test_doors_that_will_not_open(things, action, rule):
    with refused(rule):
        scene(blue("ana", 20), FAR, *things).do(action("ana", "door"))


@pytest.mark.rule("ACT-5", "ACT-1")
@pytest.mark.parametrize(("face", "opened"), [(5, True), (6, False)])
def test_forcing_is_constitution_less_two(face, opened):
    battle = scene(blue("ana", 20, con=7), FAR, door(21.25, barred=True))
    battle.do(ForceDoor("ana", "door"), face)
    assert (battle.table.piece("door").open, battle["ana"].energy) == (opened, 7)


@pytest.mark.rule("ACT-1", "ACT-5")
@pytest.mark.parametrize(
    ("kind", "targets", "passing", "failing", "cost"),
    [
        ("simple", [], [], None, 5),
        ("complex", [6], [6], [7], 5),
        ("difficult", [4], [4], [5], 5),
        ("opposed", [6, 7], [2, 3], [3, 3], 5),
        ("force", [2], [2], [3], 3),
    ],
)
def test_a_scenario_action_takes_any_kind_of_check(kind, targets, passing, failing, cost):
    rivals = (orange("bruno", 32.25, vol=7), orange("cai", 22, 60.3, vol=9))
    marker = lever(check=kind, attribute="vol", energy=5)
    battle = scene(blue("ana", 20, vol=6), *rivals, marker)
    if failing:
        battle.do(LEVER, *failing)
        assert (battle.table.score, battle["ana"].energy) == ((), 10 - cost)
    assert [target for *_, target in checks(battle.do(LEVER, *passing))] == targets
    assert [(each.side, each.points) for each in battle.table.score] == [("blue", 2)]


@pytest.mark.rule("ACT-5", "SEE-7")
def test_a_marker_opens_a_locked_door_and_is_used_once():
    battle = scene(blue("ana", 20), FAR, door(60, locked=True), lever(at=(24.25, 50), opens="door"))
    battle.do(LEVER)
    assert battle.table.piece("door").open
    with refused("ACT-5"):
        battle.do(LEVER)


@pytest.mark.rule("ACT-5")
@pytest.mark.parametrize(
    "things",
    [
        [lever(at=(24.26, 50))],
        [lever(sides=("orange",))],
        [lever(at=(23, 50)), wall(21.5, 1.5)],
        [lever(), orange("bruno", 17.5)],
    ],
)
def test_markers_out_of_reach(things):
    with refused("ACT-5"):
        scene(blue("ana", 20), FAR, *things).do(LEVER)


@pytest.mark.rule("ACT-5")
def test_every_cost_is_a_house_rule():
    rules = {
        "heal_energy": 1, "potion_energy": 4, "loot_energy": 5, "climb_energy": 3,
        "force_energy": 7, "door_energy": 0, "leave_melee_energy": 8, "silent_move_factor": 3,
    }  # fmt: skip

    def cost(order, *things):
        return scene(blue("ana", 20), FAR, *things, rules=rules).preview(order).energy

    battle = ward(4, saving=10, rules=rules)
    orders = (HEAL, Repair("ana", "bea", "vest"), DRINK, Loot("ana", "bea", "vest"))
    assert [battle.preview(order).energy for order in orders] == [1, 1, 4, 5]
    assert cost(CLIMB, wall(21.25, 1.5)) == 6
    assert cost(ForceDoor("ana", "door"), door(21.25, barred=True)) == 7
    assert cost(WorkDoor("ana", "door"), door(21.25)) == 0
    assert cost(LeaveMelee("ana"), orange("bruno", 22.5)) == 8
    assert cost(Move("ana", ((29, 50),), silent=True)) == 9


@pytest.mark.rule("ACT-5", "BAS-1")
@pytest.mark.parametrize("other", [blue("bea", 23.5), orange("bruno", 23.5)])
def test_a_climb_does_not_leap_over_whoever_stands_behind_the_wall(other):
    with refused("ACT-5"):
        scene(blue("ana", 20), FAR, wall(21.25, 1.5), other).do(CLIMB, 2)


@pytest.mark.rule("ACT-5", "MOV-6")
def test_a_climb_may_end_in_contact_with_an_enemy():
    battle = scene(blue("ana", 20), wall(21.25, 1.5), orange("bruno", 27))
    battle.do(CLIMB, 2)
    assert engaged_with(battle.table, battle["ana"]) == [battle["bruno"]]
