import pytest

from tests.scenes import (
    VEST,
    abreast,
    blue,
    box,
    checks,
    door,
    formation,
    modifiers,
    of,
    orange,
    platform,
    refused,
    scene,
    wall,
)
from wartime_sim.model import effects as fx
from wartime_sim.model import events as ev
from wartime_sim.model.orders import (
    Attack,
    Cast,
    Decline,
    Drive,
    GoOn,
    Helped,
    Move,
    RefereeSet,
)
from wartime_sim.model.profiles import Item, Profile
from wartime_sim.model.scenario import Marker
from wartime_sim.model.spells import spell_faults
from wartime_sim.rules import magic, traits
from wartime_sim.rules.spellbook import castings

rule = pytest.mark.rule


def spell(id, target, *effects, **keys):
    return fx.Spell(id=id, name=id.title(), target=target, effects=effects, **keys)


BOLT = spell("bolt", "enemy", fx.Damage(3))
BALL = spell("ball", "point", fx.Damage(2, energy=5, area=1))
CURSE = spell("curse", "enemy", fx.Change("agi", -2))
DRAIN = spell("drain", "enemy", fx.Drain(4))
GUST = spell("gust", "enemy", fx.Push(3))
MEND = spell("mend", "friend", fx.Heal(2))
WARD = spell("ward", "friend", fx.Change("def", 2))
VEIL = spell("veil", "self", fx.Hide())
KNOCK = spell("knock", "door", fx.Door(), size="adult")
RAMPART = spell("rampart", "point", fx.Raise(), size="adult")
CALL = spell("call", "point", fx.Summon("imp"), size="larger")
SPARK = spell("spark", "self", size="finger")
IMP = Profile(id="imp", name="Imp", protections=("vest",))
BOOK = (BOLT, BALL, CURSE, DRAIN, GUST, MEND, WARD, VEIL, KNOCK, RAMPART, CALL, SPARK)
FAR = orange("far", 190, 90)


def mage(x=20, y=50, make=blue, **keys):
    """With INT 6 it reaches 18 cm."""
    return make("mage", x, y, **{"kit": BOOK, "intelligence": 6, "vol": 5, **keys})


def duel(*things, **keys):
    return scene(*things, IMP, VEST, **keys)


def scroll(of_spell, **keys):
    return Item(id="scroll", name="Scroll", spell=of_spell.id, **keys)


@rule("MAG-1")
@pytest.mark.parametrize(
    "order",
    [Cast("mage", "bolt", "foe"), Attack("mage", "foe", "bolt"), Cast("mage", "curse", "foe")],
)
def test_a_spell_reaches_int_kliks_and_no_further(order):
    assert duel(mage(), orange("foe", 40.5)).plan(order)
    with refused("MAG-1", "reaches 6 K"):
        duel(mage(), orange("foe", 40.6)).do(order)


@rule("MAG-1")
@pytest.mark.parametrize("name", ["bolt", "curse"])
def test_the_caster_must_see_the_target_though_a_friend_does(name):
    battle = duel(mage(), blue("spotter", 35, 60, facing=270), orange("foe", 35), wall(28, 2))
    with refused("MAG-1", "must see"):
        battle.do(Cast("mage", name, "foe"))


@rule("MAG-1")
def test_wrong_orders_are_refused():
    battle = duel(mage(), blue("pal", 25, 60), orange("foe", 35), wall(60))
    for id, order in [
        ("MAG-1", Cast("mage", "nothing", "foe")),
        ("MAG-1", Cast("mage", "curse")),
        ("MAG-1", Cast("mage", "rampart", "foe")),
        ("MAG-1", Cast("mage", "knock")),
        ("SEE-7", Cast("mage", "knock", door="wall")),
        ("COM-1", Cast("mage", "curse", "pal")),
        ("COM-1", Cast("mage", "bolt", "nobody")),
        ("ACT-5", Cast("mage", "ward", "nobody")),
        ("ACT-5", Cast("mage", "mend", "pal")),
        ("MAG-3", Cast("mage", "ward", "foe")),
        ("MAG-3", Cast("mage", "veil", "pal")),
        ("MAG-5", Cast("mage", "ward", "pal", item="scroll")),
    ]:
        with refused(id):
            battle.do(order)


@rule("MAG-1", "SEE-2")
def test_damage_is_a_magical_attack_on_int():
    battle = duel(mage(), orange("ghost", 35, traits=("incorporeal",)))
    events = battle.do(Cast("mage", "bolt", "ghost"), 6, 5)
    assert checks(events) == [("mage", "hit", 6), ("ghost", "defense", 0)]
    assert (battle["ghost"].wounds, battle["mage"].energy) == (3, 6)


