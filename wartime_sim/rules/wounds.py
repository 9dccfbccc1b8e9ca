"""WND: what a blow does to a track, shock, and the clock of a stopped heart."""

import math

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check, Modifier
from wartime_sim.model.injuries import (
    BOXES,
    MORTAL,
    Hurt,
    Injury,
    Location,
    Shock,
    ShockCause,
    Track,
)
from wartime_sim.model.table import Miniature, Status, Table
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules.checks import attribute_check
from wartime_sim.rules.traits import attribute, hard_to_kill

Pair = tuple[int, int]
# WND-4: by the face of a D10.
LOCATIONS: tuple[Location, ...] = (
    "head", "torso", "torso", "torso", "torso", "arms", "arms", "legs", "legs", "legs",
)  # fmt: skip
SERIOUS = 2  # wound points
HARD_TO_KILL = 2  # WND-6: for each level
GRACE_MINUTES = 6  # WND-7


def endurance(table: Table, miniature: Miniature) -> int:
    """WND-9."""
    stated = miniature.profile.endurance
    return attribute(table, miniature, "con") - 4 if stated is None else stated


def reckon(stamina: int, weapon: int, blunt: bool, hit: Pair | None, dice: Pair | None) -> Hurt:
    """WND-1 to WND-3, with WND-9's success level."""
    success = dice[0] - dice[1] if dice else max(0, hit[0] - hit[1]) if hit else 0
    resisted = stamina if blunt else math.ceil(stamina / 2)
    damage = success - resisted + weapon
    levels = max(0, math.ceil(damage / 3))
    return Hurt(
        success=success,
        hit=None if dice else hit,
        dice=dice,
        endurance=stamina,
        resisted=resisted,
        weapon=weapon,
        blunt=blunt,
        damage=damage,
        levels=levels,
        wounds=levels // 2 if blunt else levels,
        bruises=levels - levels // 2 if blunt else levels // 2,
    )


def injure(victim: Miniature, hurt: Hurt, location: Location, by: str | None) -> ev.Injured:
    """WND-4 and WND-5."""
    track = victim.track
    wounds = min(BOXES, track.wounds + hurt.wounds)
    track = replace(track, wounds=wounds, bruises=min(BOXES - wounds, track.bruises + hurt.bruises))
    if hurt.wounds:
        injury = Injury(hurt.wounds, hurt.blunt, location)
        track = replace(track, injuries=(*track.injuries, injury))
    elif hurt.bruises:
        track = replace(track, knocks=track.knocks + 1)
    status = "dead" if hurt.wounds >= MORTAL else victim.status
    return ev.Injured(victim.id, track, status, hurt, by if hurt.levels else None)


def shock_cause(before: Track, hurt: Hurt) -> ShockCause | None:
    """WND-6 and WND-7: why this blow calls for a shock check, if it does."""
    if before.shock == "arrest" or not 0 < hurt.wounds < MORTAL:
        return None
    return "injury" if hurt.wounds >= SERIOUS else "full_track" if before.full else None


def _grit(table: Table, miniature: Miniature) -> int:
    return HARD_TO_KILL * hard_to_kill(table, miniature)


def shock(table: Table, victim: Miniature, dice: Pair) -> ev.Shocked:
    """WND-6. A pass wakes nobody."""
    track, stamina, grit = victim.track, endurance(table, victim), _grit(table, victim)
    total = dice[0] - dice[1] + stamina + grit + track.penalty
    result: Shock = "none" if total >= 0 else "out_cold" if total >= -2 else "arrest"
    status: Status = "unconscious"
    if result == "none":
        over = victim.active and victim.activated and table.acting != table.unit_of(victim.id)
        track, status = replace(track, dazed=track.dazed or over), victim.status
    elif result == "out_cold":
        track = replace(track, shock=result, dazed=False)
    else:
        track = replace(track, shock=result, dazed=False, stopped=table.round)
    return ev.Shocked(victim.id, track, status, dice, stamina, grit, track.penalty, total, result)


