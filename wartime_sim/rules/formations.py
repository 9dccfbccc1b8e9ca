"""FRM: a formation's sides and ranks."""

import math
from typing import Literal

from msgspec.structs import replace

from wartime_sim.model import events as ev
from wartime_sim.model.figures import FEWEST, slot_facing, to_slot, to_table
from wartime_sim.model.measures import CONTACT_CM, Point, within
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Group, Table
from wartime_sim.rules.basics import chains, contacts, fighter_of, gap

Side = Literal["front", "flank", "rear"]
_LEVEL_CM = 0.01  # slots this close are in one rank


def no_ranks_on_a_grid() -> Refused:
    return Refused("MOV-9", "Formations are not played on a grid: use a squad.")


def extent(table: Table, formation: Group) -> tuple[Point, Point]:
    """The middle of its bases' bounding box, and the box's half depth and width, in slot terms."""
    radius = table[formation.members[0]].radius
    ahead, across = zip(*formation.slots.values() or [(0.0, 0.0)], strict=True)
    middle = ((min(ahead) + max(ahead)) / 2, (min(across) + max(across)) / 2)
    return middle, (max(ahead) - middle[0] + radius, max(across) - middle[1] + radius)


def middle_of(table: Table, fighter: str) -> Point:
    """Of a formation or a miniature."""
    formation = table.groups.get(fighter)
    if formation is None:
        return table[fighter].at
    return to_table(formation.at, formation.facing, extent(table, formation)[0])


def side_towards(table: Table, formation: Group, point: Point) -> Side:
    """FRM-1. Exactly on a dividing line is the side that is better for the formation."""
    if formation.figure == "circle":
        return "front"
    (ahead, across), (depth, width) = extent(table, formation)
    x, y = to_slot(formation.at, formation.facing, point)
    x, y = x - ahead, abs(y - across)
    if formation.figure == "diamond":
        return "front" if x >= -0.002 else "rear"
    corner = y * depth / width
    return "front" if x >= corner - 0.002 else "flank" if x >= -corner - 0.002 else "rear"


def side_struck(table: Table, attacker: str, defender: str) -> Side:
    """Whoever is outside a formation is all front (FRM-14)."""
    formation = table.groups.get(defender)
    return side_towards(table, formation, middle_of(table, attacker)) if formation else "front"


def on_front(table: Table, formation: Group, enemy: str) -> bool:
    """FRM-13. A wide enemy's centre may be off to one side while the front rank meets it."""
    if side_struck(table, enemy, formation.id) == "front":
        return True
    first_rank = max(ahead for ahead, _ in formation.slots.values()) - _LEVEL_CM
    pairs = contacts(table)
    offsets = (
        to_slot(table[member].at, formation.facing, table[foe].at)
        for member, (ahead, _) in formation.slots.items()
        for foe in pairs.get(member, ())
        if ahead >= first_rank and fighter_of(table, table[foe]) == enemy
    )
    return any(ahead >= abs(across) for ahead, across in offsets)


def can_fight(table: Table, formation: Group) -> bool:
    """FRM-3."""
    return len(table.standing(formation.id)) >= FEWEST


def require_strength(table: Table, formation: Group) -> None:
    if not can_fight(table, formation):
        raise Refused("FRM-3", "A formation of fewer than four cannot fight.")


def in_pieces(table: Table, formation: Group) -> bool:
    """FRM-10."""
    return len(chains(table.standing(formation.id), lambda a, b: within(gap(a, b), CONTACT_CM))) > 1


def poses(formation: Group, at: Point, facing: float) -> dict[str, tuple[float, float, float]]:
    return {
        member: (*to_table(at, facing, slot), slot_facing(formation.figure, facing, slot))
        for member, slot in formation.slots.items()
    }


def take_places(formation: Group, only: list[str] | None = None) -> ev.Marched:
    found = poses(formation, formation.at, formation.facing)
    moving = {member: found[member] for member in (found if only is None else only)}
    return ev.Marched(formation.id, (formation.at,), formation.facing, moving)


def close_ranks(table: Table, formation: Group, area: bool) -> list[ev.Event]:
    """FRM-1: the hindmost step into the places of the fallen, except after an area attack."""
    slots = {member: slot for member, slot in formation.slots.items() if table[member].active}
    gaps = sorted((slot for m, slot in formation.slots.items() if m not in slots), reverse=True)
    if not gaps:
        return []
    stepped, engaged = [], contacts(table)
    for empty in () if area or formation.figure == "circle" else gaps:
        behind = [m for m, s in slots.items() if s[0] < empty[0] - _LEVEL_CM and m not in engaged]
        if behind:
            # From the end of the last rank, which leaves no hole in it.
            last = min(
                behind,
                key=lambda m: (
                    round(slots[m][0], 2),
                    -round(abs(slots[m][1]), 2),
                    math.dist(slots[m], empty),
                ),
            )
            slots[last] = empty
            stepped.append(last)
    closed = replace(formation, slots=slots)
    regrouped = ev.Regrouped("closed_ranks", formation.id, (closed,))
    return [regrouped, take_places(closed, stepped)] if stepped else [regrouped]
