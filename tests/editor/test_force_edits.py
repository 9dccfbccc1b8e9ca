import pytest

from wartime_sim.editor import clipboard, forces, picking, sections, shapes, transforms
from wartime_sim.editor.document import Document
from wartime_sim.editor.tree import UNITS, Thing, put, things_in
from wartime_sim.editor.view import view_of
from wartime_sim.model.bundled import SCENARIOS
from wartime_sim.model.phrase import Refused


def faults(tree):
    return [each for each in view_of(tree).all_problems() if not each.problem.warning]


def places(tree):
    return {each.id: (each.at, each.facing) for each in view_of(tree).table}


def riflemen(tree, *spots):
    for at in spots:
        tree = forces.place(tree, "blue", "rifleman", at).tree
    return tree, things_in(tree, "miniatures")


def bundled(name):
    return Document.open(SCENARIOS / f"{name}.toml").tree


def test_any_profile_can_be_placed_and_brings_its_catalogue(blank):
    for choice in forces.profile_choices(blank):
        tree = forces.place(blank, "orange", choice.id, (100, 40)).tree
        (placed,) = view_of(tree).table
        assert (placed.profile, placed.facing) == (choice.profile, 180)
        assert tree["catalogues"] == [choice.catalogue]


def test_overlapping_bases_are_a_problem_at_their_spot(blank):
    tree, things = riflemen(blank, (30, 30), (31, 30))
    found = [(each.thing, each.spot, each.name) for each in faults(tree)]
    assert found == [(things[0], (30, 30), "Rifleman 1"), (things[1], (31, 30), "Rifleman 2")]
    assert faults(transforms.moved(tree, things[1:], (1.5, 0))) == []


def test_a_zone_too_small_is_found_by_the_slow_check_alone(blank):
    tree = sections.set_deployment(blank, "blue", shapes.rectangle((0, 0), (4, 4))).tree
    tree = forces.place_squad(tree, "blue", ["rifleman"] * 3, None).tree
    assert all(each.problem.warning for each in view_of(tree).problems)
    assert [(each.thing, each.spot) for each in faults(tree)] == [(Thing("sides", 0), (2, 2))]


def test_a_squad_in_structure_stays_put_and_a_stray_member_is_a_problem(blank):
    loose, things = riflemen(blank, (30, 30), (34, 30), (38, 30))
    tree, (squad,) = forces.as_squad(loose, things)
    assert places(tree) == places(loose) and faults(tree) == []
    assert picking.things_at(tree, (38, 30)) == [squad]
    assert picking.things_at(tree, (38, 30), inside=True)[0] == things[2]
    tree = transforms.moved(tree, things[2:], (20, 0))
    assert [(each.thing, each.spot) for each in faults(tree)] == [(squad, (58, 30))]
    assert faults(forces.as_squad(tree, [squad]).tree) == []


def test_a_formation_is_laid_on_its_members_centre_and_turns_as_one(blank):
    tree, made = forces.as_formation(
        *riflemen(blank, (30, 20), (50, 20), (30, 40), (50, 40)), width=4
    )
    assert [at for at, _ in places(tree).values()] == [(40, 26.25 + 2.5 * n) for n in range(4)]
    tree = transforms.rotated(tree, made, 90)
    assert list(places(tree).values()) == [((43.75 - 2.5 * n, 30), 90) for n in range(4)]
    tree = sections.set_key(tree, made, "figure", "circle")
    assert faults(tree) == [] and view_of(tree).built(made[0]).figure == "circle"


def test_ungrouping_leaves_all_in_place_and_a_trigger_still_brings_them(blank):
    tree, made = forces.place_formation(blank, "blue", "rifleman", 6, (30, 30), "circle")
    tree = sections.set_key(tree, made, "reserve", True)
    tree = sections.added(tree, "triggers", {"round": 2, "brings": ["formation"]}).tree
    loose, members = forces.ungrouped(tree, made)
    assert places(loose) == places(tree) and len(members) == 6 and faults(loose) == []
    assert set(view_of(loose).scenario.triggers[0].brings) == set(places(tree))


