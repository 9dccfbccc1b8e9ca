"""SQD-4, SQD-6 and SQD-7: one order for several members of a squad."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.model.checks import Modifier
from wartime_sim.model.fold import fold
from wartime_sim.model.orders import Attack, Charge, Coordinate, Move, Together
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import flight, riding, spares
from wartime_sim.rules.attacks import AttackPlan, first_allowed, plan_attack, targets_in, unspotted
from wartime_sim.rules.basics import foes_of, gap, moved, nearest_first, without
from wartime_sim.rules.checks import defense_check
from wartime_sim.rules.melees import MeleePlan, plan_melee
from wartime_sim.rules.movement import MovePlan, plan_charge, plan_move
from wartime_sim.rules.sight import HIGH
from wartime_sim.rules.spell_weapons import SpellWeapon
from wartime_sim.rules.squads import require_no_charge, waits
from wartime_sim.rules.standing import require_room
from wartime_sim.rules.volleys import Idle, VolleyPlan, squad_fire
from wartime_sim.rules.weapons import named, usable


class _Shared(Struct, frozen=True, kw_only=True):
    unit: str
    costs: tuple[tuple[str, int], ...]

    @property
    def energy(self) -> int:
        return max(cost for _, cost in self.costs)


class SquadMove(_Shared, frozen=True, kw_only=True):
    moves: tuple[MovePlan, ...]


class SquadFight(_Shared, frozen=True, kw_only=True):
    """Blows or charges, one member after another. Each is planned afresh in its turn."""

    orders: tuple[Attack | Charge, ...]
    plans: tuple[AttackPlan | MovePlan, ...]  # as they would be if nobody fell
    idle: tuple[Idle, ...] = ()
    formation: str | None = None  # all the chargers arrive, and then fight it in one exchange


class CoordinatedPlan(_Shared, frozen=True, kw_only=True):
    support: tuple[AttackPlan, ...]  # one for each check
    finish: AttackPlan


def squad_move(squad: str, moves: Sequence[MovePlan]) -> SquadMove:
    return SquadMove(unit=squad, costs=tuple((e.unit, e.energy) for e in moves), moves=tuple(moves))


def attack_on(table: Table, order: Attack, reaction: bool = False) -> AttackPlan:
    """One miniature's attack on a miniature, or on the nearest of a group that it can reach."""
    if order.target is None:
        return plan_attack(table, order, reaction)
    targets = targets_in(table, [table[order.unit]], order.target)
    return first_allowed(
        targets, lambda e: plan_attack(table, replace(order, target=e.id), reaction), unspotted
    )


def _require_members(table: Table, squad: str, units: Sequence[str]) -> None:
    standing = {each.id for each in table.standing(squad)}
    if squad not in table.groups or not table.squad(squad):
        raise Refused("SQD-1", "{name} is not a squad.", name=table.unit(squad).name)
    if not units or len(set(units)) != len(units) or not standing.issuperset(units):
        raise Refused("SQD-4", "Name active members of the squad, each only once.")


def _require_possible(table: Table, order: Move | Attack | Charge) -> None:
    riding.require_possible(table, order)
    flight.require_possible(table, order)


def plan_together(table: Table, order: Together) -> SquadMove | SquadFight | VolleyPlan | MeleePlan:
    _require_members(table, order.unit, [each.unit for each in order.orders])
    for each in order.orders:
        _require_possible(table, each)
    moves = [each for each in order.orders if isinstance(each, Move)]
    charges = [each for each in order.orders if isinstance(each, Charge)]
    attacks = [attack_on(table, each) for each in order.orders if isinstance(each, Attack)]
    shots = [each for each in attacks if each.weapon.ranged]
    if len(moves) == len(order.orders):
        return _moves(table, order.unit, moves)
    if len(charges) == len(order.orders):
        return _charges(table, order.unit, charges)
    if len(shots) == len(order.orders):
        return squad_fire(table, order.unit, shots)
    if len(attacks) == len(order.orders) and not shots:
        return _blows(table, order.unit, attacks)
    raise Refused("SQD-4", "One order is all moves, all shots, all blows or all charges.")


