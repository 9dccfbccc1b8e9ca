import pytest

from tests.engine.tables import crowded_with_groups, play
from tests.scenes import SWORD, VEST, Scene, blue, formation, orange, scenario, scene, squad, weapon
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.fold import apply
from wartime_sim.model.table import set_out
from wartime_sim.text.language import set_language, tr
from wartime_sim.text.story import Line, Story


def story_of(battle, *more):
    story, table = Story(battle.scenario), set_out(battle.scenario)
    for event in (*(event for step in battle.steps for event in step.events), *more):
        story.tell(event, table, 0)
        table = apply(table, event)
    return story.entries


def told(battle, count=1, *more):
    entries = story_of(battle, *more)[-count:]
    return [(entry.title, [line.text for line in entry.lines]) for entry in entries]


def alpha(**keys):
    names = ("ana", "bea", "cruz")
    return squad("alpha", *(blue(name, 20, 46 + 4 * n, **keys) for n, name in enumerate(names)))


def test_a_volley_of_twenty_dice_takes_a_few_lines():
    battle = scene(
        formation("archers", blue, 20, 20, width=10), formation("pikes", orange, 12, 60, kit=[VEST])
    )
    attacks = (2, 3, 4, 4, 2, 10, *[7] * 14)
    battle.do(orders.Attack("archers", "pikes"), *attacks, 1, 2, 8, 8, 9, 9)
    entry = story_of(battle)[-1]
    assert (entry.title, entry.units) == ("Archers: volley at Pikes", ("archers", "pikes"))
    assert [(line.text, line.verdict) for line in entry.lines] == [
        ("Rifle", ""),
        ("4 ENE each, 6 left", ""),
        ("Archers: To hit", "5 of 20"),
        ("1 fumble: the attacker is hit", ""),
        ("A fumble wears Archers6’s Rifle down to quality 2", ""),
        ("Archers: Defence", "1 of 1"),
        ("Pikes: Defence", "1 of 5"),
        ("Pikes: 8 wounds, 1 casualty", ""),
        ("Pikes: ranks closed", ""),
    ]
    faces = tuple((face, face <= 4) for face in attacks)
    assert entry.lines[2] == Line(
        "Archers: To hit", "good", None, "blue", "5 of 20", "4 or less: AGI 4", "FRM-11", faces
    )
    assert entry.lines[-2].detail.endswith(": 8 wounds (dead)")


def test_dice_with_other_modifiers_get_a_line_of_their_own():
    shooters = squad("alpha", blue("ana", 20, 46), blue("bea", 20, 50, agi=6), blue("cruz", 20, 54))
    battle = scene(shooters, orange("ogre", 50))
    battle.do(orders.Attack("alpha", "ogre"), 9, 8, 7)
    assert [(line.detail, line.faces) for line in story_of(battle)[-1].lines if line.faces] == [
        ("6 or less: AGI 6", ((9, False),)),  # the nearest rolls first
        ("4 or less: AGI 4", ((8, False), (7, False))),
    ]


def test_a_melee_tells_of_matching_dice_and_ripostes():
    battle = scene(
        formation("pikes", blue, 4, 20, width=4, kit=[SWORD]),
        formation("orcs", orange, 4, 22.5, width=4, kit=[SWORD]),
    )
    battle.do(orders.Attack("pikes", "orcs"), 2, 3, 8, 8, 2, 9, 9, 9, 1, 5)
    ((title, lines),) = told(battle)
    assert title == "Pikes: melee with Orcs"
    assert lines[2:] == [
        "Pikes: To hit",
        "Orcs: To hit",
        "Orcs: Defence",
        "Matching dice cancel out: 2, 2",
        "Pikes: Defence, against ripostes",
        "Pikes: 1 wound",
    ]


