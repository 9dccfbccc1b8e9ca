"""FRM-13 to FRM-15: one exchange in a melee that has a formation in it."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.model.checks import Modifier, Roll
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import bearing
from wartime_sim.model.orders import Attack
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import BARE_HANDS, Weapon
from wartime_sim.model.table import Table
from wartime_sim.rules.attacks import CHARGE_BONUS, AttackPlan, situation, targets_in
from wartime_sim.rules.basics import fighter_of, foes_of, melee_of, nearest_first
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.formations import can_fight, on_front, require_strength, side_struck
from wartime_sim.rules.squads import waits
from wartime_sim.rules.weapons import Arms, arms_of, melee_weapon, within_reach

MOST_AT_ONE = 3  # FRM-14: a formation's dice against a miniature outside any
SIDE_BONUS = 2  # FRM-13

Shares = tuple[tuple[str, int], ...]


class Fighter(Struct, frozen=True):
    """A formation, or a miniature outside one, that rolls in the exchange."""

    unit: str
    arms: Arms
    foes: tuple[str, ...]  # on its front; the one that was named comes first
    attacking: bool  # it is of the active unit, and has paid


class MeleePlan(Struct, frozen=True, kw_only=True):
    unit: str
    target: str
    weapon: Weapon
    costs: tuple[tuple[str, int], ...]
    fighters: tuple[Fighter, ...]  # the active unit's first
    charging: tuple[str, ...] = ()

    @property
    def energy(self) -> int:
        return max(cost for _, cost in self.costs)


def _touching(table: Table, fighter: str) -> list[str]:
    return list(dict.fromkeys(fighter_of(table, each) for each in foes_of(table, fighter)))


def plan_melee(table: Table, order: Attack, charging: Sequence[str] = ()) -> MeleePlan:
    """Everyone in the melee who can strike a formation or be struck by one rolls."""
    attackers = table.standing(order.unit)
    if order.target is None:
        raise Refused("COM-1", "An attack needs one target, or one point.")
    named = targets_in(table, attackers, order.target)
    touching = _touching(table, order.unit)
    target = next((f for each in named if (f := fighter_of(table, each)) in touching), None)
    if target is None:
        name = table.unit(order.target).name
        raise Refused("COM-4", "Melee needs base contact with {name}.", name=name)
    if formation := table.formation(order.unit):
        require_strength(table, formation)
        if not on_front(table, formation, target):
            raise Refused("FRM-13", "A formation attacks only with its front.")
    acting = table.unit_of(order.unit)
    melee = melee_of(table, table.standing(target)[0])
    fighters = []
    for unit in dict.fromkeys(fighter_of(table, each) for each in melee):
        own = table.unit_of(unit) == acting
        if fighter := _fighter(table, unit, target, order.weapon if own else None, own):
            fighters.append(fighter)
    fighters.sort(key=lambda each: (each.unit != order.unit, not each.attacking))
    if not fighters or not fighters[0].attacking:
        raise Refused("FRM-4", "Nobody has a weapon fit to fight with.")
    own_side = [each for each in fighters if each.attacking]
    payers = _payers(table, order.unit, own_side)
    if not charging:  # a charge has done its waiting before the run
        level = fold(table, waits(table, [each.unit for each in payers]))
        payers = _payers(level, order.unit, payers)
    return MeleePlan(
        unit=order.unit,
        target=target,
        weapon=fighters[0].arms.weapon,
        costs=tuple((each.unit, each.arms.weapon.energy) for each in payers),
        fighters=tuple(replace(each, attacking=each in payers) for each in fighters),
        charging=tuple(charging),
    )


def _payers(table: Table, named: str, fighters: Sequence[Fighter]) -> Sequence[Fighter]:
    """A squadmate who cannot pay still rolls, as anyone engaged does. Somebody must pay."""
    able = [e for e in fighters if e.unit == named or table[e.unit].energy >= e.arms.weapon.energy]
    return able or fighters[:1]


def _fighter(
    table: Table, unit: str, target: str, weapon_id: str | None, own: bool
) -> Fighter | None:
    if unit in table.miniatures and table[unit].transport:  # MOV-10
        return None
    touching = sorted(_touching(table, unit), key=lambda each: not (own and each == target))
    if formation := table.groups.get(unit):
        foes = [each for each in touching if on_front(table, formation, each)]
        arms = arms_of(table, unit, False, weapon_id) if can_fight(table, formation) else None
    else:
        foes = [each for each in touching if each in table.groups][:1]
        carried = weapon_id in (BARE_HANDS, *(each.id for each in within_reach(table, table[unit])))
        weapon, slot = melee_weapon(table, table[unit], weapon_id if carried else None)
        arms = Arms(weapon, ((unit, slot),))
    return Fighter(unit, arms, tuple(foes), own) if arms and foes else None


def limits(table: Table, fighter: Fighter) -> tuple[int, int, dict[str, int]]:
    """FRM-15: how many dice it rolls, the least for each foe, and the most."""
    dice = len(fighter.arms.bearers)
    short = dice < len(fighter.foes)
    most = {
        foe: 1 if short else dice if foe in table.groups else MOST_AT_ONE for foe in fighter.foes
    }
    return min(dice, sum(most.values())), 0 if short else 1, most


def usual_shares(table: Table, fighter: Fighter) -> Shares:
    """Dealt round its foes as evenly as the limits allow."""
    dice, _, most = limits(table, fighter)
    shares = dict.fromkeys(fighter.foes, 0)
    for foe in cycle(fighter.foes):
        if sum(shares.values()) == dice:
            break
        shares[foe] += shares[foe] < most[foe]
    return tuple(shares.items())


def has_choice(table: Table, fighter: Fighter) -> bool:
    dice, least, most = limits(table, fighter)
    return len(most) > 1 and least * len(most) < dice < sum(most.values())


def checked_shares(table: Table, fighter: Fighter, given: Shares) -> Shares:
    dice, least, most = limits(table, fighter)
    shares = dict.fromkeys(fighter.foes, 0) | dict(given)
    if len(shares) != len(most) or len(dict(given)) != len(given):
        raise Refused("FRM-15", "Dice go only to the enemies on its front.")
    if sum(shares.values()) != dice or any(count < least for count in shares.values()):
        raise Refused(
            "FRM-15",
            "Divide all {n} dice, with at least one for each enemy while they last.",
            n=dice,
        )
    if any(count > most[foe] for foe, count in shares.items()):
        raise Refused(
            "FRM-14",
            "At most three dice go against a miniature outside a formation, and one each if they "
            "run short.",
        )
    return tuple(shares.items())


def size_bonus(table: Table, attacker: str, defender: str) -> list[Modifier]:
    """FRM-9."""
    both = attacker in table.groups and defender in table.groups
    if both and len(table.standing(attacker)) >= 2 * len(table.standing(defender)):
        return [Modifier("FRM-9", 1, "outnumbers")]
    return []


def die_against(table: Table, plan: MeleePlan, fighter: Fighter, foe: str) -> AttackPlan:
    """One of a fighter's dice, as its first member would roll it."""
    roller = table[fighter.arms.bearers[0][0]]
    victim = nearest_first(table.standing(foe), table.standing(fighter.unit))[0]
    side = side_struck(table, fighter.unit, foe) if fighter.unit in table.groups else "front"
    charged = fighter.unit in plan.charging and foe == plan.target
    modifiers = [Modifier("COM-6", CHARGE_BONUS, "charge")] * charged
    if side != "front":
        modifiers.append(Modifier("FRM-13", SIDE_BONUS, side))
    modifiers += size_bonus(table, fighter.unit, foe)
    modifiers += situation(table, roller, victim, False) if fighter.attacking else []
    return AttackPlan(
        unit=roller.id,
        target=victim.id,
        aim=victim.at,
        weapon=fighter.arms.weapon,
        slot=fighter.arms.bearers[0][1],
        energy=fighter.arms.weapon.energy,
        damage=fighter.arms.weapon.damage + CHARGE_BONUS * charged,
        hit=attribute_check(table, roller, "hit", "agi", *modifiers),
        facing=bearing(roller.at, victim.at),
        distance_cm=0,
        doubled=side == "rear",
    )


