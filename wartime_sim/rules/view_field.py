"""SEE-1 and SEE-3 for the whole table at once, to be drawn."""

from wartime_sim.geometry import regions, shadows
from wartime_sim.geometry.regions import Patch
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.basics import board
from wartime_sim.rules.crowd import crowd
from wartime_sim.rules.sight import (
    EYES,
    VIEW_ARC,
    eye_height,
    level_aimed_at,
    opaque_bodies,
    outline,
    own_bodies,
    view_range,
)


def view_field(table: Table, viewer: Miniature) -> tuple[list[Patch], list[Patch]]:
    """The field of view, and the part of it where a human's head would be in sight."""
    reach = view_range(table, viewer) + outline(table, viewer).radius
    eye = shadows.Eye(viewer.at, eye_height(table, viewer), viewer.facing, VIEW_ARC, reach)
    field = regions.common(shadows.sector(eye), regions.table_region(table.scenario.size_cm, 0))
    if level_aimed_at(viewer) != 1:  # no terrain reaches its level
        return regions.patches(field), regions.patches(field)
    bodies = opaque_bodies(table, own_bodies(table, viewer), crowd(table).near(viewer.at, reach))
    seen = shadows.seen_ground(board(table), eye, EYES, bodies, table.klik)
    return regions.patches(field), regions.patches(regions.common(seen, field))
