"""The card beside the pointer: what a click would cost and risk, its odds, or why not."""

from functools import partial
from itertools import pairwise

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, HARM, LINE
from wartime_sim.model.measures import Point
from wartime_sim.model.phrase import Refused
from wartime_sim.model.wound_model import detailed
from wartime_sim.rules import areas, sight
from wartime_sim.rules.basics import nearest_first
from wartime_sim.rules.traits import attribute
from wartime_sim.text import terms
from wartime_sim.text.citations import Citations, cite_refusal, origin_name
from wartime_sim.text.language import say, tr
from wartime_sim.text.wound_lines import condition
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.controls import Controls, lead
from wartime_sim.ui.battle.deed_names import strength
from wartime_sim.ui.battle.intent import Intent, Note
from wartime_sim.ui.battle.odds_blocks import INNER, Block, Blocks, single_attacks
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.rulebook import marks

_PAD, _GAP = 12, 6
_WIDTH = INNER + 2 * _PAD
_MOST_IDLE = 3


def draw_pointer_card(
    canvas: Canvas, controls: Controls, room: FRect, intent: Intent, avoid: list[FRect]
) -> None:
    card = _Card(canvas, controls, intent)
    blocks = card.blocks()
    if cited := card.cited:
        canvas.cited = cited
        blocks.append((20, partial(_legend, canvas)))
    height = sum(each + _GAP for each, _ in blocks) - _GAP + 2 * _PAD - 4
    rect = _place(canvas, controls, room, intent, FRect(0, 0, _WIDTH, height), avoid)
    widgets.floating(canvas, rect, HARM if intent.refusal else GOLD if intent.order else LINE)
    y = rect.top + _PAD - 2
    for tall, draw in blocks:
        draw(FRect(rect.left + _PAD, y, INNER, tall))
        y += tall + _GAP


def _legend(canvas: Canvas, rect: FRect) -> None:
    """What the marks mean, and the key that opens the rules."""
    canvas.rule(rect.left, rect.top, rect.width)
    x, y = rect.left, rect.centery + 3
    for origin in ("book", "ours"):
        marks.mark(canvas, origin, (x + 5, y), 11)
        x = canvas.text(origin_name(origin), (x + 14, y), 10.5, widgets.FAINT).right + 9
    end = canvas.text(tr("Rules"), (rect.right, y), 11, DIM, "bold", "midright").left
    widgets.keycap(canvas, "F2", (end - 5, y), "midright")


def _place(
    canvas: Canvas, controls: Controls, room: FRect, intent: Intent, card: FRect, avoid: list[FRect]
) -> FRect:
    """Near what is pointed at, but clear of the route and the line of fire."""
    view, table = controls.camera.view, intent.before or controls.table

    def spot(point: Point) -> tuple[float, float]:
        return canvas.spot(view.to_screen(point))

    focus = intent.aim or (table.centre(intent.about) if intent.about else None)
    if not (focus or room.collidepoint(canvas.mouse)):
        focus = intent.ghost or next(iter(intent.path[-1:]), None)
    x, y = spot(focus) if focus else canvas.mouse
    way = [spot(point) for point in (*intent.path, *intent.beyond)]
    if intent.unit and intent.aim:
        way += [spot(table.centre(intent.unit)), spot(intent.aim)]
    concerned = table.standing(intent.about) if intent.about else []
    concerned += (intent.after or table).standing(table.unit_of(intent.unit)) if intent.unit else []
    bases = [spot(each.at) for each in (*concerned, *intent.ghosts)]
    bases += [spot(point) for piece in intent.pieces for point in piece.polygon]
    watchers = [spot(table[each].at) for each in intent.watchers]
    away = 34.0
    reach = (
        [areas.radius_cm(table, e) for e in single_attacks(intent.forecast)]
        if intent.forecast
        else []
    )
    away += max(reach, default=0) * view.scale / canvas.scale
    inner = room.inflate(-16, -16)
    corners = [
        card.move_to(**{name: getattr(inner, name)})
        for name in ("topright", "topleft", "bottomright", "bottomleft")
    ]
    beside = [
        card.move_to(**{anchor: (x + across * far, y + down * far)})
        for far in (away, away + 70)  # the second clears a group
        for anchor, across, down in (
            ("midleft", 1, 0),
            ("midright", -1, 0),
            ("midtop", 0, 1),
            ("midbottom", 0, -1),
        )
    ]
    docked = intent.forecast is not None and controls.shell.settings.dock_odds
    places = [each.clamp(inner) for each in (corners if docked else [*beside, *corners])]

    def in_the_way(place: FRect) -> int:
        wide = place.inflate(36, 36)
        crossed = sum(bool(wide.clipline(a, b)) for a, b in pairwise(way))
        hidden = any(map(wide.collidepoint, watchers)) + 2 * any(map(wide.collidepoint, bases))
        return (
            hidden + 2 * crossed + 4 * wide.collidepoint(x, y) + 8 * (place.collidelist(avoid) >= 0)
        )

    return min(places, key=in_the_way)