def _moves(table: Table, squad: str, moves: Sequence[Move]) -> SquadMove:
    """Those who move together make way for each other, but must end on ground of their own."""
    movers = {each.unit for each in moves}
    plans = [plan_move(without(table, movers - {each.unit}), each) for each in moves]
    for plan in plans:
        table = _arrived(table, plan)
    for plan in plans:
        require_room(table, table[plan.unit])
    return squad_move(squad, plans)


def _blows(table: Table, squad: str, blows: Sequence[AttackPlan]) -> SquadFight | MeleePlan:
    for blow in blows:
        if blow.target and table.formation(blow.target) and table[blow.target].active:
            return plan_melee(table, Attack(squad, blow.target, blow.weapon.id))
    return SquadFight(
        unit=squad,
        costs=tuple((each.unit, each.energy) for each in blows),
        orders=tuple(Attack(each.unit, each.target, each.weapon.id) for each in blows),
        plans=tuple(blows),
    )


def _arrived(table: Table, run: MovePlan) -> Table:
    return moved(table, run.unit, run.path[-1])


def _charges(table: Table, squad: str, charges: Sequence[Charge]) -> SquadFight:
    """SQD-6: the nearest to the enemy goes first."""

    def distance(order: Charge) -> float:
        mover = table[order.unit]
        return gap(mover, targets_in(table, [mover], order.target)[0])

    ordered, runs = sorted(charges, key=distance), []
    for order in ordered:
        runs.append(plan_charge(table, order))
        table = _arrived(table, runs[-1])
    blocks = [f.id for run in runs if (f := table.formation(run.charged or ""))]
    if blocks and blocks != blocks[:1] * len(runs):
        raise Refused("SQD-6", "A squad that charges a formation charges nothing else.")
    return SquadFight(
        unit=squad,
        costs=tuple((run.unit, run.energy) for run in runs),
        orders=tuple(ordered),
        plans=tuple(runs),
        formation=blocks[0] if blocks else None,
    )


def all_who_can(table: Table, order: Attack | Charge) -> tuple[Together, tuple[Idle, ...]]:
    """An attack or a charge in a squad's name. Nobody waits for one who takes no part in it."""
    if order.target is None:
        raise Refused("COM-1", "An attack needs one target, or one point.")
    enemies = targets_in(table, table.standing(order.unit), order.target)
    members = nearest_first(table.standing(order.unit), enemies)
    chosen, idle = _share_out(table, order, members, enemies, table)
    if waiting := waits(table, [each.unit for each in chosen]):
        level = fold(table, waiting)
        if any(level[each.unit].energy < cost for each, cost in chosen.items()):
            chosen, idle = _share_out(table, order, members, enemies, level)
    if not chosen:
        raise Refused(idle[0].rule, idle[0].why.template, **idle[0].why.values)
    return Together(order.unit, tuple(chosen)), tuple(idle)


def _share_out(
    table: Table,
    order: Attack | Charge,
    members: Sequence[Miniature],
    enemies: Sequence[Miniature],
    pools: Table,
) -> tuple[dict[Attack | Charge, int], list[Idle]]:
    """Each member's order and its cost, going round the enemies, for those whose pools pay."""
    fighting = isinstance(order, Attack) and any(e in enemies for e in foes_of(table, order.unit))
    aimed_at: Counter[str] = Counter()
    chosen: dict[Attack | Charge, int] = {}
    idle, plans = [], list[AttackPlan | MovePlan]()
    for member in members:
        weapon = _weapon_like(table, member, order, fighting, plans)
        targets = sorted(nearest_first(enemies, [member]), key=lambda each: aimed_at[each.id])
        if isinstance(order, Charge) and table.formation(targets[0].id):
            del targets[1:]  # a charge at one member already tries them all
        try:
            attempt = partial(_attempt, table, order, member.id, weapon)
            one, plan = first_allowed(targets, attempt, lambda found: unspotted(found[1]))
            require_pool(pools[member.id], plan.energy)
        except Refused as refused:
            idle.append(Idle(member.id, refused.rule, refused.why))
            continue
        chosen[one] = plan.energy
        plans.append(plan)
        aimed_at[one.target or ""] += 1
        table = _arrived(table, plan) if isinstance(plan, MovePlan) else table
    return chosen, idle


