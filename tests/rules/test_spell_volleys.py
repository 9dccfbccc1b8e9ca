import pytest

from tests.scenes import RIFLE, abreast, blue, formation, orange, refused, scene
from wartime_sim.model.effects import Damage, Spell
from wartime_sim.model.orders import Attack

BOLT = Spell(id="bolt", name="Bolt", target="enemy", effects=(Damage(3),))
MAGE = {"kit": [RIFLE, BOLT]}


@pytest.mark.rule("MAG-1", "FRM-11")
def test_a_formations_spell_has_a_die_for_each_who_knows_it_and_reaches_int_k():
    line = formation("line", blue, 4, 20, width=4, odd={2: MAGE, 3: MAGE})
    battle = scene(line, orange("bruno", 30), orange("carla", 36, 40))
    dice = battle.plan(Attack("line", "bruno", "bolt")).dice
    assert [(die.unit, die.damage) for die in dice] == [("line2", 3), ("line3", 3)]
    with refused("MAG-1"):
        battle.do(Attack("line", "carla", "bolt"))


@pytest.mark.rule("MAG-1", "SQD-4")
def test_in_a_squad_those_who_lack_the_spell_named_shoot():
    battle = scene(abreast("blues", blue, 2, 20, odd={1: MAGE}), orange("bruno", 30))
    dice = battle.plan(Attack("blues", "bruno", "bolt")).dice
    assert [die.weapon.id for die in dice] == ["bolt", "rifle"]
