import pytest

from tests.rules.test_magic import BOOK, CURSE, FAR, IMP, RAMPART, duel, mage, scroll
from tests.scenes import formation, orange, scenario
from wartime_sim.model import effects as fx
from wartime_sim.model import events as ev
from wartime_sim.model.fold import apply
from wartime_sim.model.orders import Cast
from wartime_sim.model.profiles import Trait
from wartime_sim.rules.magic import expiries
from wartime_sim.text import magic_lines
from wartime_sim.text.language import set_language


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    set_language("en")


def told(table, events):
    texts = []
    for event in events:
        if isinstance(event, ev.Magic):
            texts += [line.text for line in magic_lines.lines(event, table)]
        table = apply(table, event)
    return texts


def test_the_log_tells_what_spells_do_and_when_they_end():
    caster = mage(kit=[*BOOK, scroll(CURSE, charges=2)], energy=40)
    battle = duel(caster, formation("pikes", orange, 4, 32, width=2), orange("foe", 20, 60))
    texts = []
    for order, *dice in [
        (Cast("mage", "curse", "pikes", item="scroll"), 2, 2, 9),
        (Cast("mage", "gust", "foe"), 2, 9),
        (Cast("mage", "rampart", at=(10, 50)), 2),
        (Cast("mage", "call", at=(20, 40)), 2),
    ]:
        texts += told(battle.table, battle.do(order, *dice))
    texts += told(battle.next_round().table, expiries(battle.table))
    assert texts == [
        "Scroll: 1 charge left",
        "Pikes: AGI −2, until the end of round 2",
        "Foe is pushed 3 K",
        "Rises: Rampart, until the end of round 2",
        "Imp 1 appears, and acts from the next round",
        "Pikes: Curse wears off",
        "Vanishes: Rampart",
    ]


def test_a_card_describes_spells_and_traits_in_both_languages():
    effects = (fx.Bonus("shoot", 1), fx.HardToKill())
    keen = Trait(id="keen", name="Keen", attributes={"rea": 1}, effects=effects)
    made = scenario(mage(), FAR, IMP, keen)
    english = [magic_lines.spell_summary(each, made) for each in BOOK]
    assert english[2] == "On an enemy: AGI −2, this round and the next"
    costs = [magic_lines.spell_cost(each) for each in (CURSE, RAMPART)]
    assert costs == ["3 ENE, opposed VOL", "10 ENE, INT −2"]
    assert magic_lines.trait_summary("keen", made) == "REA +1, +1 to shooting, +2 to shock checks"
    set_language("es")
    spanish = [magic_lines.spell_summary(each, made) for each in BOOK]
    assert spanish[2] == "Sobre un enemigo: AGI −2, esta ronda y la siguiente"
    assert not set(english) & set(spanish)
