"""Remembering answers about things that never change, but are too big to hash."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def by_identity(most: int) -> Callable[[Callable[[T], R]], Callable[[T], R]]:
    """Like `lru_cache` for the very same argument. When it is full it forgets everything."""

    def decorate(work: Callable[[T], R]) -> Callable[[T], R]:
        known: dict[int, tuple[T, R]] = {}  # holding the argument keeps its id from reuse

        @wraps(work)
        def remembering(argument: T) -> R:
            if (entry := known.get(id(argument))) is None:
                if len(known) >= most:
                    known.clear()
                entry = known[id(argument)] = (argument, work(argument))
            return entry[1]

        return remembering

    return decorate
