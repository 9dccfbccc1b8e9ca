"""Makes a faulty scenario whole enough to draw and measure, by leaving out what leads nowhere."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from wartime_sim.model.profiles import RULE_TRAITS
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.field_rules import rule_for
from wartime_sim.storage.reader import fields_of

S = TypeVar("S", bound=Struct)
Ids = Mapping[str, Collection[str]]


def without_loose_ends(scenario: Scenario) -> Scenario:
    ids: dict[str, Collection[str]] = {each: getattr(scenario, each) for each in SECTIONS}
    ids["any trait"] = {*scenario.traits, *RULE_TRAITS}
    changes: dict[str, Any] = {
        section: {key: _tied(each, ids) for key, each in getattr(scenario, section).items()}
        for section in ("profiles", "items")
    }

    def keep(section: str) -> None:
        kept: dict[str, Any] = {}
        for entry in getattr(scenario, section):
            if tied := _tied(entry, ids):
                kept.setdefault(entry.id, tied)
        ids[section], changes[section] = kept, tuple(kept.values())

    for section in ("sides", "terrain", "zones", "markers", "miniatures"):
        keep(section)
    transports = {
        each.id
        for each in changes["miniatures"]
        if scenario.profiles[each.profile].transport and not each.aboard
    }
    changes["miniatures"] = tuple(
        each if each.aboard in transports else replace(each, aboard=None)
        for each in changes["miniatures"]
    )
    changes["groups"] = tuple(
        group
        for group in scenario.groups
        if all(member in ids["miniatures"] for member in group.members)
    )
    ids["any miniature"] = ids["miniatures"]
    ids["any unit"] = {*ids["miniatures"], *(group.id for group in changes["groups"])}
    keep("objectives")
    keep("triggers")
    changes["maluses"] = tuple(each for each in scenario.maluses if each in scenario.traits)
    return replace(scenario, **changes)


def _tied(entry: S, ids: Ids) -> S | None:
    """Without its references to what is not there; None if it cannot do without one."""
    changes: dict[str, Any] = {}
    for key, field in fields_of(type(entry)).items():
        known = ids.get(rule_for(type(entry), key).refers_to or "")
        value = getattr(entry, field.name)
        if known is None or value is None:
            continue
        if isinstance(value, tuple):
            changes[field.name] = tuple(each for each in value if each in known)
        elif value not in known:
            if field.required:
                return None
            changes[field.name] = None
    return replace(entry, **changes) if changes else entry
