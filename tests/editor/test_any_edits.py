from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from tests.editor.random_edits import random_edit
from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import put
from wartime_sim.model.bundled import SCENARIOS
from wartime_sim.model.phrase import Refused
from wartime_sim.storage.canonical import canonical, same
from wartime_sim.storage.scenario_file import read_file

BUNDLED = sorted(SCENARIOS.glob("*.toml"))
NONSENSE = [True, "banana", float("nan"), [], [1], [[1, "x"], [2, 3]], {"a": 1}, -1e300, [{"a": 1}]]


def edit_at_random(document, chance, count):
    trees = [deepcopy(document.tree)]
    for _ in range(count):
        before = document.tree
        with suppress(Refused):
            document.apply(random_edit(before, chance))
        assert same(before, trees[-1]), "an edit altered the tree that it was given"
        if document.tree is not before:
            trees.append(deepcopy(document.tree))
    return trees


@pytest.mark.parametrize("seed", range(len(BUNDLED) + 3))
def test_any_edits_survive_saving_and_undo_back_to_the_start(seed, tmp_path):
    source = BUNDLED[seed] if seed < len(BUNDLED) else None
    document = Document.open(source) if source else Document.new()
    original = document.text()
    trees = edit_at_random(document, Random(seed), 40)
    assert document.changed and len(trees) > 15

    path = document.save_as(tmp_path / "edited.toml")
    reopened = Document.open(path)
    assert reopened.tree == canonical(document.tree)
    assert read_file(path).scenario == document.view.scenario
    causes = [sorted(str(e.problem.cause) for e in d.view.problems) for d in (reopened, document)]
    assert causes[0] == causes[1]
    for line in original.splitlines():
        assert not line.startswith("#") or line in reopened.text()
    if source:  # and in place, not gathered at the top
        assert reopened.text().index("format = 1") == original.index("format = 1")

    for tree in reversed(trees[:-1]):
        document.undo()
        assert document.tree == tree
    assert not document.can_undo and document.text() == original
    while document.can_redo:
        document.redo()
    assert document.tree == trees[-1] and not document.changed


@pytest.mark.parametrize("seed", range(4))
def test_a_file_full_of_nonsense_can_be_edited_and_saved(seed, tmp_path):
    chance, tree = Random(seed), Document.open(SCENARIOS / "convoy.toml").tree
    places = [
        (section, position, key)
        for section in ("terrain", "miniatures", "squads", "zones", "markers", "objectives")
        for position, entry in enumerate(tree.get(section, [])[:12])
        for key in entry
    ]
    for place in chance.sample(places, 30):
        tree = put(tree, place, chance.choice(NONSENSE))
    document = Document.open(Document.of(tree).save_as(tmp_path / "nonsense.toml"))
    assert len(document.view.problems) > 5
    edit_at_random(document, chance, 40)
    assert not document.view.playable()
    assert same(Document.open(document.save()).tree, canonical(document.tree))
