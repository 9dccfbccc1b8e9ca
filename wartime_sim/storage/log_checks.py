"""What a log's checksums do not tell: whether its lines make sense. Anybody can compute a sum.

The bounds are looser than a scenario file's, as a script may have built the scenario.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from wartime_sim.model import events as ev
from wartime_sim.model import shapes
from wartime_sim.model.effects import Summon
from wartime_sim.model.measures import Outline
from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.profiles import Profile
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.field_rules import rule_for
from wartime_sim.storage.limits import (
    MAX_MINIATURES,
    MAX_POINTS_IN_SHAPE,
    MAX_TABLE_CM,
    MAX_VERTICES,
    too_many_corners,
    too_many_miniatures,
    too_many_pixels,
)
from wartime_sim.storage.pictures import BadPicture, opened
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.salvage import without_loose_ends
from wartime_sim.storage.scenario_lists import COLOURS

_Arrival = ev.Added | ev.Summoned
_LARGEST = 99_999  # of any number in an event
# Every digit becomes 0 and whatever may come before a number a space, so a plain search will do.
_OUTLINE_OF_NUMBERS = bytes.maketrans(b"123456789E:,[+-\t", b"000000000e      ")
_SIGNS_OF_A_LARGE_NUMBER = (b" 000000", b"0e0", b"0e 0")

# What a field of an event names, wherever it holds text.
_NAMING = {
    **dict.fromkeys(("unit", "target", "squad", "formation", "acting", "queued", "gone"), "units"),
    **dict.fromkeys(("source", "transport", "driver", "wholly", "partly", "helpers"), "miniatures"),
    **dict.fromkeys(("energy", "phases", "poses", "members", "slots", "carrier"), "miniatures"),
    **dict.fromkeys(("side", "by", "order"), "sides"),
    **{each: f"{each}s" for each in ("marker", "trigger", "objective", "spell", "team")},
    "malus": "traits",
}
_NAMING_IN: dict[tuple[type, str], str] = {
    (ev.DiceRolled, "by"): "rollers",
    (ev.BattleEnded, "winner"): "teams",
    (ev.OpposedSettled, "winner"): "units",
    (ev.Regrouped, "about"): "units",
    (ev.Refereed, "unit"): "rollers",
}


def scenario_fault(scenario: Scenario) -> Phrase | None:
    if len(scenario.miniatures) > MAX_MINIATURES:
        return too_many_miniatures()
    if sum(len(each.polygon) for each in scenario.terrain) > MAX_VERTICES:
        return too_many_corners()
    if max(scenario.size_cm) > MAX_TABLE_CM:
        return phrase("The table is over the limit of {limit} cm a side.", limit=MAX_TABLE_CM)
    for picture in scenario.pictures.values():
        try:
            opened(picture)
        except BadPicture as bad:  # one that is only damaged gives way to the usual art
            if bad.cause == too_many_pixels():
                return bad.cause
    if key := _impossible_key(scenario):
        return phrase('The log’s scenario has an impossible value for "{key}".', key=key)
    if not _is_tied_together(scenario):
        return phrase("The log’s scenario uses something that it does not define.")
    return None


def _impossible_key(entry: Struct) -> str | None:
    for key, name, usual, low, high in _bounds(type(entry)):
        value = getattr(entry, name)
        if isinstance(value, str) or value == usual:
            continue
        if key in ("polygon", "deploy") and not _is_an_area(value):
            return key
        for each in _leaves(value):
            if isinstance(each, Struct):
                if found := _impossible_key(each):
                    return found
            elif isinstance(each, int | float) and not low <= each <= high:
                return key
    empty = isinstance(entry, Profile) and not entry.levels
    return "levels" if empty else None


@cache
def _bounds(struct: type[Struct]) -> list[tuple[str, str, object, float, float]]:
    found = []
    for key, field in fields_of(struct).items():
        rule = rule_for(struct, "polygon" if key == "deploy" else key)
        low = -1000 if key in ("level", "levels") else rule.low
        found.append((key, field.name, field.default, low, max(1000, rule.high)))
    return found


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _leaves(each)
    else:
        yield value


def _is_an_area(outline: Outline) -> bool:
    if len(outline) > MAX_POINTS_IN_SHAPE or any(abs(e) > _LARGEST for at in outline for e in at):
        return False
    return not (shapes.is_flat(outline) or shapes.crossing(outline))


def _is_tied_together(scenario: Scenario) -> bool:
    spells, cast = scenario.spells.values(), {each.id: each for each in scenario.miniatures}
    summoned = {e.profile for spell in spells for e in spell.effects if isinstance(e, Summon)}
    members = [member for group in scenario.groups for member in group.members]
    units = [*cast, *(group.id for group in scenario.groups)]
    return (
        0 < len(scenario.sides) <= len(COLOURS)
        and all(key == e.id for each in SECTIONS for key, e in getattr(scenario, each).items())
        and without_loose_ends(scenario) == scenario
        and summoned <= scenario.profiles.keys()
        and len({*members}) == len(members)
        and len({*units}) == len(units)
        and all(len({cast[e].side for e in group.members}) == 1 for group in scenario.groups)
    )


class Names:
    """All that a battle's events may name so far."""

    def __init__(self, scenario: Scenario) -> None:
        self._known: dict[str, set[str]] = {
            section: {each.id for each in getattr(scenario, section)}
            for section in ("miniatures", "sides", "markers", "triggers", "objectives")
        }
        self._known |= {each: {*getattr(scenario, each)} for each in ("spells", "traits")}
        self._known["teams"] = {each.team for each in scenario.sides}
        self._known |= {"units": set(), "rollers": {"", *self._known["sides"]}}
        self._add_units([*self._known["miniatures"], *(each.id for each in scenario.groups)])

    def _add_units(self, ids: Collection[str]) -> None:
        self._known["units"].update(ids)
        self._known["rollers"].update(ids)

    def admit(self, events: Sequence[ev.Event], line: bytes) -> bool:
        """Whether these events, read from that line, could have happened to anybody."""
        outline = line.translate(_OUTLINE_OF_NUMBERS)
        if any(each in outline for each in _SIGNS_OF_A_LARGE_NUMBER):
            numbers = (
                e for e in _leaves(msgspec.to_builtins(events)) if isinstance(e, int | float)
            )
            if any(abs(each) > _LARGEST for each in numbers):
                return False
        for event in events:
            if isinstance(event, _Arrival):
                self._known["miniatures"].add(event.placement.id)
                self._add_units([event.placement.id])
            elif isinstance(event, ev.Regrouped):
                self._add_units([each.id for each in event.groups])
        for event in events:
            holds = _ALSO.get(type(event))
            if not self._knows(event) or (holds and not holds(event, self)):
                return False
        return True

    def _knows(self, entry: Struct) -> bool:
        for name, kind in _naming_fields(type(entry)):
            value = getattr(entry, name)
            if isinstance(value, str):
                if value not in self._known[kind]:
                    return False
            elif value and not self._known[kind].issuperset(value):
                return False
        return True


