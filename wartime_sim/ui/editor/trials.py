"""Trying the scenario out as it stands: a test battle, or a check of its balance."""

import shutil
from functools import partial

from pygame import FRect

from wartime_sim.play.session import Session
from wartime_sim.storage.folders import cache_dir
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.editor.problem_list import subject
from wartime_sim.ui.editor.workbench import Workbench
from wartime_sim.ui.forms.wording import plainly
from wartime_sim.ui.menus.seats import Seats, SeatsDialog
from wartime_sim.ui.shell import Screen

_MOST_TOLD = 12


class Trials:
    def __init__(self, editor: Screen, bench: Workbench) -> None:
        self._editor, self._bench, self._shell = editor, bench, bench.shell
        self._seats: Seats = {}

    def _playable(self) -> bool:
        """If it is not, the user is told why."""
        self._bench.settle()
        self._bench.doc.keep_copy()
        view = self._bench.doc.view
        if not view.playable():
            faults = view.all_problems()
            faults = [each for each in faults if not each.problem.warning] or faults
            lines = [f"{subject(e, view)}: {plainly(e.problem, view)}" for e in faults[:_MOST_TOLD]]
            empty = [each.id for each in view.scenario.sides if not view.units(each.id)]
            mends = [
                Option("place", tr("Place miniatures"), partial(self._bench.place_unit, None, side))
                for side in empty[:1]
            ]
            title = tr("It cannot be played yet")
            self._shell.open(Message(self._shell, title, "\n".join(lines), *mends))
        return view.playable()

    def play(self, seats: Seats | None = None) -> None:
        self._seats = self._seats if seats is None else seats
        if self._playable():
            session = Session.start(self._bench.doc.view.scenario, bots=self._seats)
            # A trial is not one of the saved battles, and only the last is kept.
            folder = cache_dir() / "test-play"
            shutil.rmtree(folder, ignore_errors=True)
            session.log_path = folder / session.log_path.name
            self._shell.step_aside(self._editor, BattleScreen(self._shell, session))

    def _choose_seats(self) -> None:
        if self._playable():
            shell, scenario = self._shell, self._bench.doc.view.scenario
            shell.open(SeatsDialog(shell, scenario, self._seats, self.play, tr("Test play")))

    def _check_balance(self) -> None:
        from wartime_sim.ui.balance.screen import BalanceScreen

        if self._playable():
            balance = BalanceScreen(self._shell, self._bench.doc.view.scenario)
            self._shell.step_aside(self._editor, balance)

    def draw(self, canvas: Canvas, right: float) -> float:
        """The top bar's last buttons. Returns where they begin."""
        seats = FRect(right - 24, 9, 24, 36)
        widgets.button(
            canvas, "test-seats", seats, "", self._choose_seats, icon="chevron_down",
            style="main", tip=tr("Who plays"),
        )  # fmt: skip
        play = FRect(0, 9, canvas.width(tr("Test play"), 14, "bold") + 74, 36)
        play.right = seats.left - 1
        widgets.button(
            canvas, "test", play, tr("Test play"), self.play, icon="play", key="F5", style="main"
        )
        label = tr("Check balance")
        balance = FRect(0, 9, min(176, canvas.width(label, 13, "bold") + 46), 36)
        balance.right = play.left - 6
        widgets.button(
            canvas, "check-balance", balance, label, self._check_balance, icon="chart", size=13
        )
        return balance.left
