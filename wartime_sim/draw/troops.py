"""Every miniature on a table, and what they carry or have dropped."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import pygame

from wartime_sim.draw.fixtures import badge_px
from wartime_sim.draw.miniatures import draw_badges, draw_miniature, draw_rider
from wartime_sim.draw.seating import Pose, place_of, seats, within
from wartime_sim.draw.sketch import stamp
from wartime_sim.draw.tokens import objective_token
from wartime_sim.draw.view import View
from wartime_sim.model.measures import Point
from wartime_sim.model.profiles import Level
from wartime_sim.model.table import Miniature, Table
from wartime_sim.model.wound_model import detailed

_TRIMMINGS_PX = 30  # how far pips and badges may reach past three times a base's radius
_MOST_PATCHES = 8


@dataclass(frozen=True)
class Troops:
    """`poses` are of those in motion. Those outside `levels` fade, unless they are among `always`.

    `beat` moves the shimmers.
    """

    table: Table
    poses: Mapping[str, Pose] = field(default_factory=dict)
    levels: Collection[Level] | None = None
    always: Collection[str] = ()
    ghosts: Collection[str] = ()
    spent: Collection[str] = ()
    beat: int = 0
    pips: bool = True

    def draw(self, surface: pygame.Surface, view: View) -> Iterator[None]:
        """Those that reach the surface's clip, one at each step."""
        clip = surface.get_clip().inflate(2 * _TRIMMINGS_PX, 2 * _TRIMMINGS_PX)
        corners = view.to_table(clip.topleft), view.to_table(clip.bottomright)
        shown = within(self.table, *corners, also=self.poses)
        # An objective lies on the fallen who dropped it, and under those who stand.
        under = sum((each.level, each.active) <= (1, False) for each in shown)
        for each in shown[:under]:
            self._miniature(surface, view, each)
            yield
        for objective in self.table.objectives.values():
            if objective.at:
                token = objective_token(round(badge_px(view) * 0.8), lying=True)
                stamp(surface, token, view.to_screen(objective.at))
        for each in shown[under:]:
            self._miniature(surface, view, each)
            yield

    def draw_badges(self, surface: pygame.Surface, view: View, units: Iterable[str]) -> None:
        """Again, for those that have been ringed."""
        table = self.table
        for each in (table[unit] for unit in units):
            if each.aboard and self._carrying(each.id):
                self._rider(surface, view, each.id, *place_of(table, each))
            elif each.active and not (each.aboard or self._fades(each)):
                draw_badges(
                    surface, view, each, spent=each.id in self.spent,
                    carrying=self._carrying(each.id), ghost=each.id in self.ghosts,
                    in_ranks=table.formation(each.id) is not None,
                )  # fmt: skip

    def changes(self, before: "Troops", view: View) -> list[pygame.Rect] | None:
        """Where the picture differs from that one's. None if it may differ anywhere."""
        if self._common != before._common:
            return None
        now, then = self.table.miniatures, before.table.miniatures
        units = {*self.poses, *before.poses, *(now.keys() ^ then.keys())}
        units |= {unit for unit, each in now.items() if each is not then.get(unit)}
        for name in ("always", "ghosts", "spent"):
            units |= set(getattr(self, name)) ^ set(getattr(before, name))
        places = [
            troops._place(unit, view)
            for troops in (before, self)
            for unit in units
            if unit in troops.table.miniatures
        ]
        merged: list[pygame.Rect] = []
        for place in places:
            while (touching := place.collidelist(merged)) >= 0:
                place.union_ip(merged.pop(touching))
            merged.append(place)
        return merged if len(merged) <= _MOST_PATCHES else [merged[0].unionall(merged)]

    @property
    def _common(self) -> tuple[object, ...]:
        table = self.table
        ranks = [each.id for each in table.groups.values() if each.figure]
        return (table.scenario, table.objectives, ranks, self.levels, self.beat, self.pips)

    def _place(self, unit: str, view: View) -> pygame.Rect:
        shown = self.table[self.table[unit].aboard or unit]
        at = self.poses.get(shown.id, (None, None))[0] or shown.at
        side = 6 * shown.radius * view.scale + 2 * _TRIMMINGS_PX
        return pygame.Rect(0, 0, side, side).move_to(center=view.to_screen(at))

    def _carrying(self, unit: str) -> bool:
        return any(each.carrier == unit for each in self.table.objectives.values())

    def _fades(self, each: Miniature) -> bool:
        levels = self.levels
        return levels is not None and each.level not in levels and each.id not in self.always

    def _miniature(self, surface: pygame.Surface, view: View, each: Miniature) -> None:
        table, faded = self.table, self._fades(each)
        at, facing = pose = self.poses.get(each.id, (None, None))
        draw_miniature(
            surface, view, each, table.scenario.side(each.side).colour,
            at=at, facing=facing, ghost=each.id in self.ghosts, spent=each.id in self.spent,
            in_ranks=table.formation(each.id) is not None, faded=faded, pips=self.pips,
            detailed=detailed(table, each), carrying=self._carrying(each.id), beat=self.beat,
        )  # fmt: skip
        if each.transport and not faded:
            for rider, seat in seats(table, each, pose).items():
                self._rider(surface, view, rider, *seat)

    def _rider(
        self, surface: pygame.Surface, view: View, unit: str, at: Point, radius: float
    ) -> None:
        rider = self.table[unit]
        draw_rider(
            surface, view, rider, self.table.scenario.side(rider.side).colour, at, radius,
            ghost=unit in self.ghosts, spent=unit in self.spent, carrying=self._carrying(unit),
            beat=self.beat,
        )  # fmt: skip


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
    """`ring` draws over them all and says whom it has ringed, whose badges then go back on top."""
    troops = Troops(table, poses or {}, levels, always, ghosts, spent, beat, pips)
    for _ in troops.draw(surface, view):
        pass
    troops.draw_badges(surface, view, ring())
