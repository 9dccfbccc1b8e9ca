"""Unfinished and faulty scenarios are read as far as they are sound."""

import copy
import random
import tomllib
from pathlib import Path

import pytest

from wartime_sim import BadFile, load_scenario
from wartime_sim.model.table import set_out
from wartime_sim.play.loading import set_up_problems
from wartime_sim.storage.scenario_file import read_draft, read_scenario

SAMPLES = Path(__file__).parent.parent / "samples"
FROZEN = sorted(SAMPLES.glob("format-*/*.toml"))
DUEL = (SAMPLES / "across-the-wall.toml").read_text(encoding="utf-8")


def tree_of(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)
def test_a_sound_tree_reads_as_its_file_does(path):
    draft = read_draft(tree_of(path))
    assert (draft.scenario, draft.problems) == (read_scenario(path), [])


def test_what_is_faulty_is_left_out_and_addressed():
    tree = tomllib.loads(DUEL)
    tree["profiles"]["old-hand"] = {"con": 40, "base_cm": 4}
    tree["miniatures"][0]["profile"] = "old-hand"
    tree["miniatures"][1]["profile"] = "nobody"
    bow_tie = {"kind": "woods", "polygon": [[0, 0], [9, 9], [9, 0], [0, 9]]}
    tree["terrain"] += [bow_tie, {"kind": "woods", "circle": [9, 9], "radius_cm": 3}]
    draft = read_draft(tree)
    assert {each.address for each in draft.errors} == {
        ("profiles", "old-hand", "con"),
        ("miniatures", 1, "profile"),
        ("terrain", 1, "polygon"),
    }
    assert [each.id for each in draft.scenario.terrain] == ["low-wall", "woods-2"]
    assert draft.sources["terrain", 2] == "woods-2"
    assert [each.radius for each in set_out(draft.scenario)] == [2]


def test_a_squad_out_of_structure_is_still_a_squad():
    tree = tomllib.loads(DUEL)
    tree["miniatures"][1]["side"] = "blue"
    tree["squads"] = [{"id": "pair", "members": [each["id"] for each in tree["miniatures"]]}]
    draft = read_draft(tree)
    assert [(each.address, each.warning) for each in draft.problems] == [
        (("squads", 0, "members"), False),
        (("sides", 1), True),
    ]
    assert len(set_out(draft.scenario).members("pair")) == 2


def test_mistakes_and_faults_in_the_set_up_come_together(tmp_path):
    path = tmp_path / "a.toml"
    text = DUEL.replace("cover = 2", "cover = -2").replace("rounds = ", "rounds = nan #")
    text += '[[miniatures]]\nid = "x"\nside = "blue"\nprofile = "rifleman"\nat = [0.5, 9]\n'
    path.write_text(text)
    with pytest.raises(BadFile) as caught:
        load_scenario(path)
    lines = [text.splitlines()[each.line - 1][:6] for each in caught.value.problems]
    assert lines == ["rounds", "cover ", "at = ["]
    assert "NaN" in str(caught.value) and "negative" in str(caught.value)


def keys_in(node):
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from keys_in(node[key])


ODD = (None, None, None, 0, -1, 3, "x", "", [], {}, [[1, 1]], True, [5, 5], float("nan"))


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)
def test_whatever_is_spoilt_the_rest_can_be_set_out(path, tries=25):
    chance, whole, faulty = random.Random(path.stem), tree_of(path), 0
    for _ in range(tries):
        tree = copy.deepcopy(whole)
        for _ in range(chance.randint(1, 4)):
            places = list(keys_in(tree))
            (node, key), (other, its) = chance.choice(places), chance.choice(places)
            node[key] = copy.deepcopy(chance.choice([*ODD, other[its], other[its]]))
            if node[key] is None:
                del node[key]
        draft = read_draft(tree)
        faulty += bool(draft.errors or set_up_problems(draft))
        assert len(set_out(draft.scenario).miniatures) == len(draft.scenario.miniatures)
        assert not any(each.warning for each in set_up_problems(draft))
    assert faulty > tries / 2
