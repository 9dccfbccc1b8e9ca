"""What a replay draws in place of the battle screen's banner, and over its table."""

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, HARM, LINE, SIDES, TEXT, WINDOW, Rgb, mix
from wartime_sim.geometry.regions import Patch
from wartime_sim.model.table import Miniature, Table
from wartime_sim.report import facts
from wartime_sim.rules.basics import engaged_with
from wartime_sim.rules.driving import steered
from wartime_sim.rules.routing import Navigator
from wartime_sim.text import terms
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.table_view import TableView
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.replay.playback import Playback

_NOTE_WIDTH, _NOTE_LINES = 520, 6


class ReplayTable(TableView):
    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self._playback = playback

    def _reach(self) -> list[Patch]:
        table, unit = self._playback.table, self._viewer(None)
        if unit is None or table.formation(unit.id) or engaged_with(table, unit):
            return self._reach_of(None, list)
        if unit.transport or steered(table, unit):  # it is driven or flown, and does not walk
            return self._reach_of(None, list)
        return self._reach_of((table, unit.id), lambda: Navigator(table, unit).reach(unit.energy))

    def _viewer(self, intent: Intent | None) -> Miniature | None:
        """Only once a miniature is picked, or the shading would jump about at each step."""
        playback = self._playback
        return playback.asker if playback.still and (playback.pinned or playback.sighting) else None

    def _lit(self) -> dict[str, tuple[Rgb, float]]:
        playback, table = self._playback, self._playback.table
        lit: dict[str, tuple[Rgb, float]] = {}
        if playback.stage.busy:
            return lit
        if playback.inspected:
            lit[playback.inspected] = (TEXT, 5)
        if table.acting:
            lit[table.acting] = (GOLD, 0)
        return lit


def verdict(table: Table) -> str:
    return facts.verdict(table)[0]


def draw_banner(canvas: Canvas, rect: FRect, playback: Playback) -> None:
    table, actor = playback.table, playback.actor
    left, ink = rect.left + 41, TEXT
    if actor and table.knows(actor) and not table.result:
        colour = table.scenario.side(table.unit(actor).side).colour
        canvas.box(rect, mix(SIDES[colour].centre, SIDES[colour].rim, 0.22), SIDES[colour].rim)
        widgets.side_mark(canvas, colour, (rect.left + 21, rect.centery), 24)
        title = terms.unit_name(actor, table)
    else:
        canvas.box(rect, WINDOW, GOLD if table.result else LINE)
        ink = GOLD if table.result else TEXT
        canvas.icon("crown" if table.result else "film", (rect.left + 21, rect.centery), 22, ink)
        title = verdict(table) if table.result else tr("Replay")
    room = rect.width - 47
    if table.result and canvas.width(title, 15, "bold") > room:  # the step is the last one
        first, *rest = canvas.wrap(title, room, 14)
        for line, down in ((first, 12), (" ".join(rest), 29)) if rest else ((first, 20),):
            canvas.text(line, (left, rect.top + down), 13, ink, "bold", fit=room)
        return
    canvas.text(title, (left, rect.top + 12), 15, ink, "bold", fit=room)
    where = tr("Step {step} of {last}", step=playback.step, last=playback.last)
    canvas.text(where, (left, rect.top + 29), 12, fit=room)


def draw_note(canvas: Canvas, room: FRect, text: str, edit: Action) -> FRect:
    lines = canvas.wrap(text, _NOTE_WIDTH, 14)
    if len(lines) > _NOTE_LINES:  # the log has all of it
        lines = (*lines[: _NOTE_LINES - 1], lines[_NOTE_LINES - 1] + "…")
    width = max((canvas.width(line, 14) for line in lines), default=0)
    rect = FRect(0, room.top + 10, width + 60, 19 * len(lines) + 20).move_to(centerx=room.centerx)
    hot = canvas.hit("shown-note", rect, edit)
    widgets.floating(canvas, rect, GOLD if hot else DIM)
    canvas.icon("note", (rect.left + 22, rect.top + 20), 20, GOLD)
    for row, line in enumerate(lines):
        canvas.text(line, (rect.left + 42, rect.top + 19 + 19 * row), 14)
    return rect


def draw_break(canvas: Canvas, room: FRect, explain: Action) -> FRect:
    """At the last step of a log that is cut or damaged."""
    words = tr("The log breaks off here")
    rect = FRect(0, room.top + 10, canvas.width(words, 14, "bold") + 60, 38)
    rect.centerx = room.centerx
    canvas.hit("damage", rect, explain)
    widgets.floating(canvas, rect, HARM)
    canvas.icon("warning", (rect.left + 22, rect.centery), 20, HARM)
    canvas.text(words, (rect.left + 42, rect.centery), 14, HARM, "bold")
    return rect
