"""MAG: whether a spell may be cast on its target, and what it will do."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from wartime_sim.model import effects as fx
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.checks import Check
from wartime_sim.model.fold import fold
from wartime_sim.model.measures import CONTACT_CM, Point, along, heading, snap, within
from wartime_sim.model.phrase import Refused
from wartime_sim.model.spells import damage_of
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.terrain import Terrain
from wartime_sim.rules import care, conjuring, sight
from wartime_sim.rules.attacks import AttackPlan, first_allowed, targets_in
from wartime_sim.rules.basics import board, engaged_with, nearest_first
from wartime_sim.rules.blows import succumb
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.deeds import Deed, door_named, miniature_named, swung
from wartime_sim.rules.formations import require_strength
from wartime_sim.rules.pushing import pushed_to
from wartime_sim.rules.spell_reach import require_reach
from wartime_sim.rules.spell_weapons import spell_weapons
from wartime_sim.rules.spellbook import Casting, casting_for, castings
from wartime_sim.rules.together import attack_on
from wartime_sim.rules.traits import block


def plan_cast(table: Table, order: orders.Cast, reaction: bool = False) -> Deed | AttackPlan:
    caster, way = table[order.unit], casting_for(table, order, reaction)
    if damage_of(way.spell):
        return _strike(table, order, way, reaction)
    if way.spell.target == "door":
        return _on_door(table, caster, way, order.door)
    if way.spell.target == "point":
        return _on_point(table, caster, way, order.at)
    targets = _targets(table, caster, way.spell, order.target)
    return first_allowed(targets, lambda each: _on_miniature(table, caster, way, each, reaction))


def _strike(table: Table, order: orders.Cast, way: Casting, reaction: bool) -> AttackPlan:
    caster = table[order.unit]
    ways = [each for each in spell_weapons(table, caster) if each[1] == way.slot]
    weapon = next(each for each, _ in ways if way.item or each.id == way.spell.id)
    plan = attack_on(table, orders.Attack(caster.id, order.target, weapon.id, order.at), reaction)
    if formation := table.formation(caster.id):  # whose members do not turn
        require_strength(table, formation)
        require_reach(table, [caster], table[plan.target] if plan.target else plan.aim)
        return replace(plan, facing=caster.facing)
    return plan


def _targets(
    table: Table, caster: Miniature, spell: fx.Spell, named: str | None
) -> Sequence[Miniature]:
    """Those whom the order can mean, nearest first."""
    if spell.target == "self":
        if named not in (None, caster.id):
            raise Refused("MAG-3", "That spell works only on its caster.")
        return [caster]
    if named is None:
        raise Refused("MAG-1", "That spell needs a miniature as its target.")
    if spell.target == "enemy":
        return targets_in(table, [caster], named)
    found = table.members(named) if named in table.groups else [miniature_named(table, named)]
    if found[0].team != caster.team:
        raise Refused("MAG-3", "{name} is an enemy.", name=table.unit(named).name)
    found = [each for each in found if each.has_base and each.side not in table.conceded]
    if not found:
        raise Refused("MAG-3", "{name} is past all help.", name=table.unit(named).name)
    return nearest_first(found, [caster])


def _deed(
    table: Table,
    caster: Miniature,
    way: Casting,
    aim: Miniature | Point,
    reaction: bool = False,
) -> Deed:
    """The casting, with no outcome as yet."""
    target, at = (aim.id, aim.at) if isinstance(aim, Miniature) else (None, aim)
    always: list[ev.Event] = [] if way.slot is None else [ev.ChargeUsed(caster.id, way.slot)]
    eyes = block(table, caster)
    if not (reaction or table.formation(caster.id)):
        eyes = [sight.facing(caster, at)]
        if eyes[0].facing != caster.facing:
            always.append(ev.Turned(caster.id, eyes[0].facing))
    require_reach(table, sorted(eyes, key=lambda each: each.id != caster.id), aim)
    return Deed(
        began=ev.ActionBegan(
            caster.id, "cast", target, way.spell.name, None if target else at, reaction
        ),
        energy=way.energy,
        check=way.check,
        first=way.first,
        always=tuple(always),
        success=(),
        reveals=True,
    )


def _on_miniature(
    table: Table, caster: Miniature, way: Casting, target: Miniature, reaction: bool
) -> Deed:
    spell = way.spell
    if way.opposed and not target.active:
        raise Refused("MAG-2", "{name} is already down.", name=target.name)
    deed = _deed(table, caster, way, target, reaction)
    events: list[ev.Event] = []
    refusal = Refused("MAG-1", "That spell would do nothing to {name}.", name=target.name)
    for effect in spell.effects:
        try:
            now = fold(table, events)
            events += _at_once(now, caster, effect, now[target.id])
        except Refused as refused:  # its other effects may still be worth it
            refusal = refused
    if lasting := tuple(each for each in spell.effects if isinstance(each, fx.Lasting)):
        enchantment = fx.Enchantment(spell.id, lasting, conjuring.last_round(table, spell))
        bearers = [each.id for each in block(table, target)]
        events += [ev.Enchanted(each, enchantment) for each in bearers]
        events += _collapses(fold(table, events), bearers)
    if spell.effects and not events:
        raise refusal
    against = _resistance(table, target) if way.opposed else None
    return replace(deed, success=tuple(events), against=against)


def _at_once(
    table: Table, caster: Miniature, effect: fx.SpellEffect, target: Miniature
) -> list[ev.Event]:
    """What an effect does that does not last."""
    match effect:
        case fx.Drain(energy):
            drained = [each for each in block(table, target) if each.energy > 0]
            return [ev.EnergyLost(each.id, min(energy, each.energy), "MAG-2") for each in drained]
        case fx.Push(distance_k):
            to = pushed_to(table, caster.at, target, distance_k)
            return [ev.Pushed(target.id, to)] if to else []
        case fx.Heal(wounds):
            return care.mend(table, target, wounds)
    return []


def _resistance(table: Table, target: Miniature) -> Check | None:
    """MAG-2. A transport has no will, so the best of its riders resists, if it has any."""
    wills = [e for e in table.riders(target.id) if e.active] if target.transport else [target]
    checks = [attribute_check(table, each, "resist", "vol") for each in wills]
    return max(checks, key=lambda each: each.target, default=None)


def _on_point(table: Table, caster: Miniature, way: Casting, at: Point | None) -> Deed:
    if at is None:
        raise Refused("MAG-1", "That spell needs a point on the table as its target.")
    at = snap(at)
    deed = _deed(table, caster, way, at)
    match way.spell.effects:
        case (fx.Raise() as wall,):
            return replace(deed, success=(conjuring.raised(table, caster, way.spell, wall, at),))
        case (fx.Summon() as summon,):
            being = conjuring.summoned(table, caster, summon, at)
            # On a grid it has moved to whole squares.
            return replace(_deed(table, caster, way, being.placement.at or at), success=(being,))
    return deed


def _on_door(table: Table, caster: Miniature, way: Casting, door_id: str | None) -> Deed:
    if door_id is None:
        raise Refused("MAG-1", "That spell needs a door as its target.")
    door = door_named(table, door_id)
    if engaged_with(table, caster):
        raise Refused("SEE-7", "The engaged cannot work a door.")
    deed = _deed(table, caster, way, _face_of(table, door, caster))
    if not way.spell.effects:
        return deed
    return replace(deed, success=(swung(table, door),))


def _face_of(table: Table, door: Terrain, caster: Miniature) -> Point:
    """Just short of the door, on the line to its middle, so that it does not hide itself."""
    ground = board(table)
    middle = ground.inner_point(door)
    for piece, start, _ in ground.rays(caster.at, [middle])[0]:
        if piece.id == door.id:
            return snap(along((caster.at, middle), start - CONTACT_CM))
    return snap(middle)


def cast_at(
    table: Table, caster: Miniature, way: Casting, point: Point, pointed: str | None = None
) -> orders.Cast:
    """The order for a spot that is pointed at, and the miniature there if there is one."""
    order = orders.Cast(caster.id, way.spell.id, item=way.item_id)
    damage = damage_of(way.spell)
    if damage and damage.area and not (pointed and table[pointed].team != caster.team):
        return replace(order, at=snap(point))
    if damage or way.spell.target in ("enemy", "friend"):
        return replace(order, target=pointed)
    if way.spell.target == "door":
        doors = [(board(table).distance(point, e), e.id) for e in table.terrain if e.door]
        near = [each for each in doors if within(each[0], table.klik)]
        return replace(order, door=min(near)[1] if near else None)
    return replace(order, at=snap(point)) if way.spell.target == "point" else order


def casts(table: Table, caster: Miniature) -> Iterator[orders.Action]:
    """A sample of what it might cast, allowed or not. Damage is offered with the weapons."""
    for way in castings(table, caster):
        if way.barred or way.energy > caster.energy or damage_of(way.spell):
            continue
        order = orders.Cast(caster.id, way.spell.id, item=way.item_id)
        match way.spell.target:
            case "self":
                yield order
            case "door":
                yield from (replace(order, door=each.id) for each in table.terrain if each.door)
            case "point":
                out = caster.radius + way.reach_cm / 2
                for turn in range(0, 360, 90):
                    yield replace(order, at=snap(heading(caster.at, caster.facing + turn, out)))
            case _:
                for each in table:
                    wanted = each.has_base and (each.team != caster.team) == way.opposed
                    if wanted and within(sight.apart(table, caster, each), way.reach_cm):
                        yield replace(order, target=each.id)


def expiries(table: Table) -> list[ev.Event]:
    """The spells whose last round has just ended, and whoever cannot stand without theirs."""
    ended = [
        ev.SpellEnded(each.id, held.spell)
        for each in table
        for held in each.enchantments
        if held.last_round is not None and held.last_round <= table.round
    ]
    events: list[ev.Event] = [*ended]
    events += [ev.TerrainFell(piece) for piece, last in table.conjured if last <= table.round]
    return events + _collapses(fold(table, ended), dict.fromkeys(each.unit for each in ended))


def _collapses(table: Table, units: Iterable[str]) -> list[ev.Event]:
    """COM-2: their CON may have come down to their wounds."""
    return [event for unit in units for event in succumb(table, table[unit])]
