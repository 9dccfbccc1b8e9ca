"""Reads [[objectives]] and [[triggers]], and checks that the story they tell can happen."""

from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.scenario import Objective, Trigger
from wartime_sim.storage.entries import Entry, Sections, Setting
from wartime_sim.storage.reader import BAD
from wartime_sim.storage.scenario_forces import Forces

_CAUSES = ("round", "entered", "downed", "used")
_OUTCOMES = ("text", "points", "brings", "opens", "closes", "ends_battle")
_COMPANIONS = {"by": ("entered", "used"), "side": ("points",), "winner": ("ends_battle",)}
_MOST = 1000


class Story:
    def __init__(
        self, sections: Sections, terrain: list[Entry], forces: Forces, setting: Setting
    ) -> None:
        self._sections, self._reader = sections, sections.reader
        self._terrain, self._forces, self._setting = terrain, forces, setting

    def _report(self, entry: Entry, key: str, cause: Phrase) -> None:
        self._reader.report(entry.place.key(key) if key in entry.keys else entry.place, cause)

    def _one_of(self, entry: Entry, keys: tuple[str, ...], cause: Phrase) -> None:
        given = [key for key in keys if key in entry.keys]
        if len(given) > 1 or not (given or self._misspelt(entry, keys)):
            self._report(entry, given[-1] if given else "", cause)

    def _misspelt(self, entry: Entry, keys: tuple[str, ...]) -> bool:
        return any(self._reader.misspelt(entry.place, key) for key in keys)

    def objectives(self) -> list[Entry]:
        objectives = self._sections.entries("objectives", Objective, most=_MOST)
        exits = {e.values["id"] for e in self._forces.sides if "exit_edge" in e.keys}
        carriers: set[str] = set()
        for entry in objectives:
            place = phrase('An objective needs one place to start: "at", or else "carrier".')
            self._one_of(entry, ("at", "carrier"), place)
            carrier, sides = entry.values.get("carrier", BAD), entry.values.get("sides", ())
            if sides is BAD:
                continue
            if carrier is not BAD and self._forces.known:
                if fault := self._why_not_carried(carrier, sides, carriers):
                    self._report(entry, "carrier", fault)
                carriers.add(carrier)
            homeless = "goal" not in entry.keys and not exits & set(sides or exits)
            if entry.values.get("ends_battle") is True and homeless:
                cause = phrase(
                    'This can never be brought home: it needs a "goal", or a side with an '
                    '"exit_edge".'
                )
                self._report(entry, "ends_battle", cause)
        return objectives

    def _why_not_carried(
        self, carrier: str, sides: tuple[str, ...], carriers: set[str]
    ) -> Phrase | None:
        miniature = self._forces.miniatures[carrier]
        if self._forces.is_transport(miniature):
            return phrase('"{id}" is a transport. Give the objective to a rider.', id=carrier)
        if carrier in carriers:
            return phrase('"{id}" already carries an objective.', id=carrier)
        if sides and miniature.values.get("side", BAD) not in (*sides, BAD):
            return phrase('"{id}" is not of the "sides" that may take this.', id=carrier)
        return None

    def triggers(self) -> list[Entry]:
        before = len(self._reader.problems)
        triggers = self._sections.entries("triggers", Trigger, most=_MOST)
        sound = len(self._reader.problems) == before
        for entry in triggers:
            self._check_keys(entry)
            self._sections.require_played(entry, "round", self._setting.rounds)
            self._check_doors(entry)
        if self._forces.known and sound:
            self._check_reserves(triggers)
        return triggers

    def _check_keys(self, entry: Entry) -> None:
        values = entry.values
        cause = phrase('A trigger needs exactly one cause: "round", "entered", "downed" or "used".')
        self._one_of(entry, _CAUSES, cause)
        if not any(map(values.get, _OUTCOMES)) and not self._misspelt(entry, _OUTCOMES):
            cause = phrase("This does nothing. Give it one of: {keys}.", keys=", ".join(_OUTCOMES))
            self._report(entry, "", cause)
        for key, needed in _COMPANIONS.items():
            if key in values and not (
                any(map(values.get, needed)) or self._misspelt(entry, needed)
            ):
                cause = phrase('This goes only with "{key}".', key='" / "'.join(needed))
                self._report(entry, key, cause)
        if "round" in values and values.get("points") and "side" not in values:
            self._report(entry, "points", phrase('Nobody sets off a round, so name the "side".'))

    def _check_doors(self, entry: Entry) -> None:
        seen = set()
        for key in ("opens", "closes"):
            doors = entry.values.get(key, ())
            for position, door in enumerate(() if doors is BAD else doors):
                place = entry.place.key(key).entry(position)
                if door in seen:
                    self._reader.twice(place, door)
                else:
                    self._sections.require_door(self._terrain, door, place)
                seen.add(door)

    def _check_reserves(self, triggers: list[Entry]) -> None:
        forces, brought = self._forces, set()
        for entry in triggers:
            for position, unit_id in enumerate(entry.values.get("brings", ())):
                bearers = [forces.bearer(each).values for each in forces.members(unit_id)]
                brought |= {each["id"] for each in bearers}
                if not (bearers[0].get("reserve") or bearers[0].get("arrives")):
                    cause = phrase('"{id}" is not in reserve, so cannot be brought on.', id=unit_id)
                    self._reader.report(entry.place.key("brings").entry(position), cause)
        for unit, members in forces.units():
            first = members[0].values
            waits = first.get("reserve") is True and not {"arrives", "aboard"} & first.keys()
            if waits and not any(each.values["id"] in brought for each in members):
                cause = phrase(
                    'Nothing brings "{id}" on. Give it "arrives", or list it in the "brings" of a '
                    "trigger.",
                    id=unit.values["id"],
                )
                forces.report(unit, members[0], "reserve", cause)
