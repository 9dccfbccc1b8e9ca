"""What the sections with double brackets have in common: entries with ids, names and places."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import phrase
from wartime_sim.model.profiles import Profile
from wartime_sim.model.scenario import HouseRules
from wartime_sim.storage.limits import MAX_VERTICES
from wartime_sim.storage.reader import BAD, Reader, Values, fields_of
from wartime_sim.storage.shape_keys import off_table
from wartime_sim.storage.spelling import as_id, as_keyword, nearest, readable
from wartime_sim.storage.toml_file import Place


@dataclass
class Entry:
    place: Place
    keys: Values  # as written
    values: Values  # as read so far


@dataclass(frozen=True)
class Setting:
    """What the entries are checked against. None stands for what had a problem of its own."""

    profiles: Mapping[str, Profile | None]
    rules: HouseRules | None
    rounds: int | None


def written_id(raw: Any) -> str | None:
    """The id in an entry that has not been read yet, to call it by."""
    for key, value in raw.items() if isinstance(raw, dict) else ():
        if as_keyword(key) == "id" and isinstance(value, str):
            return as_id(value)
    return None


class Sections:
    def __init__(self, reader: Reader, top: Values, size: Point | None) -> None:
        self.reader = reader
        self.top = top
        self.size = size

    def entries(
        self,
        section: str,
        struct: type[Struct],
        *,
        apart: Iterable[str] = (),
        needs_id: bool = True,
        most: int = MAX_VERTICES,
    ) -> list[Entry]:
        """A section's entries, with every key read but those to be read `apart`."""
        reader, heading = self.reader, Place().key(section)
        written = self.top.get(section, [])
        if isinstance(written, dict):  # one entry under a heading with single brackets
            written = [written]
        if not isinstance(written, list) or not all(isinstance(raw, dict) for raw in written):
            cause = phrase("Write each of these under its own [[{key}]] heading.", key=section)
            reader.report(heading, cause)
            return []
        if len(written) > most:
            reader.too_many(heading, most)
            reader.raise_problems()
        allowed = {*fields_of(struct), *apart}
        entries = []
        for position, raw in enumerate(written):
            place = heading.entry(position, written_id(raw))
            keys = reader.keys(raw, place, allowed)
            plain = {key: value for key, value in keys.items() if key not in apart}
            entries.append(Entry(place, keys, reader.values(struct, plain, place)))
            self._complete(entries[-1], needs_id, named="name" in allowed)
            reader.sources[place.address] = entries[-1].values
        ids = self.unique(entries, "id")
        if BAD not in ids:
            reader.ids[section] = ids
        return entries

    def _complete(self, entry: Entry, needs_id: bool, *, named: bool) -> None:
        values = entry.values
        if needs_id and "id" not in values:
            self.reader.missing(entry.place, "id")
            values["id"] = BAD
        if named and "id" in values:
            values.setdefault("name", BAD if values["id"] is BAD else readable(values["id"]))
        at, size = values.get("at", BAD), self.size
        if size and at is not BAD and not (0 <= at[0] <= size[0] and 0 <= at[1] <= size[1]):
            off_table(self.reader, entry.place.key("at"), size)

    def require_played(self, entry: Entry, key: str, rounds: int | None) -> None:
        wanted = entry.values.get(key, BAD)
        if rounds and wanted is not BAD and wanted > rounds:
            cause = phrase(
                "Round {round} never comes: the last is {last}.", round=wanted, last=rounds
            )
            self.reader.report(entry.place.key(key), cause)

    def require_door(self, terrain: list[Entry], door: Any, place: Place) -> None:
        doors = {piece.values["id"] for piece in terrain if piece.values.get("door")} - {BAD}
        if door is not BAD and door not in doors:
            self.reader.report(
                place, phrase('"{id}" is not a door.', id=door), nearest(door, doors)
            )

    def unique(self, entries: list[Entry], key: str) -> set[Any]:
        seen = set()
        for entry in entries:
            if key in entry.values:
                value = entry.values[key]
                if value in seen and value is not BAD:
                    self.reader.twice(entry.place.key(key), value)
                seen.add(value)
        return seen