@rule("MAG-1", "COM-12")
def test_an_area_spell_is_cast_at_a_point():
    battle = duel(mage(), orange("foe", 35))
    battle.do(Cast("mage", "ball", at=(33.5, 50)), 4, 5)
    assert (battle["foe"].wounds, battle["mage"].energy) == (2, 5)


@rule("MAG-2")
@pytest.mark.parametrize(("dice", "agi"), [((3, 4), 2), ((5, 9), 2), ((3, 3), 4), ((4, 2), 4)])
def test_a_combat_spell_is_opposed_vol_for_3_ene(dice, agi):
    battle = duel(mage(), orange("foe", 35))
    events = battle.do(Cast("mage", "curse", "foe"), *dice)
    assert checks(events) == [("mage", "cast", 5), ("foe", "resist", 4)]
    assert (traits.attribute(battle.table, battle["foe"], "agi"), battle["mage"].energy) == (agi, 7)


@rule("MAG-3")
@pytest.mark.parametrize(
    ("size", "cost", "target"),
    [("finger", 1, 6), ("hand", 3, 6), ("child", 6, 5), ("adult", 10, 4), ("larger", 15, 3)],
)
def test_other_spells_cost_by_size(size, cost, target):
    charm = spell("charm", "self", *[fx.Hide()] * (size != "finger"), size=size)
    battle = scene(mage(kit=[charm], energy=16), FAR)
    assert checks(battle.do(Cast("mage", "charm"), 2)) == [("mage", "cast", target)]
    assert battle["mage"].energy == 16 - cost


@rule("MAG-3", "ACT-3")
def test_friends_can_help_to_cast():
    battle = duel(mage(), blue("pal", 23), FAR)
    events = battle.do(Helped("mage", Cast("mage", "ward", "pal"), ("pal",)), 7)
    assert checks(events) == [("mage", "cast", 7)]
    assert traits.defense(battle.table, battle["pal"]) == 2


@rule("MAG-1")
def test_an_enchantment_lasts_its_rounds_and_does_not_stack():
    battle = duel(mage(), FAR)
    battle.do(Cast("mage", "ward", "mage"), 2)
    battle.do(Cast("mage", "ward", "mage"), 2)
    seen = [traits.defense(battle.next_round().table, battle["mage"]) for _ in range(2)]
    assert seen == [2, 0]


@rule("MAG-1", "COM-2")
def test_whoever_stood_only_by_a_spell_falls_when_it_ends():
    vigour = spell("vigour", "self", fx.Change("con", 2), fx.Change("ene", 3))
    battle = scene(mage(kit=[vigour]), blue("pal", 10), FAR)
    battle.do(Cast("mage", "vigour"), 2)
    battle.do(RefereeSet("mage", wounds=5))
    assert (battle.next_round()["mage"].status, battle["mage"].energy) == ("active", 10 + 3 - 5)
    assert battle.next_round()["mage"].status == "unconscious"


@rule("MAG-1")
def test_drain_takes_no_more_than_there_is():
    battle = duel(mage(), orange("foe", 35, energy=6))
    left = [(battle.do(Cast("mage", "drain", "foe"), 2, 9), battle["foe"].energy)[1] for _ in "12"]
    assert left == [2, 0]
    with refused("MAG-1", "would do nothing"):
        battle.do(Cast("mage", "drain", "foe"))


@rule("MAG-1")
def test_healing_wakes_the_fallen():
    battle = duel(mage(), blue("pal", 30), FAR)
    battle.do(RefereeSet("pal", wounds=4))
    battle.do(Cast("mage", "mend", "pal"), 5)
    assert (battle["pal"].wounds, battle["pal"].status) == (2, "active")


@rule("MAG-1", "BAS-1", "MOV-6")
@pytest.mark.parametrize(
    ("others", "x"),
    [
        ([], 39),
        ([wall(36.25)], 35),
        ([orange("mate", 37.5)], 35),
        ([blue("pal", 43)], 37.5),
        ([platform(10, 34.05, 1)], 34),
    ],
)
def test_a_push_stops_at_the_last_legal_place(others, x):
    battle = duel(mage(), orange("foe", 30), *others)
    battle.do(Cast("mage", "gust", "foe"), 2, 9)
    assert battle["foe"].at == (x, 50)


