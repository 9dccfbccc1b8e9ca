"""Clicks and typing at random on the forms: nothing crashes, and all of it can be undone."""

import random

import pytest

from tests.ui.filling import ArmyHands, FormHands
from tests.ui.test_forms_cover_the_format import SAMPLE
from wartime_sim.editor.tree import ON_TABLE, get, put, things_in
from wartime_sim.storage.definitions import SECTIONS

TEXTS = ("", "0", "7", "-3", "2,5", "300", "Ñu {x}", "#12ab34", "blue", "a\nb")
NONSENSE = ("x", -1, 1e300, float("nan"), True, [], [[1], {"a": 1}], {"a": [1]}, ["zz", 3])
FORMS = (
    "props", "side0", "side1", "side2", "sides", "stock", "kit", "preview", "ways", "costs",
    "others", "scoring", "aims", "aim", "story", "events", "event", "section", "recruits",
    "army", "unit", "card", "way", "shelf",
)  # fmt: skip


def fiddle(hands, luck, home):
    forms = [id for id in hands.buttons if id.split(":")[0] in FORMS]
    if hands.screen is not home:
        picks = [id for id in hands.buttons if id.startswith("pick:")]
        hands.click(luck.choice(picks)) if picks else hands.key("escape")
    elif home.takes_text:
        hands.write(luck.choice(TEXTS))
        hands.key(luck.choice(["tab", "return", "escape", "escape"]))
    elif forms and luck.random() < 0.9:
        form = luck.choice(sorted({id.split(":")[0] for id in forms}))
        hands.click(luck.choice([id for id in forms if id.startswith(f"{form}:")]))
    else:
        hands.click(luck.choice([id for id in hands.buttons if id.startswith("tab:")]))


def undone(doc):
    while doc.can_undo:
        doc.undo()
    return doc.tree


def monkey_in_the_editor(seed, steps):
    hands, luck = FormHands(), random.Random(seed)
    start = hands.doc.tree
    hands.doc.apply(start | SAMPLE)
    for step in range(steps):
        if step % 30 == 0 and hands.screen is hands.editor:
            things = things_in(hands.doc.tree, *ON_TABLE)
            hands.select(*luck.sample(things, luck.choice([1, 1, 2])))
        fiddle(hands, luck, hands.editor)
    assert hands.doc.text()
    assert undone(hands.doc) == start


def monkey_in_the_builder(seed, steps):
    hands, luck = ArmyHands("bundled:flying-column"), random.Random(seed)
    start, builder = hands.doc.tree, hands.screen
    for _ in range(steps):
        fiddle(hands, luck, builder)
    assert hands.doc.text()
    assert undone(hands.doc) == start


@pytest.mark.parametrize("monkey", [monkey_in_the_editor, monkey_in_the_builder])
def test_random_use(monkey):
    monkey(1, 50)


def with_nonsense(seed, rounds):
    hands, luck = FormHands(), random.Random(seed)
    sound = hands.doc.tree | SAMPLE
    places = [
        *things_in(sound, *ON_TABLE, "triggers"),
        *((s, e) for s in SECTIONS for e in sound[s]),
    ]
    for _ in range(rounds):
        place, tree = luck.choice(places), sound
        keys = [
            *get(sound, place),
            "like",
            "effects",
            "requires",
            "traits",
            "size",
            "level",
            "name",
        ]
        for key in luck.sample(keys, 2):
            tree = put(tree, (*place, key), luck.choice(NONSENSE))
        hands.doc.apply(tree)
        if place[0] in ON_TABLE:
            hands.select(place)
        hands.editor.panels.reveal(place)
        hands.send()
        assert hands.doc.tree is tree


def test_a_file_full_of_nonsense_is_shown_and_left_as_it_is():
    with_nonsense(1, 30)
