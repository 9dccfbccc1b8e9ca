"""The card beside the pointer: what a click would cost and risk, its odds, or why not."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOLD_DARK, HARM, LINE, RAISED
from wartime_sim.model.checks import Check
from wartime_sim.model.measures import Point
from wartime_sim.model.table import Table
from wartime_sim.rules import areas, sight
from wartime_sim.rules.checks import defense_check
from wartime_sim.rules.odds import Odds
from wartime_sim.rules.traits import attribute
from wartime_sim.text import terms
from wartime_sim.text.language import number, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle import side_view
from wartime_sim.ui.battle.check_rows import check_height, draw_check
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.intent import Forecast, Intent, Note
from wartime_sim.ui.canvas import Canvas

_WIDTH, _PAD, _GAP = 264, 12, 6
_INNER = _WIDTH - 2 * _PAD
# A height, and how to draw that much of the card.
_Block = tuple[float, Callable[[FRect], object]]


def percent(chance: float) -> str:
    """Never 0% or 100% for what may or may not happen."""
    places = 1 if 0 < chance < 0.01 or 0.99 < chance < 1 else 0
    return number(max(0.1, 100 * chance) if chance else 0, places) + "%"


def draw_pointer_card(
    canvas: Canvas, controls: Controls, room: FRect, intent: Intent, avoid: list[FRect]
) -> None:
    blocks = _Card(canvas, controls, intent).blocks()
    height = sum(each + _GAP for each, _ in blocks) - _GAP + 2 * _PAD - 4
    rect = _place(canvas, controls, room, intent, FRect(0, 0, _WIDTH, height), avoid)
    widgets.floating(canvas, rect, HARM if intent.refusal else GOLD if intent.order else LINE)
    y = rect.top + _PAD - 2
    for tall, draw in blocks:
        draw(FRect(rect.left + _PAD, y, _INNER, tall))
        y += tall + _GAP


def _place(
    canvas: Canvas, controls: Controls, room: FRect, intent: Intent, card: FRect, avoid: list[FRect]
) -> FRect:
    """Near what is pointed at, but clear of the route and the line of fire."""
    view, table = controls.camera.view, controls.table

    def spot(point: Point) -> tuple[float, float]:
        return canvas.spot(view.to_screen(point))

    focus = intent.aim or (table[intent.about].at if intent.about else None)
    x, y = spot(focus) if focus else canvas.mouse
    way = [spot(point) for point in (*intent.path, *intent.beyond)]
    if intent.unit and intent.aim:
        way += [spot(table[intent.unit].at), spot(intent.aim)]
    watchers = [spot(table[each].at) for each in intent.watchers]
    away = 34.0
    if intent.forecast:
        away += areas.radius_cm(table, intent.forecast.plan) * view.scale / canvas.scale
    inner = room.inflate(-16, -16)
    corners = [
        card.move_to(**{name: getattr(inner, name)})
        for name in ("topright", "topleft", "bottomright", "bottomleft")
    ]
    beside = [
        card.move_to(midleft=(x + away, y)),
        card.move_to(midright=(x - away, y)),
        card.move_to(midtop=(x, y + away)),
        card.move_to(midbottom=(x, y - away)),
    ]
    docked = intent.forecast is not None and controls.shell.settings.dock_odds
    places = [each.clamp(inner) for each in (corners if docked else [*beside, *corners])]

    def in_the_way(place: FRect) -> int:
        wide = place.inflate(36, 36)
        crossed = sum(bool(wide.clipline(a, b)) for a, b in pairwise(way))
        hidden = any(map(wide.collidepoint, watchers))
        return (
            hidden + 2 * crossed + 4 * wide.collidepoint(x, y) + 8 * (place.collidelist(avoid) >= 0)
        )

    return min(places, key=in_the_way)


class _Card:
    def __init__(self, canvas: Canvas, controls: Controls, intent: Intent) -> None:
        self._canvas, self._controls, self._intent = canvas, controls, intent
        self._table = controls.table

    def blocks(self) -> list[_Block]:
        intent = self._intent
        attack = intent.aim is not None or intent.forecast is not None
        blocks: list[_Block] = [(40, self._target)] if attack and intent.about else []
        if intent.path or intent.forecast or not blocks:
            blocks.append((20, self._heading))
        if intent.refusal:
            blocks.append((self._tall(self._controls.why(intent.refusal), 13, 24), self._refusal))
        blocks += [self._check(self._table, check) for check in intent.checks]
        if intent.forecast:
            blocks += self._forecast(intent.forecast)
        elif (
            intent.unit
            and intent.aim
            and intent.refusal
            and intent.refusal.rule in ("SEE-3", "SEE-4")
        ):
            unit, target = (
                self._table[intent.unit],
                self._table[intent.about] if intent.about else None,
            )
            lines = (
                sight.lines_to(self._table, unit, target)
                if target
                else sight.lines_to_point(self._table, unit, intent.aim)
            )
            blocks.append(self._side_view(self._table, lines))
        return blocks + [self._note(note) for note in intent.notes]

    def _tall(self, text: str, size: float, indent: float = 0) -> float:
        return self._canvas.height(text, _INNER - indent, size)

    def _heading(self, rect: FRect) -> None:
        canvas, intent, right = self._canvas, self._intent, rect.right
        if intent.energy:
            cost = tr("{cost} ENE", cost=intent.energy)
            right = canvas.text(cost, rect.midright, 14, GOLD, "bold", "midright").left - 8
        canvas.text(intent.title, rect.midleft, 14, weight="bold", fit=right - rect.left)

    def _target(self, rect: FRect) -> None:
        canvas, table = self._canvas, self._table
        target = table[self._intent.about or ""]
        widgets.emblem(canvas, table, target, (rect.left + 15, rect.top + 17), 28)
        name = terms.miniature_name(target.id, table)
        canvas.text(name, (rect.left + 38, rect.top + 9), 15, weight="bold", fit=_INNER - 38)
        con = attribute(table, target, "con")
        state = tr("{left} of {con} wounds left", left=con - target.wounds, con=con)
        state = state if target.active else terms.status_name(target.status)
        canvas.text(state, (rect.left + 38, rect.top + 27), 12, DIM, fit=_INNER - 38)
        canvas.rule(rect.left, rect.bottom, rect.width)

    def _refusal(self, rect: FRect) -> None:
        assert self._intent.refusal is not None
        self._canvas.icon("cross", (rect.left + 8, rect.top + 9), 15, HARM)
        words = self._controls.why(self._intent.refusal)
        self._canvas.paragraph(words, (rect.left + 24, rect.top), _INNER - 24, 13, HARM)

    def _note(self, note: Note) -> _Block:
        text, tone = note
        colour = widgets.TONES[tone]
        return self._tall(text, 12) - 2, lambda r: self._canvas.paragraph(
            text, r.topleft, _INNER, 12, colour
        )

    def _check(self, table: Table, check: Check, title: str = "") -> _Block:
        height = check_height(check) - 4
        return height, lambda r: draw_check(self._canvas, table, check, r.topleft, _INNER, title)

    def _side_view(self, table: Table, lines: sight.Lines, area: bool = False) -> _Block:
        unit, about = table[self._intent.unit or ""], self._intent.about
        target = table[about] if about else None
        return side_view.HEIGHT, lambda r: side_view.draw_side_view(
            self._canvas, r, table, unit, target, lines, area
        )

    def _forecast(self, forecast: Forecast) -> list[_Block]:
        table, plan = forecast.table, forecast.plan
        blocks = [self._check(table, plan.hit, tr("Hits on {n} or less", n=plan.hit.passing_faces))]
        if plan.counter:
            title = tr("Fights back on {n} or less", n=plan.counter.passing_faces)
            blocks.append(self._check(table, plan.counter, title))
            blocks.append(self._note((tr("The lower passing roll wins."), "dim")))
        if plan.steady:
            blocks.append(self._check(table, plan.steady))
            blocks.append(
                self._note((tr("If that fails, it hits someone else in the melee."), "harm"))
            )
        if plan.target and forecast.odds:
            covers = [each.cover for each in forecast.caught if each.miniature.id == plan.target]
            cover = covers[0] if covers else plan.lines.cover if plan.lines else None
            saving = defense_check(table[plan.target], cover)
            blocks.append(
                self._check(table, saving, tr("Defends on {n} or less", n=saving.passing_faces))
            )
            blocks.append((78, partial(self._odds, forecast, forecast.odds)))
        if forecast.risk:
            words = tr(
                "{chance} that the attacker is wounded.", chance=percent(forecast.risk.to_wound)
            )
            blocks.append(self._note((words, "dim")))
        if plan.weapon.area:
            blocks += map(self._note, self._area_notes(forecast))
        if plan.lines:
            blocks.append(self._side_view(table, plan.lines, bool(plan.weapon.area)))
        return blocks

    def _area_notes(self, forecast: Forecast) -> list[Note]:
        table, notes = forecast.table, list[Note]()
        for each in forecast.caught[:6]:
            name = terms.miniature_name(each.miniature.id, table)
            if each.sheltered:
                notes.append((tr("{name}: sheltered", name=name), "dim"))
                continue
            words = (
                tr("{name}: wholly under it", name=name)
                if each.wholly
                else tr("{name}: partly under it, half damage", name=name)
            )
            notes.append(
                (
                    words,
                    "harm" if each.miniature.team == table[forecast.plan.unit].team else "plain",
                )
            )
        if len(forecast.caught) > 6:
            notes.append((tr("And {n} more.", n=len(forecast.caught) - 6), "plain"))
        if not forecast.caught:
            notes.append((tr("Nobody is under it."), "dim"))
        if dice := areas.scatter_dice(table, forecast.plan):
            notes.append((tr("A miss scatters {n}D10 K.", n=dice), "dim"))
        return notes

    def _odds(self, forecast: Forecast, odds: Odds, rect: FRect) -> None:
        canvas, plan = self._canvas, forecast.plan
        canvas.box(rect, GOLD_DARK)
        big = canvas.text(percent(odds.to_wound), (rect.left + 9, rect.top + 21), 26, GOLD, "black")
        left, right = big.right + 8, rect.right - 8
        damage = tr("DAM {damage}", damage=plan.damage)
        words = (
            tr("to wound, {down} to down", down=percent(odds.down)) if odds.down else tr("to wound")
        )
        canvas.text(words, (left, rect.top + 13), 12, weight="bold", fit=right - left)
        canvas.text(damage, (left, rect.top + 29), 11, DIM, fit=right - left)
        spread = sorted(sorted(odds.wounds.items(), key=lambda each: -each[1])[:6])
        row = FRect(rect.left + 6, rect.top + 42, rect.width - 12, 30)
        for (wounds, chance), cell in zip(
            spread, widgets.columns(row, len(spread), 2), strict=True
        ):
            canvas.box(cell, RAISED, radius=4)
            harm = f"−{wounds}" if wounds else "0"
            canvas.text(
                harm, (cell.centerx, cell.top + 8), 11, HARM if wounds else DIM, "bold", "center"
            )
            canvas.text(
                percent(chance), (cell.centerx, cell.top + 22), 11, anchor="center", fit=cell.width
            )
