import pytest

from tests.scenes import SWORD, VEST, blue, checks, of, orange, refused, scene, weapon
from wartime_sim.model import events as ev
from wartime_sim.model.orders import Attack, Decline, EndActivation, SpendFortune
from wartime_sim.model.profiles import Protection, Trait

SHOT = Attack("ana", "bruno")


@pytest.mark.rule("CHK-1", "COM-1")
@pytest.mark.parametrize(("dice", "wounds"), [((5,), 0), ((4, 3), 0), ((4, 4), 2)])
def test_at_or_under_passes(dice, wounds):
    battle = scene(blue("ana", 20), orange("bruno", 50, defense=3))
    battle.do(SHOT, *dice)
    assert battle["bruno"].wounds == wounds


@pytest.mark.rule("CHK-2")
def test_a_one_passes_whatever_the_number():
    battle = scene(blue("ana", 20, agi=1, rea=1), orange("bruno", 50))
    rolls = of(ev.Checked, battle.do(SHOT, 1, 1))
    assert [(each.target, each.passed, each.chance) for each in rolls] == [
        (-2, True, 0.1),
        (0, True, 0.1),
    ]


@pytest.mark.rule("CHK-2")
def test_a_ten_fails_whatever_the_number():
    battle = scene(blue("ana", 20, agi=10), orange("bruno", 50, base_cm=4))
    hit = of(ev.Checked, battle.do(SHOT, 10, 1))[0]
    assert (hit.target, hit.passed, hit.chance) == (11, False, 0.9)


@pytest.mark.rule("CHK-3", "COM-4")
@pytest.mark.parametrize(
    ("dice", "winner"),
    [
        ((2, 3, 5), "ana"),
        ((4, 3, 5), "bruno"),
        ((7, 5, 5), "ana"),  # a lone pass wins though it is the higher roll
        ((9, 4, 5), "bruno"),
        ((3, 3), None),
        ((9, 5), None),
    ],
)
def test_the_lower_passing_roll_wins(dice, winner):
    battle = scene(blue("ana", 20, agi=8, kit=[SWORD]), orange("bruno", 22.5))
    assert of(ev.OpposedSettled, battle.do(SHOT, *dice)) == [ev.OpposedSettled(winner)]


@pytest.mark.rule("CHK-4")
def test_a_hit_uses_the_weapons_attribute_and_defence_adds_up_protections():
    ana = blue("ana", 20, intelligence=7, kit=[weapon("gun", range_k=20, attribute="int")])
    helmet = Protection(id="helmet", name="Helmet", defense=2)
    battle = scene(ana, orange("bruno", 50, defense=1, kit=[VEST, helmet]))
    assert checks(battle.do(SHOT, 7, 6)) == [("ana", "hit", 7), ("bruno", "defense", 6)]


@pytest.mark.rule("CHK-4", "PSY-1")
def test_what_modifies_attribute_checks_modifies_hits_and_not_defence():
    jumpy = Trait(id="jumpy", name="Jumpy", will_check=True)
    battle = scene(orange("bruno", 22.5), blue("ana", 20, rea=1, defense=2, kit=[jumpy]))
    battle.do(EndActivation(), 1)
    assert checks(battle.do(SHOT, 9, 2, 2)) == [
        ("ana", "hit", 5),
        ("bruno", "hit", 4),
        ("ana", "defense", 2),
    ]


@pytest.mark.rule("CHK-5", "PSY-3")
def test_fortune_rolls_a_failure_again_once_and_the_new_roll_stands():
    battle = scene(blue("ana", 20, fortune=2), orange("bruno", 50))
    battle.do(SHOT, 9)
    assert (battle.pending.kind, battle.pending.side) == ("fortune", "blue")
    with refused("CHK-5"):
        battle.do(SHOT)
    events = battle.do(SpendFortune(), 10, 1, 2)
    assert checks(events) == [("ana", "hit", 4), ("ana", "defense", 0), ("ana", "will", 4)]
    assert battle["ana"].gear[0].quality == 2
    assert battle.again("ana")["ana"].fortune == 1


@pytest.mark.rule("CHK-5")
def test_fortune_wipes_out_a_fumble():
    battle = scene(blue("ana", 20), orange("bruno", 50, fortune=1, kit=[VEST]))
    battle.do(SHOT, 2, 10)
    assert battle.pending.side == "orange"
    battle.do(SpendFortune(), 3, 2)
    assert (battle["bruno"].wounds, battle["bruno"].gear[0].quality) == (0, 3)
    battle.do(SHOT, 2, 9)
    assert battle["bruno"].wounds == 2


@pytest.mark.rule("CHK-5")
def test_fortune_is_not_offered_on_a_pass_or_on_will_and_madness():
    battle = scene(blue("ana", 20, fortune=5), orange("bruno", 50))
    battle.do(SHOT, 4, 1)
    battle.do(SHOT, 9)
    battle.do(SpendFortune(), 9, 9, 9)
    assert (battle.table.acting, battle["ana"].fortune) == ("bruno", 4)


@pytest.mark.rule("CHK-5")
def test_in_an_opposed_check_each_who_failed_is_asked():
    battle = scene(blue("ana", 20, fortune=1), orange("bruno", 22.5, fortune=1))
    battle.do(SHOT, 9, 9)
    battle.do(Decline())
    battle.do(SpendFortune(), 2, 1, 1, 2)
    assert (battle["ana"].fortune, battle["bruno"].fortune) == (1, 0)
