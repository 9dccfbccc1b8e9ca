"""Where rolls come from. The table counts the dice rolled, so no source needs any state."""

import hashlib
from collections.abc import Sequence
from typing import Protocol


class Dice(Protocol):
    def roll(self, first: int, count: int, sides: int) -> tuple[int, ...]:
        """A batch of dice, of which the battle has rolled `first` before."""


class SeededDice:
    """Old logs resume on this very hash: never change it."""

    def __init__(self, seed: int | str) -> None:
        self._seed = seed

    def roll(self, first: int, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self._face(index, sides) for index in range(first, first + count))

    def _face(self, index: int, sides: int) -> int:
        digest = hashlib.sha256(f"wartime:{self._seed}:{index}".encode()).digest()
        return int.from_bytes(digest[:8], "big") % sides + 1


class OutOfDice(Exception):
    """A roll was asked for that the script does not have."""


class ScriptedDice:
    """Given faces, in order. With none, it stops a preview at the first roll."""

    def __init__(self, faces: Sequence[int] = ()) -> None:
        self.faces = list(faces)

    def roll(self, first: int, count: int, sides: int) -> tuple[int, ...]:
        batch = tuple(self.faces[first : first + count])
        if len(batch) < count:
            raise OutOfDice(f"die {first + len(batch) + 1}, a D{sides}, is not in the script")
        return batch
