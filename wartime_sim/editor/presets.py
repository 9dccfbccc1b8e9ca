"""Ready-made terrain: each kind in a usual shape, and buildings and hills of several pieces.

Everything is built about the origin, in centimetres at the usual scale.
"""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import Literal, NamedTuple

from wartime_sim.editor import shapes
from wartime_sim.editor.shapes import Shape
from wartime_sim.editor.transforms import Motion, reshaped
from wartime_sim.editor.tree import Entry
from wartime_sim.model.measures import Point, heading, length, stretch
from wartime_sim.storage import catalogues
from wartime_sim.storage.canonical import plain
from wartime_sim.text.language import language, tr

DOOR_CM, WINDOW_CM = 5.0, 4.0
Build = Callable[[Random], list[Entry]]

# Half the width and depth of a patch, and half the length of a line.
_PATCHES = {
    "woods": (10, 7.5), "hill": (12, 9), "bushes": (4, 3), "marsh": (8, 5.5), "rubble": (4, 3),
    "pool": (6, 4.5), "rocks": (2.8, 2.2), "cliff": (7, 4.5),
}  # fmt: skip
_BLOCKS = {"field": (9, 6), "floor": (7, 5), "roof": (6, 4.5), "building": (7, 5.5)}
_HALF_LENGTHS = {
    "river": 18, "road": 18, "ford": 5, "bridge": 6, "door": DOOR_CM / 2, "window": WINDOW_CM / 2,
    "lintel": DOOR_CM / 2, "ladder": 1, "crates": 2.8, "tomb": 2.6, "barrier": 3.5, "sandbags": 4.5,
}  # fmt: skip
_FIRST = (
    "woods", "stepped_hill", "house", "ruined_house", "low_wall", "wall", "river", "bridge", "road",
    "rocks", "bushes", "hedge", "door", "window", "sandbags", "crates", "tower", "emplacement",
    "paddock", "stone_circle",
)  # fmt: skip


class Preset(NamedTuple):
    id: str
    name: str  # in the player's language
    form: Literal["area", "line", "set"]
    kind: str | None  # None for a set of several pieces
    height_k: float


def presets() -> list[Preset]:
    """The most used first."""
    words = catalogues.combined(()).translations.get(language(), {})
    found = [
        Preset(
            kind,
            str(words.get(keys["name"], keys["name"])),
            "line" if "width_cm" in keys else "area",
            kind,
            keys.get("height_k", 0),
        )
        for kind, keys in shapes.kinds().items()
    ]
    for key, name in _set_names().items():
        top = max(shapes.setting(each, "height_k", 0) for each in pieces_of(key))
        found.append(Preset(key, name, "set", None, top))
    return sorted(found, key=lambda each: _FIRST.index(each.id) if each.id in _FIRST else math.inf)


def _set_names() -> dict[str, str]:
    return {
        "house": tr("House"),
        "ruined_house": tr("Ruined house"),
        "stepped_hill": tr("Stepped hill"),
        "tower": tr("Tower"),
        "emplacement": tr("Emplacement"),
        "paddock": tr("Paddock"),
        "stone_circle": tr("Stone circle"),
    }


def pieces_of(preset_id: str, at: Point = (0, 0), seed: int = 0) -> list[Entry]:
    """The seed varies its outline."""
    return carried(build(preset_id, Random(seed)), Motion(right=at[0], down=at[1]))


def carried(pieces: Sequence[Entry], motion: Motion) -> list[Entry]:
    return [plain(reshaped(each, motion)) for each in pieces]


def build(preset_id: str, chance: Random) -> list[Entry]:
    if preset_id in _SETS:
        return _SETS[preset_id](chance)
    pieces = [piece(preset_id, _usual_shape(preset_id, chance))]
    return [*pieces, pieces[0] | {"kind": "lintel"}] if preset_id == "window" else pieces


def piece(kind: str, shape: Shape, **keys: object) -> Entry:
    return {"kind": kind, **keys, **shape}


def _usual_shape(kind: str, chance: Random) -> Shape:
    if kind in _PATCHES:
        rough = kind in ("rocks", "cliff")
        return shapes.polygon(blob(chance, *_PATCHES[kind], 6 if rough else 8), smooth=not rough)
    if "width_cm" not in shapes.kinds()[kind]:
        x, y = _BLOCKS.get(kind, (0, 0))
        return shapes.rectangle((-x, -y), (x, y)) if x else shapes.circle((0, 0), 1.5)
    half = _HALF_LENGTHS.get(kind, 7)
    if kind in ("river", "road", "hedge"):
        sway = half / 9 * chance.choice((-1, 1))
        bends = [(-half, 0), (-half / 3, sway), (half / 3, -sway), (half, 0)]
        return shapes.line([_tidy(each) for each in bends], smooth=True)
    if kind == "sandbags":
        return shapes.line([(-half, 1), (-half / 2, -0.8), (half / 2, -0.8), (half, 1)])
    if kind in ("bridge", "ford"):
        return shapes.line([(0, -half), (0, half)])
    return shapes.line([(-half, 0), (half, 0)])


