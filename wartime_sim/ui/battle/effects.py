"""Shots, dice, blasts and wounds as they are played out on the table."""

import math
from itertools import count

import pygame
from pygame import FRect

from wartime_sim.draw import strokes
from wartime_sim.draw.fixtures import plate
from wartime_sim.draw.icons import d6, die
from wartime_sim.draw.palette import DIM, GOLD, GOOD, HARM, OUTLINE, PANEL, TEXT, WHITE, Rgb, mix
from wartime_sim.draw.seating import place_of
from wartime_sim.draw.view import View
from wartime_sim.model import events as ev
from wartime_sim.model.harm import as_wounds
from wartime_sim.model.measures import CONTACT_CM, bearing, between, heading
from wartime_sim.model.table import Miniature
from wartime_sim.rules.basics import carrier
from wartime_sim.text import terms
from wartime_sim.text.language import signed, tr
from wartime_sim.text.lines import dice_line
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.flourishes import draw_flourish
from wartime_sim.ui.battle.pacing import STRIKE_SECONDS
from wartime_sim.ui.battle.remarks import remark_on
from wartime_sim.ui.battle.stage import Effect
from wartime_sim.ui.canvas import Canvas

_TUMBLE_SECONDS = 0.3
_MOST_DICE = 10


def draw_effects(canvas: Canvas, view: View, room: FRect, effects: list[Effect]) -> None:
    dice: dict[str, Effect] = {}  # each miniature shows only its latest
    tolls: dict[str, list[tuple[Effect, int]]] = {}
    said: dict[tuple[str, str], tuple[Effect, Rgb]] = {}
    shots, announcing = count(), ""
    for effect in effects:
        share, table = effect.age / effect.lasts, effect.table
        draw_flourish(canvas, view, effect)
        match event := effect.event:
            case ev.ActionBegan(at=(_, _) as aim, action="shoot" | "fight"):
                start = view.to_screen(table.centre(event.unit))
                _strike(canvas, start, view.to_screen(aim), effect, event.action == "shoot")
            case ev.Checked(check=check) if effect.pooled and check.purpose == "hit":
                _strike_together(canvas, view, effect, effect.pooled, check.unit, next(shots))
            case ev.Checked(check=check):
                dice[check.unit] = effect
            case ev.DiceRolled():
                dice[event.by] = effect
            case ev.Exploded():
                _blast(canvas, view, event, share)
            case ev.Wounded() | ev.Injured() if effect.pooled:
                _flinch(canvas, view, effect, event.unit, HARM)
                toll = tolls.setdefault(table.unit_of(event.unit), [])
                toll.append((effect, as_wounds(event).wounds))
            case ev.Deployed() | ev.ActivationBegan():
                for unit in table.standing(event.unit) or table.members(event.unit):
                    at, size = place_of(table, unit)
                    at = event.at if isinstance(event, ev.Deployed) else at
                    radius = size * view.scale + canvas.px(4 + 26 * (1 - share))
                    strokes.ring(canvas.surface, GOLD, view.to_screen(at), radius, 1 + 2 * share)
            case ev.RoundBegan():
                announcing = tr("Round {round}", round=event.round)
            case ev.AftermathBegan():
                announcing = tr("After the battle")
            case _ if remark := remark_on(event, table):
                if remark.flinch:
                    _flinch(canvas, view, effect, remark.unit, remark.colour)
                said.setdefault((remark.unit, remark.words), (effect, remark.colour))
    for victim, blows in tolls.items():
        if wounds := sum(each for _, each in blows):
            said[victim, signed(-wounds)] = (blows[0][0], HARM)
    plates: list[FRect] = []
    for (about, words), (effect, colour) in said.items():
        _label(canvas, view, effect, about, plate(words, canvas.px(16), colour), plates)
    taken: list[FRect] = []
    for effect in dice.values():
        if isinstance(effect.event, ev.DiceRolled):
            _handful(canvas, view, room, effect, effect.event, taken)
        else:
            _die(canvas, view, room, effect, taken)
    if announcing:
        _announce(canvas, room, announcing)


def _announce(canvas: Canvas, room: FRect, words: str) -> None:
    rect = FRect(0, 0, max(300, canvas.width(words, 32, "black") + 56), 72).move_to(
        center=room.center
    )
    widgets.floating(canvas, rect, GOLD)
    canvas.text(words, rect.center, 32, GOLD, "black", "center")


def _strike_together(
    canvas: Canvas, view: View, effect: Effect, action: ev.ActionBegan, roller: str, number: int
) -> None:
    """One die's tracer, or its blow if the roller stands against the target."""
    table, striker = effect.table, effect.table[roller]
    foes = table.standing(action.target) or table.members(action.target) if action.target else []
    if not foes or striker in foes:
        return
    foes.sort(key=lambda each: math.dist(each.at, striker.at))
    start, nearest = view.to_screen(striker.at), foes[0]
    if math.dist(nearest.at, striker.at) <= nearest.radius + striker.radius + CONTACT_CM:
        _strike(canvas, start, view.to_screen(nearest.at), effect, shot=False)
    elif action.action in ("volley", "coordinate"):
        _strike(canvas, start, view.to_screen(foes[number % len(foes)].at), effect, shot=True)


def _strike(
    canvas: Canvas, start: tuple[float, float], end: tuple[float, float], effect: Effect, shot: bool
) -> None:
    share = min(1.0, effect.age / STRIKE_SECONDS)
    if shot:
        tip = between(start, end, share)
        strokes.line(canvas.surface, mix(GOLD, HARM, 0.3), [start, tip], 1.3, dash=5)
        if share < 1:
            trail = between(start, end, max(0.0, share - 0.18))
            strokes.line(canvas.surface, WHITE, [trail, tip], 3 * canvas.scale)
    else:
        middle, angle = between(start, end, 0.5), bearing(start, end)
        for slant in (55, -55):
            ends = [heading(middle, angle + slant, canvas.px(reach * share)) for reach in (-14, 14)]
            strokes.line(canvas.surface, OUTLINE, ends, 5)
            strokes.line(canvas.surface, WHITE, ends, 2.5)


