"""The computer at the table: it plays its sides at a pace that can be followed, and advises."""

from contextlib import suppress

from wartime_sim.bots import DEFAULT
from wartime_sim.engine.decision import Decision
from wartime_sim.model import events as ev
from wartime_sim.model import orders
from wartime_sim.model.phrase import Refused
from wartime_sim.play.telling import trouble
from wartime_sim.play.thinker import Thinker
from wartime_sim.play.worker import WorkerLost, WorkFailed
from wartime_sim.text.language import tr
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.following import Following
from wartime_sim.ui.battle.suggestion import Suggestion
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.menus.seats import Seats, SeatsDialog

# Seconds at normal speed, before a bot's next action: after a deed, and after a tray of dice.
_BEAT, _TRAY_BEAT = 0.35, 1.4
_NOTICED_SECONDS = 0.25  # a quicker decision would only make the words flicker


class Opponent:
    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self.thinker = Thinker()
        self.waited = 0.0  # seconds, for the answer that is due
        self._advising: Decision | None = None
        self._guiding: tuple[str, int] | None = None  # the activation, by its unit and round
        self._rest = 0.0
        self._camera = Following(controls)
        if controls.session.bots and not controls.session.battle.result:
            with suppress(WorkerLost):  # it is told when an order is needed
                self.thinker.wake()

    @property
    def side(self) -> str | None:
        """The bot's side whose turn it is, or that is holding up a person's."""
        controls, table = self.controls, self.controls.table
        pending = controls.session.battle.pending
        if table.acting and (side := table.unit(table.acting).side) in controls.session.bots:
            return side
        held_up = controls.paused or self.thinking or not table.acting
        return pending.side if pending and controls.bot and held_up else None

    @property
    def playing(self) -> bool:
        return self.side is not None

    @property
    def thinking(self) -> bool:
        return self.waited > _NOTICED_SECONDS

    @property
    def advising(self) -> bool:
        return self._advising is not None

    @property
    def can_suggest(self) -> bool:
        decision = self.controls.decision
        return decision is not None and decision.kind != "roll" and not self.controls.queue

    def suggest(self) -> None:
        if self.can_suggest:
            self._advising = self.controls.decision

    def _guide(self) -> None:
        """Advice that is taken is followed by more, to the end of that activation."""
        table = self.controls.session.battle.table
        self._guiding = (table.acting, table.round) if table.acting else None

    def _go_on_guiding(self) -> None:
        decision, table = self.controls.decision, self.controls.table
        if self._guiding and decision and decision.kind not in ("fortune", "roll", "react"):
            if self._guiding == (table.acting, table.round):
                self.suggest()
            self._guiding = None

    def toggle_pause(self) -> None:
        self.controls.paused = not self.controls.paused

    def change_seats(self) -> None:
        shell, session = self.controls.shell, self.controls.session
        shell.open(SeatsDialog(shell, session.battle.scenario, session.bots, self._seat))

    def _seat(self, seats: Seats) -> None:
        self.controls.play_steps(self.controls.session.seat(seats))
        self.controls.paused = False

    def close(self) -> None:
        self.thinker.close()

    def update(self, seconds: float) -> bool:
        """True for as long as it has something in hand."""
        controls = self.controls
        self._go_on_guiding()
        changed = self._camera.update(seconds) or self.advising
        if self._advising is not controls.decision or not self.can_suggest or controls.refereeing:
            self._advising = None
        try:
            if controls.bot and not controls.paused:
                self._play(controls.bot, seconds)
                return True
            self.waited = 0
            if self._advising and (order := self.thinker.order(DEFAULT, controls.session.battle)):
                asked, self._advising = self._advising.kind, None
                leads_on = asked in ("activate", "act") and order != orders.EndActivation()
                more = self._guide if leads_on else lambda: None
                controls.start(Suggestion(controls, order, more))
        except (WorkerLost, WorkFailed, Refused) as error:
            self._give_up(error)
            return True
        return changed

    def _play(self, name: str, seconds: float) -> None:
        """It thinks while the last order is still being played out."""
        controls, speed = self.controls, self.controls.shell.settings.animation_speed
        order = self.thinker.order(name, controls.session.battle)
        if controls.stage.busy:
            return
        self._rest -= seconds * speed
        self.waited = 0 if order else self.waited + seconds
        acts = isinstance(order, orders.Action | orders.EndActivation | orders.Activate)
        if order is None or (speed and acts and (self._rest > 0 or self._camera.travelling)):
            return
        steps = controls.session.battle.steps
        first = len(steps)
        controls.give_for_bot(order)
        kinds = {type(event) for step in steps[first:] for event in step.events}
        beat = _TRAY_BEAT if ev.TrayShown in kinds else _BEAT * (ev.ActionBegan in kinds)
        self._rest = max(self._rest, beat)
        self._camera.follow()

    def _give_up(self, error: Exception) -> None:
        controls, shell = self.controls, self.controls.shell
        controls.paused, self._advising, self.waited = controls.bot is not None, None, 0
        again = self.toggle_pause if controls.paused else self.suggest
        seats = Option("seats", tr("Who plays") + "…", self.change_seats)
        options = [*[seats] * controls.paused, Option("try-again", tr("Try again"), again)]
        text = trouble(error) + "\n\n" + tr("The battle is kept as it stands.")
        shell.open(Message(shell, tr("The computer has stopped"), text, *options))
