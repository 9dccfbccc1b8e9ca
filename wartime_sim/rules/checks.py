"""CHK: what a check is rolled against, and who wins an opposed one."""

from collections import Counter
from collections.abc import Iterable, Sequence

from wartime_sim.model.checks import Check, Modifier, Purpose, Roll
from wartime_sim.model.profiles import Attribute
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.traits import attribute, block, defense, worst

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
    if miniature.at_once:
        own.append(Modifier("ACT-4", -miniature.at_once, "at_once"))
    if miniature.track.penalty:
        own.append(Modifier("WND-5", miniature.track.penalty, "wounds"))
    mates = block(table, miniature)
    burden = max(defense(table, each) - attribute(table, each, "con") for each in mates)
    if burden > 0 and (purpose == "hit" or name == "agi"):
        own.append(Modifier("COM-14", -burden, "armour"))
    return Check(miniature.id, purpose, name, worst(table, miniature, name), (*modifiers, *own))


def defense_check(
    table: Table, miniature: Miniature, *modifiers: Modifier | None, alone: bool = False
) -> Check:
    """A formation defends with its worst DEF, unless the member is struck `alone`."""
    base = min(defense(table, e) for e in ([miniature] if alone else block(table, miniature)))
    return Check(miniature.id, "defense", "def", base, tuple(filter(None, modifiers)))


def opposed_winner(first: Roll, second: Roll) -> Roll | None:
    """CHK-3."""
    passed = [roll for roll in (first, second) if roll.passed]
    if len(passed) == 2 and first.face == second.face:
        return None
    return min(passed, key=lambda roll: roll.face, default=None)


def fortune_purse(table: Table, miniature: Miniature) -> list[str]:
    """Whose FOR it can spend, a name for each point: its own, then its formation's (FRM-5)."""
    mates = sorted(block(table, miniature), key=lambda each: each.id != miniature.id)
    return [each.id for each in mates if each.active for _ in range(each.fortune)]


def may_spend_fortune(table: Table, roll: Roll) -> bool:
    """CHK-5."""
    if roll.passed or roll.check.purpose in ("will", "madness"):
        return False
    return bool(fortune_purse(table, table[roll.check.unit]))


def affordable(table: Table, rolls: Sequence[Roll], wanted: Iterable[int]) -> tuple[int, ...]:
    """Of the places wanted among failed rolls, as many as FOR pays for, in that order."""
    spent: Counter[str] = Counter()
    paid = []
    for die in wanted:
        purse = Counter(fortune_purse(table, table[rolls[die].check.unit])) - spent
        if purse:
            spent[next(iter(purse))] += 1
            paid.append(die)
    return tuple(paid)
