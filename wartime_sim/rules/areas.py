"""COM-12 and COM-13: who is under an area, and where a miss comes down."""

import math
from typing import NamedTuple

from wartime_sim.model.checks import Modifier, Roll
from wartime_sim.model.measures import Point, bearing, between, heading, snap, started, within
from wartime_sim.model.profiles import Level
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import sight
from wartime_sim.rules.attacks import AttackPlan
from wartime_sim.rules.blows import Blow, weapon_blow
from wartime_sim.rules.shooting import LONGEST_SHOT

SCATTER_BAND_K = 20
_SHORT_OF_CM = 0.05


class Caught(NamedTuple):
    miniature: Miniature
    wholly: bool
    sheltered: bool  # solid terrain stops all nine lines
    cover: Modifier | None


def radius_cm(table: Table, plan: AttackPlan) -> float:
    return plan.weapon.area * table.klik


def under(
    table: Table, plan: AttackPlan, centre: Point | None = None, only: str | None = None
) -> list[Caught]:
    """Whom an attack catches, where it is aimed or wherever else it lands."""
    return caught(table, centre or plan.aim, radius_cm(table, plan), only, plan.level)


def caught(
    table: Table, centre: Point, radius: float, only: str | None = None, level: Level = 1
) -> list[Caught]:
    """Everyone at that level under the area, friends included. A closed transport shields."""
    found = []
    for each in table:
        if not each.has_base or each.level != level or only not in (None, each.id):
            continue
        distance, base = math.dist(each.at, centre), sight.outline(table, each).radius
        if within(distance - base, radius) and not sight.enclosed(table, each):
            height = sight.burst_height(table, centre, level)
            lines = sight.nine_lines(table, centre, height, each, sight.standing_on(table, centre))
            wholly = within(distance + base, radius)
            found.append(Caught(each, wholly, not lines.fire, lines.cover))
    return found


def blast_blows(plan: AttackPlan, hit: Roll, under: list[Caught]) -> list[Blow]:
    return [
        weapon_blow(plan, hit, each.miniature, each.cover, half=not each.wholly)
        for each in under
        if not each.sheltered
    ]


def scatter_dice(table: Table, plan: AttackPlan) -> int:
    """None for a weapon whose miss does nothing."""
    if "dispersion" in plan.weapon.traits:
        return 0
    return started(plan.distance_cm, SCATTER_BAND_K * table.klik)


def scattered(table: Table, point: Point, onward: float, kliks: int, direction: int) -> Point:
    """BAS-3. A 1 on the direction die is straight `onward`; each pip more is 36° clockwise."""
    return heading(point, onward + 36 * (direction - 1), kliks * table.klik)


def landing(table: Table, plan: AttackPlan, kliks: int, direction: int) -> Point:
    shooter = sight.outline(table, table[plan.unit])
    goal = snap(scattered(table, plan.aim, bearing(shooter.at, plan.aim), kliks, direction))
    distance = math.dist(shooter.at, goal)
    flight = min(distance, plan.weapon.range_k * table.klik * LONGEST_SHOT + shooter.radius)
    if "indirect" not in plan.weapon.traits:
        barrel = plan.weapon.barrel_k if plan.mounted_on else None
        line = sight.lines_to_point(table, shooter, goal, barrel, plan.level).lines[0]
        if stop := sight.stops_fire(line):
            flight = min(flight, max(0.0, stop[1] - _SHORT_OF_CM))
    share = flight / distance if distance else 0.0
    return snap(between(shooter.at, goal, share))
