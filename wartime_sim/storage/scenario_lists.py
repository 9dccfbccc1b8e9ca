"""The sections of a scenario that list what is on the table, such as [[terrain]]."""

from collections import Counter
from typing import Any, get_args

from msgspec import Struct

from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import phrase
from wartime_sim.model.scenario import (
    Colour,
    Grouping,
    Marker,
    Objective,
    Placement,
    Side,
    Trigger,
    Zone,
)
from wartime_sim.model.terrain import Terrain
from wartime_sim.storage.entries import Entry, Sections, Setting
from wartime_sim.storage.limits import MAX_MINIATURES, MAX_VERTICES, too_many_corners
from wartime_sim.storage.reader import BAD, Reader, Values, salvaged
from wartime_sim.storage.scenario_forces import Forces
from wartime_sim.storage.scenario_groups import GROUP_SECTIONS, Muster
from wartime_sim.storage.scenario_story import Story
from wartime_sim.storage.shape_keys import SHAPE_KEYS, least_corners, read_outline
from wartime_sim.storage.toml_file import Place

LIST_SECTIONS = (
    "sides", "terrain", "miniatures", *GROUP_SECTIONS, "zones", "markers", "objectives", "triggers",
)  # fmt: skip
COLOURS: tuple[Colour, ...] = get_args(Colour)
_DOOR = {"solid": True, "opaque": True, "climbable": False}  # SEE-7


def read_lists(
    reader: Reader,
    top: Values,
    size: Point | None,
    kinds: dict[str, Values],
    setting: Setting,
) -> Values:
    """The LIST_SECTIONS, by their fields in a Scenario."""
    lists = _Lists(reader, top, size)
    sides, terrain = lists.sides(), lists.terrain(kinds)
    miniatures = lists.entries("miniatures", Placement, most=MAX_MINIATURES)
    muster = Muster(lists, miniatures, setting)
    forces = Forces(lists, sides, muster, setting)
    # A group that could not be read might have placed a miniature, or manned a side.
    if muster.sound:
        forces.check()
    zones, markers = lists.zones(), lists.markers(terrain)
    story = Story(lists, terrain, forces, setting)
    found: dict[str, tuple[type[Struct], list[Entry]]] = {
        "sides": (Side, sides),
        "terrain": (Terrain, terrain),
        "miniatures": (Placement, muster.miniatures),
        "groups": (Grouping, muster.groupings),
        "zones": (Zone, zones),
        "markers": (Marker, markers),
        "objectives": (Objective, story.objectives()),
        "triggers": (Trigger, story.triggers()),
    }
    return {
        section: tuple(filter(None, (_built(reader, struct, entry) for entry in entries)))
        for section, (struct, entries) in found.items()
    }


def _built(reader: Reader, struct: type[Struct], entry: Entry) -> Struct | None:
    values = entry.values
    if whole := reader.build(struct, values, entry.place):
        return whole
    spare = {key: values["id"] for key in ("name", "team") if values.get(key) is BAD}
    return salvaged(struct, values | spare)


class _Lists(Sections):
    def sides(self) -> list[Entry]:
        sides = self.entries("sides", Side, apart=("deploy",))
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

    def _colour(self, sides: list[Entry]) -> None:
        taken = self.unique(sides, "colour")
        for side in sides:
            if "colour" not in side.values and side.values["id"] in set(COLOURS) - taken:
                side.values["colour"] = side.values["id"]
                taken.add(side.values["id"])
        free = (colour for colour in COLOURS if colour not in taken)
        for side in sides:
            if "colour" not in side.values:
                side.values["colour"] = next(free, BAD)

    def terrain(self, kinds: dict[str, Values]) -> list[Entry]:
        pieces = self.entries("terrain", Terrain, apart=("kind", *SHAPE_KEYS), needs_id=False)
        taken = {piece.values.get("id") for piece in pieces}
        numbers: Counter[str] = Counter()
        written = vertices = 0
        for piece in pieces:  # counting is quick, and checking the shapes is not
            written += least_corners(piece.keys)
            self._limit_corners(written, piece)
        for piece in pieces:
            kind = self._kind(piece, kinds)
            preset = dict(kinds.get(kind, {}))
            # An unknown kind might have had a width, so its lack is no second problem.
            width_cm = preset.pop("width_cm", 0.1 if kind is BAD else None)
            outline = read_outline(self.reader, piece.keys, piece.place, self.size, width_cm)
            vertices += 0 if outline is BAD else len(outline)
            self._limit_corners(vertices, piece)
            stem = kind.replace("_", "-") if preset else "terrain"
            while "id" not in piece.values:
                numbers[stem] += 1
                if f"{stem}-{numbers[stem]}" not in taken:
                    piece.values["id"] = f"{stem}-{numbers[stem]}"
            defaults = {"name": kinds.get(piece.values.get("look", ""), kinds["wall"])["name"]}
            defaults |= preset
            if piece.values.get("door", preset.get("door")):
                defaults |= _DOOR
            piece.values |= defaults | piece.values | {"polygon": outline}
            if kind is BAD:
                piece.values["look"] = piece.values["door"] = BAD
            else:
                self._check_piece(piece)
        return pieces

    def _limit_corners(self, so_far: int, piece: Entry) -> None:
        if so_far > MAX_VERTICES:
            cause = too_many_corners()
            self.reader.report(piece.place, cause)
            self.reader.raise_problems()

    def _kind(self, piece: Entry, kinds: dict[str, Values]) -> Any:
        if "kind" in piece.keys:
            return self.reader.choice(piece.keys["kind"], piece.place.key("kind"), kinds)
        if "look" in piece.keys or "height_k" in piece.keys:
            return None
        self.reader.missing(piece.place, "kind")
        return BAD

    def _check_piece(self, entry: Entry) -> None:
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

    def zones(self) -> list[Entry]:
        zones = self.entries("zones", Zone, apart=SHAPE_KEYS)
        for zone in zones:
            zone.values["polygon"] = read_outline(self.reader, zone.keys, zone.place, self.size)
        return zones

    def markers(self, terrain: list[Entry]) -> list[Entry]:
        markers = self.entries("markers", Marker)
        for marker in markers:
            self.require_door(terrain, marker.values.get("opens", BAD), marker.place.key("opens"))
        return markers