def test_a_group_that_loses_members_becomes_what_is_left(blank):
    tree, made = forces.place_formation(blank, "blue", "rifleman", 4, (30, 30))
    tree = forces.itemised(tree, made[0]).tree
    for left in (["squads"], ["squads"], []):
        tree = sections.deleted(tree, things_in(tree, "miniatures")[-1:]).tree
        assert [each for each in ("squads", "formations") if each in tree] == left
        assert faults(tree) == []
    assert view_of(tree).scenario.miniatures[0].at is not None


def test_riders_fill_the_seats_and_get_off_when_their_transport_is_deleted(blank):
    tree, (truck,) = forces.place(blank, "blue", "lorry", (40, 40))
    seats = view_of(tree).members(truck)[0].profile.seats
    tree = forces.place_squad(tree, "blue", ["rifleman"] * (seats - 1), (40, 40)).tree
    tree = forces.place(tree, "blue", "medic", (41, 40)).tree
    assert sum(each.aboard == "lorry" for each in view_of(tree).table) == seats
    with pytest.raises(Refused, match="seats"):
        forces.place(tree, "blue", "medic", (40, 40))
    with pytest.raises(Refused, match="friends"):
        forces.put_aboard(*forces.place(tree, "orange", "medic", (90, 40)), truck)

    copied = view_of(clipboard.mirrored_across(tree, [truck]).tree)
    assert sum(e.side == "orange" and e.aboard == "lorry2" for e in copied.table) == seats
    tree = sections.deleted(tree, [truck]).tree
    assert faults(tree) == [] and {each.status for each in view_of(tree).table} == {"active"}


def test_on_a_grid_miniatures_keep_to_the_squares(blank):
    tree, things = riflemen(put(blank, ("rules", "grid"), True), (31, 31))
    assert places(transforms.moved(tree, things, (2, 1))) == {"rifleman": ((34.5, 31.5), 0)}


@pytest.mark.parametrize("name", ["convoy", "crypt", "duel", "street"])
def test_renaming_every_id_leaves_the_story_sound(name):
    start = tree = bundled(name)
    for thing in things_in(tree, "sides", "zones", "markers", "objectives", "triggers", *UNITS):
        old = view_of(start).id_of(thing)
        tree = sections.renamed(tree, thing.section, old, f"New {old}")
    for door in (each.id for each in view_of(start).scenario.terrain if each.door):
        tree = sections.renamed(tree, "terrain", door, f"new {door}")
    for section in ("profiles", "weapons", "spells", "traits", "items"):
        for old in start.get(section, ()):
            tree = sections.renamed(tree, section, old, f"new {old}")
    assert view_of(tree).problems == []
    before, after = (list(view_of(each).table) for each in (start, tree))
    assert [(f"new {e.id}", e.name, e.at) for e in before] == [(e.id, e.name, e.at) for e in after]


@pytest.mark.parametrize("name", ["convoy", "crypt"])
def test_nothing_is_left_naming_what_is_deleted(name):
    start = bundled(name)
    doors = [e for e in things_in(start, "terrain") if view_of(start).built(e).door]
    for thing in (*doors, *things_in(start, "zones", "markers", *UNITS)):
        problems = view_of(sections.deleted(start, [thing]).tree).read_problems
        assert not [each for each in problems if "has the id" in each.cause.template]


def test_units_pasted_from_another_scenario_bring_their_profiles(blank):
    source = bundled("duel")
    tree, _ = clipboard.pasted(blank, clipboard.copy(source, things_in(source, *UNITS)), (60, 40))
    profiles = [[each.profile for each in view_of(e).table] for e in (source, tree)]
    assert profiles[0] == profiles[1]


def test_a_definition_goes_from_its_users_unless_a_miniature_needs_it(blank):
    tree, weapon = sections.defined(blank, "weapons", {"damage": 3}, "Cañón")
    tree, profile = sections.defined(tree, "profiles", {"weapons": [weapon]}, "Rifleman")
    assert (weapon, profile) == ("canon", "rifleman2")  # not the catalogue's
    tree = sections.undefined(forces.place(tree, "blue", profile, (9, 9)).tree, "weapons", weapon)
    assert faults(tree) == [] and view_of(tree).scenario.profiles[profile].weapons == ()
    with pytest.raises(Refused, match="in use"):
        sections.undefined(tree, "profiles", profile)
