"""The memory that pictures take. Dear ones are kept, up to a weight rather than a count."""

import ctypes
import sys
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

import pygame

P = ParamSpec("P")
_OVERHEAD = 600  # bytes for each
_M_ARENA_MAX = -8


def _tell_allocator(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and (call := getattr(ctypes.CDLL(None), function, None)):
        call(*arguments)


def give_back_memory() -> None:
    """Linux's allocator holds on to what large pictures and arrays have left, unless it is told."""
    _tell_allocator("malloc_trim", 0)


def share_one_heap() -> None:
    """Among the threads to come, as the end of a thread's own heap is never given back."""
    _tell_allocator("mallopt", _M_ARENA_MAX, 1)


def kept(megabytes: float) -> Callable[[Callable[P, pygame.Surface]], Callable[P, pygame.Surface]]:
    """When the newer half is full, the older half is dropped, but for what has been used again."""

    def decorate(make: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
        newer: dict[Hashable, pygame.Surface] = {}
        older: dict[Hashable, pygame.Surface] = {}
        weight = 0

        @wraps(make)
        def keeping(*args: P.args, **keys: P.kwargs) -> pygame.Surface:
            nonlocal newer, older, weight
            key = (args, *keys.items()) if keys else args
            if (picture := newer.get(key)) is None:
                if (picture := older.pop(key, None)) is None:
                    picture = make(*args, **keys)
                if weight > megabytes * 2**19:
                    newer, older, weight = {}, newer, 0
                newer[key] = picture
                weight += 4 * picture.width * picture.height + _OVERHEAD
            return picture

        return keeping

    return decorate
