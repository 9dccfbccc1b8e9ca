"""Generates a fair table: each half is the other turned half round.

Roads and a river come first. Then each large piece goes where it cuts the most lines of sight
between the deployment zones, and each small one where there is least cover.
"""

import math
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wartime_sim.editor import shapes
from wartime_sim.editor.picking import discs, edge_distance, holds, outlines
from wartime_sim.editor.presets import build, carried, piece
from wartime_sim.editor.references import redirected
from wartime_sim.editor.sections import edge_zone
from wartime_sim.editor.transforms import Motion, turn
from wartime_sim.editor.tree import (
    UNITS,
    Change,
    Entry,
    Tree,
    put,
    size_of,
    things_in,
    without,
)
from wartime_sim.editor.view import view_of
from wartime_sim.model.measures import Outline, Point, along, bearing, between, heading, length
from wartime_sim.model.scenario import Ground, HouseRules
from wartime_sim.model.shapes import rounded

Setting = Literal["modern", "fantasy"]
Discs = NDArray[np.float64]  # a row of x, y and radius for each

_SCREENS = {
    "modern": ("house", "ruined_house", "woods", "tower", "stepped_hill", "ruined_house", "woods"),
    "fantasy": ("ruined_house", "woods", "stepped_hill", "woods", "house", "cliff", "stone_circle"),
}
_COVER = {
    "modern": ("sandbags", "low_wall", "crates", "rocks", "barrier", "bushes", "emplacement"),
    "fantasy": ("rocks", "low_wall", "bushes", "hedge", "rocks", "marsh", "bushes"),
}
_OPEN_GROUND = ("bushes", "field", "bushes")  # may be in a deployment zone
_SOFT = (*_OPEN_GROUND, "woods", "stepped_hill", "marsh", "rocks", "cliff")  # any size will do
_ON_VERGES = ("woods", "sandbags", "barrier", "crates")
# Table for each pair, in cm².
_PER_SCREEN, _PER_COVER, _PER_OPEN_GROUND = 2100, 1200, 3200
_MOST_PAIRS = 120
_LANE_CM = 4.5  # between obstacles, for the largest characters
_TRIES = 40


def ground_for(setting: Setting, seed: int) -> Ground:
    grounds: tuple[Ground, ...] = ("dry", "grass") if setting == "modern" else ("grass",)
    return grounds[seed % len(grounds)]


def generated(tree: Tree, setting: Setting, seed: int) -> Change:
    """Replaces the terrain, and leaves room for all else that is on the table."""
    scenario = view_of(tree).scenario
    spots = [
        disc
        for thing in things_in(tree, *UNITS, "markers", "objectives")
        for disc in discs(tree, thing)
    ]
    for zone in (outline for each in things_in(tree, "zones") for outline in outlines(tree, each)):
        spots.append((between(*shapes.box_of(zone), 0.5), scenario.rules.klik_cm))
    pieces = generate_terrain(
        size_of(tree),
        setting,
        seed,
        deploy=[side.deploy for side in scenario.sides if side.deploy],
        keep_clear=spots,
        klik_cm=scenario.rules.klik_cm,
    )
    tree = redirected(tree, "terrain", dict.fromkeys(each.id for each in scenario.terrain))
    tree = put(without(tree, things_in(tree, "terrain")), ("terrain",), pieces)
    return Change(put(tree, ("table", "ground"), ground_for(setting, seed)))


def generate_terrain(
    size_cm: Point,
    setting: Setting,
    seed: int,
    *,
    deploy: Sequence[Outline] = (),
    keep_clear: Sequence[tuple[Point, float]] = (),
    klik_cm: float = 3,
) -> list[Entry]:
    """[[terrain]] entries. Without `deploy`, the sides start at the left and right edges."""
    scale = klik_cm / HouseRules().klik_cm
    to_table = Motion(a=scale, d=scale, right=size_cm[0] / 2, down=size_cm[1] / 2)

    def inward(point: Point) -> Point:
        return ((point[0] - to_table.right) / scale, (point[1] - to_table.down) / scale)

    deploy = deploy or [shapes.outline_of(edge_zone(size_cm, side)) for side in (0, 1)]
    plot = _Plot(
        inward(size_cm),
        [tuple(map(inward, zone)) for zone in deploy],
        [(*inward(at), radius / scale) for at, radius in keep_clear],
        Random(f"{setting} {seed}"),
    )
    plot.fill(setting)
    pieces = carried(plot.pieces, to_table)
    for each in pieces:
        if "line" in each and scale != 1:
            each["width_cm"] = round(shapes.setting(each, "width_cm") * scale, 2)
    return [each for each in pieces if _reaches_table(each, size_cm)]


def _reaches_table(entry: Entry, size: Point) -> bool:
    low, high = shapes.box_of(shapes.outline_of(entry))
    return all(high[n] > 0 and low[n] < size[n] for n in (0, 1))


