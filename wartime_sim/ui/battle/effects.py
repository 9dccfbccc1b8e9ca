"""Shots, dice, blasts and wounds as they are played out on the table."""

import math
from itertools import count

import pygame
from pygame import FRect

from wartime_sim.draw import strokes
from wartime_sim.draw.fixtures import plate
from wartime_sim.draw.palette import DIM, GOLD, GOOD, HARM, OUTLINE, PANEL, TEXT, WHITE, Rgb, mix
from wartime_sim.draw.sketch import stamp
from wartime_sim.draw.view import View
from wartime_sim.model import events as ev
from wartime_sim.model.measures import CONTACT_CM, bearing, between, heading
from wartime_sim.text import terms
from wartime_sim.text.language import signed, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.stage import STRIKE_SECONDS, Effect
from wartime_sim.ui.canvas import Canvas


def draw_effects(canvas: Canvas, view: View, room: FRect, effects: list[Effect]) -> None:
    dice: dict[str, Effect] = {}  # each miniature shows only its latest
    tolls: dict[str, list[Effect]] = {}
    shots = count()
    for effect in effects:
        share, table = effect.age / effect.lasts, effect.table
        match event := effect.event:
            case ev.ActionBegan(at=(_, _) as aim):
                start = view.to_screen(table.centre(event.unit))
                _strike(canvas, start, view.to_screen(aim), effect, event.action == "shoot")
            case ev.Checked(check=check) if effect.pooled and check.purpose == "hit":
                _strike_together(canvas, view, effect, effect.pooled, check.unit, next(shots))
            case ev.Checked(check=check):
                dice[check.unit] = effect
            case ev.Exploded():
                _blast(canvas, view, event, share)
            case ev.Wounded() if effect.pooled:
                _flinch(canvas, view, effect, event.unit, HARM)
                tolls.setdefault(table.unit_of(event.unit), []).append(effect)
            case ev.Wounded():
                parts = [signed(-event.wounds)] if event.wounds else []
                if event.status != "active":
                    parts.append(terms.status_name(event.status))
                _float(canvas, view, effect, event.unit, " ".join(parts), HARM)
            case ev.Healed():
                _float(canvas, view, effect, event.unit, signed(event.wounds), GOOD)
            case ev.Softened():
                words = f"{terms.attribute_name('def')} −{event.points}"
                _float(canvas, view, effect, event.unit, words, GOLD)
            case ev.Deployed() | ev.ActivationBegan():
                for unit in table.standing(event.unit) or table.members(event.unit):
                    at = event.at if isinstance(event, ev.Deployed) else unit.at
                    radius = unit.radius * view.scale + canvas.px(4 + 26 * (1 - share))
                    strokes.ring(canvas.surface, GOLD, view.to_screen(at), radius, 1 + 2 * share)
            case ev.RoundBegan():
                rect = FRect(0, 0, 300, 72).move_to(center=room.center)
                widgets.floating(canvas, rect, GOLD)
                words = tr("Round {round}", round=event.round)
                canvas.text(words, rect.center, 32, GOLD, "black", "center")
    for victim, blows in tolls.items():
        wounds = sum(each.event.wounds for each in blows if isinstance(each.event, ev.Wounded))
        _label(canvas, view, blows[0], victim, signed(-wounds), HARM)
    taken: list[FRect] = []
    for effect in dice.values():
        _die(canvas, view, room, effect, taken)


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


def _float(canvas: Canvas, view: View, effect: Effect, unit: str, words: str, colour: Rgb) -> None:
    _flinch(canvas, view, effect, unit, colour)
    _label(canvas, view, effect, unit, words, colour)


def _flinch(canvas: Canvas, view: View, effect: Effect, unit: str, colour: Rgb) -> None:
    share = effect.age / effect.lasts
    for each in effect.table.members(unit) if share < 0.3 else ():
        radius = each.radius * view.scale + canvas.px(50 * share)
        strokes.ring(canvas.surface, colour, view.to_screen(each.at), radius, 3)


def _label(canvas: Canvas, view: View, effect: Effect, unit: str, words: str, colour: Rgb) -> None:
    table = effect.table
    foot = max(each.at[1] + each.radius for each in table.standing(unit) or table.members(unit))
    x, y = view.to_screen((table.centre(unit)[0], foot))
    drift = canvas.px(18 + 14 * effect.age / effect.lasts)
    stamp(canvas.surface, plate(words, canvas.px(16), colour), (x, y + drift))


def _die(canvas: Canvas, view: View, room: FRect, effect: Effect, taken: list[FRect]) -> None:
    event = effect.event
    assert isinstance(event, ev.Checked)
    roller = effect.table[event.check.unit]
    purpose = terms.purpose_name(event.check.purpose)
    needs = tr("{n} or less", n=event.check.passing_faces)
    x, y = canvas.spot(view.to_screen(roller.at))
    rect = FRect(0, 0, 76 + max(canvas.width(purpose, 12, "bold"), canvas.width(needs, 11)), 42)
    rect.midbottom = (x, y - roller.radius * view.scale / canvas.scale - 10)
    rect = rect.clamp(room)
    while rect.collidelist(taken) >= 0:
        rect.y += -46 if y > room.top + 120 else 46
    taken.append(rect)
    tumbling = effect.age < 0.3
    colour = DIM if tumbling else GOOD if event.passed else HARM
    canvas.box(rect, PANEL, colour, 8)
    face = (event.face + 7 * int(effect.age * 24 + 1)) % 10 + 1 if tumbling else event.face
    hop = 4 * abs(math.sin(effect.age * 21)) if tumbling else 0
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
