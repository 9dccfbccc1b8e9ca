"""A greyed button under the table says why, and leads to the rule."""

import pytest
from pygame import FRect

from tests.scenes import SWORD, abreast, blue, formation, orange
from tests.ui.hands import at_table
from wartime_sim.text.rulebook import rulebook
from wartime_sim.ui.rulebook.leads import cited_by
from wartime_sim.ui.rulebook.sheet import RulebookSheet

FAR = orange("bruno", 150, facing=0)
VAN = blue("van", 20, mov=3, base_cm=7, seats=4, open=True, kit=())
SCENES = {
    "unarmed": ([blue("ana", 20, kit=[SWORD]), FAR], {"shoot": "COM-4", "more": "ACT-5"}),
    "engaged": (
        [blue("ana", 20), orange("bruno", 22.5)],
        {"sneak": "MOV-6", "shoot": "COM-4", "charge": "MOV-6"},
    ),
    "rider": ([blue("ana", aboard="van"), VAN, FAR], {"fight": "MOV-10"}),
    "flyer": (
        [blue("ana", 20, level=3, levels=(1, 2, 3)), blue("bea", 10, 10), FAR],
        {"sneak": "MOV-5", "charge": "MOV-5", "up": "MOV-4"},
    ),
    "squad": (
        [abreast("trio", blue, 3, 20), FAR],
        {"join": "SQD-9", "form": "FRM-3", "way:mixed": "SQD-4", "at-once": "ACT-4"},
    ),
    "formation": ([formation("pikes", blue, 8, 20), FAR], {"sneak": "FRM-7"}),
}


def greyed(hands):
    """The rule of each, having checked that the rule has the part that is cited."""
    canvas, found = hands.shell.canvas, {}
    bars = FRect(232, canvas.rect.height - 104, canvas.rect.width - 472, 104)
    for hit in canvas.hits:
        if bars.contains(hit.rect) and not hit.action and hit.id != "undo":
            assert cited_by(hit), hit.id
            rule, origin, _ = cited_by(hit)[0]
            assert origin in [part.origin for part in rulebook("en").rules[rule].parts], hit.id
            found[hit.id] = rule
    return found


@pytest.mark.parametrize(("things", "rules"), SCENES.values(), ids=SCENES)
def test_each_has_its_rule(things, rules):
    assert greyed(at_table(*things)).items() >= rules.items()


def test_with_no_ene_left_only_ending_and_undoing_are_offered_and_a_click_opens_the_rule():
    hands = at_table(blue("ana", 20), FAR, settings={"language": "es"})
    hands.click((90, 50))
    spent = ("move", "sneak", "shoot", "fight", "charge", "at-once")
    assert greyed(hands) == {**dict.fromkeys(spent, "RND-3"), "more": "ACT-5"}
    hands.click("shoot")
    assert isinstance(hands.screen, RulebookSheet) and "Cuesta 4 ENE" in hands.text