class _Plot:
    """The table with its middle at the origin, so that a thing's twin is its negative."""

    def __init__(
        self,
        half: Point,
        zones: list[Outline],
        clear: list[tuple[float, float, float]],
        chance: Random,
    ) -> None:
        self.pieces: list[Entry] = []
        self._half, self._chance = half, chance
        self._zones = [*zones, *(tuple((-x, -y) for x, y in zone) for zone in zones)]
        self._clear = _with_twins(np.array(clear).reshape(-1, 3))
        self._ways: Discs = np.empty((0, 3))
        self._water: Discs = np.empty((0, 3))
        self._taken: Discs = np.empty((0, 3))
        self._grain = chance.uniform(-12, 12)  # buildings line up
        starts = [self._spot_in(zones[n % len(zones)]) for n in range(24)]
        self._sight = np.array([(a, (-b[0], -b[1])) for a in starts for b in starts[::2]])
        home = between(*shapes.box_of(zones[0]), 0.5)
        self._lengthways = abs(home[0]) / half[0] >= abs(home[1]) / half[1]

    def _spot_in(self, zone: Outline) -> Point:
        low, high = shapes.box_of(zone)
        spots = (
            (self._chance.uniform(low[0], high[0]), self._chance.uniform(low[1], high[1]))
            for _ in range(_TRIES)
        )
        return next((each for each in spots if holds(zone, each)), zone[0])

    def fill(self, setting: Setting) -> None:
        chance, area = self._chance, 4 * self._half[0] * self._half[1]
        if min(self._half) >= 25:
            self._lay_ways(setting)
        for menu, share in (
            (_SCREENS[setting], _PER_SCREEN),
            (_COVER[setting], _PER_COVER),
            (_OPEN_GROUND, _PER_OPEN_GROUND),
        ):
            # The first is the hardest to find room for.
            order = [menu[0], *chance.sample(menu[1:3], 2), *chance.sample(menu[3:], len(menu) - 3)]
            wanted = min(_MOST_PAIRS, math.ceil(area / share))
            for preset in islice(cycle(order), 2 * wanted + 2):
                if wanted:
                    wanted -= self._place(preset, screen=menu is _SCREENS[setting])

    def _lay_ways(self, setting: Setting) -> None:
        """A road from zone to zone, and perhaps a river or another road between them."""
        chance = self._chance
        road = self._winding(lengthways=self._lengthways)
        across = self._winding(lengthways=not self._lengthways)
        bed = _chain(across, 3.5)
        dry = not any(self._in_zone(bed)) and _gap(bed, self._clear) > 0
        if dry and chance.random() < (0.5 if setting == "fantasy" else 0.2):
            self._lay("river", across, 6)
            self._water = bed
            self._lay("road", road, 6)
            way = bearing(road[2], road[4])
            span = [heading((0, 0), way, reach) for reach in (-6.5, 6.5)]
            self.pieces.append(piece("bridge", shapes.line(span, 9)))
            course = rounded(across, closed=False)
            near, far = (along(course, 0.2 * length(course) + step) for step in (-1, 1))
            way, middle = bearing(near, far) + 90, between(near, far, 0.5)
            ends = [heading(middle, way, reach) for reach in (-4, 4)]
            self._add([piece("ford", shapes.line(ends))])
            self._taken = _with_twins(np.array([(*middle, 6), (0, 0, 6)]))
            return
        self._lay("road", road, 7 if setting == "modern" else 5)
        if setting == "modern" and chance.random() < 0.5:
            self._lay("road", across, 6)

    def _winding(self, *, lengthways: bool) -> list[Point]:
        """From edge to edge through the middle. It is its own twin."""
        reach, room = self._half if lengthways else self._half[::-1]
        sway = min(room, reach) * self._chance.choice((-1, 1))
        drift, points = 0.0, []
        for share in (0.3, 0.65, 1):
            drift += sway * self._chance.uniform(*((0.15, 0.35) if share < 0.5 else (-0.3, 0.1)))
            points.append((round(share * (reach + 5), 1), round(drift, 1)))
        points = [*((-x, -y) for x, y in reversed(points)), (0, 0), *points]
        return points if lengthways else [(y, x) for x, y in points]

    def _lay(self, kind: str, path: list[Point], width: float) -> None:
        self.pieces.append(piece(kind, shapes.line(path, width, smooth=True)))
        self._ways = np.vstack([self._ways, _chain(path, width / 2)])

    def _add(self, pieces: list[Entry]) -> None:
        self.pieces += [*pieces, *carried(pieces, Motion(a=-1, d=-1))]

    def _place(self, preset: str, *, screen: bool) -> bool:
        chance, pieces = self._chance, build(preset, self._chance)
        sizes = (chance.uniform(0.9, 1.15), 0.75, 0.6) if preset in _SOFT else (1,)
        for size in sizes:
            sized = carried(pieces, Motion(a=size, d=size))
            footprint = _footprint(sized)
            options = [
                (self._worth(laid, screen=screen), motion, laid)
                for motion in (self._pose(preset) for _ in range(_TRIES * (3 if screen else 1)))
                if self._fits(preset, laid := _moved(footprint, motion))
            ]
            if options:
                _, motion, laid = max(options, key=lambda each: each[0])
                self._add(carried(sized, motion))
                self._taken = np.vstack([self._taken, _with_twins(laid)])
                if screen and preset != "stone_circle":
                    self._sight = self._sight[~self._cut_by(laid)]
                return True
        return False

    def _pose(self, preset: str) -> Motion:
        chance = self._chance
        if preset in ("house", "ruined_house", "tower", "field"):
            angle = self._grain + 90 * chance.randrange(4)
        elif preset in _SOFT:
            angle = chance.uniform(0, 360)
        else:  # a wall faces the enemy
            angle = 90 * self._lengthways + chance.uniform(-35, 35)
        x, y = (round(chance.uniform(-each, each), 1) for each in self._half)
        if preset in ("sandbags", "emplacement") and (x > 0 if self._lengthways else y < 0):
            angle += 180
        return turn(angle)._replace(right=x, down=y)

    def _fits(self, preset: str, laid: Discs) -> bool:
        # Woods and hills may run off the table, as the country goes on.
        overhang = 0.6 if preset in ("woods", "stepped_hill", "field") else 0
        if (abs(laid[:, :2]) + laid[:, 2:] * (1 - overhang) > self._half).any():
            return False
        lane = 1 if preset in (*_OPEN_GROUND, "woods", "stepped_hill", "marsh") else _LANE_CM - 1.5
        return (
            _gap(laid, laid * (-1, -1, 1)) >= _LANE_CM
            and _gap(laid, self._taken) >= lane
            and _gap(laid, self._ways) >= (-1.5 if preset in _ON_VERGES else 0)
            and _gap(laid, self._water) >= lane - 1
            and _gap(laid, self._clear) >= 1
            and (preset in _OPEN_GROUND or not any(self._in_zone(laid)))
        )

    def _in_zone(self, laid: Discs) -> list[bool]:
        return [
            holds(zone, (x, y)) or edge_distance(zone, (x, y)) < radius
            for zone in self._zones
            for x, y, radius in laid.tolist()
        ]

    def _worth(self, laid: Discs, *, screen: bool) -> float:
        elbow_room = min(_gap(laid, self._taken), _gap(laid, laid * (-1, -1, 1)), 25)
        if screen:
            return float(self._cut_by(laid).sum()) + elbow_room
        return min(elbow_room, 4 + float((self._half - abs(laid[:, :2])).min()) / 2)

    def _cut_by(self, laid: Discs) -> NDArray[np.bool_]:
        """Which of the lines of sight that are still open pass through it or its twin."""
        both = _with_twins(laid)
        starts = self._sight[:, None, 0]
        ways = self._sight[:, None, 1] - starts
        shares = ((both[:, :2] - starts) * ways).sum(2) / ((ways**2).sum(2) + 1e-9)
        misses = starts + shares.clip(0, 1)[..., None] * ways - both[:, :2]
        return np.asarray((np.hypot(misses[..., 0], misses[..., 1]) < 0.7 * both[:, 2]).any(1))


