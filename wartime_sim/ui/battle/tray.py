"""The dice tray: a volley or a melee laid out over the table, step by step."""

import math
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import get_args

import pygame
from pygame import FRect

from wartime_sim.draw import strokes
from wartime_sim.draw.icons import die as die_sprite
from wartime_sim.draw.palette import DIM, GOLD, GOLD_DARK, GOOD, HARM, OUTLINE, TEXT, WINDOW, Rgb
from wartime_sim.draw.view import View
from wartime_sim.model.events import TrayDie, TrayStage
from wartime_sim.model.scenario import Colour
from wartime_sim.text import terms
from wartime_sim.text.citations import Citation, Citations, cite_modifier
from wartime_sim.text.language import tr, trn
from wartime_sim.text.titles import action_title
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.prompt import ANCHORS
from wartime_sim.ui.battle.stage import Stage, Tray
from wartime_sim.ui.camera import Camera
from wartime_sim.ui.canvas import Canvas, Spot
from wartime_sim.ui.rulebook import marks

_PAD, _HEAD, _STEP, _LABEL, _TOLL = 10, 36, 19, 20, 22
_STEPS_WIDTH, _NARROWEST, _WIDEST = 138, 300, 560  # the last two of the rows of dice
_SIZES = (30, 26, 22, 19, 16, 14)  # of a die
_DEFENCES: tuple[TrayStage, ...] = ("fumbles", "criticals", "hits")
# The list of steps is also the key to the marks on the dice.
_ICONS: dict[TrayStage, str] = {
    "roll": "dice", "drop": "chevron_down", "fumbles": "warning", "criticals": "leader",
    "cancel": "minus", "hits": "shield", "ripostes": "fight", "wounds": "skull",
}  # fmt: skip


def _wording(stage: TrayStage) -> tuple[str, str]:
    """A step's name, and what happens in it."""
    words: dict[TrayStage, tuple[str, str]] = {
        "roll": (tr("Roll"), tr("Every attacker rolls a die.")),
        "drop": (tr("Misses"), tr("Plain misses drop out.")),
        "fumbles": (tr("Fumbles"), tr("Whoever rolled a 10 defends against their own blow.")),
        "criticals": (tr("Criticals"), tr("The target defends against each 1.")),
        "cancel": (tr("Matching dice"), tr("Equal faces on both sides cancel out.")),
        "hits": (tr("Other hits"), tr("The target defends against the other hits.")),
        "ripostes": (tr("Ripostes"), tr("Each critical defence strikes back.")),
        "wounds": (tr("Wounds"), tr("Nobody is wounded.")),
    }
    return words[stage]


@dataclass
class _Layout:
    """Places are measured from the top left corner of the rows."""

    size: float
    width: float = _NARROWEST
    height: float = 0
    rows: list[tuple[str, int, float, float]] = field(default_factory=list)  # unit, dice, top, end
    dice: list[tuple[TrayStage, TrayDie, Spot]] = field(default_factory=list)


