"""COM-8 to COM-10 and SEE-5: whether a shot can be aimed there, and how well."""

from collections.abc import Callable

from wartime_sim.geometry.board import Body
from wartime_sim.geometry.discs import in_arc
from wartime_sim.model.checks import Modifier
from wartime_sim.model.measures import Point, snap_angle, within
from wartime_sim.model.phrase import Refused
from wartime_sim.model.profiles import Weapon
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import sight
from wartime_sim.rules.basics import (
    engaged_with,
    holds,
)
from wartime_sim.rules.traits import has_trait
from wartime_sim.rules.weapons import mount_of

LONGEST_SHOT = 1.3  # COM-8, as a share of the range
SPOTTER_K = 10  # COM-9


def fire_facing(table: Table, shooter: Miniature, weapon: Weapon) -> float:
    """SEE-5: the middle of the field of fire. A mounted weapon's turns with its transport."""
    transport = mount_of(table, shooter, weapon.id)
    return snap_angle(transport.facing + weapon.mount) if transport else shooter.facing


def take_sights(
    table: Table,
    shooter: Miniature,
    weapon: Weapon,
    target: Miniature | None,
    aim: Point,
    distance: float,
) -> tuple[sight.Lines, list[Modifier]]:
    if engaged_with(table, shooter):
        raise Refused("COM-4", "{name} is engaged and cannot shoot.", name=shooter.name)
    if not holds(table, aim):
        raise Refused("COM-12", "Aim at a point on the table.")
    modifiers = long_range(table, weapon, distance)
    breadth = sight.outline(table, target).radius if target else 0
    if not in_arc(shooter.at, fire_facing(table, shooter, weapon), weapon.arc, aim, breadth):
        raise Refused("SEE-5", "The target is outside the field of fire.")

    def spots(ally: Miniature) -> bool:
        if target:
            return sight.sees(table, ally, target)
        return sight.levels_meet(ally, shooter) and sight.sees_point(table, ally, aim)

    barrel = weapon.barrel_k if mount_of(table, shooter, weapon.id) else None
    lines = (
        sight.lines_to(table, shooter, target, barrel)
        if target
        else sight.lines_to_point(table, shooter, aim, barrel)
    )
    if "indirect" not in weapon.traits:
        _require_clear_of_squadmates(table, shooter, lines)
    return lines, modifiers + sighting(table, shooter, weapon, lines, distance, spots)


def sighting(
    table: Table,
    shooter: Miniature,
    weapon: Weapon,
    lines: sight.Lines,
    distance: float,
    spots: Callable[[Miniature], bool],
) -> list[Modifier]:
    """COM-9 and COM-10, or a refusal if the lines allow no shot."""
    modifiers = []
    if not lines.sight:
        spotter = _spotter(table, shooter, spots)
        if spotter is None:
            raise Refused("SEE-3", "No line of sight. In the way: {name}.", name=lines.blocks_sight)
        modifiers.append(Modifier("COM-9", -2, "spotter", spotter.name))
    elif not within(distance, sight.view_range(table, shooter)):
        modifiers.append(Modifier("COM-10", -3, "beyond_view"))
    if not lines.fire and "indirect" not in weapon.traits:
        raise Refused("SEE-4", "No line of fire. In the way: {name}.", name=lines.blocks_fire)
    return modifiers


def _require_clear_of_squadmates(table: Table, shooter: Miniature, lines: sight.Lines) -> None:
    """SQD-3: on the middle of the nine lines."""
    central = [line for line in lines.lines if line.end == lines.lines[0].end]
    for thing, _, _ in central[len(central) // 2].touches if shooter.group else ():
        if isinstance(thing, Body) and table[thing.id].group == shooter.group:
            raise Refused(
                "SQD-3", "A squadmate is in the line of fire: {name}.", name=table[thing.id].name
            )


def long_range(table: Table, weapon: Weapon, distance: float) -> list[Modifier]:
    """COM-8."""
    reach = weapon.range_k * table.klik
    for tenths in range(4):
        if within(distance, reach * (1 + tenths / 10)):
            return [Modifier("COM-8", -tenths, "long_range")] if tenths else []
    raise Refused(
        "COM-8", "Out of range: {distance} K, and even a long shot reaches only {most} K.",
        distance=round(distance / table.klik, 1), most=weapon.range_k * LONGEST_SHOT,
    )  # fmt: skip


def _spotter(
    table: Table, shooter: Miniature, spots: Callable[[Miniature], bool]
) -> Miniature | None:
    """COM-9."""
    for ally in table:
        if (
            ally.active
            and ally.team == shooter.team
            and ally.id != shooter.id
            and not ally.transport
        ):
            linked = has_trait(table, ally, "communicator") and has_trait(
                table, shooter, "communicator"
            )
            if (
                linked or within(sight.apart(table, ally, shooter), SPOTTER_K * table.klik)
            ) and spots(ally):
                return ally
    return None