def _footprint(pieces: list[Entry]) -> Discs:
    """A row of discs that about covers the pieces."""
    points = [point for each in pieces for point in shapes.outline_of(each)]
    (left, top), (right, bottom) = shapes.box_of(points)
    radius = (bottom - top) / 2
    reach = max(0.0, (right - left) / 2 - radius)
    xs = np.linspace(-reach, reach, 2 + int(reach / max(radius, 1.5))) + (left + right) / 2
    centres = np.array([(x, (top + bottom) / 2) for x in xs])
    away = np.linalg.norm(np.array(points)[:, None] - centres, axis=2).min(1).max()
    return np.column_stack([centres, np.full(len(xs), (radius + float(away)) / 2)])


def _chain(path: list[Point], radius: float) -> Discs:
    course = rounded(path, closed=False)
    steps = np.arange(0, length(course), radius)
    return np.array([(*along(course, float(step)), radius) for step in steps])


def _moved(footprint: Discs, motion: Motion) -> Discs:
    return np.array([(*motion.of((x, y)), radius) for x, y, radius in footprint.tolist()])


def _with_twins(found: Discs) -> Discs:
    return np.vstack([found, found * (-1, -1, 1)])


def _gap(a: Discs, b: Discs) -> float:
    apart = np.hypot(a[:, None, 0] - b[:, 0], a[:, None, 1] - b[:, 1])
    return float((apart - a[:, None, 2] - b[:, 2]).min(initial=math.inf))
