"""Using the window as a player does, by mouse and keys alone, with no screen."""

import math
from unittest.mock import patch

import pygame

from tests.scenes import scene
from wartime_sim.draw.seating import place_of
from wartime_sim.model import orders
from wartime_sim.model.measures import centroid
from wartime_sim.play.session import Session
from wartime_sim.rules.basics import foes_of
from wartime_sim.rules.objectives import carried_by
from wartime_sim.ui.app import App
from wartime_sim.ui.battle import offers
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
            table = self.controls.table
            where = place_of(table, lead(table, where)).at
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
    """Answer the pending decision like a keen beginner: run an errand, attack, or else advance."""
    decision = hands.battle.pending
    if "read-on" in hands.buttons:
        hands.click("read-on")
    elif prompt(hands.controls):
        wanted = ("react:", "spend", "go", "decline", "helper:", "roll-for-me")
        answers = [id for id in hands.buttons if id.startswith(wanted)]
        hands.click(luck.choice(answers or ["cancel"]))
    elif decision.kind == "deploy":
        hands.click("deploy")
    elif decision.kind == "activate":
        hands.click(luck.choice([id for id in hands.buttons if id.startswith("unit:")]))
    elif not _act(hands, luck):
        hands.click("end")


def _try(hands, where, wanted=lambda intent: True):
    """Click there if the card by the pointer promises an action of the kind wanted."""
    hands.point(where)
    intent = hands.intent
    if intent and isinstance(intent.order, orders.Action) and wanted(intent):
        hands.click(where)
        return True
    return False


def _act(hands, luck):
    table, unit = hands.battle.table, hands.controls.acting
    nearest = {}
    for foe in sorted(table, key=lambda each: math.dist(each.at, unit.at)):
        if foe.active and foe.team != unit.team:
            nearest.setdefault(table.unit_of(foe.id), foe.id)
    foes = list(nearest.values())[:3]
    if hands.controls.mode in ("alight", "cast"):
        hands.click("move")
    if not any(each.energy for each in table.standing(hands.controls.unit)):
        return False
    if _other(hands, "PickUp", "UseMarker") or _cast(hands, luck, foes):
        return True
    fleeing = carried_by(table, unit.id) and not foes_of(table, unit.id)
    hurries = fleeing or (unit.aboard and luck.random() < 0.5)
    if hurries and _advance(hands, luck, foes):
        return True
    if any(_try(hands, foe, lambda intent: intent.forecast) for foe in foes):
        return True
    if unit.energy < 4 or (table.formation(unit.id) and foes_of(table, unit.group)):
        return False
    if luck.random() < 0.1 and (ways := [e for e in ("up", "down") if e in hands.buttons]):
        hands.click(luck.choice(ways))
        return True
    return _advance(hands, luck, foes) or _get_off(hands)


def _other(hands, *kinds):
    """Do one of those things, if the list under Other allows it. A friend keeps what it has."""
    ids = tuple(f"deed:{kind}(" for kind in kinds)
    ready = [e for e in offers.at_hand(hands.controls) if e.action and e.id.startswith(ids)]
    ready = [each for each in ready if not each.label.startswith(("Take from", "Recibir de"))]
    if ready:
        hands.click("more")
        hands.click(ready[0].id)
    return bool(ready)


def _cast(hands, luck, foes):
    ready = [each.id for each in offers.spells(hands.controls) if each.action]
    if not ready or luck.random() < 0.4:
        return False
    table, caster = hands.battle.table, hands.controls.acting
    hands.click("cast")
    hands.click(luck.choice(ready))
    if not hands.controls.readied:  # it needed no target
        return True
    ahead = (caster.at[0] + luck.uniform(-9, 9), caster.at[1] + luck.uniform(-9, 9))
    if any(_try(hands, each) for each in (*foes, *_doors(table, caster)[:1], caster.id, ahead)):
        return True
    hands.click("move")
    return False


def _doors(table, unit):
    shut = [centroid(each.polygon) for each in table.terrain if each.door and not each.open]
    return sorted(shut, key=lambda at: math.dist(at, unit.at))


def _advance(hands, luck, foes):
    table, unit = hands.battle.table, hands.controls.acting
    scenario, locked = table.scenario, [centroid(e.polygon) for e in table.terrain if e.locked]
    own = [
        e
        for e in (*scenario.markers, *scenario.objectives)
        if unit.side in (e.sides or [unit.side])
    ]
    errands = [e.at for e in own if e in scenario.markers and e.id not in table.used_markers]
    errands += [now.at for e in own if (now := table.objectives.get(e.id)) and now.at]
    goals = [*errands, *(luck.choice(zone.polygon) for zone in scenario.zones)]
    party = table.riders(unit.aboard) if unit.aboard else [unit]
    borne = [each for member in party for each in carried_by(table, member.id)]
    home = [centroid(scenario.zone(each.goal).polygon) for each in borne if each.goal]
    first = luck.sample(errands or goals, min(1, len(goals)))
    hands.click("move")
    doors = [at for at in _doors(table, unit) if at not in locked][:2]
    # Where the way is shut, the nearest door comes next.
    places = (*home, *first, *doors, *(table[foe].at for foe in foes[:1]), *goals)
    return any(_try(hands, each, lambda intent: not intent.flies_off) for each in places)


def _get_off(hands):
    """Where the transport can go no further."""
    if "alight" not in hands.buttons:
        return False
    hands.click("alight")
    return _try(hands, hands.controls.passenger.at)
