"""Every miniature on a table, and what they carry or have dropped."""

from collections.abc import Callable, Collection, Mapping

import pygame

from wartime_sim.draw.fixtures import badge_px
from wartime_sim.draw.miniatures import draw_badges, draw_miniature, draw_rider
from wartime_sim.draw.seating import Pose, lowest_first, place_of, seats
from wartime_sim.draw.sketch import stamp
from wartime_sim.draw.tokens import objective_token
from wartime_sim.draw.view import View
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Level
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.wound_model import detailed


def draw_miniatures(
    surface: pygame.Surface,
    view: View,
    table: Table,
    *,
    poses: Mapping[str, Pose] | None = None,
    levels: Collection[Level] | None = None,
    always: Collection[str] = (),
    ghosts: Collection[str] = (),
    spent: Collection[str] = (),
    beat: int = 0,
    pips: bool = True,
    ring: Callable[[], Collection[str]] = tuple,
) -> None:
    """`poses` are of those in motion. `beat` moves the shimmers.

    Those outside `levels` fade, unless they are among `always`.
    `ring` draws over them all and says whom it has ringed, whose badges then go back on top.
    """
    carriers = {each.carrier for each in table.objectives.values()}

    def fades(each: Miniature) -> bool:
        return levels is not None and each.level not in levels and each.id not in always

    def draw(each: Miniature) -> None:
        at, facing = pose = (poses or {}).get(each.id, (None, None))
        faded = fades(each)
        draw_miniature(
            surface, view, each, table.scenario.side(each.side).colour,
            at=at, facing=facing, ghost=each.id in ghosts, spent=each.id in spent,
            in_ranks=table.formation(each.id) is not None, faded=faded, pips=pips,
            detailed=detailed(table, each), carrying=each.id in carriers, beat=beat,
        )  # fmt: skip
        if each.transport and not faded:
            for rider, seat in seats(table, each, pose).items():
                ride(rider, *seat)

    def ride(rider: str, at: Point, radius: float) -> None:
        draw_rider(
            surface, view, table[rider], table.scenario.side(table[rider].side).colour, at, radius,
            ghost=rider in ghosts, spent=rider in spent, carrying=rider in carriers, beat=beat,
        )  # fmt: skip

    # An objective lies on the fallen who dropped it, and under those who stand.
    shown = lowest_first(table)
    under = sum((each.level, each.active) <= (1, False) for each in shown)
    for each in shown[:under]:
        draw(each)
    for objective in table.objectives.values():
        if objective.at:
            token = objective_token(round(badge_px(view) * 0.8), lying=True)
            stamp(surface, token, view.to_screen(objective.at))
    for each in shown[under:]:
        draw(each)
    for each in (table[unit] for unit in ring()):
        if each.aboard and each.id in carriers:
            ride(each.id, *place_of(table, each))
        elif each.active and not (each.aboard or fades(each)):
            draw_badges(
                surface, view, each, spent=each.id in spent, carrying=each.id in carriers,
                ghost=each.id in ghosts, in_ranks=table.formation(each.id) is not None,
            )  # fmt: skip