@rule("MAG-1", "MOV-9")
def test_a_push_keeps_to_the_table_and_to_its_squares():
    battle = duel(mage(12), orange("foe", 5.25))
    battle.do(Cast("mage", "gust", "foe"), 2, 9)
    assert battle["foe"].at == (1.25, 50)
    battle = duel(mage(19.5, 49.5), orange("foe", 28.5, 55.5), rules={"grid": True})
    battle.do(Cast("mage", "gust", "foe"), 2, 9)
    assert battle["foe"].at == (37.5, 64.5)


@rule("MAG-1", "SEE-2")
def test_hiding_holds_until_the_next_casting():
    battle = duel(mage(), FAR)
    hidden = []
    for name in ("veil", "spark", "veil"):
        battle.do(Cast("mage", name), 2)
        hidden.append(traits.hidden(battle.table, battle["mage"]))
    assert hidden == [True, False, True]


@rule("MAG-3", "SEE-7")
def test_a_spell_opens_a_locked_door_and_closes_it_on_nobody():
    battle = duel(mage(energy=30), blue("pal", 10), FAR, door(30, locked=True, top=45, bottom=55))
    knock = magic.cast_at(
        battle.table, battle["mage"], castings(battle.table, battle["mage"])[8], (31, 50)
    )
    assert knock == Cast("mage", "knock", door="door")
    battle.do(knock, 4)
    assert battle.table.piece("door").open
    battle.do(Move("mage", ((30.5, 50),)))
    with refused("SEE-7", "cannot close on Mage"):
        battle.do(knock)


@rule("MAG-1")
def test_raised_terrain_blocks_until_it_falls():
    battle = duel(mage(), orange("foe", 40))
    battle.do(Cast("mage", "rampart", at=(30, 50)), 4)
    assert set(battle.table.terrain[0].polygon) == set(box(29.25, 30.75, 45.5, 54.5))
    with refused("SEE-3"):
        battle.turn_of("foe").do(Attack("foe", "mage"))
    assert [len(battle.next_round().table.terrain) for _ in range(2)] == [1, 0]


@rule("MAG-1", "MOV-9")
def test_raised_terrain_needs_room_and_fills_whole_squares():
    lever = Marker(id="lever", name="Lever", at=(10, 10))
    battle = duel(mage(20, 10), orange("foe", 30, 14), lever)
    for at, why in [((30, 10), "under Foe"), ((10, 10), "under Lever"), ((20, 0.5), "the table")]:
        with refused("MAG-1", why):
            battle.do(Cast("mage", "rampart", at=at))
    battle = duel(mage(19.5, 49.5), FAR, rules={"grid": True})
    battle.do(Cast("mage", "rampart", at=(29, 50)), 4)
    assert battle.table.terrain[0].polygon == box(27, 30, 45, 54)


@rule("MAG-4", "MAG-3", "BAS-4")
def test_a_summoned_being_has_half_of_everything_and_acts_next_round():
    battle = duel(mage(kit=[CALL, VEST], energy=30, con=3, agi=1), orange("foe", 36, 60))
    for id, at in [("BAS-1", (21, 50)), ("MOV-6", (33, 58)), ("MAG-1", (45, 50))]:
        with refused(id):
            battle.do(Cast("mage", "call", at=at))
    battle.do(Cast("mage", "call", at=(28, 50)), 3)
    battle.do(Cast("mage", "call", at=(20, 40)), 3)
    imp = battle["imp-1"]
    values = [traits.attribute(battle.table, imp, a) for a in ("con", "agi", "int", "rea", "vol")]
    assert (values, traits.defense(battle.table, imp)) == ([2, 1, 3, 2, 3], 2)
    assert (imp.side, imp.energy, imp.phase, battle["mage"].energy) == ("blue", 0, 0, 0)
    assert battle.turn_of("imp-2").table.round == 2


@rule("MAG-5")
def test_a_scroll_uses_a_charge_pass_or_fail_and_its_int_check_serves():
    battle = scene(blue("ana", 20, kit=[scroll(WARD, charges=2)]), FAR, WARD)
    for face in (5, 4):
        assert checks(battle.do(Cast("ana", "ward", "ana"), face)) == [("ana", "cast", 4)]
    assert (battle["ana"].energy, traits.defense(battle.table, battle["ana"])) == (4, 2)
    with refused("MAG-5", "No charges"):
        battle.do(Cast("ana", "ward", "ana"))


@rule("MAG-5", "MAG-2")
def test_a_combat_spell_in_an_object_needs_int_first():
    battle = scene(blue("ana", 20, vol=6, kit=[scroll(DRAIN, charges=2)]), orange("foe", 30), DRAIN)
    order = Cast("ana", "drain", "foe", item="scroll")
    assert checks(battle.do(order, 5)) == [("ana", "read", 4)]
    assert [each[1:] for each in checks(battle.do(order, 4, 6, 9))] == [
        ("read", 4), ("cast", 6), ("resist", 4),
    ]  # fmt: skip
    assert (battle["ana"].energy, battle["foe"].energy) == (4, 6)


