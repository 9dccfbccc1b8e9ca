"""The seeded tables that speed is measured on, and a plain way to work out sight on them."""

import math
import random
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import shapely
from msgspec.structs import replace

from wartime_sim.model.measures import Point, snap
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Miniature, Table, set_out
from wartime_sim.rules.standing import require_clear
from wartime_sim.storage.scenario_file import read_scenario

USUAL, LARGE = 1, 10  # times 180 by 120 cm, 200 miniatures and 60 pieces
PROFILES = ["rifleman"] * 4 + ["sergeant", "marksman", "gunner", "grenadier", "medic"]
LINES, BLOBS = ("low_wall", "ruin", "sandbags", "crates"), ("woods", "rocks", "bushes", "hill")
SIDES = ("blue", "orange")


def _piece(draw: random.Random, width: float, depth: float) -> str:
    x, y = draw.uniform(8, width - 8), draw.uniform(8, depth - 8)
    kind, size, angle = draw.choice(LINES + BLOBS), draw.uniform(3, 7), draw.uniform(0, math.pi)
    dx, dy = size * math.cos(angle), size * math.sin(angle)
    line = f"line = [[{x - dx:.2f}, {y - dy:.2f}], [{x + dx:.2f}, {y + dy:.2f}]]"
    blob = f"circle = [{x:.2f}, {y:.2f}]\nradius_cm = {size:.2f}"
    return f'[[terrain]]\nkind = "{kind}"\n{line if kind in LINES else blob}'


def strewn(times: int, seed: int = 1) -> Scenario:
    """Both sides are mixed all over the table and face any way, so reactions are never far."""
    draw = random.Random(seed)
    width, depth = round(180 * math.sqrt(times)), round(120 * math.sqrt(times))
    parts = ['format = 1\nname = "Strewn"\nrounds = 6\ncatalogues = ["modern"]']
    parts.append(f"[table]\nsize_cm = [{width}, {depth}]")
    zone = f"{{ rectangle = [[0, 0], [{width}, {depth}]] }}"
    parts += [f'[[sides]]\nid = "{side}"\nname = "{side}"\ndeploy = {zone}' for side in SIDES]
    parts += [_piece(draw, width, depth) for _ in range(60 * times)]
    for n in range(200 * times):
        keys = f'id = "m{n}"\nside = "{SIDES[n % 2]}"\nprofile = "{draw.choice(PROFILES)}"'
        parts.append(f"[[miniatures]]\n{keys}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.toml"
        path.write_text("\n".join(parts), encoding="utf-8")
        scenario = read_scenario(path)
    table = set_out(scenario)
    for each in tuple(table):
        while not table[each.id].active:
            at = snap((draw.uniform(0, width), draw.uniform(0, depth)))
            there = replace(each, at=at, facing=draw.randrange(360), status="active")
            with suppress(Refused):
                require_clear(table, there)
                table = table.with_miniature(there)
    placed = [replace(e, at=table[e.id].at, facing=table[e.id].facing) for e in scenario.miniatures]
    return replace(scenario, miniatures=tuple(placed))


class PlainSight:
    """SEE-3 and SEE-6 as a loop over lines and pieces, sharing no code with the rules.

    It knows only lone miniatures who stand on the ground or on terrain.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._pieces = [  # a hair larger than drawn, so that joints do not leak
            (each, shapely.Polygon(each.polygon).buffer(1e-4, join_style="mitre"))
            for each in table.terrain
            if not each.open and each.height_k > each.bottom_k
        ]
        self._under = {
            each.id: [p for p, shape in self._pieces if shapely.intersects_xy(shape, *each.at)]
            for each in table
        }
        self._feet = {
            unit: max((piece.height_k for piece in under if piece.standable), default=0.0)
            for unit, under in self._under.items()
        }

    def between(self, viewer: Miniature, target: Miniature) -> tuple[bool, int]:
        """Whether there is sight, and the cover."""
        (x, y), aside = target.at, 0.8 * target.radius
        angle = math.radians(round(math.degrees(math.atan2(y - viewer.at[1], x - viewer.at[0])), 2))
        dx, dy = -aside * math.sin(angle), aside * math.cos(angle)
        lines = [
            self._line(viewer, target, (x + side * dx, y + side * dy), share)
            for side in (-1, 0, 1)
            for share in (0.2, 0.55, 0.9)
        ]
        return any(clear for clear, _ in lines), max(cover for _, cover in lines)

    def _line(
        self, viewer: Miniature, target: Miniature, end: Point, share: float
    ) -> tuple[bool, int]:
        line, span = shapely.LineString([viewer.at, end]), math.dist(viewer.at, end)
        eyes = self._feet[viewer.id] + 0.9 * viewer.profile.height_k
        rise = (self._feet[target.id] + share * target.profile.height_k - eyes) / span or 1e-30

        def inside(near: float, far: float, bottom: float, top: float) -> tuple[float, float]:
            low, high = sorted(((bottom - 1e-9 - eyes) / rise, (top + 1e-9 - eyes) / rise))
            return max(near, low, 0), min(far, high, span)

        clear, cover, woods = True, 0, []
        for piece, shape in self._pieces:
            if not shape.intersects(line):
                continue
            parts = shapely.get_parts(line.intersection(shape))
            flat = [sorted(math.dist(viewer.at, at) for at in part.coords) for part in parts]
            cuts = [inside(each[0], each[-1], piece.bottom_k, piece.height_k) for each in flat]
            cuts = [(near, far) for near, far in cuts if near <= far]
            if not cuts or (piece.standable and max(far for _, far in cuts) >= span - 1e-7):
                continue
            if piece.solid or piece not in self._under[viewer.id]:
                cover = max(cover, piece.cover)
            if piece.opaque and piece.see_depth_k:
                woods += [(*cut, piece.see_depth_k * self._table.klik) for cut in cuts]
            elif piece.opaque:
                clear = False
        for other, near, far in self._bases(viewer.at, end):
            feet = self._feet[other.id]
            near, far = inside(near, far, feet, feet + other.profile.height_k)
            if near <= far and other.id not in (viewer.id, target.id):
                clear, cover = False, max(cover, 1)
        used = reached = 0.0
        for near, far, carries in sorted(woods):
            used, reached = used + max(0, far - max(near, reached)) / carries, max(reached, far)
            clear = clear and used * carries <= carries + 0.0008
        return clear, cover

    def _bases(self, start: Point, end: Point) -> Iterator[tuple[Miniature, float, float]]:
        """By sums, since shapely has no true circles."""
        span = math.dist(start, end)
        cos, sin = (end[0] - start[0]) / span, (end[1] - start[1]) / span
        for other in self._table:
            x, y = other.at[0] - start[0], other.at[1] - start[1]
            if abs(aside := y * cos - x * sin) <= other.radius:
                half = math.sqrt(other.radius**2 - aside**2)
                yield other, x * cos + y * sin - half, x * cos + y * sin + half
