"""Checks where each unit starts: on the table, at a level, aboard a transport or in reserve."""

import math
from collections import Counter
from typing import Any

from wartime_sim.model.grid import on_squares
from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.profiles import Profile
from wartime_sim.storage.entries import Entry, Sections, Setting
from wartime_sim.storage.reader import BAD
from wartime_sim.storage.scenario_groups import Muster
from wartime_sim.storage.spelling import nearest

_SLACK_CM = 0.01  # people type these positions


class Forces:
    def __init__(
        self, sections: Sections, sides: list[Entry], muster: Muster, setting: Setting
    ) -> None:
        self._sections, self._reader, self._setting = sections, sections.reader, setting
        self._muster = muster
        self.sides = sides
        self.miniatures = {each.values["id"]: each for each in muster.miniatures}
        self._groups = {each.values["id"]: each.values["members"] for each in muster.groupings}
        # Otherwise an id that seems unknown might be of something that could not be read.
        self.known = muster.sound and BAD not in self.miniatures
        if self.known:
            self._reader.ids["any miniature"] = self.miniatures
            self._reader.ids["any unit"] = {*self.miniatures, *self._groups}

    def profile(self, miniature: Entry) -> Profile | None:
        return self._setting.profiles.get(miniature.values.get("profile", ""))

    def members(self, unit_id: str) -> list[Entry]:
        return [self.miniatures[each] for each in self._groups.get(unit_id, (unit_id,))]

    def bearer(self, miniature: Entry) -> Entry:
        """Its transport if it rides one, and otherwise itself."""
        return self.miniatures.get(miniature.values.get("aboard"), miniature)

    def units(self) -> list[tuple[Entry, list[Entry]]]:
        """Each lone miniature and each group, with its members."""
        return [
            (unit, self.members(unit.values["id"]) if "members" in unit.values else [unit])
            for unit in self._muster.units()
        ]

    def check(self) -> None:
        seated: Counter[str] = Counter()
        for unit, members in self.units():
            if "aboard" in members[0].values:
                self._check_riders(unit, members, seated)
            else:
                self._check_place(unit, members)
            written = Entry(unit.place, unit.keys, members[0].values)
            self._sections.require_played(written, "arrives", self._setting.rounds)
        manned = {each.values.get("side", BAD) for each in self._muster.miniatures}
        for side in self.sides:
            if BAD not in manned and side.values["id"] not in manned | {BAD}:
                self._reader.warn(side.place, phrase("This side has no miniatures."))

    def report(
        self, unit: Entry, member: Entry, key: str, cause: Phrase, meant: Any = None
    ) -> None:
        """At the key, wherever it was written."""
        self._reader.report((member if key in member.keys else unit).place.key(key), cause, meant)

    def _check_place(self, unit: Entry, members: list[Entry]) -> None:
        first = members[0].values
        without_zone = {each.values["id"] for each in self.sides if "deploy" not in each.keys}
        if "at" not in first and first.get("side") in without_zone - {BAD}:
            cause = phrase(
                'This needs a position ("at"), because its side "{side}" has no "deploy" zone.',
                side=first["side"],
            )
            self._reader.report(unit.place.key("at"), cause)
        lacking = set()
        for member in members:
            if profile := self.profile(member):
                self._check_squares(member, profile)
                level = member.values.get("level", BAD)
                if level not in (BAD, *profile.levels) and profile.id not in lacking:
                    lacking.add(profile.id)
                    cause = phrase(
                        '"{id}" cannot be at level {level}: "{profile}" has only {levels}.',
                        id=member.values["id"],
                        level=level,
                        profile=profile.id,
                        levels=", ".join(map(str, profile.levels)),
                    )
                    self.report(unit, member, "level", cause)

    def _check_squares(self, miniature: Entry, profile: Profile) -> None:
        rules, at = self._setting.rules, miniature.values.get("at", BAD)
        if rules and rules.grid and "at" in miniature.keys and at is not BAD:
            x, y = on_squares(at, profile.base_cm, rules.klik_cm)
            if math.dist(at, (x, y)) > _SLACK_CM:
                cause = phrase("On a grid a base stands on whole squares, and this does not.")
                self._reader.report(miniature.place.key("at"), cause, f"[{x:g}, {y:g}]")
            else:
                miniature.values["at"] = (x, y)

    def _check_riders(self, unit: Entry, riders: list[Entry], seated: Counter[str]) -> None:
        first = riders[0]
        for key in ("at", "level", "reserve", "arrives"):
            if first.values.get(key, BAD) not in (BAD, False):
                cause = phrase(
                    'A rider goes where and when its transport does, so give "{key}" to that.',
                    key=key,
                )
                self.report(unit, first, key, cause)
        wanted = first.values["aboard"]
        if wanted is BAD or not self.known:
            return
        transport = self.miniatures.get(wanted)
        profile = transport and self.profile(transport)
        if transport is None:
            transports = [key for key, each in self.miniatures.items() if self.is_transport(each)]
            cause = phrase('Nothing of this kind has the id "{id}".', id=wanted)
            self.report(unit, first, "aboard", cause, nearest(wanted, transports))
        elif profile and (fault := self._why_not_aboard(riders, transport, profile, seated)):
            self.report(unit, first, "aboard", fault)

    def is_transport(self, miniature: Entry) -> bool:
        profile = self.profile(miniature)
        return profile is not None and profile.transport

    def _why_not_aboard(
        self, riders: list[Entry], transport: Entry, profile: Profile, seated: Counter[str]
    ) -> Phrase | None:
        rider, name = riders[0].values["id"], transport.values["id"]
        if not profile.transport:
            return phrase('"{id}" is not a transport: its profile has no "mov".', id=name)
        if self.is_transport(riders[0]):
            return phrase('"{id}" is a transport, and cannot ride one.', id=rider)
        teams = {each.values["id"]: each.values["team"] for each in self.sides}
        both = {teams.get(each.values.get("side"), BAD) for each in (riders[0], transport)}
        if len(both) > 1 and BAD not in both:
            return phrase('"{id}" cannot ride "{other}", which is an enemy.', id=rider, other=name)
        free = max(0, profile.seats - seated[name])
        seated[name] += len(riders)
        if len(riders) > free:
            return phrase(
                'There is no seat for "{id}": "{other}" has {seats}, all taken.',
                id=riders[free].values["id"],
                other=name,
                seats=profile.seats,
            )
        return None
