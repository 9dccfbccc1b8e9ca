"""SQD: a squad's structure, its ways of acting, and joining and splitting."""

from collections.abc import Sequence
from itertools import combinations, count

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.figures import FEWEST
from wartime_sim.model.measures import within
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Miniature, Table
from wartime_sim.rules.basics import carrier, chains, gap, spacing
from wartime_sim.rules.walking import step_cm


def linked(table: Table, a: Miniature, b: Miniature) -> bool:
    """SQD-1: no further apart than each one's movement. A rider is wherever its transport is."""
    apart = spacing(table, carrier(table, a), carrier(table, b))
    return a.level == b.level and within(apart, min(step_cm(table, a), step_cm(table, b)))


def parts(table: Table, members: Sequence[Miniature]) -> list[list[Miniature]]:
    """One part means that they are in structure."""
    return chains(members, lambda a, b: linked(table, a, b))


def links(table: Table, members: Sequence[Miniature]) -> list[tuple[Miniature, Miniature, bool]]:
    """The shortest lines that join them all, and whether each is a link."""
    tree, joined = [], {each.id: {each.id} for each in members}
    for a, b in sorted(combinations(members, 2), key=lambda p: (not linked(table, *p), gap(*p))):
        if b.id not in joined[a.id]:
            tree.append((a, b, linked(table, a, b)))
            merged = joined[a.id] | joined[b.id]
            joined |= dict.fromkeys(merged, merged)
    return tree


def _squad_of(
    table: Table, like: Group | Miniature, members: Sequence[str], taken: Sequence[Group] = ()
) -> Group:
    """A new squad named after another unit."""
    used = {*table.groups, *table.miniatures, *(each.id for each in taken)}
    names = {each.name for each in (*table.groups.values(), *taken)}
    stem, _, last = like.name.rpartition(" ")
    stem = stem if stem and last.isdigit() else like.name
    return Group(
        id=next(id for n in count(2) if (id := f"{like.id}+{n}") not in used),
        name=next(name for n in count(2) if (name := f"{stem} {n}") not in names),
        side=like.side,
        team=like.team,
        members=tuple(members),
    )


def _divide(
    table: Table, squad: Group, pieces: Sequence[Sequence[Miniature]], cause: ev.RegroupCause
) -> ev.Regrouped:
    """The largest piece keeps the name and the fallen. A piece of one is a lone miniature."""
    fallen = [each.id for each in table.members(squad.id) if not each.active]
    groups: list[Group] = []
    for piece in sorted(pieces, key=len, reverse=True):
        ids = [each.id for each in piece]
        if len(ids) > 1:
            kept = replace(squad, members=(*ids, *fallen))
            groups.append(_squad_of(table, squad, ids, groups) if groups else kept)
    return ev.Regrouped(cause, squad.id, tuple(groups), (squad.id,))


def end_activation(table: Table) -> list[ev.Event]:
    """SQD-1 and SQD-5: however it ends, each connected part then becomes a unit."""
    assert table.acting is not None
    events: list[ev.Event] = [ev.ActivationEnded(table.acting)]
    squad = table.squad(table.acting)
    if squad and len(pieces := parts(table, table.standing(squad.id))) > 1:
        events.append(_divide(table, squad, pieces, "broke_up"))
    return events


def release(table: Table, group: Group) -> list[ev.Event]:
    """A last survivor is a lone miniature (SQD-8), as is one who wakes with no place in ranks."""
    standing = table.standing(group.id)
    woken = [each.id for each in standing if group.figure and each.id not in group.slots]
    if woken:
        rest = replace(group, members=tuple(each for each in group.members if each not in woken))
        return [ev.Regrouped("broke_up", group.id, (rest,))]
    if len(standing) == 1:
        acting = standing[0].id if table.acting == group.id else None
        return [ev.Regrouped("last_survivor", group.id, (), (group.id,), acting)]
    return []


def waits(table: Table, actors: Sequence[str]) -> list[ev.Waited]:
    """SQD-4: by ENE, whoever has spent less than an actor waits until it is level."""
    squad = table.squad(table.acting) if table.acting else None
    if squad is None or table.way != "energy":
        return []
    # One who has just woken still carries the count of its last activation.
    ahead = [each for unit in actors for each in table.standing(unit) if each.activated]
    clock = max((each.spent for each in ahead), default=0)
    return [
        ev.Waited(each.id, clock - each.spent, min(each.energy, clock - each.spent))
        for each in table.standing(squad.id)
        if each.spent < clock
    ]


def has_finished(table: Table, member: str) -> bool:
    """SQD-4: by character, a member's turn ends when another's begins."""
    return table.way != "energy" and member in table.actors and table.actors[-1] != member


