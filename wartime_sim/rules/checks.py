"""CHK: what a check is rolled against, and who wins an opposed one."""

from wartime_sim.model.checks import Check, Modifier, Purpose, Roll
from wartime_sim.model.profiles import Attribute
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.traits import attribute, defense

DIFFICULT = Modifier("ACT-1", -2, "difficult")
OUT_OF_TURN = Modifier("ACT-2", -2, "out_of_turn")


def attribute_check(
    table: Table, miniature: Miniature, purpose: Purpose, name: Attribute, *modifiers: Modifier
) -> Check:
    """An attribute or hit check, with the modifiers that follow the roller everywhere."""
    own = [
        Modifier("PSY-1", mood.value, "resolve" if mood.value > 0 else "shaken")
        for mood in miniature.moods
    ]
    burden = defense(miniature) - attribute(table, miniature, "con")
    if burden > 0 and (purpose == "hit" or name == "agi"):
        own.append(Modifier("COM-14", -burden, "armour"))
    base = attribute(table, miniature, name)
    return Check(miniature.id, purpose, name, base, (*modifiers, *own))


def defense_check(miniature: Miniature, cover: Modifier | None = None) -> Check:
    return Check(miniature.id, "defense", "def", defense(miniature), (cover,) if cover else ())


def opposed_winner(first: Roll, second: Roll) -> Roll | None:
    """CHK-3."""
    passed = [roll for roll in (first, second) if roll.passed]
    if len(passed) == 2 and first.face == second.face:
        return None
    return min(passed, key=lambda roll: roll.face, default=None)


def may_spend_fortune(miniature: Miniature, roll: Roll) -> bool:
    """CHK-5."""
    if roll.passed or roll.check.purpose in ("will", "madness"):
        return False
    return miniature.active and miniature.fortune > 0
