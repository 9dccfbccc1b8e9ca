"""Keeping maps that are slow to make. A key holds all that its map depends on."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """Like `lru_cache`, for work that needs a table, which cannot be hashed."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, T] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        found = self._kept.pop(key, None)
        self._kept[key] = found = make() if found is None else found
        if len(self._kept) > self._size:
            self._kept.pop(next(iter(self._kept)), None)
        return found
