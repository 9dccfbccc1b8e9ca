"""Travel, magic, injuries and the referee's hand, as they are played out."""

import pygame
import pytest

from tests.scenes import blue, orange, scenario, wall
from wartime_sim.draw.view import View
from wartime_sim.model import effects as fx
from wartime_sim.model import events as ev
from wartime_sim.model.injuries import Injury, Track
from wartime_sim.model.profiles import Profile
from wartime_sim.model.scenario import Objective, Placement
from wartime_sim.model.table import Whereabouts
from wartime_sim.rules.wounds import reckon
from wartime_sim.ui.battle.effects import draw_effects
from wartime_sim.ui.battle.remarks import remark_on
from wartime_sim.ui.battle.stage import Stage
from wartime_sim.ui.canvas import Canvas

WARD = fx.Spell(id="ward", name="Ward", target="self", effects=(fx.Change("def", 2),))
IMP = Profile(id="imp", name="Imp")
NEWCOMER = Placement(id="imp", name="Imp", side="blue", profile="imp", at=(40, 30))
SCENE = scenario(
    blue("ana", 20), blue("lorry", 40, mov=2, seats=2, base_cm=8), blue("bea", aboard="lorry"),
    orange("hawk", 70, levels=(1, 2, 3), level=2), wall(55, top=40, bottom=60), WARD, IMP,
    Objective(id="flag", name="Flag", at=(22, 50)),
)  # fmt: skip
SERIOUS = Track(wounds=2, injuries=(Injury(2, False, "legs"),))
INJURED = ev.Injured("ana", SERIOUS, "active", reckon(0, 4, False, (4, 4), None))
ARREST = ev.Shocked("ana", Track(shock="arrest"), "unconscious", (1, 6), 0, 0, 0, -5, "arrest")
SEEN = [
    ev.ActionBegan("ana", "cast", "hawk", "Ward", (70, 50)),
    ev.Enchanted("ana", fx.Enchantment("ward", WARD.effects, 2)),
    ev.SpellEnded("ana", "ward"),
    ev.Pushed("ana", (10, 50)),
    ev.TerrainRaised(wall(30, id="raised", top=40, bottom=60), 2),
    ev.TerrainFell("wall"),
    ev.Summoned(NEWCOMER, IMP),
    ev.LevelChanged("hawk", 3),
    ev.LevelChanged("hawk", 1, (72, 52)),
    ev.BlewUp("lorry", 5),
    INJURED,
    ARREST,
    ev.DiceRolled("shock", "bea", (6, 3), 6),
    ev.DiceRolled("free", "", (2, 9, 10)),
    ev.AftermathBegan(),
    ev.ObjectiveMoved("flag", "ana", "taken", Whereabouts(None, "ana")),
    ev.Added(NEWCOMER, 10, 4),
    ev.Placed("ana", (30, 30), 0),
    ev.Adjusted("ana", "active", 1, 5, 0, False, Track()),
]


def playing(event, seconds):
    stage = Stage(SCENE)
    stage.play([ev.Step(None, (event,))], 0)
    stage.update(0)
    stage.update(seconds)
    return stage


def picture(stage):
    canvas = Canvas(pygame.Surface((1280, 720), pygame.SRCALPHA), (0, 0), None)
    draw_effects(canvas, View((0, 0), 7), canvas.rect, stage.effects)
    return canvas.surface


@pytest.mark.parametrize("event", SEEN, ids=lambda event: type(event).__name__)
def test_it_is_seen_and_then_is_gone(event):
    stage = playing(event, 0.2)
    assert picture(stage).get_bounding_rect()
    for _ in range(5):
        stage.update(0.4)
        last = picture(stage)
    assert not (stage.busy or last.get_bounding_rect())


@pytest.mark.parametrize(
    ("event", "low", "high"),
    [
        (ev.Embarked("ana", "lorry"), 20, 40),
        (ev.Disembarked("bea", (48, 50)), 40, 48),
        (ev.Pushed("ana", (10, 50)), 10, 20),
        (ev.LevelChanged("hawk", 1, (74, 50)), 70, 74),
        (ev.Placed("ana", (30, 50), 0), 20, 30),
    ],
)
def test_it_glides_there(event, low, high):
    (x, _), _ = playing(event, 0.2).poses()[event.unit]
    assert low < x < high


def test_a_transport_swings_round():
    _, facing = playing(ev.Turned("lorry", 270), 0.1).poses()["lorry"]
    assert 270 < facing < 360


def test_injuries_shock_and_wrecks_are_named():
    table = Stage(SCENE).table
    events = (INJURED, ARREST, ev.Wounded("lorry", 5, "dead", 0))
    said = [remark_on(each, table).words for each in events]
    assert said == ["Serious injury: legs", "In cardiac arrest", "−5 Wrecked"]