@rule("MAG-5")
def test_a_known_spell_spares_the_scroll_unless_it_is_named():
    battle = scene(mage(kit=[BOLT, scroll(BOLT)], energy=20), orange("foe", 30))
    battle.do(Cast("mage", "bolt", "foe"), 9)
    assert battle["mage"].gear[0].quality == 1
    battle.do(Cast("mage", "bolt", "foe", item="scroll"), 10, 1)
    assert battle["mage"].gear[0].quality == 0


@rule("ACT-5", "MAG-5")
def test_spells_and_items_have_their_own_requirements():
    deep = spell("deep", "enemy", fx.Damage(1), requires={"int": 7})
    with refused("ACT-5", "Deep needs INT 7"):
        scene(mage(kit=[deep]), orange("foe", 30)).do(Cast("mage", "deep", "foe"))
    assert scene(mage(kit=[scroll(deep)]), orange("foe", 30), deep).plan(
        Cast("mage", "deep", "foe")
    )
    with refused("ACT-5", "Scroll needs VOL 6"):
        hard = scroll(deep, requires={"vol": 6})
        scene(mage(kit=[hard]), orange("foe", 30), deep).do(Cast("mage", "deep", "foe"))


def ambush(*others, **keys):
    battle = duel(blue("ana", 20), mage(38, make=orange, **keys), *others, reactions=True)
    battle.do(Move("ana", ((29, 50),)))
    return battle


@rule("ACT-2", "MAG-2", "MAG-1")
def test_a_spell_as_a_reaction_costs_double_at_minus_2():
    battle = ambush(blue("pal", 30, 58))
    assert Cast("mage", "drain", "ana") in battle.pending.options
    for order in (Cast("mage", "veil"), Cast("mage", "drain", "pal")):
        with refused("ACT-2"):
            battle.do(order)
    assert modifiers(battle.plan(Cast("mage", "bolt", "ana")).hit) == {"ACT-2": -2}
    events = battle.do(Cast("mage", "drain", "ana"), 3, 9)
    assert checks(events) == [("mage", "cast", 3), ("ana", "resist", 4)]
    assert (battle["mage"].energy, battle["ana"].energy) == (4, 5)


@rule("ACT-2", "MAG-1")
def test_a_push_ends_the_move_that_it_interrupts():
    battle = ambush()
    battle.do(Cast("mage", "gust", "ana"), 3, 9)
    if GoOn() in battle.pending.options:
        battle.do(GoOn())
    assert (battle["ana"].at, battle["ana"].energy) == ((14, 50), 9)


def cart(make, x, **keys):
    return make("cart", x, **{"kit": (), "mov": 2, "seats": 2, "base_cm": 5, **keys})


@rule("ACT-2", "MOV-10")
def test_a_rider_reacts_by_driving_one_step_and_a_transport_never_does():
    rider = orange("rider", aboard="cart", kit=())
    battle = scene(blue("ana", 20), cart(orange, 50, open=True), rider, reactions=True)
    battle.do(Move("ana", ((23, 50),)))
    (reactor,) = battle.pending.reactors
    assert (reactor.miniature.id, reactor.may_step, reactor.may_drive) == ("rider", False, True)
    battle.do(Drive("rider", ((6, 0),)))
    assert (battle["cart"].at, battle["rider"].energy) == ((44, 50), 8)


@rule("ACT-2", "MOV-10")
def test_a_closed_transport_is_reacted_to_in_place_of_its_driver():
    battle = scene(blue("ana", aboard="cart"), cart(blue, 20), orange("foe", 60), reactions=True)
    battle.do(Drive("ana", ((6, 0),)))
    attacks = [each for each in battle.pending.options if isinstance(each, Attack)]
    assert attacks == [Attack("foe", "cart", "rifle")]
    battle.do(Decline())


@rule("MAG-2", "MOV-10")
def test_riders_resist_for_their_transport_and_go_where_it_is_pushed():
    riders = [orange(id, aboard="cart", vol=vol) for id, vol in (("meek", 2), ("bold", 7))]
    battle = duel(mage(), cart(orange, 30), *riders)
    with refused("MOV-10"):
        battle.do(Cast("mage", "curse", "meek"))
    events = battle.do(Cast("mage", "gust", "cart"), 2, 9)
    assert checks(events) == [("mage", "cast", 5), ("bold", "resist", 7)]
    assert battle["meek"].at == battle["cart"].at == (39, 50)


