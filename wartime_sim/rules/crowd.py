"""Quick sieves by distance, which spare the rules a look at everyone on the table."""

from functools import lru_cache
from itertools import compress, count
from operator import is_not

import numpy as np

from wartime_sim.geometry.arrays import Floats, Spots
from wartime_sim.geometry.discs import touching
from wartime_sim.model.measures import Point
from wartime_sim.model.memory import by_identity
from wartime_sim.model.table import Miniature, Table
from wartime_sim.rules.traits import has_own_trait


class _Bases:
    """Places and sizes alone. Most events change neither, so the answers outlive a table."""

    def __init__(self, centres: Spots, radii: Floats) -> None:
        self.centres, self.radii = centres, radii
        self.widest = float(radii.max(initial=0))
        self.near = lru_cache(maxsize=256)(self._near)
        self.pairs = lru_cache(maxsize=2)(self._pairs)

    def after(self, changed: dict[int, Miniature]) -> "_Bases":
        moved = {
            index: each
            for index, each in changed.items()
            if complex(*each.at) != self.centres[index] or each.radius != self.radii[index]
        }
        if not moved:
            return self
        centres, radii = self.centres.copy(), self.radii.copy()
        for index, each in moved.items():
            centres[index], radii[index] = complex(*each.at), each.radius
        return _Bases(centres, radii)

    def _near(self, point: Point, reach: float, radii: float) -> list[int]:
        near = np.abs(self.centres - complex(*point)) <= reach + radii * self.radii
        return list(near.nonzero()[0].tolist())

    def _pairs(self, reach: float, radii: float) -> list[tuple[int, int]]:
        return touching(self.centres, radii * self.radii, reach)


class Crowd:
    """Its answers are in the table's order, and take in those who are down or off the table."""

    def __init__(self, table: Table, like: "Crowd | None") -> None:
        """An event changes few miniatures, so only those that differ from `like` are read."""
        self._all, self._scenario = list(table), table.scenario
        size = len(self._all)
        if like and like._scenario is table.scenario:
            bases, invisible = like._bases, like._invisible
            changed = {
                n: self._all[n] for n in compress(count(), map(is_not, self._all, like._all))
            }
        else:
            bases, invisible = _Bases(np.zeros(size, dtype=complex), np.zeros(size)), set()
            changed = dict(enumerate(self._all))
        self._bases: _Bases = bases.after(changed)
        self._invisible: set[int] = invisible - changed.keys() | {
            n for n, each in changed.items() if has_own_trait(table, each, "invisible")
        }
        self.any_invisible = bool(self._invisible)
        self.widest = self._bases.widest  # radius

    def near(self, point: Point, reach: float, radii: float = 1) -> list[Miniature]:
        """Those whose centre is within the reach, plus so many of their own radii."""
        return [self._all[index] for index in self._bases.near(point, reach, radii)]

    def beside(self, start: Point, end: Point, reach: float) -> list[Miniature]:
        """Those whose base is within the reach of a line."""
        line, offsets = complex(*end) - complex(*start), self._bases.centres - complex(*start)
        if line:
            offsets -= line * np.minimum(np.maximum((offsets / line).real, 0), 1)
        near = np.abs(offsets) <= reach + self._bases.radii
        return [self._all[index] for index in near.nonzero()[0].tolist()]

    def pairs(self, reach: float, radii: float = 1) -> list[tuple[Miniature, Miniature]]:
        """Those whose centres are within the reach, plus so many of both their radii."""
        return [(self._all[a], self._all[b]) for a, b in self._bases.pairs(reach, radii)]


# The rules also measure on tables that hold only a few, so there is a latest of each size.
_latest: dict[int, Crowd] = {}


@by_identity(64)
def crowd(table: Table) -> Crowd:
    size = len(table.miniatures)
    made = Crowd(table, _latest.get(size))
    if len(_latest) > 64:
        _latest.clear()
    _latest[size] = made
    return made
