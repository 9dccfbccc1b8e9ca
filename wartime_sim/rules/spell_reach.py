"""MAG-1: a spell reaches INT K, to what its caster sees."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartime_sim.model.measures import Point, within
from wartime_sim.model.phrase import Refused
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import sight
from wartime_sim.rules.basics import gap_to_point, holds
from wartime_sim.rules.traits import worst


def reach_cm(table: Table, caster: Miniature) -> float:
    """FRM-5: in a formation, by its worst INT."""
    return worst(table, caster, "int") * table.klik


def require_reach(table: Table, eyes: Sequence[Miniature], aim: Miniature | Point) -> None:
    """`eyes` is the caster as it will face, or all of its formation (FRM-2)."""
    caster, target = eyes[0], aim if isinstance(aim, Miniature) else None
    if target and (target.id == caster.id or caster.aboard in {target.id, target.aboard} - {None}):
        return
    if sight.enclosed(table, caster) or sight.enclosed(table, target or caster):
        raise Refused("MOV-10", "No spell passes into or out of a closed transport.")
    if not sight.levels_meet(caster, target or replace(caster, level=1)):  # points are at 1
        raise Refused("MOV-7", "Spells cross levels only between 1 and 2.")
    if isinstance(aim, Miniature):
        _require_near(table, caster, min(sight.apart(table, each, aim) for each in eyes))
        # Its friends know where an invisible miniature is.
        shown = replace(aim, revealed=True) if aim.team == caster.team else aim
        seen = any(sight.sees(table, each, shown) for each in eyes)
    else:
        if not holds(table, aim):
            raise Refused("COM-12", "Aim at a point on the table.")
        _require_near(table, caster, min(gap_to_point(sight.outline(table, e), aim) for e in eyes))
        seen = any(sight.sees_point(table, each, aim) for each in eyes)
    if not seen:
        raise Refused("MAG-1", "The caster must see the target.")


def _require_near(table: Table, caster: Miniature, distance_cm: float) -> None:
    reach = reach_cm(table, caster)
    if not within(distance_cm, reach):
        raise Refused(
            "MAG-1", "Out of reach: {distance} K, and the spell reaches {most} K.",
            distance=distance_cm / table.klik, most=reach / table.klik,
        )  # fmt: skip
