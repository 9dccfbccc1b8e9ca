"""MAG-1: where a push leaves a miniature."""

import math

from wartime_sim.geometry.discs import chords
from wartime_sim.model.measures import OVERLAP_CM, Point, bearing, heading, round_half_up, snap
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import on_grid, placed, unparted
from wartime_sim.rules.sight import HIGH
from wartime_sim.rules.spots import settled
from wartime_sim.rules.walking import crossings, may_pause, survey

_PITCH_CM = 0.1


def pushed_to(table: Table, source: Point, victim: Miniature, distance_k: float) -> Point | None:
    """Straight away, to the last legal place short of any obstacle, drop or base. None: it stays.

    Riders, formations and flyers at level 3 hold their places.
    """
    held = victim.aboard or table.formation(victim.id) or victim.level == HIGH
    if held or not victim.active or source == victim.at:
        return None
    direction, pitch = bearing(source, victim.at), _PITCH_CM
    distance = min(distance_k * table.klik, math.hypot(*table.scenario.size_cm))
    if on_grid(table):  # MOV-9: a square for each K, across sides or corners
        eighths = round_half_up(direction / 45)
        direction, pitch = 45 * eighths, table.klik * (math.sqrt(2) if eighths % 2 else 1)
        distance = max(1, round_half_up(distance / table.klik)) * pitch
    path = (victim.at, snap(heading(victim.at, direction, distance)))
    stops = [each.start for each in crossings(victim, survey(table, victim, path))]
    for other in table:
        if other.in_the_way and other.id != victim.id:
            for start, _ in chords(path, other.at, victim.radius + other.radius - OVERLAP_CM):
                if unparted(table, placed(victim, heading(victim.at, direction, start)), other):
                    stops.append(start)
    for count in range(math.floor(min([distance, *stops]) / pitch + 1e-6), 0, -1):
        spot = settled(table, victim, heading(victim.at, direction, count * pitch))
        if may_pause(table, victim, spot):
            return spot
    return None
