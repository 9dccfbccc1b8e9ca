from typing import get_args

import pytest

from tests.text.scene import SCENE
from wartime_sim.model import events as ev
from wartime_sim.model.checks import Check, Modifier, Roll
from wartime_sim.model.fold import apply
from wartime_sim.model.table import set_out
from wartime_sim.text.language import LANGUAGES, set_language
from wartime_sim.text.story import Line, Story

SHOT = ev.ActionBegan("ana", "shoot", "bruno", "Rifle")


def told(*events):
    """Each event is a step of its own; a string is a note."""
    story, table = Story(SCENE), set_out(SCENE)
    for step, event in enumerate(events):
        if isinstance(event, str):
            story.note(event, step)
        else:
            story.tell(event, table, step)
            table = apply(table, event)
    return story.entries


def texts(entry):
    return [line.text for line in entry.lines]


def rolled(unit, purpose, face, base=5, modifiers=(), reroll=False):
    check = Check(unit, purpose, "def" if purpose == "defense" else "agi", base, modifiers)
    return ev.Checked(check, face, check.target, check.chance, Roll(check, face).passed, reroll)


def pace(x):
    return ev.EnergySpent("ana", 1), ev.Moved("ana", ((x, 40), (x + 3, 40)), 0)


def test_a_shot_shows_every_roll_with_its_working():
    (entry,) = told(
        ev.ActivationBegan("ana"),
        SHOT,
        ev.EnergySpent("ana", 4),
        rolled("ana", "hit", 3, 5, (Modifier("COM-15", -1, "fast_target"),)),
        rolled("bruno", "defense", 9, 3, (Modifier("SEE-6", 2, "cover", "low wall"),)),
        ev.Wounded("bruno", 4, "unconscious", 4, "blue"),
        ev.ActivationEnded("ana"),
    )
    assert (entry.title, entry.side, entry.step) == ("Ana shoots Bruno", "blue", 1)
    assert (entry.units, entry.path) == (("ana", "bruno"), ((20, 40), (60, 40)))
    hit, defence = "4 or less: AGI 5, target moved fast −1", "5 or less: DEF 3, cover: low wall +2"
    assert entry.lines == [
        Line("Rifle", "dim", rule="CHK-4"),
        Line("4 ENE spent, 6 left", "dim", rule="RND-3"),
        Line("To hit", "good", 3, "blue", "Hit", hit, "COM-1"),
        Line("Defence", "dim", 9, "orange", "Failed", defence, "COM-1"),
        Line("Bruno takes 4 wounds", "harm", rule="COM-1"),
        Line("Bruno falls unconscious", "harm", rule="COM-2"),
    ]


def test_totals_off_the_die_say_what_still_passes():
    far = (Modifier("COM-10", -3, "beyond_view"),)
    (entry,) = told(SHOT, rolled("ana", "hit", 1, 2, far), rolled("bruno", "defense", 10, 11))
    assert [(line.verdict, line.detail) for line in entry.lines[1:]] == [
        ("Critical", "Only a 1 (total −1): AGI 2, beyond view −3"),
        ("Fumble", "Any but 10 (total 11): DEF 11"),
    ]


@pytest.mark.parametrize(
    ("winner", "outcome"),
    [("ana", "free of"), ("bruno", "still held in"), (None, "still held in")],
)
def test_a_break_away_says_how_it_ends(winner, outcome):
    (entry,) = told(ev.ActionBegan("ana", "leave_melee"), ev.OpposedSettled(winner))
    assert texts(entry)[-1] == f"Ana: {outcome} the melee"


def test_a_cure_goes_by_its_own_name():
    entries = told(*(ev.ActionBegan("ana", "potion", each, "Medkit") for each in ("ana", "bruno")))
    assert [each.title for each in entries] == ["Ana uses: Medkit", "Ana treats Bruno: Medkit"]