def blob(chance: Random, x: float, y: float, count: int = 8) -> list[Point]:
    """Corners in order round an ellipse, each a little in or out, so that it never crosses."""
    spokes = [
        heading((0, 0), 360 * (n + chance.uniform(-0.22, 0.22)) / count, chance.uniform(0.82, 1.12))
        for n in range(count)
    ]
    return [_tidy((across * x, down * y)) for across, down in spokes]


def _tidy(point: Point) -> Point:
    return (round(point[0], 1), round(point[1], 1))


def _walls(x: float, y: float, runs: Sequence[tuple[str, float, float]]) -> list[Entry]:
    """Stretches of a rectangle's rim, measured clockwise from its top left corner."""
    rim = [(-x, -y), (x, -y), (x, y), (-x, y)] * 2 + [(-x, -y)]
    assert all(0 <= start < end <= length(rim) for _, start, end in runs)
    return [piece(kind, shapes.line(stretch(rim, start, end))) for kind, start, end in runs]


def _house(chance: Random) -> list[Entry]:
    x, y = chance.choice(((8, 6), (9, 6), (9, 7)))
    middles = (x, 2 * x + y, 3 * x + 2 * y, 4 * x + 3 * y, 5 * x + 4 * y)
    gaps = [("window", WINDOW_CM), ("window", WINDOW_CM), ("door", DOOR_CM), ("lintel", DOOR_CM)]
    runs = []
    for n, (kind, width) in enumerate(gaps):
        start, end = middles[n] - width / 2, middles[n] + width / 2
        runs += [(each, start, end) for each in dict.fromkeys((kind, "lintel"))]
        runs.append(("house_wall", end, middles[n + 1] - gaps[(n + 1) % 4][1] / 2))
    return [piece("floor", shapes.rectangle((-x, -y), (x, y))), *_walls(x, y, runs)]


def _ruined_house(chance: Random) -> list[Entry]:
    x, y = chance.choice(((7, 5.5), (8, 6), (9, 6)))
    far, rim = 2 * x + 2 * y, 4 * x + 4 * y
    sill = rim + x - 2
    runs = [
        ("ruin", rim - y - chance.randint(0, 3), sill),
        ("window", sill, sill + WINDOW_CM),
        ("ruin", sill + WINDOW_CM, rim + 2 * x + chance.randint(2, 3)),
        ("ruin", far - 2.5, far + chance.randint(5, 7)),
    ]
    *standing, fallen = _walls(x, y, runs)
    heap = [_tidy((a - x + 1, b + y)) for a, b in blob(chance, 4, 2.8)]
    return [
        piece("floor", shapes.rectangle((-x, -y), (x, y))),
        piece("rubble", shapes.polygon(heap, smooth=True)),
        *standing,
        fallen | {"height_k": 0.6},
    ]


def _stepped_hill(chance: Random) -> list[Entry]:
    foot = blob(chance, 14, 10.5, 9)
    top = [_tidy((0.55 * x + 1, 0.55 * y - 0.5)) for x, y in foot]
    return [
        piece("hill", shapes.polygon(foot, smooth=True)),
        piece("hill", shapes.polygon(top, smooth=True), height_k=1),
    ]


def _tower(_: Random) -> list[Entry]:
    return [
        piece("roof", shapes.rectangle((-4.5, -4.5), (4.5, 4.5)), height_k=2),
        piece("ladder", shapes.line([(0, 4.5), (0, 6.5)]), height_k=2),
    ]


def _emplacement(_: Random) -> list[Entry]:
    arc = [_tidy(heading((0, 1), angle, 5.5)) for angle in range(170, 371, 40)]
    return [piece("sandbags", shapes.line(arc)), piece("crates", shapes.line([(3.5, 6), (7, 7)]))]


def _paddock(_: Random) -> list[Entry]:
    walls = _walls(10, 7, [("low_wall", 13, 41), ("hedge", 48, 74)])
    return [piece("field", shapes.rectangle((-8.5, -5.5), (8.5, 5.5))), *walls]


def _stone_circle(chance: Random) -> list[Entry]:
    spots = [heading((0, 0), 60 * n, 8) for n in range(6)]
    stones = [[_tidy((x + a, y + b)) for a, b in blob(chance, 1.5, 1.3, 5)] for x, y in spots]
    return [piece("rocks", shapes.polygon(each), height_k=1.5) for each in stones]


_SETS: dict[str, Build] = {
    "house": _house,
    "ruined_house": _ruined_house,
    "stepped_hill": _stepped_hill,
    "tower": _tower,
    "emplacement": _emplacement,
    "paddock": _paddock,
    "stone_circle": _stone_circle,
}