@rule("MAG-1", "MOV-10")
def test_a_rider_casts_outwards_only_from_an_open_transport():
    def riding(open):
        return duel(mage(None, aboard="cart"), cart(blue, 20, open=open), orange("foe", 35))

    assert of(ev.Enchanted, riding(True).do(Cast("mage", "curse", "foe"), 2, 9))
    assert of(ev.Enchanted, riding(False).do(Cast("mage", "ward", "cart"), 2))
    with refused("MOV-10"):
        riding(False).do(Cast("mage", "curse", "foe"))


@rule("MAG-1", "MOV-7")
def test_spells_cross_levels_only_between_1_and_2():
    def flying(level):
        return duel(mage(), orange("foe", 35, level=level, levels=(1, 2, 3)), FAR)

    assert of(ev.Enchanted, flying(2).do(Cast("mage", "curse", "foe"), 2, 9))
    with refused("MOV-7"):
        flying(3).do(Cast("mage", "curse", "foe"))


@rule("MAG-2", "FRM-4")
def test_a_spell_takes_a_whole_formation_but_one_of_a_squad():
    battle = duel(mage(), formation("pikes", orange, 4, 32, width=2, odd={4: {"vol": 2}}))
    assert checks(battle.do(Cast("mage", "drain", "pikes"), 2, 3))[1][2] == 2
    assert battle.each("pikes", "energy") == [6] * 4
    with refused("MAG-1", "would do nothing"):
        battle.do(Cast("mage", "gust", "pikes"))
    battle = duel(mage(), abreast("reds", orange, 3, 32))
    battle.do(Cast("mage", "drain", "reds"), 2, 9)
    assert battle.each("reds", "energy") == [6, 10, 10]


@rule("FRM-5", "MAG-1")
@pytest.mark.parametrize(("name", "dice", "left"), [("curse", (2, 9), 7), ("bolt", (9,), 6)])
def test_a_formation_casts_as_far_as_its_worst_int(name, dice, left):
    def ranks(x):
        odd = {1: {"kit": BOOK, "intelligence": 8}, 4: {"intelligence": 3}}
        return duel(formation("monks", blue, 4, 20, width=2, odd=odd), orange("foe", x, 48.75))

    with refused("MAG-1", "reaches 3 K"):
        ranks(33).do(Cast("monks1", name, "foe"))
    battle = ranks(32.75)
    battle.do(Cast("monks1", name, "foe"), *dice)
    assert battle.each("monks", "energy") == [left] * 4


@rule("MAG-1")
def test_every_spell_is_among_the_ready_orders():
    battle = duel(mage(energy=15), orange("foe", 33), door(10, top=45, bottom=55))
    battle.do(RefereeSet("mage", wounds=1, energy=15))
    options = battle.pending.options
    named = {e.spell for e in options if isinstance(e, Cast)}
    named |= {e.weapon for e in options if isinstance(e, Attack)}
    assert named == {each.id for each in BOOK}


@rule("MAG-1", "MAG-3")
@pytest.mark.parametrize(
    ("wrong", "saying"),
    [
        (spell("x", "friend", fx.Damage(1)), "“damage” cannot have the target “friend”"),
        (spell("x", "point", fx.Damage(1)), "It takes: enemy."),
        (spell("x", "enemy", fx.Damage(1), fx.Push(1)), "only one"),
        (spell("x", "point", fx.Summon("imp")), "“larger”"),
        (spell("x", "point", fx.Summon("cart"), size="larger"), "is a transport"),
        (spell("x", "door", fx.Door()), "“adult”"),
        (spell("x", "self", fx.Hide(), size="finger"), "no effect on play"),
        (spell("x", "enemy"), "needs an effect"),
    ],
)
def test_a_senseless_spell_is_explained(wrong, saying):
    (fault,) = spell_faults(wrong, {"cart": Profile(id="cart", name="Cart", mov=2)})
    assert saying in str(fault)
    assert not any(map(spell_faults, BOOK))


@rule("MAG-1", "COM-2", "FRM-4")
def test_a_spell_on_con_fells_whichever_member_is_wounded_enough():
    wither = spell("wither", "enemy", fx.Change("con", -2))
    battle = scene(mage(kit=[wither]), formation("pikes", orange, 6, 32, width=3))
    battle.do(RefereeSet("pikes6", wounds=2))
    battle.do(Cast("mage", "wither", "pikes"), 2, 9)
    assert battle.each("pikes", "status") == ["active"] * 5 + ["unconscious"]