def test_a_squads_move_and_a_march_are_one_entry_each():
    battle = scene(alpha(), formation("pikes", orange, 6, 150))
    ends = {"ana": (29, 46), "bea": (29, 50), "cruz": (26, 54)}
    battle.do(orders.Together("alpha", tuple(orders.Move(id, (to,)) for id, to in ends.items())))
    battle.turn_of("pikes").do(orders.March("pikes", ((6, 0),)))
    assert told(battle, 2) == [
        ("Alpha: move, 3 K", ["2–3 ENE each, 7–8 left"]),
        ("Pikes: march, 2 K", ["2 ENE each, 8 left"]),
    ]


def test_waiting_is_told_with_the_action_that_it_precedes():
    battle = scene(alpha(), orange("ogre", 50))
    battle.do(orders.Attack("ana", "ogre"), 9)
    battle.do(orders.Attack("ana", "ogre"), 9)
    ((title, lines),) = told(battle)
    assert (title, lines[0]) == ("Ana shoots Ogre", "2 members wait, losing 4 ENE each")


def test_a_group_deploys_in_one_entry():
    battle = Scene(scenario(formation("pikes", blue, 6), orange("ogre", 150)))
    placed = [ev.Deployed(f"pikes{n}", (20, 3 * n), 0) for n in range(1, 7)]
    titles = [entry.title for entry in story_of(battle, *placed)]
    assert titles.count("Pikes: deployment") == 1
    assert len(titles) == len(set(titles))


def test_what_befalls_every_member_is_told_once():
    members = ("ana", "bea", "cruz")
    assert told(
        scene(alpha(), orange("ogre", 50)),
        2,
        ev.WillCheckBegan("ana", "heavy_losses"),
        *(ev.MoodChanged(each, -1) for each in members),
        *(ev.EnergyLost(each, 10, "PSY-1") for each in members),
        *(ev.Maddened(each, 3, None) for each in members),
        *(ev.Scored("orange", 2, "casualty", each) for each in members),
    ) == [
        (
            "Alpha: will check",
            [
                "Lost more than half at once",
                "Alpha: −1 to attribute checks",
                "Alpha: all ENE lost",
                "Alpha: down to VOL 3",
            ],
        ),
        ("Points scored", ["Orange +6 · Enemy down: Alpha ×3"]),
    ]


def test_splitting_and_joining_name_the_units_that_result():
    battle = scene(alpha(), orange("ogre", 150))
    battle.do(orders.Split("alpha", ("ana",)))
    battle.do(orders.Join("ana", "alpha"))
    assert told(battle, 2) == [
        ("Alpha: split in two", ["Alpha (2), Ana"]),
        ("Ana: now part of Alpha", ["Alpha (3)"]),
    ]


@pytest.mark.parametrize(("seed", "code"), [(1, "en"), (2, "es"), (3, "en")])
def test_every_die_of_a_random_battle_is_in_the_log(seed, code):
    battle = play(crowded_with_groups(seed), seed, every_option=0)
    set_language(code)
    entries, rolled = story_of(battle), []
    for event in (event for step in battle.steps for event in step.events):
        rolled += [event.face] if isinstance(event, ev.Checked) else getattr(event, "faces", ())
    lines = [line for entry in entries for line in entry.lines]
    shown = [line.face for line in lines if line.face] + [f for e in lines for f, _ in e.faces]
    assert sorted(shown) == sorted(rolled) != []
    assert tr("Meanwhile") not in [entry.title for entry in entries]


def test_the_casualties_of_a_group_that_is_no_more_are_told_in_one_line():
    gun = weapon("gun", 4, range_k=20, energy=1)
    battle = scene(orange("bruno", 50, rea=9, kit=[gun]), alpha())
    battle.do(orders.Attack("bruno", "ana"), 3, 9)
    battle.do(orders.Attack("bruno", "bea"), 3, 9, 2)  # and the last one's will
    battle.do(orders.Attack("bruno", "cruz"), 3, 9)
    assert told(battle, 2)[0] == ("Points scored", ["Orange +3 · Enemy down: Alpha ×3"])