@cache
def _naming_fields(struct: type[Struct]) -> list[tuple[str, str]]:
    return [
        (field.name, kind)
        for field in msgspec.structs.fields(struct)
        if (kind := _NAMING_IN.get((struct, field.name), _NAMING.get(field.name)))
        and field.type is not int
    ]


_ALSO: dict[type, Callable[[Any, Names], object]] = {
    ev.Checked: lambda e, names: 1 <= e.face <= 10 and names._knows(e.check),
    ev.DiceRolled: lambda e, _: e.faces and all(1 <= face <= e.sides for face in e.faces),
    ev.TrayShown: lambda e, names: all(1 <= d.face <= 10 and names._knows(d) for d in e.dice),
    ev.DiceDivided: lambda e, names: all(unit in names._known["units"] for unit, _ in e.dice),
    ev.Regrouped: lambda e, names: all(g.members and names._knows(g) for g in e.groups),
    ev.InitiativeSet: lambda e, names: len({*e.order}) == len(e.order) > 0,
    ev.Enchanted: lambda e, names: names._knows(e.enchantment),
    ev.ObjectiveMoved: lambda e, names: names._knows(e.now),
    ev.TerrainRaised: lambda e, _: not _impossible_key(e.piece),
    ev.Summoned: lambda e, _: not (_impossible_key(e.profile) or _impossible_key(e.placement)),
    ev.Added: lambda e, _: not _impossible_key(e.placement),
}