def _blast(canvas: Canvas, view: View, event: ev.Exploded, share: float) -> None:
    centre, full = view.to_screen(event.at), event.radius_cm * view.scale
    radius = full * min(1.0, math.sqrt(share * 4))
    area = pygame.Rect(0, 0, 2 * radius + 2, 2 * radius + 2).move_to(center=centre)
    area = area.clip(canvas.surface.get_clip())
    glow = pygame.Surface(area.size, pygame.SRCALPHA)
    for size, colour in ((1, HARM), (0.7, GOLD), (0.35, WHITE)):
        at = (centre[0] - area.x, centre[1] - area.y)
        pygame.draw.circle(glow, (*colour, round(190 * (1 - share))), at, radius * size)
    canvas.surface.blit(glow, area)
    strokes.ring(canvas.surface, HARM, centre, full, 2)


def _flinch(canvas: Canvas, view: View, effect: Effect, unit: str, colour: Rgb) -> None:
    share = effect.age / effect.lasts
    for each in effect.table.members(unit) if share < 0.3 else ():
        at, size = place_of(effect.table, each)
        strokes.ring(
            canvas.surface, colour, view.to_screen(at), size * view.scale + canvas.px(50 * share), 3
        )


def _label(
    canvas: Canvas,
    view: View,
    effect: Effect,
    unit: str,
    sprite: pygame.Surface,
    taken: list[FRect],
) -> None:
    table = effect.table
    bases = [carrier(table, each) for each in table.standing(unit) or table.members(unit)]
    x, y = view.to_screen((table.centre(unit)[0], max(e.at[1] + e.radius for e in bases)))
    place = sprite.get_frect(center=(x, y + canvas.px(18 + 14 * effect.age / effect.lasts)))
    room = canvas.surface.get_clip()
    place = place.clamp(room)
    step = (place.height + 2) * (1 if y < room.bottom - 4 * place.height else -1)
    while place.collidelist(taken) >= 0:
        place.y += step
    taken.append(place)
    canvas.surface.blit(sprite, place)


def _over(
    canvas: Canvas,
    view: View,
    room: FRect,
    base: Miniature | None,
    width: float,
    taken: list[FRect],
) -> FRect:
    """A free place for a card of dice: above whoever rolls them, or else in the middle."""
    rect = FRect(0, 0, width, 42).move_to(center=room.center)
    if base:
        x, y = canvas.spot(view.to_screen(base.at))
        rect.midbottom = (x, y - base.radius * view.scale / canvas.scale - 10)
    rect = rect.clamp(room)
    step = -46 if rect.bottom > room.top + 100 else 46
    while rect.collidelist(taken) >= 0:
        rect.y += step
    taken.append(rect)
    return rect


def _tumbled(face: int, sides: int, age: float) -> tuple[int, float]:
    """The face that shows, and how high the die is."""
    if age >= _TUMBLE_SECONDS:
        return face, 0
    return (face + 7 * int(age * 24 + 1)) % sides + 1, 4 * abs(math.sin(age * 21))


def _handful(
    canvas: Canvas,
    view: View,
    room: FRect,
    effect: Effect,
    event: ev.DiceRolled,
    taken: list[FRect],
) -> None:
    table, faces = effect.table, event.faces[:_MOST_DICE]
    roller = table.miniatures.get(event.by)
    line = dice_line(event, table)
    colour = table.scenario.side(line.side or table.scenario.sides[0].id).colour
    width = 34 * len(faces) + 22 + canvas.width(line.text, 12, "bold")
    rect = _over(canvas, view, room, roller and carrier(table, roller), width, taken)
    canvas.box(rect, PANEL, DIM if effect.age < _TUMBLE_SECONDS else GOLD, 8)
    for index, rolled in enumerate(faces):
        face, hop = _tumbled(rolled, event.sides, effect.age)
        sprite = (d6 if event.sides == 6 else die)(face, canvas.px(30), colour)
        canvas.sprite(sprite, (rect.left + 22 + 34 * index, rect.centery - hop))
    canvas.text(line.text, (rect.left + 10 + 34 * len(faces), rect.centery), 12, TEXT, "bold")


def _die(canvas: Canvas, view: View, room: FRect, effect: Effect, taken: list[FRect]) -> None:
    event = effect.event
    assert isinstance(event, ev.Checked)
    roller = effect.table[event.check.unit]
    purpose = terms.purpose_name(event.check.purpose)
    needs = tr("{n} or less", n=event.check.passing_faces)
    width = 76 + max(canvas.width(purpose, 12, "bold"), canvas.width(needs, 11))
    rect = _over(canvas, view, room, carrier(effect.table, roller), width, taken)
    tumbling = effect.age < _TUMBLE_SECONDS
    colour = DIM if tumbling else GOOD if event.passed else HARM
    canvas.box(rect, PANEL, colour, 8)
    face, hop = _tumbled(event.face, 10, effect.age)
    widgets.d10(
        canvas,
        face,
        widgets.colour_of(effect.table, roller),
        (rect.left + 22, rect.centery - hop),
        32,
    )
    canvas.text(purpose, (rect.left + 44, rect.top + 13), 12, TEXT, "bold")
    canvas.text(needs, (rect.left + 44, rect.top + 29), 11, DIM)
    if not tumbling:
        canvas.icon(
            "check" if event.passed else "cross", (rect.right - 16, rect.centery), 16, colour
        )
