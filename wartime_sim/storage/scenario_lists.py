"""The sections of a scenario that list what is on the table, such as [[terrain]]."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, get_args

from msgspec import Struct

from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import phrase
from wartime_sim.model.scenario import Colour, Marker, Placement, Side, Zone
from wartime_sim.model.terrain import Terrain
from wartime_sim.storage.field_rules import MAX_MINIATURES, MAX_VERTICES
from wartime_sim.storage.reader import BAD, Reader, Values, fields_of
from wartime_sim.storage.shape_keys import SHAPE_KEYS, off_table, read_outline
from wartime_sim.storage.spelling import as_id, as_keyword, nearest, readable
from wartime_sim.storage.toml_file import Place

COLOURS: tuple[Colour, ...] = get_args(Colour)
_DOOR = {"solid": True, "opaque": True, "climbable": False}  # SEE-7


@dataclass
class _Entry:
    place: Place
    keys: Values  # as written
    values: Values  # as read so far


def written_id(raw: Any) -> str | None:
    """The id in an entry that has not been read yet, to call it by."""
    for key, value in raw.items() if isinstance(raw, dict) else ():
        if as_keyword(key) == "id" and isinstance(value, str):
            return as_id(value)
    return None


def read_lists(reader: Reader, top: Values, size: Point | None, kinds: dict[str, Values]) -> Values:
    """Sides, terrain, miniatures, zones and markers, by their fields in a Scenario."""
    lists = _Lists(reader, top, size)
    sides, terrain = lists.sides(), lists.terrain(kinds)
    found: dict[str, tuple[type[Struct], list[_Entry]]] = {
        "sides": (Side, sides),
        "terrain": (Terrain, terrain),
        "miniatures": (Placement, lists.miniatures(sides)),
        "zones": (Zone, lists.zones()),
        "markers": (Marker, lists.markers(terrain)),
    }
    return {
        section: tuple(reader.build(struct, entry.values, entry.place) for entry in entries)
        for section, (struct, entries) in found.items()
    }


class _Lists:
    def __init__(self, reader: Reader, top: Values, size: Point | None) -> None:
        self.reader = reader
        self.top = top
        self.size = size

    def sides(self) -> list[_Entry]:
        sides = self._entries("sides", Side, apart=("deploy",))
        for side in sides:
            side.values.setdefault("team", side.values["id"])
            if "deploy" in side.keys:
                place, raw = side.place.key("deploy"), side.keys["deploy"]
                keys = {"polygon": raw} if isinstance(raw, list) else raw
                keys = self.reader.keys(keys, place, SHAPE_KEYS)
                side.values["deploy"] = read_outline(self.reader, keys, place, self.size)
        teams = {side.values["team"] for side in sides}
        if not 2 <= len(sides) <= len(COLOURS):
            cause = phrase("A battle needs 2 to 4 sides, and this has {count}.", count=len(sides))
            self.reader.report(Place().key("sides"), cause)
        elif len(teams) == 1 and BAD not in teams:
            cause = phrase("All the sides are in one team, so nobody has an enemy.")
            self.reader.report(sides[-1].place.key("team"), cause)
        self._colour(sides)
        return sides

    def _colour(self, sides: list[_Entry]) -> None:
        taken = self._unique(sides, "colour")
        for side in sides:
            if "colour" not in side.values and side.values["id"] in set(COLOURS) - taken:
                side.values["colour"] = side.values["id"]
                taken.add(side.values["id"])
        free = (colour for colour in COLOURS if colour not in taken)
        for side in sides:
            if "colour" not in side.values:
                side.values["colour"] = next(free, BAD)

    def terrain(self, kinds: dict[str, Values]) -> list[_Entry]:
        pieces = self._entries("terrain", Terrain, apart=("kind", *SHAPE_KEYS), needs_id=False)
        taken = {piece.values.get("id") for piece in pieces}
        numbers: Counter[str] = Counter()
        vertices = 0
        for piece in pieces:
            kind = self._kind(piece, kinds)
            preset = dict(kinds.get(kind, {}))
            # An unknown kind might have had a width, so its lack is no second problem.
            width_cm = preset.pop("width_cm", 0.1 if kind is BAD else None)
            outline = read_outline(self.reader, piece.keys, piece.place, self.size, width_cm)
            vertices += 0 if outline is BAD else len(outline)
            if vertices > MAX_VERTICES:
                cause = phrase(
                    "The terrain is over the limit of {limit} corners.", limit=MAX_VERTICES
                )
                self.reader.report(piece.place, cause)
                self.reader.raise_problems()
            stem = kind.replace("_", "-") if preset else "terrain"
            while "id" not in piece.values:
                numbers[stem] += 1
                if f"{stem}-{numbers[stem]}" not in taken:
                    piece.values["id"] = f"{stem}-{numbers[stem]}"
            defaults = {"name": kinds.get(piece.values.get("look", ""), kinds["wall"])["name"]}
            defaults |= preset
            if piece.values.get("door", preset.get("door")):
                defaults |= _DOOR
            piece.values = defaults | piece.values | {"polygon": outline}
            if kind is BAD:
                piece.values["look"] = piece.values["door"] = BAD
            else:
                self._check_piece(piece)
        return pieces

    def _kind(self, piece: _Entry, kinds: dict[str, Values]) -> Any:
        if "kind" in piece.keys:
            return self.reader.choice(piece.keys["kind"], piece.place.key("kind"), kinds)
        if "look" in piece.keys or "height_k" in piece.keys:
            return None
        self.reader.missing(piece.place, "kind")
        return BAD

    def _check_piece(self, entry: _Entry) -> None:
        piece = self.reader.build(Terrain, entry.values, entry.place)
        if piece is None:
            return
        report, key = self.reader.report, entry.place.key
        if piece.height_k <= piece.bottom_k and (piece.bottom_k or piece.solid or piece.opaque):
            cause = phrase(
                "The top (height_k, {top}) must be above the underside (bottom_k, {bottom}).",
                top=piece.height_k,
                bottom=piece.bottom_k,
            )
            report(key("height_k" if "height_k" in entry.keys else "bottom_k"), cause)
        for name, value in _DOOR.items():
            if piece.door and getattr(piece, name) != value:
                report(key(name), phrase("A door is always solid, opaque and not climbable."))
        for name in ("open", "locked", "barred"):
            if getattr(piece, name) and not piece.door:
                report(key(name), phrase("This goes only with a door."))
        if piece.open and (piece.locked or piece.barred):
            report(key("open"), phrase("A locked or barred door cannot start open."))

    def miniatures(self, sides: list[_Entry]) -> list[_Entry]:
        miniatures = self._entries("miniatures", Placement, most=MAX_MINIATURES)
        without_zone = {side.values["id"] for side in sides if "deploy" not in side.keys} - {BAD}
        for miniature in miniatures:
            if "at" not in miniature.keys and miniature.values.get("side") in without_zone:
                cause = phrase(
                    'This needs a position ("at"), because its side "{side}" has no "deploy" zone.',
                    side=miniature.values["side"],
                )
                self.reader.report(miniature.place.key("at"), cause)
        manned = {miniature.values.get("side", BAD) for miniature in miniatures}
        for side in sides:
            if BAD not in manned and side.values["id"] not in manned | {BAD}:
                self.reader.report(side.place, phrase("This side has no miniatures."))
        return miniatures

    def zones(self) -> list[_Entry]:
        zones = self._entries("zones", Zone, apart=SHAPE_KEYS)
        for zone in zones:
            zone.values["polygon"] = read_outline(self.reader, zone.keys, zone.place, self.size)
        return zones

    def markers(self, terrain: list[_Entry]) -> list[_Entry]:
        markers = self._entries("markers", Marker)
        doors = {piece.values["id"] for piece in terrain if piece.values.get("door")} - {BAD}
        for marker in markers:
            opens = marker.values.get("opens", BAD)
            if opens is not BAD and opens not in doors:
                cause = phrase('"{id}" is not a door.', id=opens)
                self.reader.report(marker.place.key("opens"), cause, nearest(opens, doors))
        return markers

    def _entries(
        self,
        section: str,
        struct: type[Struct],
        *,
        apart: Iterable[str] = (),
        needs_id: bool = True,
        most: int = MAX_VERTICES,
    ) -> list[_Entry]:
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
            entries.append(_Entry(place, keys, reader.values(struct, plain, place)))
            self._complete(entries[-1], needs_id)
        ids = self._unique(entries, "id")
        if BAD not in ids:
            reader.ids[section] = ids
        return entries

    def _complete(self, entry: _Entry, needs_id: bool) -> None:
        values = entry.values
        if needs_id and "id" not in values:
            self.reader.missing(entry.place, "id")
            values["id"] = BAD
        if "id" in values:
            values.setdefault("name", BAD if values["id"] is BAD else readable(values["id"]))
        at, size = values.get("at", BAD), self.size
        if size and at is not BAD and not (0 <= at[0] <= size[0] and 0 <= at[1] <= size[1]):
            off_table(self.reader, entry.place.key("at"), size)

    def _unique(self, entries: list[_Entry], key: str) -> set[Any]:
        seen = set()
        for entry in entries:
            if key in entry.values:
                value = entry.values[key]
                if value in seen and value is not BAD:
                    self.reader.twice(entry.place.key(key), value)
                seen.add(value)
        return seen
