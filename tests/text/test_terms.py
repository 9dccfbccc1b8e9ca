from typing import get_args

import pytest

from tests.text.scene import SCENE
from wartime_sim.model.checks import Modifier, Purpose, Reason
from wartime_sim.model.figures import Figure
from wartime_sim.model.profiles import BARE_HANDS_NAME, RULE_TRAITS, WeaponTrait
from wartime_sim.model.table import EndReason, Points, Status, Way, WillCause, set_out
from wartime_sim.text import terms
from wartime_sim.text.language import LANGUAGES, set_language


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    ("word", "values"),
    [
        (terms.purpose_name, get_args(Purpose)),
        (terms.status_name, get_args(Status)),
        (terms.will_cause, get_args(WillCause)),
        (terms.figure_name, get_args(Figure)),
        (terms.way_name, get_args(Way)),
        (terms.side_struck, ("front", "flank", "rear")),
        (terms.end_reason, get_args(EndReason)),
        (lambda each: terms.modifier_reason(Modifier("", 1, each), SCENE), get_args(Reason)),
        (lambda each: terms.trait_name(each, SCENE), RULE_TRAITS + get_args(WeaponTrait)),
    ],
)
def test_every_value_has_a_wording_of_its_own(code, word, values):
    set_language(code)
    words = {word(value) for value in values}
    assert len(words) == len(values)
    assert all(each and "_" not in each for each in words)


def test_names_come_from_the_scenario():
    table = set_out(SCENE)
    set_language("es")
    cover = Modifier("SEE-6", 2, "cover", "low wall")
    assert terms.modifier_reason(cover, SCENE) == "cobertura: muro bajo"
    assert terms.trait_name("jumpy", SCENE) == "Jumpy"
    assert terms.team_name("raiders", SCENE) == "Orange + Green"
    assert terms.gear_name(table["ana"].gear[0], SCENE) == "Fusil"
    assert terms.gear_name(BARE_HANDS_NAME, SCENE) == "Manos desnudas"
    held = Points("blue", 1, "zone", "ford", 2)
    assert terms.score_reason(held, table) == "Vado, bajo control en la ronda 2"
