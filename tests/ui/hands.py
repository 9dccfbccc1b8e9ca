"""Using the window as a player does, by mouse and keys alone, with no screen."""

import math
from unittest.mock import patch

import pygame

from tests.scenes import scene
from wartime_sim.model import orders
from wartime_sim.play.session import Session
from wartime_sim.rules.basics import foes_of
from wartime_sim.ui.app import App
from wartime_sim.ui.battle.controls import lead
from wartime_sim.ui.battle.prompts import prompt
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.canvas import Canvas

LEFT, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT


class Hands:
    def __init__(self, session=None, size=(1280, 720), **settings):
        pygame.display.init()
        self.app = App(session)
        self.shell = self.app.shell
        self.shell.change(**{"animation_speed": 0.0, "language": "en", **settings})
        self.surface = pygame.Surface(size)
        self.cut_short = set()
        self.send()

    def send(self, *events, seconds=0.0):
        self.app.frame([*events, pygame.Event(pygame.WINDOWEXPOSED)], seconds, self.surface)
        self.cut_short.update(self.shell.canvas.cut_short)

    @property
    def screen(self):
        return self.shell.screens[-1]

    @property
    def battle_screen(self):
        return next(each for each in self.shell.screens if isinstance(each, BattleScreen))

    @property
    def controls(self):
        return self.battle_screen.controls

    @property
    def battle(self):
        return self.controls.session.battle

    @property
    def intent(self):
        return self.battle_screen.intent

    @property
    def buttons(self):
        return [hit.id for hit in self.shell.canvas.hits if hit.action]

    def calls(self, owner, method, during=None):
        """The arguments of each call to that method in a fresh frame, or `during` something."""
        with patch.object(owner, method, autospec=True, side_effect=getattr(owner, method)) as spy:
            (during or self.send)()
        return [call.args[1:] for call in spy.call_args_list]

    @property
    def text(self):
        """All that is written on the screen, with wrapped lines joined again."""
        return " ".join(string for string, *_ in self.calls(Canvas, "text"))

    def unit(self, id):
        return self.battle.table[id]

    def load_dice(self, *faces):
        self.battle.dice.faces[self.battle.table.dice_rolled :] = faces

    def pixel(self, where):
        """Of a control or a miniature by its id, or of a point on the table."""
        canvas = self.shell.canvas
        if isinstance(where, str):
            for hit in canvas.hits:
                if hit.id == where:
                    return canvas.pixels(hit.rect).center
            where = lead(self.controls.table, where).at
        x, y = self.controls.camera.view.to_screen(where)
        return (round(x), round(y))

    def point(self, where):
        self.move(self.pixel(where))

    def move(self, pixel):
        moved = (pixel[0] - self.shell.pointer[0], pixel[1] - self.shell.pointer[1])
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=moved))

    def button(self, kind, button):
        self.send(pygame.Event(kind, pos=self.shell.pointer, button=button))

    def click(self, where, button=LEFT):
        self.drag(where, None, button)

    def drag(self, start, end, button=LEFT):
        self.point(start)
        self.button(pygame.MOUSEBUTTONDOWN, button)
        if end:
            self.point(end)
        self.button(pygame.MOUSEBUTTONUP, button)

    def wheel(self, notches):
        self.send(pygame.Event(pygame.MOUSEWHEEL, y=notches))

    def key(self, name):
        self.send(pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(name)))

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def deed(self, kind):
        """Choose from the list of actions that is open."""
        self.click(next(id for id in self.buttons if id.startswith(f"deed:{kind}(")))

    def close(self):
        self.shell.show()


def at_table(*things, size=(1280, 720), settings=None, **keys):
    """Hands on a scene, with its first figure acting and no warnings before risky moves."""
    session = Session(scene(*things, **keys))
    return Hands(session, size, **{"warn_before_risk": False, **(settings or {})})


def decide(hands, luck):
    """Answer the pending decision like a keen beginner: attack if it can, or else advance."""
    decision = hands.battle.pending
    if prompt(hands.controls):
        answers = [
            id for id in hands.buttons if id.startswith(("react:", "spend", "go", "decline"))
        ]
        hands.click(luck.choice(answers or ["cancel"]))
    elif decision.kind == "deploy":
        hands.click("deploy")
    elif decision.kind == "activate":
        hands.click("unit:" + luck.choice(decision.units))
    elif not _act(hands, luck):
        hands.click("end")


def _act(hands, luck):
    table, unit = hands.battle.table, hands.controls.acting
    foes = [each for each in table if each.active and each.team != unit.team]
    foes.sort(key=lambda each: math.dist(each.at, unit.at))
    nearest = {}
    for foe in foes:
        nearest.setdefault(table.unit_of(foe.id), foe)
    for foe in list(nearest.values())[:3]:
        hands.point(foe.at)
        if hands.intent and hands.intent.order and hands.intent.forecast:
            hands.click(foe.at)
            return True
    if unit.energy < 4 or (table.formation(unit.id) and foes_of(table, unit.group)):
        return False
    hands.click("move")
    goals = [marker.at for marker in table.scenario.markers if marker.id not in table.used_markers]
    goals += [zone.polygon[luck.randrange(len(zone.polygon))] for zone in table.scenario.zones]
    for goal in (luck.choice(goals), foes[0].at, *goals):
        hands.point(goal)
        if hands.intent and isinstance(hands.intent.order, orders.Action):
            hands.click(goal)
            return True
    return False