def require_turn(table: Table, unit: str) -> None:
    if table.way != "energy" and table.squad(unit) and unit in table.groups:
        raise Refused("SQD-4", "Acting by character, the members take their turns one by one.")
    if has_finished(table, unit):
        raise Refused("SQD-4", "{name} has had its turn.", name=table[unit].name)


def require_no_charge(table: Table, members: Sequence[str]) -> None:
    """SQD-6, for whatever is neither a blow nor a move."""
    if any(each.id in members for unit, _ in table.charges for each in table.members(unit)):
        raise Refused("SQD-6", "After a charge it may only fight or move.")


def regroup(table: Table, order: orders.Regrouping) -> list[ev.Event]:
    match order:
        case orders.ActByCharacter():
            return _by_character(table, order)
        case orders.Join():
            return _join(table, order)
        case orders.Split():
            return _split(table, order)
        case orders.Dissolve():
            return _dissolve(table, order)


def _squad(table: Table, unit: str) -> Group:
    squad = table.squad(unit)
    if table.formation(unit):
        raise Refused("FRM-3", "A formation acts as one, and cannot divide.")
    if squad is None:
        raise Refused("SQD-1", "{name} is not a squad.", name=table.unit(unit).name)
    return squad


def _by_character(table: Table, order: orders.ActByCharacter) -> list[ev.Event]:
    squad = _squad(table, order.unit)
    if table.way != "energy":
        raise Refused("SQD-4", "The squad is already acting by character.")
    begun = not _untouched(table, squad.id)
    return [*waits(table, [squad.id]), ev.WayChosen(squad.id, "mixed" if begun else "character")]


def _untouched(table: Table, unit: str) -> bool:
    return not any(each.spent for each in table.standing(unit))


def _split(table: Table, order: orders.Split) -> list[ev.Event]:
    squad = _squad(table, order.unit)
    if not _untouched(table, squad.id):
        raise Refused("SQD-10", "A squad splits before it spends any ENE.")
    standing = table.standing(squad.id)
    first = [each for each in standing if each.id in order.members]
    rest = [each for each in standing if each.id not in order.members]
    if not (first and rest) or len(first) != len(order.members):
        raise Refused("SQD-10", "Choose some of the squad’s members, and not all.")
    split = _divide(table, squad, [first, rest], "split")
    acting = next((each.id for each in split.groups if first[0].id in each.members), first[0].id)
    return [replace(split, acting=acting, queued=tuple(each.id for each in rest))]


def _dissolve(table: Table, order: orders.Dissolve) -> list[ev.Event]:
    formation = table.formation(order.unit)
    if formation is None or len(table.standing(formation.id)) >= FEWEST:
        raise Refused("FRM-3", "Only a formation of fewer than four may dissolve.")
    if not _untouched(table, formation.id):
        raise Refused("FRM-3", "A formation dissolves before it spends any ENE.")
    return [ev.Regrouped("dissolved", formation.id, (replace(formation, figure=None, slots={}),))]


def _join(table: Table, order: orders.Join) -> list[ev.Event]:
    newcomer = table.unit(order.unit)
    host = table.unit(table.unit_of(order.squad)) if table.knows(order.squad) else newcomer
    if host.id == newcomer.id or host.side != newcomer.side or not table.standing(host.id):
        raise Refused("SQD-9", "Join another squad or miniature of the same side.")
    if table.formation(host.id) or table.formation(newcomer.id):
        raise Refused("SQD-9", "A formation neither joins nor is joined.")
    if isinstance(host, Miniature) and host.transport:
        raise Refused("SQD-9", "A transport is boarded, not joined.")
    coming, hosts = table.standing(newcomer.id), table.standing(host.id)
    with_hosts = [part for part in parts(table, [*coming, *hosts]) if any(e in hosts for e in part)]
    if not all(any(each in part for part in with_hosts) for each in coming):
        raise Refused("SQD-9", "First move to within one step of {name}.", name=host.name)
    members = [each.id for unit in (host, newcomer) for each in table.members(unit.id)]
    squad = (
        replace(host, members=tuple(members))
        if isinstance(host, Group)
        else _squad_of(table, host, members)
    )
    events: list[ev.Event] = [ev.ActivationEnded(newcomer.id)]
    events.append(ev.Regrouped("joined", newcomer.id, (squad,), (newcomer.id,)))
    phase = max((each.phase for each in hosts if not each.activated), default=0)
    if phase or any(each.id in table.queued for each in hosts):
        most = min(each.energy for each in coming)
        capped = [each for each in (*hosts, *coming) if each.energy > most]
        events += [ev.EnergyLost(each.id, each.energy - most, "SQD-9") for each in capped]
        events += [ev.Recalled(each.id, phase) for each in coming if phase]
    return events
