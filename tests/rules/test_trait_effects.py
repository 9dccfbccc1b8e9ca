import pytest

from tests.scenes import SWORD, blue, formation, modifiers, orange, scenario, scene
from wartime_sim.model import effects as fx
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Modifier
from wartime_sim.model.fold import apply
from wartime_sim.model.orders import Attack, Cast, Dissolve, RefereeSet
from wartime_sim.model.profiles import Item, Trait
from wartime_sim.model.table import set_out
from wartime_sim.rules import psychology, traits
from wartime_sim.rules.checks import attribute_check, fortune_purse

rule = pytest.mark.rule


def trait(id, *effects):
    return Trait(id=id, name=id.title(), effects=effects)


@rule("CHK-4", "RND-1", "COM-14")
def test_traits_change_attributes_def_and_ene():
    tough = trait("tough", fx.Change("def", 6), fx.Change("ene", 2), fx.Change("con", 1))
    ring = Item(id="ring", name="Ring", traits=("tough",))
    battle = scene(blue("ana", 20, kit=[ring]), orange("foe", 50), tough)
    table, ana = battle.table, battle["ana"]
    assert (traits.defense(table, ana), traits.attribute(table, ana, "con"), ana.energy) == (
        6,
        5,
        12,
    )
    assert modifiers(attribute_check(table, ana, "climb", "agi")) == {"COM-14": -1}


@rule("CHK-1", "MAG-1")
def test_a_bonus_counts_by_name_on_its_own_kind_of_check():
    keen = trait("keen", fx.Bonus("shoot", 1), fx.Bonus("melee", 2), fx.Bonus("cast", 3))
    bolt = fx.Spell(id="bolt", name="Bolt", target="enemy", effects=(fx.Damage(1),))
    aim = fx.Spell(id="aim", name="Aim", target="self", effects=(fx.Bonus("shoot", 2),))
    kit = [*blue("any").kit, SWORD, keen, bolt, aim]
    battle = scene(blue("ana", 20, kit=kit), orange("foe", 30))
    assert battle.plan(Cast("ana", "bolt", "foe")).hit.target == 7
    battle.do(Cast("ana", "aim"), 7)
    assert battle.plan(Attack("ana", "foe", "rifle")).hit.modifiers == (
        Modifier("CHK-1", 1, "trait", "Keen"),
        Modifier("MAG-1", 2, "trait", "Aim"),
    )
    close = scene(blue("ana", 20, kit=kit), orange("foe", 22.5))
    assert close.plan(Attack("ana", "foe", "sword")).hit.target == 6


@rule("PSY-2")
def test_a_malus_acts_through_its_effects_each_time_it_is_drawn():
    table = set_out(scenario(blue("ana", 20), trait("timid", fx.Bonus("will", -1))))
    for _ in range(2):
        table = apply(table, ev.Maddened("ana", 4, "timid"))
    assert modifiers(psychology.will_check(table, "ana", "action")) == {"PSY-2": -2}


@rule("FRM-5")
@pytest.mark.parametrize(("odd", "counts"), [({}, True), ({3: {"kit": []}}, False)])
def test_a_formation_has_a_traits_effects_only_if_all_have_it(odd, counts):
    grim = trait("grim", fx.Grant("horror"), fx.Bonus("melee", 1))
    table = set_out(scenario(formation("pikes", blue, 4, 20, kit=[grim], odd=odd)))
    assert traits.has_trait(table, table["pikes1"], "horror") == counts
    assert attribute_check(table, table["pikes1"], "hit", "agi").target == 4 + counts


def frail_pikes():
    """CON 3, or 2 with a trait that only the fifth lacks."""
    frail = trait("frail", fx.Change("con", -1))
    pikes = formation("pikes", orange, 5, 50, con=3, kit=[frail], odd={5: {"kit": []}})
    battle = scene(blue("ana", 20), pikes)
    battle.do(RefereeSet("pikes1", wounds=2))
    assert battle["pikes1"].active
    return battle


@rule("COM-2", "FRM-5")
def test_a_member_falls_when_a_loss_gives_the_formation_a_trait_that_lowers_con():
    battle = frail_pikes()
    battle.do(RefereeSet("pikes5", status="dead"))
    assert battle["pikes1"].status == "unconscious"
    assert all(battle[f"pikes{n}"].active for n in (2, 3, 4))


@rule("COM-2", "FRM-5")
def test_a_member_falls_when_it_gets_its_own_trait_back_with_the_formation_dissolved():
    battle = frail_pikes()
    battle.do(RefereeSet("pikes2", status="dead"))
    battle.do(RefereeSet("pikes3", status="dead"))
    assert battle["pikes1"].active
    battle.turn_of("pikes").do(Dissolve("pikes"))
    assert battle["pikes1"].status == "unconscious"


@rule("COM-14", "MOV-10", "PSY-3", "CHK-5")
def test_a_transport_has_no_burden_will_or_fortune():
    table = set_out(scenario(blue("tank", 20, mov=2, defense=8, fortune=2)))
    assert attribute_check(table, table["tank"], "hit", "agi").modifiers == ()
    assert psychology.owe(table, "tank", "horror") == fortune_purse(table, table["tank"]) == []
