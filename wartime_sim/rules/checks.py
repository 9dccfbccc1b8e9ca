"""CHK: what a check is rolled against, and who wins an opposed one."""

from collections import Counter
from collections.abc import Iterable, Sequence

from wartime_sim.model.checks import Check, Modifier, Purpose, Roll
from wartime_sim.model.effects import CheckKind, Enchantment
from wartime_sim.model.profiles import Attribute, Trait, Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.spell_weapons import SpellWeapon
from wartime_sim.rules.traits import attribute, block, bonuses, defense, worst

DIFFICULT = Modifier("ACT-1", -2, "difficult")
OUT_OF_TURN = Modifier("ACT-2", -2, "out_of_turn")
# The bonuses that count for each purpose. A shot says so itself.
_KINDS: dict[Purpose, CheckKind] = {
    "hit": "melee", "hold_melee": "melee", "aim": "shoot", "obstacle": "move", "climb": "move",
    "leave_melee": "move", "silent": "silent", "heal": "heal", "repair": "heal",
    "resuscitate": "heal", "cast": "cast", "read": "cast", "will": "will", "madness": "will",
    "resist": "will", "force": "task", "marker": "task",
}  # fmt: skip


def attribute_check(
    table: Table,
    miniature: Miniature,
    purpose: Purpose,
    name: Attribute,
    *modifiers: Modifier,
    kind: CheckKind | None = None,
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
    if (purpose == "hit" or name == "agi") and not miniature.transport:
        mates = block(table, miniature)
        burden = max(defense(table, each) - attribute(table, each, "con") for each in mates)
        if burden > 0:
            own.append(Modifier("COM-14", -burden, "armour"))
    for source, value in bonuses(table, miniature, kind or _KINDS.get(purpose)):
        own.append(_bonus(table, miniature, source, value))
    return Check(miniature.id, purpose, name, worst(table, miniature, name), (*modifiers, *own))


def _bonus(table: Table, bearer: Miniature, source: Trait | Enchantment, value: int) -> Modifier:
    if isinstance(source, Enchantment):
        return Modifier("MAG-1", value, "trait", table.scenario.spells[source.spell].name)
    rule = "PSY-2" if source.id in bearer.maluses else "CHK-1"
    return Modifier(rule, value, "trait", source.name)


def shot_check(table: Table, shooter: Miniature, weapon: Weapon, *modifiers: Modifier) -> Check:
    """The hit check of a ranged weapon, or of a spell that does damage."""
    kind: CheckKind = "cast" if isinstance(weapon, SpellWeapon) else "shoot"
    return attribute_check(table, shooter, "hit", weapon.attribute, *modifiers, kind=kind)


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
    if miniature.transport:
        return []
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
