"""SEE-3 and SEE-6 from one viewer to everyone at once. It answers as `sight.lines_to` does."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wartime_sim.geometry.arrays import Indices, Spots, spots
from wartime_sim.geometry.board import Body
from wartime_sim.geometry.lines import Obstacles, Touch, Touches
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules import sight
from wartime_sim.rules.basics import board

_LINES = 9


class Sighting(NamedTuple):
    """Whichever way the viewer faces, and however far off the target is."""

    line_of_sight: bool
    cover: int


class View(NamedTuple):
    """For each of `Panorama.targets`, the viewer included."""

    sight: NDArray[np.bool_]
    cover: Indices


class Panorama:
    """Keep it for as long as the table does not change."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.targets = [each for each in table if each.has_base]
        self._obstacles = Obstacles(board(table), sight.opaque_bodies(table, ()))
        things = self._obstacles.things
        self._bodies = {e.id: index for index, e in enumerate(things) if isinstance(e, Body)}
        self._opaque = np.array([isinstance(e, Body) or e.opaque for e in things], dtype=bool)
        self._deep = np.array([not isinstance(e, Body) and e.see_depth_k for e in things], bool)
        outlines = [sight.outline(table, each) for each in self.targets]
        self._centres = spots([each.at for each in outlines])
        self._aside = np.array([sight.TARGET_SPREAD * each.radius for each in outlines])
        self._heights = np.repeat([sight.aimed_heights(table, e) for e in outlines], 3, axis=0)
        self._least_cover = np.array([sight.RIDER_COVER * bool(e.aboard) for e in outlines])
        self._own = np.array([self._own_bodies(each) for each in self.targets])

    def view(self, viewer: Miniature) -> View:
        table, height = self._table, sight.eye_height(self._table, viewer)
        found = self._obstacles.touches(viewer.at, height, self._ends(viewer), self._heights)
        own = self._own | self._own_bodies(viewer)
        found = found.only((~own[found.line // _LINES, found.thing]).nonzero()[0])
        values = np.array(sight.cover_values(table, viewer.at, height, self._obstacles.things))
        cover = self._least_cover.copy()
        np.maximum.at(cover, found.line // _LINES, values[found.thing].astype(cover.dtype))
        return View(self._seen(found.only(self._opaque[found.thing].nonzero()[0])), cover)

    def sightings(self, viewer: Miniature) -> dict[str, Sighting]:
        """Of each of the others."""
        found = map(Sighting, *(column.tolist() for column in self.view(viewer)))
        return {e.id: one for e, one in zip(self.targets, found, strict=True) if e.id != viewer.id}

    def _own_bodies(self, miniature: Miniature) -> NDArray[np.bool_]:
        own = np.zeros(len(self._obstacles.things), dtype=bool)
        ids = sight.own_bodies(self._table, miniature)
        own[[self._bodies[each] for each in ids if each in self._bodies]] = True
        return own

    def _ends(self, viewer: Miniature) -> Spots:
        bearings = (np.angle(self._centres - complex(*viewer.at), deg=True) % 360).round(2)
        across = self._aside * np.exp(1j * np.radians(bearings + 90))
        return np.column_stack([self._centres + side * across for side in (0, -1, 1)]).ravel()

    def _seen(self, opaque: Touches) -> NDArray[np.bool_]:
        lines = _LINES * len(self.targets)
        clear = np.bincount(opaque.line, minlength=lines) == 0
        seen = np.asarray(clear.reshape(-1, _LINES).any(axis=1))
        # That leaves the lines that meet nothing but woods, whose depth has to be added up.
        stopped = np.bincount(opaque.line[~self._deep[opaque.thing]], minlength=lines) > 0
        woods = opaque.only((~stopped[opaque.line] & ~seen[opaque.line // _LINES]).nonzero()[0])
        wooded: dict[int, list[Touch]] = {}
        for line, thing, start, end in zip(*(each.tolist() for each in woods), strict=True):
            wooded.setdefault(line, []).append(Touch(self._obstacles.things[thing], start, end))
        for line, touches in wooded.items():
            if not (seen[line // _LINES] or sight.stops_sight(self._table, touches)):
                seen[line // _LINES] = True
        return seen
