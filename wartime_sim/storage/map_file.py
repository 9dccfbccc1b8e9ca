"""Reads a Universal VTT map, as Dungeondraft, Dungeon Alchemist and Arkenforge write it."""

import base64
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.problems import BadFile
from wartime_sim.storage.files import bad_file, decode, read_bytes, within_memory
from wartime_sim.storage.limits import (
    FAR_OVER,
    MAX_BULKY_MEGABYTES,
    MAX_VERTICES,
    too_deep,
    too_many_corners,
)

MAP_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
_FURTHEST = 1e6  # squares
_LONGEST_PATH = 4096


@dataclass(frozen=True)
class Portal:
    ends: tuple[Point, Point]
    closed: bool


@dataclass(frozen=True)
class Map:
    """In squares, from the picture's top left corner. Much may lie outside `size`."""

    size: Point
    walls: list[list[Point]]
    objects: list[list[Point]]
    portals: list[Portal]
    picture: bytes  # empty if it has none


def is_map(path: Path) -> bool:
    return path.suffix.lower() in MAP_SUFFIXES


def read_map(path: Path) -> Map:
    """Raises BadFile."""
    with within_memory(path):
        return _MapReader(path, _data(path)).read()


def _data(path: Path) -> dict[str, Any]:
    text = decode(path, read_bytes(path, MAX_BULKY_MEGABYTES))
    if text.count('"x"') > FAR_OVER * MAX_VERTICES:
        raise bad_file(path, too_many_corners())
    not_one = phrase("This is not a Universal VTT map, or it is cut short.")
    try:
        data = json.loads(text)
    except RecursionError:
        raise bad_file(path, too_deep()) from None
    except ValueError as error:
        raise bad_file(path, not_one, getattr(error, "lineno", None)) from None
    if not isinstance(data, dict) or not isinstance(data.get("resolution"), dict):
        raise bad_file(path, not_one)
    return data


class _MapReader:
    def __init__(self, path: Path, data: dict[str, Any]) -> None:
        self._path, self._data = path, data
        self._origin: Point = (0, 0)

    def read(self) -> Map:
        resolution = self._data["resolution"]
        size = self._point(resolution.get("map_size"), "resolution.map_size")
        if min(size) <= 0:
            raise self._bad("resolution.map_size", phrase("The map’s size must be above zero."))
        if origin := resolution.get("map_origin"):
            self._origin = self._point(origin, "resolution.map_origin")
        walls, objects = (
            [self._points(line, place) for place, line in self._list(self._data.get(key), key)]
            for key in ("line_of_sight", "objects_line_of_sight")
        )
        portals = [self._portal(*each) for each in self._list(self._data.get("portals"), "portals")]
        return Map(size, walls, objects, portals, self._picture())

    def _bad(self, place: str, cause: Phrase) -> BadFile:
        return bad_file(self._path, cause, place=place)

    def _list(self, raw: Any, place: str) -> list[tuple[str, Any]]:
        if not isinstance(raw, list | None):
            raise self._bad(place, phrase("This must be a list."))
        return [(f"{place}[#{n}]", each) for n, each in enumerate(raw or (), 1)]

    def _point(self, raw: Any, place: str) -> Point:
        try:
            x, y = float(raw["x"]), float(raw["y"])
            if abs(x) < _FURTHEST and abs(y) < _FURTHEST:  # which NaN is not
                return (x - self._origin[0], y - self._origin[1])
        except (TypeError, KeyError, ValueError, OverflowError):
            pass
        raise self._bad(place, phrase('This needs an "x" and a "y" that are ordinary numbers.'))

    def _points(self, raw: Any, place: str) -> list[Point]:
        return [self._point(each, at) for at, each in self._list(raw, place)]

    def _portal(self, place: str, raw: Any) -> Portal:
        ends = self._points(raw.get("bounds"), f"{place}.bounds") if isinstance(raw, dict) else []
        if len(ends) < 2:
            raise self._bad(place, phrase('A door needs its two ends, in "bounds".'))
        return Portal((ends[0], ends[-1]), raw.get("closed") not in (False, "false"))

    def _picture(self) -> bytes:
        text = self._data.get("image")
        if not isinstance(text, str):
            return b""
        text = text.partition(",")[2] if text.startswith("data:") else text
        # Some programs write a path here. It is never opened.
        short = len(text) < _LONGEST_PATH
        if short and not re.fullmatch(r"\s*(iVBOR|/9j/|UklGR)[A-Za-z0-9+/=\s]*", text):
            return b""
        try:
            return base64.b64decode(text + "==")
        except ValueError:
            raise self._bad("image", phrase("The picture is damaged.")) from None
