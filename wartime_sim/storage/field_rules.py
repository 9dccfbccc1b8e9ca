"""What the model's types do not say about a key: its range, and what its ids refer to.

A number that is not listed runs from 0 to 1,000. A string that is not listed is an id.
"""

from dataclasses import dataclass
from typing import Any

from wartime_sim.model import effects
from wartime_sim.model.profiles import ATTRIBUTES, Item, Profile
from wartime_sim.model.scenario import Marker, Objective, Placement, Scenario, Trigger
from wartime_sim.storage.group_keys import WrittenFormation, WrittenSquad
from wartime_sim.storage.limits import MAX_MINIATURES, MAX_POINTS_IN_SHAPE, MAX_TABLE_CM
from wartime_sim.storage.pictures import MINIATURE_PIXELS, TABLE_PIXELS


@dataclass(frozen=True)
class Rule:
    """Applies to a key's value, or to each thing in it."""

    low: float = 0
    high: float = 1000
    text: bool = False  # for people to read, so its letter case is kept
    longest: int = 100  # characters
    lines: bool = False  # may have line breaks
    most: int = 100  # entries in a list
    refers_to: str | None = None
    colour: bool = False
    picture: int = 0  # names a picture, which is kept with at most this many pixels


_ATTRIBUTE = Rule(1, 10)
# Roads and rivers may run off the table.
_POSITIONS = Rule(-MAX_TABLE_CM, 2 * MAX_TABLE_CM, most=MAX_POINTS_IN_SHAPE)
_PROFILES = Rule(most=MAX_MINIATURES, refers_to="profiles")
_PROSE = Rule(text=True, longest=5000, lines=True)

_BY_KEY = {
    **dict.fromkeys((*ATTRIBUTES, "requires"), _ATTRIBUTE),
    **dict.fromkeys(("at", "polygon", "rectangle", "circle", "line"), _POSITIONS),
    **dict.fromkeys(("width_cm", "radius_cm"), Rule(0.05, MAX_TABLE_CM)),
    **dict.fromkeys(("rounds", "energy", "quality", "difficulty"), Rule(1, 100)),
    "name": Rule(text=True),
    "briefing": _PROSE,
    "translations": _PROSE,
    "format": Rule(1, 1_000_000),
    "size_cm": Rule(10, MAX_TABLE_CM),
    "klik_cm": Rule(0.5, 100),
    "base_cm": Rule(0.5, 100),
    "attributes": Rule(-9, 9),
    "cover": Rule(0, 10),
    "arc": Rule(1, 360),
    "facing": Rule(-360, 360),
    "silent_move_factor": Rule(1, 10),
    **dict.fromkeys(("count", "width"), Rule(1, MAX_MINIATURES)),
    "members": Rule(most=MAX_MINIATURES),
    "side": Rule(refers_to="sides"),
    "profile": Rule(refers_to="profiles"),
    "ends_at_points": Rule(1, 1000),
    **dict.fromkeys(("arrives", "round", "charges", "transport_steps", "wounds"), Rule(1, 100)),
    **dict.fromkeys(("mov", "seats", "barrel_k"), Rule(0, 100)),
    **dict.fromkeys(("entered", "goal"), Rule(refers_to="zones")),
    **dict.fromkeys(("distance_k", "length_k", "width_k"), Rule(0.1, 100)),
    "mount": Rule(-360, 360),
    "endurance": Rule(-10, 10),
    "round_seconds": Rule(1, 60),
    "effects": Rule(most=20),
    "text": _PROSE,
    "picture": Rule(text=True, picture=MINIATURE_PIXELS),
    "picture_at": _POSITIONS,
    "picture_size_cm": Rule(1, 2 * MAX_TABLE_CM),
}
_BY_OWNER: dict[tuple[Any, str], Rule] = {
    (Profile, "height_k"): Rule(0.1, 100),
    (Profile, "weapons"): Rule(refers_to="weapons"),
    (Profile, "protections"): Rule(refers_to="protections"),
    (Profile, "items"): Rule(refers_to="items"),
    (Profile, "traits"): Rule(refers_to="any trait"),
    (Profile, "spells"): Rule(refers_to="spells"),
    (Item, "spell"): Rule(refers_to="spells"),
    (Item, "traits"): Rule(refers_to="any trait"),
    (WrittenSquad, "profiles"): _PROFILES,
    (WrittenFormation, "profiles"): _PROFILES,
    (Marker, "energy"): Rule(0, 100),
    (Marker, "opens"): Rule(refers_to="terrain"),
    (Marker, "sides"): Rule(refers_to="sides"),
    (Objective, "sides"): Rule(refers_to="sides"),
    (Objective, "carrier"): Rule(refers_to="any miniature"),
    **{(Trigger, key): Rule(refers_to="sides") for key in ("by", "winner")},
    **{(Trigger, key): Rule(refers_to="terrain") for key in ("opens", "closes")},
    **{(Trigger, key): Rule(refers_to="any unit") for key in ("downed", "brings")},
    (Trigger, "used"): Rule(refers_to="markers"),
    (effects.Spell, "rounds"): Rule(0, 100),
    (effects.Damage, "damage"): Rule(1, 1000),
    (effects.Change, "by"): Rule(-20, 20),
    (effects.Bonus, "by"): Rule(-9, 9),
    (effects.Raise, "height_k"): Rule(0.1, 100),
    (effects.HardToKill, "level"): Rule(1, 5),
    **{(owner, "colour"): Rule(colour=True) for owner in (Profile, Placement)},
    (Scenario, "picture"): Rule(text=True, picture=TABLE_PIXELS),
    (Scenario, "maluses"): Rule(refers_to="traits"),
}


_PLAIN = Rule()


def rule_for(owner: type | None, key: str) -> Rule:
    return _BY_OWNER.get((owner, key)) or _BY_KEY.get(key) or _PLAIN