def _weapon_like(
    table: Table,
    member: Miniature,
    order: Attack | Charge,
    fighting: bool,
    earlier: Sequence[AttackPlan | MovePlan],
) -> str | None:
    """The weapon named if the member has it, or else its first of the same kind.

    It leaves alone the mounted weapons that `earlier` plans have taken.
    """
    asked = table.scenario.weapons.get(order.weapon or "") or named(
        table, table.standing(order.unit), order.weapon
    )
    ranged = asked.ranged if asked else not (fighting or order.weapon or isinstance(order, Charge))
    kind = [
        weapon.id
        for weapon, _ in usable(table, member)
        if weapon.ranged == ranged
        and not (member.aboard and spares.all_in_use(table[member.aboard], weapon, earlier))
    ]
    return order.weapon if order.weapon in kind else next(iter(kind), None)


def _attempt(
    table: Table, order: Attack | Charge, member: str, weapon: str | None, target: Miniature
) -> tuple[Attack | Charge, AttackPlan | MovePlan]:
    if weapon is None:
        raise Refused("SQD-4", "{name} has nothing to shoot with.", name=table[member].name)
    _require_possible(table, replace(order, unit=member))
    if isinstance(order, Charge):
        run = plan_charge(table, Charge(member, target.id, weapon))
        return Charge(member, run.charged or target.id, weapon), run
    attack = Attack(member, target.id, weapon)
    plan = plan_attack(table, attack)
    if plan.weapon.ranged:
        require_no_charge(table, [member])
    return attack, plan


def require_pool(payer: Miniature, cost: int) -> None:
    """RND-3."""
    if cost > (payer.prepaid if payer.at_once else payer.energy):
        raise Refused("RND-3", "Needs {cost} ENE, with {left} left.", cost=cost, left=payer.energy)


def plan_coordinated(table: Table, order: Coordinate) -> CoordinatedPlan:
    """SQD-7."""
    _require_members(table, order.unit, [order.finisher, *order.supporters])
    if not order.supporters:
        raise Refused("SQD-7", "A coordinated attack needs a finisher and at least one more.")
    for member in (order.finisher, *order.supporters):
        _require_possible(table, Attack(member, order.target))
    finish = attack_on(table, Attack(order.finisher, order.target, order.weapon))
    if not finish.weapon.ranged and table.formation(order.target):
        raise Refused("SQD-7", "A formation is fought in an exchange, not in a coordinated attack.")
    level = fold(table, waits(table, [order.finisher, *order.supporters]))
    costs, support = [(order.finisher, finish.energy)], list[AttackPlan]()
    attacks, shot = [finish], Attack(order.unit, finish.target)
    for each in order.supporters:
        spare = (
            _weapon_like(table, table[each], shot, False, attacks) if table[each].aboard else None
        )
        attacks.append(plan_attack(table, Attack(each, finish.target, spare)))
    for attack in spares.manned(table, attacks)[1:]:
        checks = _supporting_checks(level[attack.unit], attack)
        support += [attack] * checks
        costs.append((attack.unit, checks * attack.energy))
    return CoordinatedPlan(
        unit=order.unit, costs=tuple(costs), support=tuple(support), finish=finish
    )


def _supporting_checks(member: Miniature, attack: AttackPlan) -> int:
    """Until its ENE is gone, or the charges of the object that it casts from (MAG-5)."""
    checks = 1 if member.level == HIGH else max(1, member.energy // max(1, attack.energy))  # MOV-5
    if isinstance(attack.weapon, SpellWeapon) and attack.slot is not None:
        return min(checks, member.gear[attack.slot].quality)
    return checks


def softened(table: Table, finish: AttackPlan, criticals: int, fumbles: int) -> AttackPlan:
    """The finisher's attack, with the target's DEF lowered, though never below 0."""
    points = min(max(0, criticals - fumbles), defense_check(table, table[finish.target or ""]).base)
    return replace(finish, softened=Modifier("SQD-7", -points, "softened") if points else None)
