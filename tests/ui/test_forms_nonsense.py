"""The forms show whatever a file holds, and change none of it."""

import random

from tests.ui.filling import FormHands
from tests.ui.test_forms_cover_the_format import SAMPLE
from wartime_sim.editor.tree import ON_TABLE, get, put, things_in
from wartime_sim.storage.definitions import SECTIONS

NONSENSE = ("x", -1, 1e300, float("nan"), True, [], [[1], {"a": 1}], {"a": [1]}, ["zz", 3])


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
