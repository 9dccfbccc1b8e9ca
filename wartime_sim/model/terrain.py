"""A piece of terrain: a prism over a polygon (SEE-7)."""

from typing import Literal

from msgspec import Struct

from wartime_sim.model.measures import Outline

TerrainLook = Literal[
    "wall", "ruin", "house", "window", "lintel", "door", "floor", "roof", "woods", "bushes",
    "hedge", "river", "ford", "bridge", "road", "field", "marsh", "hill", "rocks", "rubble",
    "crates", "sandbags", "ladder",
]  # fmt: skip


class Terrain(Struct, frozen=True, kw_only=True, cache_hash=True):
    id: str
    name: str
    polygon: Outline
    look: TerrainLook = "wall"
    height_k: float = 0  # of its top, above the table
    bottom_k: float = 0  # of its underside
    solid: bool = False
    opaque: bool = False
    cover: int = 0
    difficulty: int = 1
    see_depth_k: float | None = None
    standable: bool = False
    slope: bool = False
    unstable: bool = False
    climbable: bool = True
    ladder: bool = False
    door: bool = False
    open: bool = False
    locked: bool = False
    barred: bool = False
    label: bool = False  # named on the table
    painted: bool = True  # False: the table's picture shows it already
