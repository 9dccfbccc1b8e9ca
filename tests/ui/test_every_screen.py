"""Every screen fits in Spanish at 1280×720, and at 200% in a window twice that size."""

import importlib
import pkgutil
from functools import cache
from itertools import product
from unittest.mock import patch

import pygame

import wartime_sim.ui
from tests.scenes import blue, orange, scenario
from tests.ui.filling import ArmyHands, FormHands
from tests.ui.hands import LEFT, Hands, at_table
from tests.ui.watching import Watcher, skirmish
from wartime_sim.model.scenario import Trigger
from wartime_sim.play.batch import Batch
from wartime_sim.play.trial import play_trial
from wartime_sim.ui.balance.screen import BalanceScreen
from wartime_sim.ui.battle.aftermath import Aftermath
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.replay.sharing import Export
from wartime_sim.ui.shell import Screen
from wartime_sim.ui.tutorial.first_battle import FirstBattle

SETTINGS = {"language": "es", "scale": 200}  # which the smaller window holds to 100%
SIZES = (1280, 720), (2560, 1440)
blank = cache(pygame.Surface)


def walk(hands, steps):
    """A step that ends in ! leads to something new to look at."""
    for step in steps.split():
        pixel = hands.pixel(step.rstrip("!"))
        hands.shell.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=LEFT))
        hands.surface.set_clip((0, 0, 1, 1))  # no pixel is looked at
        hands.button(pygame.MOUSEBUTTONUP, LEFT)
        if step.endswith("!"):
            yield hands


def menus():
    yield (hands := Hands(**SETTINGS))
    yield from walk(
        hands,
        "new! back load! back settings! close help! rulebook! close close armies! back quick! "
        "house-rules! close back learn!",
    )
    hands.shell.open(FirstBattle(hands.shell))
    hands.send()
    yield hands


def battle():
    trap = Trigger(id="trap", downed="cai", text="¡Una trampa!")
    things = blue("ana", 20), orange("bruno", 50), orange("cai", 90, 70)
    yield (hands := at_table(*things, triggers=(trap,), settings=SETTINGS))
    yield from walk(
        hands,
        "standing! close menu! referee agree! hand:add! close hand:roll! close bruno hand:set "
        "cai! status:dead go! read-on hand:done menu end-battle confirm!",
    )
    hands.shell.open(Aftermath(hands.shell, hands.battle.table))
    hands.send()
    yield hands


def editor():
    hands = FormHands(**SETTINGS)
    hands.duel()
    yield from walk(
        hands,
        "tool:unit grouping:formation! test-seats! close save! cancel menu help! close menu "
        "import! cancel menu save-as! cancel tab:sides! tab:profiles! tab:victory! tab:story! "
        "tab:rules! ways:table.ground! outside new! cancel",
    )
    field = scenario(blue("ana", 20), orange("orc", 50), rounds=1)
    with patch.object(Batch, "start"):
        check = BalanceScreen(hands.shell, field, games=1, bot="rusher")
    check.batch.arrived.append(play_trial(field, check.batch.seats, 1, 1))
    hands.shell.step_aside(hands.editor, check)
    hands.send()
    yield hands
    yield from walk(hands, "battle:1!")


def armies():
    yield from walk(ArmyHands(**SETTINGS), "recruits:captain! tab:profiles!")


def replay():
    yield (hands := Watcher(skirmish(6), **SETTINGS))
    yield from walk(hands, "graphs! close tool:help! close menu send! close")
    with patch.object(Export, "update"):
        yield from walk(hands, "gif!")


def faults(hands, size):
    """Controls that no click can reach, and text that is cut short."""
    drawn, register = [], Canvas.hit

    def hit(canvas, id, rect, action=None, *more, **keys):
        if action and canvas._clip == canvas.rect:  # the others are scrolled to
            drawn.append((id, rect.copy()))
        return register(canvas, id, rect, action, *more, **keys)

    canvas = Canvas(blank(size), (-1, -1), None, SETTINGS["scale"])
    canvas.surface.set_clip((0, 0, 1, 1))
    hands.shell.panels.forget()
    with patch.object(Canvas, "hit", hit):
        hands.screen.draw(canvas)

    def covered(each):
        spots = product((0.02, 0.5, 0.98), repeat=2)
        x, y, width, height = (side * canvas.scale for side in each.rect)
        tops = (canvas.hits_at((x + a * width, y + b * height))[0] for a, b in spots)
        return all(top.id != each.id for top in tops)

    return [
        *(id for id, rect in drawn if not canvas.rect.inflate(1, 1).contains(rect)),
        *(e.id for e in canvas.hits if e.action and e.id != "outside" and covered(e)),
        *canvas.cut_short,
    ]


def kinds_of(screen):
    found = [each for each in screen.__subclasses__() if each.__module__.startswith("wartime_sim")]
    return {*found, *(kind for each in found for kind in kinds_of(each))}


def test_every_control_of_every_screen_can_be_reached():
    seen = set()
    for tour in (menus, battle, editor, armies, replay):
        for hands in tour():
            seen.update(type(hands.screen).__mro__)
            for size in SIZES:
                assert not faults(hands, size), (tour.__name__, hands.screen, size)
    for module in pkgutil.walk_packages(wartime_sim.ui.__path__, "wartime_sim.ui."):
        importlib.import_module(module.name)
    unseen = {each for each in kinds_of(Screen) - seen if "draw" in vars(each)}
    assert not unseen, "a new screen needs a place in one of the tours"