def test_a_fall_without_wounds_is_only_the_fall():
    (entry,) = told(SHOT, ev.Wounded("bruno", 0, "unconscious", 4))
    assert texts(entry) == ["Rifle", "Bruno falls unconscious"]


def test_the_steps_of_a_move_merge():
    (entry,) = told(ev.ActionBegan("ana", "move"), *pace(20), *pace(23), *pace(26))
    assert (entry.title, texts(entry)) == ("Ana moves 3 K", ["3 ENE spent, 7 left"])
    assert entry.path == ((20, 40), (23, 40), (26, 40), (29, 40))


def test_a_paused_move_goes_on_in_an_entry_of_its_own():
    entries = told(
        ev.ActionBegan("ana", "move"),
        *pace(20),
        ev.ActionBegan("bruno", "shoot", "ana", reaction=True),
        ev.EnergySpent("bruno", 8),
        rolled("bruno", "hit", 2),
        rolled("ana", "defense", 2),
        *pace(23),
        *pace(26),
    )
    assert [(entry.title, texts(entry)) for entry in entries] == [
        ("Ana moves 1 K", ["1 ENE spent, 9 left"]),
        ("Bruno shoots Ana", ["Reaction, out of turn", "8 ENE spent, 2 left", "To hit", "Defence"]),
        ("Ana goes on 2 K", ["2 ENE spent, 7 left"]),
    ]


def test_a_declined_reaction_does_not_split_a_move():
    entries = told(
        ev.ActionBegan("ana", "move"), *pace(20), ev.ReactionDeclined("orange"), *pace(23)
    )
    assert [entry.title for entry in entries] == ["Ana moves 2 K"]


def test_melee_and_blasts_name_each_roller():
    melee, blast = told(
        ev.ActionBegan("ana", "fight", "bruno"),
        rolled("ana", "hit", 4),
        rolled("bruno", "hit", 2),
        SHOT,
        ev.Exploded((60, 40), 9, ("bruno",), ("boss",)),
        rolled("bruno", "defense", 2),
    )
    assert [(line.text, line.verdict) for line in melee.lines] == [
        ("Ana: To hit", "Passed"),
        ("Bruno: To hit", "Passed"),
    ]
    assert texts(blast)[2:] == ["Partly in the area: <b>{name}</b> 戦", "Bruno: Defence"]
    assert blast.units == ("ana", "bruno", "boss")


@pytest.mark.rule("COM-11")
def test_a_defence_against_an_automatic_hit_only_passes_or_fails():
    first, second = told(
        SHOT,
        ev.HitAutomatically("ana", "fumble", 1),
        rolled("ana", "defense", 10),
        ev.FortuneSpent("ana"),
        rolled("ana", "defense", 1, reroll=True),
        ev.ActionBegan("bruno", "shoot", "ana"),
        rolled("ana", "defense", 1),
    )
    assert [(line.text, line.verdict) for line in first.lines if line.face] == [
        ("Ana: Defence", "Failed"),
        ("Ana: Defence, re-roll", "Saved"),
    ]
    assert second.lines[0].verdict == "Critical"


def test_an_action_goes_on_below_a_note():
    entries = told(SHOT, rolled("ana", "hit", 9), "Taken back", ev.FortuneSpent("ana"))
    assert [entry.title for entry in entries] == [
        "Ana shoots Bruno",
        "Taken back",
        entries[0].title,
    ]
    assert (entries[1].kind, entries[1].lines) == ("note", [])
    assert texts(entries[2])[-1] == "Ana spends 1 FOR, 0 left"


def test_the_closing_points_are_listed_side_by_side():
    scored = [ev.Scored(side, 1, "zone", "ford") for side in ("orange", "blue", "orange")]
    points, _ = told(*scored, ev.BattleEnded("raiders", "rounds"))
    assert [line.side for line in points.lines] == ["blue", "orange", "orange"]