def _lay_out(tray: Tray, size: float, stages: tuple[TrayStage, ...]) -> _Layout:
    """Under each attack die go its defences, side by side, and under them the ripostes."""
    rows: dict[str, list[TrayDie]] = {}
    for die in tray.stages["roll"]:
        rows.setdefault(tray.table.unit_of(die.unit), []).append(die)
    answers: dict[tuple[int, bool], list[tuple[TrayStage, TrayDie]]] = {}
    for stage in stages:
        for die in tray.stages.get(stage, ()):
            answers.setdefault((die.attack, stage == "ripostes"), []).append((stage, die))

    layout, pitch = _Layout(size), size + 2
    across, y = int(_WIDEST // pitch), 0.0
    for unit, dice in rows.items():
        top, y, x, depth = y, y + _LABEL, 0, 2
        for die in dice:
            defences, ripostes = (answers.get((die.attack, back), []) for back in (False, True))
            wide = min(across, max(1, len(defences), len(ripostes)))
            if x + wide > across:
                x, y, depth = 0, y + depth * pitch + 3, 2
            layout.dice.append(("roll", die, (6 + (x + wide / 2) * pitch, y + pitch / 2)))
            lane = 1
            for answering in (defences, ripostes):
                for index, (stage, answer) in enumerate(answering):
                    down, along = divmod(index, wide)
                    at = (6 + (x + along + 0.5) * pitch, y + (lane + down + 0.5) * pitch)
                    layout.dice.append((stage, answer, at))
                lane += math.ceil(len(answering) / wide)
            x, depth = x + wide, max(depth, lane)
            layout.width = max(layout.width, x * pitch + 14)
        y += depth * pitch + 5
        layout.rows.append((unit, len(dice), top, y))
        y += 4
    layout.height = y - 4
    return layout


def _steps(tray: Tray) -> list[TrayStage]:
    volley = tray.action.action == "volley"
    return [stage for stage in get_args(TrayStage) if not (volley and stage == "cancel")]


def _fit(
    tray: Tray, room: FRect, stages: tuple[TrayStage, ...], tolls: int
) -> tuple[_Layout, FRect]:
    """Large dice if the card stays small, and otherwise the largest that fit at all."""
    for size in _SIZES:
        layout = _lay_out(tray, size, stages)
        body = max(layout.height, _STEP * len(_steps(tray)))
        foot = _TOLL * max(1, tolls) + 12
        card = FRect(0, 0, _STEPS_WIDTH + layout.width + 3 * _PAD, _HEAD + body + foot)
        if card.height <= room.height * (0.6 if size > 22 else 1):
            break
    card.height = min(card.height, room.height)
    return layout, card


def _corner(canvas: Canvas, room: FRect, tray: Tray, view: View) -> str:
    """Where it hides least of the fight. Only the first roll decides, so that it stays there."""
    table, action = tray.table, tray.action
    units = {table.unit_of(die.unit) for die in tray.stages["roll"]}
    units |= {table.unit_of(unit) for unit in (action.unit, action.target) if unit}
    spots = [canvas.spot(view.to_screen(e.at)) for unit in units for e in table.standing(unit)]
    _, card = _fit(tray, room, (), 0)

    def hiding(anchor: str) -> tuple[int, float]:
        place = card.move_to(**{anchor: getattr(room, anchor)})
        nearest = min((math.dist(place.center, spot) for spot in spots), default=0)
        return sum(map(place.inflate(50, 90).collidepoint, spots)), -nearest

    return min(ANCHORS, key=hiding)


def draw_tray(canvas: Canvas, room: FRect, stage: Stage, view: View | None = None) -> FRect | None:
    """Returns the place that it takes. With no `view`, the whole table is taken to be in sight."""
    tray = stage.tray
    if tray is None:
        return None
    if view is None:
        camera = Camera(tray.table.scenario.size_cm)
        camera.viewport = canvas.pixels(room)
        view = camera.view
    room = room.inflate(-16, -16)
    layout, card = _fit(tray, room, (*_DEFENCES, "ripostes"), len(tray.tolls))
    anchor = _corner(canvas, room, tray, view)
    card = card.move_to(**{anchor: getattr(room, anchor)})
    canvas.hit("tray", card)
    widgets.floating(canvas, card, GOLD)

    left, middle = card.left + _PAD, card.top + _HEAD / 2
    title = action_title(tray.action, tray.table, 0, resumed=False)
    canvas.text(title, (left + 4, middle), 15, weight="bold", fit=card.width - 84)
    close = FRect(card.right - 32, middle - 12, 24, 24)
    widgets.button(canvas, "tray:close", close, "", stage.close_tray, icon="cross", style="flat")
    place, cites = close.move(-26, 0), partial(_citations, stage, tray)
    marks.link(canvas, "tray:rules", place, "book", cites, 16)
    for index, step in enumerate(_steps(tray)):
        _step(
            canvas, FRect(left, card.top + _HEAD + index * _STEP, _STEPS_WIDTH, _STEP), tray, step
        )
    foot = _TOLL * max(1, len(tray.tolls))
    _outcome(canvas, FRect(left, card.bottom - foot - 6, card.width - 2 * _PAD, foot), tray)
    rows = FRect(left + _STEPS_WIDTH + _PAD, card.top + _HEAD, layout.width, 0)
    rows.height = card.bottom - foot - 11 - rows.top
    with canvas.clipped(rows):
        _rows(canvas, rows, tray, layout)
    return card


def _citations(stage: Stage, tray: Tray) -> Citations:
    """The log has each modifier of these dice, in the entries of their action."""
    title = action_title(tray.action, tray.table, 0, resumed=False)
    cited = [Citation(_procedure(tray), "book", title)]
    for entry in reversed(stage.story.entries):
        if any(line.faces and line.rule == _procedure(tray) for line in entry.lines):
            scenario = tray.table.scenario
            return [
                cite_modifier(e, scenario) for line in entry.lines for e in line.modifiers
            ] + cited
        if entry.title == title:
            break
    return cited


def _procedure(tray: Tray) -> str:
    return "FRM-11" if tray.action.action == "volley" else "FRM-14"


def _step_citations(tray: Tray, step: TrayStage) -> Citations:
    about = ": ".join(_wording(step))
    if step == "wounds":
        return [Citation(rule, "book") for rule in (_procedure(tray), "FRM-8")]
    extremes = [Citation("COM-11", "book")] * (step in ("fumbles", "criticals", "ripostes"))
    return [Citation(_procedure(tray), "book", about), *extremes]


def _step(canvas: Canvas, rect: FRect, tray: Tray, step: TrayStage) -> None:
    count = len(tray.stages.get(step, ()))
    if step == "wounds":
        count = sum(toll.wounds.total() for toll in tray.tolls.values())
    current = step == tray.stage
    ink = GOLD if current else TEXT if count else widgets.FAINT
    hot = canvas.hit(f"tray:{step}", rect, cites=partial(_step_citations, tray, step))
    if current or hot:
        canvas.box(rect, GOLD_DARK, GOLD if current else None, 5)
    canvas.icon(_ICONS[step], (rect.left + 12, rect.centery), 12, ink)
    name, _ = _wording(step)
    at = (rect.left + 24, rect.centery)
    canvas.text(name, at, 12, ink, "bold" if current else "medium", fit=rect.width - 50)
    if step in tray.stages:
        canvas.text(str(count or "–"), (rect.right - 6, rect.centery), 12, ink, "bold", "midright")


def _outcome(canvas: Canvas, rect: FRect, tray: Tray) -> None:
    if not tray.tolls:
        _, caption = _wording(tray.stage)
        canvas.text(caption, (rect.left + 4, rect.centery), 13, DIM, fit=rect.width - 8)
        return
    for row, (unit, toll) in enumerate(tray.tolls.items()):
        y = rect.top + (row + 0.5) * _TOLL
        widgets.side_mark(canvas, _colour(tray, unit), (rect.left + 12, y), 13)
        words = toll.summary()
        spare = max(50, rect.width - 32 - canvas.width(words, 13, "bold"))
        name = terms.unit_name(unit, tray.table)
        end = canvas.text(name, (rect.left + 24, y), 13, weight="bold", fit=spare).right + 7
        canvas.text(words, (end, y), 13, HARM, "bold", fit=rect.right - end)


def _colour(tray: Tray, unit: str) -> Colour:
    return tray.table.scenario.side(tray.table.unit(unit).side).colour


def _rows(canvas: Canvas, rect: FRect, tray: Tray, layout: _Layout) -> None:
    for unit, dice, top, end in layout.rows:
        row = FRect(rect.left, rect.top + top, rect.width, end - top)
        if len(layout.rows) == 1:
            row.height = rect.height - 1
        canvas.box(row, WINDOW)
        y = row.top + _LABEL / 2 + 1
        widgets.side_mark(canvas, _colour(tray, unit), (row.left + 13, y), 11)
        many = trn("{n} die", "{n} dice", dice)
        edge = canvas.text(many, (row.right - 8, y), 11, DIM, anchor="midright").left
        name = terms.unit_name(unit, tray.table)
        canvas.text(name, (row.left + 24, y), 12, weight="bold", fit=edge - row.left - 32)
    for stage, die, (x, y) in layout.dice:
        at = (rect.left + x, rect.top + y)
        if stage == "roll":
            _attack_die(canvas, tray, die, at, layout.size)
        else:
            _defence_die(canvas, tray, stage, die, at, layout.size)


def _played(tray: Tray, stage: TrayStage) -> float:
    """From 0 before a stage to 1, which it reaches early so that the result can be read."""
    return min(1.0, tray.share * 1.8) if stage == tray.stage else float(stage in tray.stages)


def _is_in(tray: Tray, stage: TrayStage, die: TrayDie) -> bool:
    return any(each.attack == die.attack for each in tray.stages.get(stage, ()))


def _attack_die(canvas: Canvas, tray: Tray, die: TrayDie, at: Spot, size: float) -> None:
    colour, (x, y) = _colour(tray, die.unit), at
    if (rolled := _played(tray, "roll")) < 1:
        face = (die.face + die.attack + 7 * int(rolled * 9 + 1)) % 10 + 1
        hop = 4 * abs(math.sin(rolled * 9 + die.attack))
        widgets.d10(canvas, face, colour, (x, y - hop), size)
    elif _is_in(tray, "drop", die):
        # It sinks into the place of the defence that it never calls for.
        fallen = round(_played(tray, "drop"), 1)
        px = canvas.px(size * (1 - 0.25 * fallen))
        canvas.sprite(_faded(die.face, px, colour, 1 - 0.65 * fallen), (x, y + size * fallen / 2))
    elif _is_in(tray, "cancel", die):
        struck = round(_played(tray, "cancel"), 1)
        canvas.sprite(_faded(die.face, canvas.px(size), colour, 1 - 0.35 * struck), at)
        start, reach = x - size / 2, size * struck
        ends = [(start, y + size * 0.2), (start + reach, y + size * 0.2 - reach * 0.4)]
        pixels = [(across * canvas.scale, down * canvas.scale) for across, down in ends]
        for ink, width in ((OUTLINE, 0.13), (TEXT, 0.06)):
            strokes.line(canvas.surface, ink, pixels, size * width * canvas.scale)
    else:
        widgets.d10(canvas, die.face, colour, at, size)
        if die.face == 10 and "fumbles" in tray.stages:
            _badge(canvas, _ICONS["fumbles"], HARM, at, size)
        elif die.face == 1 and "criticals" in tray.stages:
            _badge(canvas, _ICONS["criticals"], GOLD, at, size)


def _defence_die(
    canvas: Canvas, tray: Tray, stage: TrayStage, die: TrayDie, at: Spot, size: float
) -> None:
    arrived, colour = round(_played(tray, stage), 1), _colour(tray, die.unit)
    place = (at[0], at[1] + (1 - arrived) * size * 0.4)
    canvas.sprite(_faded(die.face, canvas.px(size * 0.9), colour, arrived), place)
    if arrived == 1:
        _badge(canvas, *(("shield", GOOD) if die.passed else ("cross", HARM)), at, size)


def _badge(canvas: Canvas, icon: str, colour: Rgb, die_at: Spot, size: float) -> None:
    at = (die_at[0] + size * 0.33, die_at[1] - size * 0.3)
    canvas.box(FRect(0, 0, size / 2, size / 2).move_to(center=at), OUTLINE, radius=size / 4)
    canvas.icon(icon, at, size * 0.38, colour)


@lru_cache(maxsize=512)
def _faded(face: int, px: int, colour: Colour, opacity: float) -> pygame.Surface:
    sprite = die_sprite(face, px, colour).copy()
    sprite.set_alpha(round(255 * opacity))
    return sprite