def handed_to(die: AttackPlan, member: str, slot: int | None) -> AttackPlan:
    """FRM-4: each die belongs to one member."""
    return replace(die, unit=member, slot=slot, hit=replace(die.hit, unit=member))


def melee_dice(table: Table, plan: MeleePlan, shares: Mapping[str, Shares]) -> list[AttackPlan]:
    """Every die of the exchange. The members nearest to the enemy take them first."""
    dice = []
    for fighter in plan.fighters:
        slots = dict(fighter.arms.bearers)
        for foe, count in shares[fighter.unit]:
            die = die_against(table, plan, fighter, foe)
            nearest = nearest_first([table[each] for each in slots], table.standing(foe))[:count]
            dice += [handed_to(die, each.id, slots.pop(each.id)) for each in nearest]
    return dice


def cancelled(table: Table, dice: Sequence[AttackPlan], rolls: Sequence[Roll]) -> set[int]:
    """FRM-14: plain hits with equal faces cancel one for one, those that cross each other first."""

    def ends(index: int) -> tuple[str, str]:
        die = dice[index]
        return fighter_of(table, table[die.unit]), fighter_of(table, table[die.target or ""])

    hits = {i: ends(i) for i, roll in enumerate(rolls) if roll.passed and not roll.critical}
    gone: set[int] = set()
    for mutual in (True, False):
        for first, (_, struck) in hits.items():
            for second, (striker, aimed_at) in hits.items():
                free = first not in gone and second not in gone
                crossing = striker == struck and (aimed_at == hits[first][0] or not mutual)
                if free and crossing and rolls[first].face == rolls[second].face:
                    gone |= {first, second}
    return gone