class _Card:
    def __init__(self, canvas: Canvas, controls: Controls, intent: Intent) -> None:
        self._canvas, self._controls, self._intent = canvas, controls, intent
        self._table, self._make = intent.before or controls.table, Blocks(canvas)

    @property
    def cited(self) -> Citations:
        """Once the blocks are made."""
        intent, scenario = self._intent, self._table.scenario
        refusals = [intent.refusal] if intent.refusal else []
        refusals += [Refused(e.rule, e.why.template, **e.why.values) for e in intent.idle]
        cited = [cite_refusal(each, scenario) for each in refusals]
        return cited + self._make.modifiers + self._make.procedures

    def blocks(self) -> list[Block]:
        intent, table, make = self._intent, self._table, self._make
        attack = intent.aim is not None or intent.forecast is not None
        blocks: list[Block] = [(40, self._target)] if attack and intent.about else []
        if intent.path or intent.forecast or intent.checks or not blocks:
            blocks.append((20, self._heading))
        if intent.refusal:
            why = self._controls.why(intent.refusal)
            blocks.append((self._canvas.height(why, INNER - 24, 13), partial(self._refusal, why)))
        blocks += [make.check(table, check) for check in intent.checks]
        if intent.forecast:
            blocks += make.forecast(intent.forecast)
        elif intent.shows_lines or (intent.refusal and intent.refusal.rule in ("SEE-3", "SEE-4")):
            blocks += self._blocked()
        idle: list[Note] = [
            (f"{terms.unit_name(each.unit, table)}: {say(each.why, table.scenario)}", "harm")
            for each in intent.idle[:_MOST_IDLE]
        ]
        if len(intent.idle) > _MOST_IDLE:
            idle.append((tr("And {n} more.", n=len(intent.idle) - _MOST_IDLE), "harm"))
        return blocks + [make.note(note) for note in (*idle, *intent.notes)]

    def _blocked(self) -> list[Block]:
        intent, table = self._intent, self._table
        if not (intent.unit and intent.aim):
            return []
        shooters = table.standing(intent.unit)
        if intent.about is None:
            lines = sight.lines_to_point(table, shooters[0], intent.aim)
            return [self._make.side_view(table, shooters[0], None, lines)]
        target = nearest_first(
            table.standing(intent.about) or table.members(intent.about), shooters
        )[0]
        shooter = nearest_first(shooters, [target])[0]
        return [
            self._make.side_view(table, shooter, target.id, sight.lines_to(table, shooter, target))
        ]

    def _heading(self, rect: FRect) -> None:
        canvas, intent, right = self._canvas, self._intent, rect.right
        if intent.energy:
            cost = tr("{cost} ENE", cost=intent.energy)
            right = canvas.text(cost, rect.midright, 14, GOLD, "bold", "midright").left - 8
        canvas.text(intent.title, rect.midleft, 14, weight="bold", fit=right - rect.left)

    def _target(self, rect: FRect) -> None:
        canvas, table, about = self._canvas, self._table, self._intent.about or ""
        target = lead(table, about)
        widgets.emblem(canvas, table, target, (rect.left + 15, rect.top + 17), 28)
        canvas.text(
            terms.unit_name(about, table),
            (rect.left + 38, rect.top + 9),
            15,
            weight="bold",
            fit=INNER - 38,
        )
        con = attribute(table, target, "con")
        state = tr("{left} of {con} wounds left", left=con - target.wounds, con=con)
        if detailed(table, target):
            state = tr("Track: {n} of 12 boxes marked", n=target.track.marked)
        if not target.active:
            state = condition(target) if target.track.touched else terms.status_name(target.status)
        state = strength(table, table.groups[about]) if about in table.groups else state
        canvas.text(state, (rect.left + 38, rect.top + 27), 12, DIM, fit=INNER - 38)
        canvas.rule(rect.left, rect.bottom, rect.width)

    def _refusal(self, why: str, rect: FRect) -> None:
        self._canvas.icon("cross", (rect.left + 8, rect.top + 9), 15, HARM)
        self._canvas.paragraph(why, (rect.left + 24, rect.top), INNER - 24, 13, HARM)
