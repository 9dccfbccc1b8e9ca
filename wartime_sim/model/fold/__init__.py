"""How each event changes the table."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.fold import magic, story, travel, wounds
from wartime_sim.model.measures import length
from wartime_sim.model.table import Gear, Mood, Points, Result, Table


def fold(table: Table, events: Iterable[ev.Event]) -> Table:
    for event in events:
        table = apply(table, event)
    return table


def apply(table: Table, event: ev.Event) -> Table:
    match event:
        case ev.Checked():
            return replace(table, dice_rolled=table.dice_rolled + 1)
        case ev.DiceRolled(faces=faces):
            return replace(table, dice_rolled=table.dice_rolled + len(faces))
        case ev.ActionBegan():
            return table if event.reaction else _begin_action(table, event)
        case ev.EnergySpent(unit, energy):
            return _spend(table, unit, energy, energy)
        case ev.Waited(unit, points, energy):
            return _spend(table, unit, points, energy)
        case ev.EnergyLost(unit, energy):
            return table.changing(unit, energy=table[unit].energy - energy)
        case ev.Moved(unit, path, facing):
            moved = round(table[unit].moved_cm + length(path), 4)
            return travel.carry(table, unit, at=path[-1], facing=facing, moved_cm=moved)
        case ev.Turned(unit, facing):
            return travel.carry(table, unit, facing=facing)
        case ev.Deployed(unit, at, facing):
            if not table.round:  # reserves do not upset the order of activation
                table = replace(table, previous=(table[unit].side, 0))
            return travel.carry(table, unit, at=at, facing=facing, status="active")
        case ev.RoundBegan():
            return _begin_round(table, event)
        case ev.InitiativeSet(order):
            return replace(table, initiative=order)
        case ev.ActivationBegan(unit):
            return _begin_activation(table, unit)
        case ev.ActivationEnded(unit):
            return _end_activation(table, unit)
        case ev.FortuneSpent(unit):
            return table.changing(unit, fortune=table[unit].fortune - 1)
        case ev.Wounded():
            return _wound(table, event)
        case ev.Healed():
            return _heal(table, event)
        case ev.QualityChanged(unit, slot, quality):
            return _swap_gear(table, unit, slot, Gear(table[unit].gear[slot].kit, quality))
        case ev.GearUsedUp(unit, slot):
            return _swap_gear(table, unit, slot)
        case ev.GearTaken(unit, source, slot):
            table = table.changing(unit, gear=(*table[unit].gear, table[source].gear[slot]))
            return _swap_gear(table, source, slot)
        case ev.DoorWorked(door, is_open):
            worked = replace(table.piece(door), open=is_open, locked=False, barred=False)
            terrain = tuple(worked if piece.id == door else piece for piece in table.terrain)
            return replace(table, terrain=terrain)
        case ev.MarkerUsed(marker=marker):
            return replace(table, used_markers=(*table.used_markers, marker))
        case ev.Unbalanced(unit):
            return table.changing(unit, unbalanced=True)
        case ev.Revealed(unit):
            return table.changing(unit, revealed=True)
        case ev.FreeStepEarned(unit):
            return replace(table, free_steps=(*table.free_steps, unit))
        case ev.Charged(unit, run):
            return replace(table, charges=(*table.charges, (unit, run)))
        case ev.WayChosen(way=way):
            return replace(table, way=way, actors=())
        case ev.Regrouped():
            return _regroup(table, event)
        case ev.Recalled(unit, phase):
            return table.changing(unit, activated=False, phase=phase)
        case ev.Marched():
            return _march(table, event)
        case ev.WillCheckOwed(unit, cause):
            table = replace(table, will_owed=(*table.will_owed, (unit, cause)))
            return table.changing(unit, will_causes=(*table[unit].will_causes, cause))
        case ev.WillCheckBegan(unit, cause):
            owed = tuple(each for each in table.will_owed if each != (unit, cause))
            return replace(table, will_owed=owed)
        case ev.MoodChanged(unit, value):
            return table.changing(unit, moods=(*table[unit].moods, Mood(value)))
        case ev.Maddened(unit, vol, malus):
            maluses = table[unit].maluses + ((malus,) if malus else ())
            attributes = {**table[unit].attributes, "vol": vol}
            return table.changing(unit, attributes=attributes, maluses=maluses)
        case ev.LeftTable(unit):
            return table.changing(unit, status="left", energy=0)
        case ev.Conceded(side):
            return replace(table, conceded=(*table.conceded, side))
        case ev.Scored(side, points, reason, about):
            scored = Points(side, points, reason, about, table.round)
            return replace(table, score=(*table.score, scored))
        case ev.BattleEnded(winner, ending):
            return replace(table, result=Result(winner, ending), acting=None)
        case (
            ev.ReactionDeclined()
            | ev.MoveStopped()
            | ev.OpposedSettled()
            | ev.ShotStrayed()
            | ev.Exploded()
            | ev.HitAutomatically()
            | ev.DiceDivided()
            | ev.TrayShown()
            | ev.Softened()
        ):
            return table
    if isinstance(event, ev.Travel):
        return travel.apply(table, event)
    if isinstance(event, ev.Magic):
        return magic.apply(table, event)
    if isinstance(event, ev.Wounds):
        return wounds.apply(table, event)
    return story.apply(table, event)


def _swap_gear(table: Table, unit: str, slot: int, *new: Gear) -> Table:
    gear = table[unit].gear
    return table.changing(unit, gear=(*gear[:slot], *new, *gear[slot + 1 :]))


def _begin_round(table: Table, event: ev.RoundBegan) -> Table:
    miniatures = {
        each.id: replace(
            each,
            energy=event.energy.get(each.id, 0),
            phase=event.phases.get(each.id, 0),
            activated=False,
            will_causes=(),
            driven=0,
            track=replace(each.track, dazed=False) if each.track.dazed else each.track,
        )
        for each in table
    }
    return replace(
        table, round=event.round, miniatures=miniatures, previous=None, queued=(), will_owed=()
    )


def _balanced(table: Table) -> Table:
    for each in tuple(table):
        if each.unbalanced:
            table = table.changing(each.id, unbalanced=False)
    return table


def _begin_activation(table: Table, unit: str) -> Table:
    table = travel.rest_transports(_balanced(table), unit)
    members = table.standing(unit)
    return replace(
        table.with_miniatures(
            (
                replace(
                    each,
                    activated=True,
                    spent=0,
                    moved_cm=0,
                    done=(),
                    revealed=False,
                    moods=tuple(replace(mood, begun=True) for mood in each.moods),
                )
                for each in members
            ),
        ),
        acting=unit,
        previous=(table.unit(unit).side, max((each.phase for each in members), default=0)),
        queued=tuple(each for each in table.queued if table.unit_of(each) != unit),
    )


def _end_activation(table: Table, unit: str) -> Table:
    table = _balanced(table)
    calmed = [
        replace(each, moods=tuple(mood for mood in each.moods if not mood.begun))
        for each in table.members(unit)
    ]
    table = table.with_miniatures(calmed)
    return replace(table, acting=None, way="energy", actors=(), charges=(), free_steps=())


def _begin_action(table: Table, event: ev.ActionBegan) -> Table:
    unit = event.unit
    table = travel.note_action(table, event)
    # A squadmate's action does not use up a member's free step.
    actors = [each.id for each in table.members(unit)]
    steps = tuple(each for each in table.free_steps if each not in actors)
    return replace(table, actors=(*table.actors, unit), free_steps=steps)


def _spend(table: Table, unit: str, points: int, energy: int) -> Table:
    if unit in table.miniatures and table[unit].at_once:  # ACT-4: it has paid already
        return table.changing(unit, prepaid=max(0, table[unit].prepaid - energy))
    payers = table.standing(unit) if unit in table.groups else [table[unit]]
    return table.with_miniatures(
        replace(e, energy=e.energy - energy, spent=e.spent + points) for e in payers
    )


def _regroup(table: Table, event: ev.Regrouped) -> Table:
    groups = {key: group for key, group in table.groups.items() if key not in event.gone}
    groups |= {group.id: group for group in event.groups}
    ended = (*event.gone, *(group.id for group in event.groups))
    group_of: dict[str, str | None] = {
        member: None for key in ended if key in table.groups for member in table.groups[key].members
    }
    group_of |= {member: group.id for group in event.groups for member in group.members}
    moved = [replace(table[e], group=now) for e, now in group_of.items() if table[e].group != now]
    acting, queued = event.acting or table.acting, (*event.queued, *table.queued)
    return replace(table.with_miniatures(moved), groups=groups, acting=acting, queued=queued)


def _march(table: Table, event: ev.Marched) -> Table:
    distance = length(event.path)
    moved = [
        replace(
            table[unit],
            at=(x, y),
            facing=facing,
            moved_cm=round(table[unit].moved_cm + distance, 4),
        )
        for unit, (x, y, facing) in event.poses.items()
    ]
    group = replace(table.groups[event.formation], at=event.path[-1], facing=event.facing)
    return replace(table.with_miniatures(moved), groups=table.groups | {group.id: group})


def _wound(table: Table, event: ev.Wounded) -> Table:
    victim = table[event.unit]
    if event.status != "active":
        table = wounds.hand_on_will(table, victim.id)
    return table.changing(
        event.unit,
        wounds=victim.wounds + event.wounds,
        mortal_wounds=victim.mortal_wounds + (event.wounds if event.mortal else 0),
        wounded_by=event.by or victim.wounded_by,
        energy=victim.energy - event.energy_lost,
        status=event.status,
    )


def _heal(table: Table, event: ev.Healed) -> Table:
    patient = table[event.unit]
    return table.changing(
        event.unit,
        wounds=patient.wounds - event.wounds,
        mortal_wounds=patient.mortal_wounds - event.mortal_wounds,
        status=event.status,
        # One who wakes has no phase until the next refill.
        phase=patient.phase if patient.active else 0,
    )