def on_last_legs(table: Table, miniature: Miniature) -> bool:
    """WND-7: still up, with the track full."""
    return miniature.active and miniature.track.full and detailed(table, miniature)


def minutes_begun(table: Table) -> int:
    """WND-7: how many of the battle's minutes ran out in the round just ended."""
    seconds, past = table.scenario.rules.round_seconds, table.round - 1
    return past * seconds // 60 - max(0, past - 1) * seconds // 60


def _in_danger(miniature: Miniature) -> bool:
    alive = miniature.has_base or miniature.status == "left"
    return alive and (miniature.track.full or miniature.track.shock == "arrest")


def patients(table: Table) -> list[Miniature]:
    """WND-8: those who will die without care."""
    return [each for each in table if _in_danger(each)]


def collapse(table: Table, patient: Miniature) -> list[ev.Event]:
    """WND-7: on reaching safety."""
    track = patient.track
    if track.shock == "arrest" or (track.safe and not patient.active):
        return []
    status = "unconscious" if patient.active else patient.status
    track = replace(track, shock="out_cold", dazed=False, safe=max(1, table.round))
    return [ev.Worsened(patient.id, track, status, "safety")]


def decline(table: Table) -> list[ev.Event]:
    """WND-7, for those who have left the table: they collapse, and in time their hearts stop."""
    events: list[ev.Event] = []
    for each in (each for each in patients(table) if each.status == "left"):
        events += collapse(table, each)
        if each.track.safe and each.track.shock == "out_cold":
            grace = 60 * (endurance(table, each) + _grit(table, each) + GRACE_MINUTES)
            if (table.round - each.track.safe) * table.scenario.rules.round_seconds >= grace:
                track = replace(each.track, shock="arrest", stopped=table.round)
                events.append(ev.Worsened(each.id, track, each.status, "no_care"))
    return events


def arrest_rounds(table: Table, patient: Miniature) -> int:
    """WND-8: the rounds that have begun since its heart stopped."""
    return table.round - patient.track.stopped if patient.track.shock == "arrest" else 0


def care_check(table: Table, medic: Miniature, patient: Miniature) -> Check:
    """WND-8."""
    if patient.track.shock != "arrest":
        return attribute_check(table, medic, "heal", "int")
    delay = arrest_rounds(table, patient) // 2
    late = [Modifier("WND-8", -delay, "arrest")] * bool(delay)
    return attribute_check(table, medic, "resuscitate", "int", *late)


def restarted(patient: Miniature) -> ev.Tended:
    """WND-8: its heart beats again, and it lies out cold."""
    track = replace(patient.track, shock="out_cold", revived=True)
    return ev.Tended(patient.id, track, patient.status)


def last_care(table: Table, patient: Miniature) -> Check | None:
    """WND-8: the check of its best active friend, if it has one."""
    friends = [e for e in table if e.active and e.team == patient.team and not e.transport]
    checks = [care_check(table, friend, patient) for friend in friends]
    return max(checks, key=lambda check: check.target, default=None)


def saved(patient: Miniature) -> ev.Tended:
    track = restarted(patient).track if patient.track.shock == "arrest" else patient.track
    return ev.Tended(patient.id, replace(track, fate="saved"), patient.status)


def death(patient: Miniature, tended: bool) -> ev.Worsened:
    """One who had left the table leaves no marker on it."""
    track = replace(patient.track, fate="lost" if tended else "untended")
    return ev.Worsened(patient.id, track, "dead" if patient.on_table else "removed", "death")


def cleared(track: Track, boxes: int) -> Track:
    """WND-8: from the right."""
    bruises = min(boxes, track.bruises)
    wounds = min(boxes - bruises, track.wounds)
    return replace(track, wounds=track.wounds - wounds, bruises=track.bruises - bruises)
