"""Whatever a scenario file can say has a control, with words in both languages."""

import re

from msgspec import inspect as types

from tests.ui.filling import FormHands
from wartime_sim.editor.tree import ON_TABLE, things_in
from wartime_sim.model.effects import Spell
from wartime_sim.model.profiles import Trait
from wartime_sim.storage.canonical import owners_of
from wartime_sim.storage.definitions import SECTIONS
from wartime_sim.storage.reader import fields_of
from wartime_sim.storage.scenario_file import TABLE_KEYS, TOP_KEYS
from wartime_sim.storage.scenario_lists import LIST_SECTIONS
from wartime_sim.ui.forms.effects import kinds_of
from wartime_sim.ui.forms.labels import words_for
from wartime_sim.ui.forms.values import value_name

EFFECTS = kinds_of(Spell) | kinds_of(Trait)
DRAWN_ON_THE_TABLE = {"polygon", "rectangle", "circle", "line"}
KEPT_BY_THE_PROGRAM = {"format", "embedded"}
OWNERS = {
    **{each: owners_of(each)[0] for each in (*LIST_SECTIONS, *SECTIONS, "rules", "scoring")},
    **EFFECTS,
    "shape": owners_of("terrain")[1],
}

# An entry for each case that shows other keys.
SAMPLE = {
    "catalogues": ["vehicles"],
    "table": {"size_cm": [120, 80], "picture": "map.png"},
    "terrain": [
        {"kind": "wall", "line": [[30, 10], [30, 20]]},
        {"kind": "door", "line": [[40, 10], [40, 15]]},
        {"kind": "woods", "circle": [60, 20], "radius_cm": 5},
    ],
    "profiles": {"hero": {}, "cart": {"mov": 2, "seats": 2}},
    "weapons": {"sling": {"damage": 1}},
    "protections": {"hat": {"defense": 1}},
    "items": {"wand": {"spell": "all"}},
    "spells": {"all": {"effects": list(kinds_of(Spell))}},
    "traits": {"tough": {"effects": ["hard_to_kill"]}},
    "miniatures": [{"id": f"m{n}", "side": "blue", "profile": "hero"} for n in range(7)],
    "squads": [
        {"id": "s1", "side": "blue", "profile": "hero", "count": 2},
        {"id": "s2", "side": "blue", "profiles": ["hero", "hero"]},
        {"id": "s3", "members": ["m1", "m2"]},
    ],
    "formations": [
        {"id": "f1", "side": "orange", "profile": "hero", "count": 4},
        {"id": "f2", "side": "orange", "profiles": ["hero"] * 4},
        {"id": "f3", "members": ["m3", "m4", "m5", "m6"]},
    ],
    "zones": [{"id": "z", "circle": [60, 40], "radius_cm": 5}],
    "markers": [{"id": "k", "at": [60, 60], "check": "complex"}],
    "objectives": [{"id": "o", "at": [70, 60]}],
    "triggers": [
        {"id": "t1", "round": 1, "points": 1, "side": "blue"},
        {"id": "t2", "entered": "z", "ends_battle": True},
        {"id": "t3", "downed": "m0", "text": "Alas."},
        {"id": "t4", "used": "k", "text": "Click."},
    ],
}


def format_keys():
    keys = {(context, key) for context, owner in OWNERS.items() for key in fields_of(owner)}
    keys |= {("table", key) for key in TABLE_KEYS} | {(each, "like") for each in SECTIONS}
    keys |= {("scenario", key) for key in TOP_KEYS - {*OWNERS, "table"}} | {("terrain", "kind")}
    keys.remove(("formations", "aboard"))  # the reader always refuses it
    return {each for each in keys if each[1] not in DRAWN_ON_THE_TABLE | KEPT_BY_THE_PROGRAM}


def tour(hands):
    """Brings up every form in turn."""
    hands.doc.apply(hands.doc.tree | SAMPLE)
    for thing in things_in(hands.doc.tree, *ON_TABLE):
        hands.select(thing)
        yield "props"
    for tab in ("sides", "rules", "victory", "story"):
        hands.press(f"tab:{tab}")
        yield tab
    for id in ("story:translations", *(f"events:triggers{n}" for n in range(4))):
        hands.press(id)
        yield "event"
    hands.press("tab:profiles")
    for section in SECTIONS:
        for entry in SAMPLE[section]:
            hands.press(f"section:{section}", f"stock:{entry}")
            yield "kit"


def test_every_key_has_a_control_and_its_words_fit_in_spanish():
    hands, found = FormHands(language="es"), set()
    for form in tour(hands):
        drawn = hands.controls_drawn()
        if f"{form}:more" in drawn and not any(each.endswith(".id") for each in drawn):
            hands.press(f"{form}:more")
            drawn = hands.controls_drawn()
        found |= {m.groups() for id in drawn if (m := re.match(r"\w+:([a-z_]+)\d*\.(\w+)", id))}
    assert format_keys() - found == set()
    assert hands.cut_short == set()


def test_every_key_and_every_fixed_value_has_words():
    apart = {("scenario", "translations"), ("sides", "deploy")}  # a page, and a button
    assert {each for each in format_keys() - apart if not words_for(*each)} == set()

    def fixed(kind):
        inner = getattr(kind, "types", ()) or [getattr(kind, "item_type", None)]
        own = kind.values if isinstance(kind, types.LiteralType) else ()
        return [*own, *(value for each in inner if each for value in fixed(each))]

    values = {
        (k, v) for e in OWNERS.values() for k, f in fields_of(e).items() for v in fixed(f.type)
    }
    values |= {("effect", name) for name in EFFECTS}
    assert {each for each in values if not value_name(*each)} == set()
