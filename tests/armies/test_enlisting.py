"""Bringing armies to scenarios, and quick battles."""

import pytest
from PIL import Image

from tests.armies.armies import SAMPLE, army_of
from wartime_sim.armies.army import load_army
from wartime_sim.armies.enlisting import enlisted
from wartime_sim.armies.library import shelf
from wartime_sim.armies.points import price
from wartime_sim.armies.quick import Force, battlefield, missions, quick_battle, within
from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import put
from wartime_sim.editor.view import View
from wartime_sim.model.phrase import Refused
from wartime_sim.play.loading import load_scenario
from wartime_sim.storage.scenario_file import bundled_scenarios

RIFLEMAN = '[[miniatures]]\nid = "a"\nprofile = "rifleman"\n'


def facing(blue, orange, **rules):
    view = View(quick_battle(Document.new().tree, [Force(blue), Force(orange)], rules))
    assert view.read_problems == []
    return view


def points(view, side):
    return sum(price(e.profile, view.scenario).total for e in view.table if e.side == side)


def test_the_same_army_twice_shares_no_id_and_no_name(tmp_path):
    army = load_army(SAMPLE)
    view = facing(army, army)
    named = [*view.scenario.miniatures, *view.scenario.groups, *view.scenario.sides]
    assert len({each.name for each in named}) == len({each.id for each in named}) == 26 + 6 + 2
    assert points(view, "blue") == points(view, "orange") == army.points
    assert all(view.table[each.aboard].side == each.side for each in view.table if each.aboard)
    assert sum(bool(each.aboard) for each in view.table) == 4
    assert load_scenario(Document.of(view.tree).save_as(tmp_path / "s.toml")) == view.scenario


@pytest.mark.parametrize("order", [1, -1])
def test_an_army_s_own_rifle_does_not_change_the_other_s(order):
    plain = army_of(f'catalogues = ["modern"]\n{RIFLEMAN}')
    heavy = army_of(f'catalogues = ["modern"]\n[weapons.rifle]\nlike="rifle"\ndamage=9\n{RIFLEMAN}')
    view = facing(*[plain, heavy][::order])
    damage = [view.scenario.weapons[each.profile.weapons[0]].damage for each in view.table]
    assert damage == [4, 9][::order]


def test_a_weapon_may_have_the_id_of_the_other_army_s_spell():
    own = '[weapons.fireball]\ndamage = 7\n[profiles.rifleman]\nweapons = ["fireball"]\n'
    view = facing(army_of(own + RIFLEMAN), load_army("free-company"))
    assert view.scenario.weapons[view.table["a"].profile.weapons[0]].damage == 7
    assert points(view, "orange") == load_army("free-company").points


def test_pictures_of_one_name_stay_apart(tmp_path):
    armies = []
    for colour in ("red", "green"):
        (tmp_path / colour).mkdir()
        Image.new("RGB", (8, 8), colour).save(tmp_path / colour / "face.png")
        text = f'[profiles.rifleman]\npicture = "face.png"\n{RIFLEMAN}'
        armies.append(army_of(text, tmp_path / colour))
    pictures = [each.picture for each in facing(*armies).table]
    assert pictures == [each.scenario.pictures["face.png"] for each in armies]
    assert pictures[0] != pictures[1]


def test_riders_whose_transport_is_left_out_walk():
    tree = enlisted(Document.new().tree, "blue", load_army(SAMPLE), leave_out={"lorry"}).tree
    assert [each.aboard for each in View(tree).table] == [None] * 12


def test_on_a_grid_formations_come_as_squads():
    view = facing(load_army("crown-levy"), load_army("barrow-host"), grid=True)
    assert [each.figure for each in view.scenario.groups] == [None] * 7
    assert view.playable()


def test_a_side_needs_a_deployment_zone():
    with pytest.raises(Refused, match="deployment zone"):
        enlisted(put(Document.new().tree, ("sides", 0, "deploy"), None), "blue", load_army(SAMPLE))


@pytest.mark.parametrize("path", bundled_scenarios().values(), ids=lambda path: path.stem)
def test_an_army_takes_over_a_side_of_a_bundled_scenario(path):
    view, army = Document.open(path).view, load_army(SAMPLE)
    for side in (each for each in view.scenario.sides if each.deploy):
        after = View(enlisted(view.tree, side.id, army, replace=True).tree)
        assert after.read_problems == []
        assert points(after, side.id) == army.points
    assert view.read_problems == []


def test_the_bundled_armies_are_alike_in_points_and_speak_spanish():
    armies = [each.army for each in shelf()]
    assert sorted(each.setting for each in armies) == ["fantasy"] * 3 + ["modern"] * 3
    assert all(230 <= each.points <= 250 for each in armies)
    assert len({e.profile for army in armies for e in army.scenario.miniatures}) >= 30
    for each in (*armies, *missions().values()):
        words = each.scenario.translations["es"]
        assert {each.scenario.name, each.scenario.briefing} <= words.keys()


@pytest.mark.parametrize("limit", [50, 75, 100, 150, 200])
def test_a_limit_keeps_the_leader_and_no_empty_transport(limit):
    for army in (each.army for each in shelf()):
        force = within(army, limit)
        come = [each for each in army.units if each.id not in force.left_out]
        assert 0.7 * limit <= force.points <= limit
        assert limit < 75 or any(e.leader for unit in come for e in unit.members)
        assert {e.id for e in come if e.members[0].transport} <= {e.aboard for e in come}


@pytest.mark.parametrize("mission", ["clash", "hold-the-line", "plunder", "sabotage"])
def test_every_army_has_room_to_deploy_in_every_mission(mission):
    armies = [Force(each.army) for each in shelf()]
    for seed, setting in enumerate(("modern", "fantasy", "modern")):
        field = battlefield(mission, setting, seed).tree
        assert View(quick_battle(field, armies[2 * seed : 2 * seed + 2])).all_problems() == []