def test_rounds_points_and_the_end():
    entries = told(
        ev.RoundBegan(1, {}, {}),
        ev.DiceRolled("initiative", "blue", (7,)),
        ev.DiceRolled("initiative", "orange", (2,)),
        ev.InitiativeSet(("orange", "blue")),
        ev.Scored("orange", 1, "zone", "ford"),
        ev.Scored("orange", 2, "casualty", "ana"),
        ev.BattleEnded("raiders", "rounds"),
    )
    assert [(entry.kind, entry.title, texts(entry)) for entry in entries] == [
        ("round", "Round 1", []),
        ("note", "Initiative", ["Blue", "Orange", "Lowest goes first: Orange, Blue"]),
        (
            "note",
            "Points scored",
            ["Orange +1 · Ford, held in round 1", "Orange +2 · Enemy down: Ana"],
        ),
        ("note", "Victory for Orange + Green", ["The last round is over"]),
    ]
    assert [(line.face, line.side) for line in entries[1].lines[:2]] == [(7, "blue"), (2, "orange")]


SILENT = (
    ev.ActivationBegan("ana"),
    ev.ActivationEnded("ana"),
    ev.Turned("ana", 90),
    ev.ReactionDeclined("orange"),
    ev.WillCheckOwed("ana", "fortune"),
    ev.Charged("ana", 12),
    ev.Waited("ana", 1, 1),  # until the next action
)
SPOKEN = (
    *pace(20),
    *(ev.ActionBegan("ana", name, "bruno", "Gate") for name in get_args(ev.ActionName)),
    *(ev.DiceRolled(name, "ana", (3, 4)) for name in ("scatter", "direction", "stray", "malus")),
    *(ev.HitAutomatically("ana", cause, 1) for cause in get_args(ev.AutomaticCause)),
    *(ev.QualityChanged("ana", 0, quality) for quality in (0, 2, 4)),
    ev.Deployed("ana", (1, 1), 0),
    ev.RoundBegan(2, {}, {}),
    ev.InitiativeSet(("blue",)),
    ev.EnergyLost("ana", 3, "PSY-1"),
    ev.MoveStopped("ana", "MOV-8"),
    rolled("ana", "will", 4),
    ev.FortuneSpent("ana"),
    ev.OpposedSettled(None),
    ev.ShotStrayed("boss"),
    ev.Exploded((1, 1), 3, (), ()),
    ev.Wounded("bruno", 9, "removed", 9, mortal=True),
    ev.Healed("ana", 1, 0, "active"),
    ev.GearUsedUp("ana", 1),
    ev.GearTaken("ana", "bruno", 0),
    ev.DoorWorked("gate", True),
    ev.MarkerUsed("ana", "radio"),
    ev.Unbalanced("ana"),
    ev.Revealed("ana"),
    ev.FreeStepEarned("ana"),
    ev.WillCheckBegan("ana", "horror"),
    ev.MoodChanged("ana", -1),
    ev.Maddened("ana", 3, "jumpy"),
    ev.LeftTable("ana", "no_room"),
    ev.Conceded("blue"),
    ev.Scored("blue", 1, "marker", "radio"),
    ev.BattleEnded(None, "agreed"),
    ev.WayChosen("ana", "mixed"),
    ev.Regrouped("broke_up", "ana"),
    ev.Recalled("ana", 4),
    ev.DiceDivided("ana", (("bruno", 1), ("boss", 2))),
    ev.TrayShown("cancel", (ev.TrayDie(0, "ana", 3, True),)),
    ev.Softened("bruno", 1),
)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_core_event_is_told_or_is_bookkeeping(code):
    set_language(code)
    # A march needs a formation, and is with the tests of groups.
    assert {ev.Marched, *map(type, SILENT + SPOKEN)} == set(get_args(ev.Core))
    for event in SILENT:
        assert told(SHOT, event) == told(SHOT)
    for event in SPOKEN:
        assert told(SHOT, event) != told(SHOT)
        assert told(event)[0].title
