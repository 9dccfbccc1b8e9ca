"""The balance check's controls and layout."""

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

from pygame import FRect

from wartime_sim.bots import DEFAULT
from wartime_sim.draw.palette import DIM, GOLD, GOOD, LINE, PANEL, SIDES
from wartime_sim.model.problems import BadFile
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import set_out
from wartime_sim.play import telling
from wartime_sim.play.balance import Balance
from wartime_sim.play.batch import Batch
from wartime_sim.play.loading import load_log
from wartime_sim.play.trial import Trial, write_log
from wartime_sim.storage.log_names import SUFFIX
from wartime_sim.text.language import local, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.balance import charts
from wartime_sim.ui.balance.heat_map import HeatMap
from wartime_sim.ui.balance.lists import BattleList, UnitList
from wartime_sim.ui.battle import top_bar
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Message
from wartime_sim.ui.file_dialogs import cause
from wartime_sim.ui.menus.opening import explain
from wartime_sim.ui.menus.seats import seat_button
from wartime_sim.ui.replay.screen import ReplayScreen
from wartime_sim.ui.shell import Screen, Shell

_GAMES = (20, 100, 200, 1000)
_GAP, _LEFT, _RIGHT = 8, 360, 300


class BalanceScreen(Screen):
    """It starts at once. Raises `BadFile` if a side has no miniatures."""

    has_way_back = True

    def __init__(
        self, shell: Shell, scenario: Scenario, games: int = 100, bot: str = DEFAULT
    ) -> None:
        super().__init__(shell)
        self._scenario, self._table = scenario, set_out(scenario)
        self._seats = {side.id: bot for side in scenario.sides}
        self._map, self._units = HeatMap(shell, scenario), UnitList()
        self._battles = BattleList(self._watch)
        self._folder: str | None = None  # for the logs that are watched
        self._begin(games)

    def _begin(self, games: int) -> None:
        self.batch = Batch(self._scenario, self._seats, games)
        self.balance = Balance(self._scenario, ())
        self._start()

    def _start(self) -> None:
        self.batch.start()
        self._running, self._since = True, (time.monotonic(), len(self.batch.arrived))

    def _aim_for(self, games: int) -> None:
        """What has been played is kept."""
        self.batch.stop()
        self.batch.games = games
        self.batch.arrived = [each for each in self.batch.arrived if each.number <= games]
        self._start()

    def _afresh(self) -> None:
        self.batch.stop()
        self._begin(self.batch.games)

    def close(self) -> None:
        self.leave()
        super().close()

    def leave(self) -> None:
        self.batch.stop()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
            self._folder = None

    def update(self, seconds: float) -> bool:
        if changed := self._seats != self.batch.seats:
            self._afresh()
        batch, running = self.batch, self.batch.running
        if len(batch.arrived) != len(self.balance.trials):
            self.balance, changed = Balance(self._scenario, batch.arrived), True
        changed |= running != self._running
        self._running = running
        if batch.error and not running:
            text = telling.trouble(batch.error) + "\n\n" + tr("The results so far are kept.")
            self.shell.open(Message(self.shell, tr("The computer has stopped"), text))
            batch.error, changed = None, True
        return changed

    def _watch(self, trial: Trial) -> None:
        """The check goes on beneath the replay."""
        shell, batch = self.shell, self.batch
        name = local(self._scenario.name, self._scenario)
        title = f"{name} · " + tr("Battle {n}", n=trial.number)
        try:
            self._folder = self._folder or tempfile.mkdtemp(prefix="wartime-")
            path = Path(self._folder, f"battle-{trial.number}{SUFFIX}")
            log = load_log(write_log(path, batch.scenario, batch.seats, trial, title))
        except OSError as error:
            shell.open(Message(shell, tr("The battle could not be saved"), cause(error)))
        except BadFile as bad:
            explain(shell, bad)
        else:
            shell.open(_Watching(shell, log))

    def draw(self, canvas: Canvas) -> None:
        whole, scenario, balance = canvas.rect.inflate(-2 * _GAP, 0), self._scenario, self.balance
        self._heading(canvas, FRect(whole.left, 9, whole.width, 36))
        top, bottom = top_bar.HEIGHT + _GAP - 2, whole.bottom - _GAP
        players = FRect(whole.left, top, _LEFT, 102 + 36 * len(scenario.sides))
        wins = FRect(whole.left, players.bottom + _GAP, _LEFT, charts.wins_height(balance))
        length = FRect(whole.left, wins.bottom + _GAP, _LEFT, bottom - wins.bottom - _GAP)
        battles = FRect(whole.right - _RIGHT, top, _RIGHT, bottom - top)
        middle = FRect(players.right + _GAP, top, battles.left - players.right - 2 * _GAP, 0)
        wanted = 74 + 28 * len(set(map(self._table.unit_of, self._table.miniatures)))
        units = middle.move_to(height=min(wanted, battles.height * 0.42), bottom=bottom)
        self._players(canvas, players)
        charts.draw_wins(canvas, wins, scenario, balance)
        charts.draw_lengths(canvas, length, scenario, balance)
        self._map.draw(canvas, middle.move_to(height=units.top - top - _GAP), balance)
        self._units.draw(canvas, units, self._table, balance)
        self._battles.draw(canvas, battles, scenario, balance)

    def _heading(self, canvas: Canvas, row: FRect) -> None:
        batch, done = self.batch, len(self.balance.trials)
        canvas.box(FRect(0, 0, canvas.rect.width, top_bar.HEIGHT), PANEL, radius=0)
        canvas.rule(0, top_bar.HEIGHT - 1, canvas.rect.width)
        back = row.move_to(width=36)
        tip = tr("Back to the editor") + " (F5)" if self.shell.aside else tr("Back")
        widgets.button(canvas, "back", back, "", self.close, icon="chevron_left", tip=tip)
        bar = FRect(row.right - 176 - 396, row.bottom - 10, 380, 8)
        canvas.text(tr("Balance check"), (56, row.centery), 18, weight="bold", fit=_LEFT - 48)
        name, left = local(self._scenario.name, self._scenario), _LEFT + 2 * _GAP + 14
        canvas.text(name, (left, row.centery), 18, weight="bold", fit=bar.left - left - 20)
        canvas.box(bar, LINE, radius=4)
        filled = bar.move_to(width=bar.width * done / batch.games)
        canvas.box(filled, GOOD if done == batch.games else GOLD, radius=4)
        count = tr("{done} of {all} battles", done=done, all=batch.games)
        canvas.text(count, (bar.left, row.top + 11), 14, weight="bold")
        canvas.text(self._outlook(done), (bar.right, row.top + 11), 12, DIM, anchor="midright")
        button = partial(
            widgets.button, canvas, rect=FRect(row.right - 176, row.top, 176, row.height)
        )
        if self._running:
            button("stop", label=tr("Stop"), action=batch.stop, icon="pause")
        elif done < batch.games:
            button("go-on", label=tr("Play on"), action=self._start, icon="play", style="main")
        else:
            tip = tr("Starts over with other dice.")
            button("afresh", label=tr("Check again"), action=self._afresh, icon="dice", tip=tip)

    def _outlook(self, done: int) -> str:
        began, before = self._since
        if not self._running:
            return tr("seed {seed}", seed=str(self.batch.seed))
        if done - before < 2:
            return tr("The computer is playing…")
        left = (time.monotonic() - began) / (done - before) * (self.batch.games - done)
        return trn("About {n} minute left", "About {n} minutes left", max(1, round(left / 60)))

    def _players(self, canvas: Canvas, rect: FRect) -> None:
        room, scenario = charts.card(canvas, "players", rect, tr("Who plays")), self._scenario
        for index, side in enumerate(scenario.sides):
            place = FRect(room.right - 140, room.top + 36 * index, 140, 30)
            widgets.side_mark(canvas, side.colour, (room.left + 9, place.centery), 18)
            canvas.text(
                local(side.name, scenario), (room.left + 26, place.centery), 14,
                SIDES[side.colour].rim, "bold", fit=place.left - room.left - 32,
            )  # fmt: skip
            seat_button(canvas, self.shell, place, side.id, self._seats, people=False)
        row = FRect(room.left + 90, room.bottom - 32, room.width - 90, 32)
        canvas.text(tr("Battles"), (room.left, row.centery), 14, DIM, fit=84)
        options = [(each, str(each)) for each in _GAMES]
        widgets.choice(canvas, "games", row, options, self.batch.games, self._aim_for)


class _Watching(ReplayScreen):
    """A replay with a way back in plain sight."""

    has_way_back = fleeting = True

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        widgets.button(
            canvas, "back-to-balance", FRect(50, 3, 186, 23), tr("Back to the check"), self.close,
            style="main", size=12,
        )  # fmt: skip
