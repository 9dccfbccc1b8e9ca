"""Who won, where each point came from, and what became of the injured."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, HARM, RAISED
from wartime_sim.play.session import Session
from wartime_sim.rules.scoring import totals
from wartime_sim.text import terms
from wartime_sim.text.aftermath import patients
from wartime_sim.text.language import signed, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.aftermath import Sheet
from wartime_sim.ui.battle.top_bar import itemised, player_name
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog
from wartime_sim.ui.menus.opening import replay_of
from wartime_sim.ui.saving import save_as
from wartime_sim.ui.shell import Shell

_SHEET_TITLE = 42


class ResultDialog(Dialog):
    def __init__(self, shell: Shell, session: Session, rematch: Callable[[], None]) -> None:
        super().__init__(shell)
        self._session, self._rematch = session, rematch
        self._scroller = widgets.Scroller("result")

    def draw(self, canvas: Canvas) -> None:
        table = self._session.battle.table
        assert table.result is not None
        points, winner = totals(table), table.result.winner
        width = max(880, 290 * len(points))
        column = (width - 8 - 12 * (len(points) - 1)) / len(points) - 68
        items = {
            team: [(canvas.wrap(why, column, 13)[:3], n) for why, n in itemised(table, team)]
            for team in points
        }
        longest = max(2, *(sum(len(lines) for lines, _ in each) for each in items.values()))
        sheet = Sheet(table, width - 8) if patients(table) else None
        height = 262 + 22 * min(14, longest) + (sheet.height + _SHEET_TITLE if sheet else 0)
        room = self.frame(canvas, tr("Result"), width, height)
        verdict = (
            tr("Victory for {team}", team=terms.team_name(winner, table.scenario))
            if winner
            else tr("A draw")
        )
        canvas.text(verdict, (room.centerx, room.top + 18), 30, GOLD, "black", "center", room.width)
        canvas.text(
            terms.end_reason(table.result.reason),
            (room.centerx, room.top + 52),
            14,
            DIM,
            anchor="center",
        )
        lists = FRect(room.left, room.top + 78, room.width, room.height - 140)

        def columns(top: float) -> float:
            whole = FRect(lists.left, top, lists.width - 8, 116 + 22 * longest)
            for team, rect in zip(points, widgets.columns(whole, len(points), 12), strict=True):
                self._team(canvas, rect, team, points[team], team == winner, items[team])
            if sheet is None:
                return whole.bottom
            canvas.icon("heart", (whole.left + 10, whole.bottom + 28), 18, HARM)
            canvas.text(
                tr("The aftermath"), (whole.left + 26, whole.bottom + 28), 17, weight="bold"
            )
            return sheet.draw(canvas, whole.left, whole.bottom + _SHEET_TITLE)

        self._scroller.show(canvas, lists, columns)
        self._buttons(canvas, FRect(room.left, room.bottom - 44, room.width - 8, 44))

    def _buttons(self, canvas: Canvas, row: FRect) -> None:
        shell, session = self.shell, self._session
        menu, look, replay, again = widgets.columns(row, 4)
        to_menu = shell.asking(partial(shell.show, shell.screens[0]))
        widgets.button(canvas, "main-menu", menu, tr("Main menu"), to_menu)
        widgets.button(canvas, "look", look, tr("Look at the table"), self.close)
        if session.save_error:
            elsewhere = partial(save_as, shell, session)
            widgets.button(canvas, "save-as", replay, tr("Save as") + "…", elsewhere)
        else:
            watch = replay_of(shell, session, playing=True)
            widgets.button(canvas, "replay", replay, tr("Watch the replay"), watch)
        rematch = shell.asking(self._rematch)
        widgets.button(
            canvas, "rematch", again, tr("Rematch, sides swapped"), rematch, style="main"
        )

    def _team(
        self,
        canvas: Canvas,
        rect: FRect,
        team: str,
        points: int,
        won: bool,
        items: list[tuple[tuple[str, ...], int]],
    ) -> None:
        table = self._session.battle.table
        sides = [side for side in table.scenario.sides if side.team == team]
        canvas.box(rect, RAISED, GOLD if won else None, 8)
        left, right = rect.left + 16, rect.right - 16
        for index, side in reversed(list(enumerate(sides))):
            y = rect.top + 34 + 14 * (index - (len(sides) - 1) / 2)
            widgets.side_mark(canvas, side.colour, (left + 13, y), 26)
        total = canvas.text(
            str(points), (right, rect.top + 34), 34, weight="black", anchor="midright"
        )
        room = total.left - left - 44
        canvas.text(
            terms.team_name(team, table.scenario),
            (left + 36, rect.top + 25),
            17,
            weight="bold",
            fit=room,
        )
        players = ", ".join(player_name(self._session, side.id) for side in sides)
        canvas.text(players, (left + 36, rect.top + 45), 12, DIM, fit=room)
        force = [each for each in table if each.team == team]
        lost = tr(
            "Own losses: {lost} of {all}", lost=sum(each.casualty for each in force), all=len(force)
        )
        canvas.text(lost, (left, rect.top + 76), 13, DIM)
        canvas.rule(left, rect.top + 92, right - left)
        if not items:
            canvas.text(tr("No points"), (left, rect.top + 112), 13, DIM)
        y = rect.top + 112
        for lines, gained in items:
            canvas.text(signed(gained), (right, y), 13, GOLD, "bold", "midright")
            for row, line in enumerate(lines):
                canvas.text(line, (left, y + 18 * row), 13)
            y += 4 + 18 * len(lines)
