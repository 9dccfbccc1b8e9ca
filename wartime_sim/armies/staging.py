"""An army file is read and edited as one side of a scenario that is never played."""

from collections.abc import Iterator

from wartime_sim.editor.sections import edge_zone
from wartime_sim.editor.tree import UNITS, Address, Tree, entries
from wartime_sim.storage.canonical import plain

SIDE = "army"
TITLE = "army"  # the key that names an army, and so tells its file from a scenario's
_SIZE = (400, 400)
_STAGE: Tree = plain(
    {
        "table": {"size_cm": _SIZE},
        "sides": [
            {"id": side, "deploy": edge_zone(_SIZE, number)}
            for number, side in enumerate((SIDE, "enemy"))
        ],
    }
)
# What only a scenario can say.
_OF_SCENARIO = (
    "name", "table", "sides", "rounds", "rules", "terrain", "zones", "markers", "objectives",
    "triggers", "scoring", "maluses",
)  # fmt: skip
_OF_PLACING = ("side", "at", "facing", "reserve", "arrives")


def staged(data: Tree) -> Tree:
    """From an army file's canonical data."""
    tree = {"name" if key == TITLE else key: value for key, value in _own(data).items()} | _STAGE
    for section in UNITS:
        if units := entries(tree, section):
            tree[section] = [each | {"side": SIDE} for each in units]
    return tree


def unstaged(tree: Tree) -> Tree:
    titled = {TITLE if key == "name" else key: value for key, value in tree.items()}
    return _own(titled | {TITLE: titled.get(TITLE, "")})


def left_aside(data: Tree) -> Iterator[Address]:
    yield from ((key,) for key in _OF_SCENARIO if key in data)
    for section in UNITS:
        for position, unit in enumerate(entries(data, section)):
            yield from ((section, position, key) for key in _OF_PLACING if key in unit)


def _own(data: Tree) -> Tree:
    kept = {key: value for key, value in data.items() if key not in _OF_SCENARIO}
    for section in UNITS:
        if units := entries(kept, section):
            kept[section] = [{k: v for k, v in e.items() if k not in _OF_PLACING} for e in units]
    return kept
