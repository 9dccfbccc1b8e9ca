"""Reads [[squads]] and [[formations]]: makes or finds their members, and sets them down."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from wartime_sim.model import figures
from wartime_sim.model.measures import Point, centroid, round_half_up
from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.profiles import Profile
from wartime_sim.storage.entries import Entry, Sections, Setting
from wartime_sim.storage.group_keys import WrittenFormation, WrittenSquad
from wartime_sim.storage.group_layout import (
    cluster,
    missing_link,
    nearest_to_each,
    on_neighbouring_squares,
)
from wartime_sim.storage.limits import MAX_MINIATURES, too_many_miniatures
from wartime_sim.storage.reader import BAD, Values

GROUP_SECTIONS = {"squads": WrittenSquad, "formations": WrittenFormation}
_SOURCES = ("members", "profile", "profiles")
_SHARED = ("level", "aboard", "reserve", "arrives")  # by all the members of a group
_TOUCHING_CM = 0.3  # looser than BAS-2, because people type these positions
_CLUSTER_GAP_K = 0.4


class _Unsound(Exception):
    """Nothing more can be said about this group. Its problem has been reported."""


class Muster:
    """A scenario's groups, and its miniatures with those that the groups make."""

    def __init__(self, sections: Sections, miniatures: list[Entry], setting: Setting) -> None:
        self.miniatures = list(miniatures)
        self.groupings: list[Entry] = []
        self._reader = sections.reader
        self._profiles = setting.profiles
        self._rules = setting.rules
        self._by_id = {each.values["id"]: each for each in miniatures}
        self._read_ids: set[str] = set()
        self._group_of: dict[str, str] = {}
        self._names = {each.values["name"] for each in miniatures}
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))

        before = len(self._reader.problems)
        written = [
            (entry, struct)
            for section, struct in GROUP_SECTIONS.items()
            for entry in sections.entries(section, struct, most=MAX_MINIATURES)
        ]
        self._group_ids = {entry.values["id"] for entry, _ in written}
        self.sound = len(self._reader.problems) == before
        for entry, struct in written:
            try:
                self._read(entry, self._reader.build(struct, entry.values, entry.place))
            except _Unsound:
                self.sound = False

    def units(self) -> list[Entry]:
        """The lone miniatures, and the groups."""
        lone = [each for each in self.miniatures if each.values["id"] not in self._group_of]
        return lone + self.groupings

    def _unsound(self, entry: Entry, key: str, cause: Phrase) -> _Unsound:
        self._reader.report(entry.place.key(key) if key in entry.keys else entry.place, cause)
        return _Unsound()

    def _read(self, entry: Entry, group: WrittenSquad | None) -> None:
        if group is None:
            raise _Unsound
        self._check_id(entry, group)
        source = self._source(entry)
        members = self._listed(entry, group) if source == "members" else self._made(entry, group)
        profiles = [self._profile(each.values["profile"]) for each in members]
        key = "count" if source == "profile" else source
        self._check_members(entry, group, members, key)
        if vehicle := next((each for each in profiles if each.transport), None):
            cause = phrase(
                '"{id}" is a transport, which cannot be in a squad or a formation.',
                id=members[profiles.index(vehicle)].values["id"] if group.members else vehicle.id,
            )
            raise self._unsound(entry, source, cause)
        self._share(entry, members)
        grouping: Values = {"id": group.id, "name": group.name}
        if isinstance(group, WrittenFormation):
            members, shape = self._form_up(entry, group, members, profiles, source)
            grouping |= shape
        else:
            self._gather(entry, group, members, profiles)
        ids = tuple(each.values["id"] for each in members)
        self.groupings.append(Entry(entry.place, entry.keys, grouping | {"members": ids}))

    def _check_id(self, entry: Entry, group: WrittenSquad) -> None:
        squads = self._reader.ids.get("squads", ())
        if group.id in self._reader.ids.get("miniatures", ()) or (
            isinstance(group, WrittenFormation) and group.id in squads
        ):
            cause = phrase(
                'The id "{id}" is taken. Miniatures, squads and formations share one set of ids.',
                id=group.id,
            )
            raise self._unsound(entry, "id", cause)
        if group.id in self._read_ids:  # reported as given twice
            raise _Unsound
        self._read_ids.add(group.id)

    def _source(self, entry: Entry) -> str:
        """The key that says who the members are."""
        sources = [key for key in _SOURCES if key in entry.keys]
        if not sources and any(self._reader.misspelt(entry.place, key) for key in _SOURCES):
            raise _Unsound
        if len(sources) != 1:
            cause = phrase('This needs exactly one of "members", "profile" and "profiles".')
            raise self._unsound(entry, sources[-1] if sources else "", cause)
        source = sources[0]
        if "count" in entry.keys and source != "profile":
            cause = phrase('This goes only with "{key}".', key="profile")
            raise self._unsound(entry, "count", cause)
        needs = {"members": (), "profile": ("side", "count"), "profiles": ("side",)}[source]
        if absent := [key for key in needs if key not in entry.keys]:
            for key in absent:
                self._reader.missing(entry.place, key)
            raise _Unsound
        return source

    def _profile(self, profile_id: str) -> Profile:
        if (profile := self._profiles.get(profile_id)) is None:
            raise _Unsound
        return profile

    def _listed(self, entry: Entry, group: WrittenSquad) -> list[Entry]:
        if BAD in self._by_id:  # it might be the one that is meant
            raise _Unsound
        before = len(self._reader.problems)
        for position, member in enumerate(group.members):
            place = entry.place.key("members").entry(position)
            if self._reader.reference(member, place, self._by_id) is BAD:
                continue
            if member not in self._group_of:
                self._group_of[member] = group.id
            elif self._group_of[member] == group.id:
                self._reader.twice(place, member)
            else:
                cause = phrase(
                    '"{id}" is already in "{group}", and a miniature is in one unit only.',
                    id=member,
                    group=self._group_of[member],
                )
                self._reader.report(place, cause)
        if len(self._reader.problems) > before:
            raise _Unsound
        members = [self._by_id[each] for each in group.members]
        for values in (each.values for each in members):
            if BAD in values.values() or not {"side", "profile"} <= values.keys():
                raise _Unsound
        return members

    def _made(self, entry: Entry, group: WrittenSquad) -> list[Entry]:
        assert group.side is not None
        wanted = [group.profile] * group.count if group.profile else group.profiles
        if len(self.miniatures) + len(wanted) > MAX_MINIATURES:
            cause = too_many_miniatures()
            self._unsound(entry, "count" if group.profile else "profiles", cause)
            self._reader.raise_problems()
        members = []
        for number, profile in enumerate(wanted, 1):
            member = f"{group.id}-{number}"
            if member in self._by_id or member in self._group_ids:
                cause = phrase('One of its members needs the id "{id}", which is taken.', id=member)
                raise self._unsound(entry, "id", cause)
            name = self._name(self._profile(profile).name)
            values = {"id": member, "name": name, "side": group.side, "profile": profile}
            members.append(Entry(entry.place, {}, values))
            self._by_id[member], self._group_of[member] = members[-1], group.id
        self.miniatures += members
        return members

    def _name(self, stem: str) -> str:
        """Numbered across the sides, so that the log can tell two medics apart."""
        names = (f"{stem} {number}" for number in self._numbers[stem])
        return next(name for name in names if name not in self._names)

    def _check_members(
        self, entry: Entry, group: WrittenSquad, members: list[Entry], key: str
    ) -> None:
        if isinstance(group, WrittenFormation) and len(members) < figures.FEWEST:
            cause = phrase(
                "A formation needs four members or more, and this has {count}.", count=len(members)
            )
            raise self._unsound(entry, key, cause)
        if len(members) < 2:
            cause = phrase(
                "A squad needs two members or more, and this has {count}.", count=len(members)
            )
            raise self._unsound(entry, key, cause)
        side = group.side or members[0].values["side"]
        if stranger := next((each.values for each in members if each.values["side"] != side), None):
            cause = phrase(
                'The members must all be of one side, but "{id}" is of "{other}", not "{side}".',
                id=stranger["id"],
                other=stranger["side"],
                side=side,
            )
            raise self._unsound(entry, key, cause)
        placed = [each.values["id"] for each in members if "at" in each.values]
        unplaced = [each.values["id"] for each in members if "at" not in each.values]
        if placed and group.at:
            cause = phrase(
                'Give "at" to the group or to its members, not both: "{id}" has its own.',
                id=placed[0],
            )
            raise self._unsound(entry, "at", cause)
        if placed and unplaced:
            cause = phrase(
                'Give "at" to all the members or to none: "{id}" has it and "{other}" does not.',
                id=placed[0],
                other=unplaced[0],
            )
            raise self._unsound(entry, key, cause)

    def _share(self, entry: Entry, members: list[Entry]) -> None:
        first = members[0].values
        for key in _SHARED:
            wanted = entry.values.get(key, first.get(key))
            for member in (each.values for each in members):
                if key in entry.values:
                    member.setdefault(key, wanted)
                if (member.get(key) or None) != (wanted or None):
                    cause = phrase(
                        'A group and all its members must agree on "{key}", and "{id}" does not.',
                        key=key,
                        id=member["id"],
                    )
                    raise self._unsound(entry, key if key in entry.keys else "members", cause)

    def _gather(
        self, entry: Entry, squad: WrittenSquad, members: list[Entry], profiles: list[Profile]
    ) -> None:
        if self._rules is None:
            raise _Unsound
        klik = self._rules.klik_cm
        for member in members:
            member.values.setdefault("facing", squad.facing or 0.0)
        if squad.at and self._rules.grid:
            spots = on_neighbouring_squares(squad.at, [each.base_cm for each in profiles], klik)
            for member, spot in zip(members, spots, strict=True):
                member.values["at"] = spot
        elif squad.at:
            slots = cluster([each.base_cm / 2 for each in profiles], _CLUSTER_GAP_K * klik)
            for member, slot in zip(members, slots, strict=True):
                member.values["at"] = figures.to_table(squad.at, squad.facing or 0, slot)
        else:
            steps = [max(1, round_half_up(each.height_k)) * klik for each in profiles]
            with suppress(_Unsound):  # out of structure, it is still a squad
                self._check_together(entry, members, profiles, steps)  # SQD-1

    def _form_up(
        self,
        entry: Entry,
        formation: WrittenFormation,
        members: list[Entry],
        profiles: list[Profile],
        source: str,
    ) -> tuple[list[Entry], Values]:
        """The members in the order of their slots, and the keys that only a formation has."""
        if members[0].values.get("aboard"):
            cause = phrase("A formation cannot ride a transport. Make it a squad.")
            raise self._unsound(entry, "aboard", cause)
        base_cm = profiles[0].base_cm
        if other := next((each for each in profiles if each.base_cm != base_cm), None):
            cause = phrase(
                "A formation needs bases of one size, and this has {one} and {other} cm.",
                one=base_cm,
                other=other.base_cm,
            )
            raise self._unsound(entry, source, cause)
        width = self._width(entry, formation, len(members))
        slots = figures.lay_out(formation.figure, len(members), width, base_cm)
        at, facing = formation.at, formation.facing
        if facing is None:
            facing = members[0].values.get("facing", 0.0)
        if points := _points(members):
            self._check_together(entry, members, profiles, [_TOUCHING_CM] * len(members))
            at = centroid(points)
            places = [figures.to_table(at, facing, slot) for slot in slots]
            members = [members[index] for index in nearest_to_each(places, points)]
        for member, slot in zip(members, slots, strict=True):
            member.values["facing"] = figures.slot_facing(formation.figure, facing, slot)
            if at:
                member.values["at"] = figures.to_table(at, facing, slot)
        return members, {"figure": formation.figure, "width": width, "facing": facing}

    def _width(self, entry: Entry, formation: WrittenFormation, strength: int) -> int:
        if formation.width is None:
            return figures.usual_width(strength) if formation.figure == "rectangle" else 0
        if formation.figure != "rectangle":
            raise self._unsound(entry, "width", phrase("Only a rectangle has a width."))
        if formation.width > strength:
            cause = phrase("This must be from {low} to {high}.", low=1, high=strength)
            raise self._unsound(entry, "width", cause)
        return formation.width

    def _check_together(
        self, entry: Entry, members: list[Entry], profiles: list[Profile], reaches: list[float]
    ) -> None:
        points, radii = _points(members), [each.base_cm / 2 for each in profiles]
        if points and (gap := missing_link(points, radii, reaches)):
            inside, outside, apart = gap
            cause = phrase(
                'The members are apart: the bases of "{id}" and "{other}" have {gap} cm between '
                "them, and may have {limit} at most.",
                id=members[inside].values["id"],
                other=members[outside].values["id"],
                gap=apart,
                limit=min(reaches[inside], reaches[outside]),
            )
            raise self._unsound(entry, "members", cause)


def _points(members: list[Entry]) -> list[Point]:
    return [each.values["at"] for each in members if "at" in each.values]
