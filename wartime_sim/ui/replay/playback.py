"""Where the viewer is in a saved battle, and how it gets elsewhere."""

from wartime_sim.engine.battle import Battle
from wartime_sim.engine.decision import Decision
from wartime_sim.model import events as ev
from wartime_sim.model.profiles import BARE_HANDS, Weapon
from wartime_sim.model.table import Miniature
from wartime_sim.play.loading import BattleLog
from wartime_sim.play.session import Session
from wartime_sim.replay.timeline import Stride
from wartime_sim.rules.weapons import usable
from wartime_sim.text.language import language
from wartime_sim.ui.battle.controls import Controls, lead
from wartime_sim.ui.battle.intent import Mode
from wartime_sim.ui.battle.stage import Stage
from wartime_sim.ui.shell import Shell

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0)
_BEAT, _TRAY_BEAT, _NOTE_BEAT = 0.3, 1.5, 3.0  # seconds to take in a step before the next


class Playback(Controls):
    """The battle screen's controls with nothing to decide, so that its panels serve here too."""

    live = False

    def __init__(self, shell: Shell, log: BattleLog) -> None:
        self.log, self.timeline = log, log.timeline
        self.step = 0  # the one shown, or being played out
        self.playing = False
        self.scrubbing = False
        self.speed = 1.0
        self.pinned = False  # the card stays on one miniature instead of following the action
        self.sighting = False  # pointing shows lines of sight rather than odds
        self._rest = 0.0
        super().__init__(shell, Session(Battle(log.scenario, 0)))  # never given an order

    @property
    def last(self) -> int:
        return max(0, len(self.log.steps) - 1)

    @property
    def still(self) -> bool:
        return not (self.playing or self.scrubbing or self.stage.busy)

    def restage(self) -> None:
        self._reset()
        self._stage(self.step, animated=False)

    def _stage(self, step: int, animated: bool) -> None:
        """From the start of the step's action, so that its dice are in the tray."""
        steps, first = self.log.steps, step
        while first > 0 and not steps[first - 1].settled:
            first -= 1
        self.step, self.stage = step, Stage(self.log.scenario)
        if steps:
            self.stage.table = self.timeline.table_before(first)
            self.stage.play(steps[first:step], first)
            self.stage.skip()
            self.stage.play(steps[step : step + 1], step)
        if not animated:
            self.stage.skip()
        self._follow()

    def seek(self, step: int, animated: bool = False) -> None:
        self.playing = False
        self._stage(max(0, min(self.last, step)), animated)

    def forwards(self, stride: Stride = "step") -> None:
        there = self.timeline.after(self.step, stride) if self.log.steps else 0
        self.seek(there, animated=there == self.step + 1)

    def backwards(self, stride: Stride = "step") -> None:
        self.seek(self.timeline.before(self.step, stride) if self.log.steps else 0)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
            return
        if self.step == self.last:
            self.seek(0)
        self.playing, self._rest = True, 0

    def pause(self) -> None:
        self.playing = False
        self.stage.skip()

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + notches))]

    def update(self, seconds: float) -> bool:
        if self.stage.language != language():
            self.restage()
        lively = self.playing or self.stage.busy or bool(self.stage.effects)
        if self.shell.settings.animation_speed:
            self.stage.update(seconds * self.speed)
            self.shell.speaker.accompany(self.stage.effects, self.shell.settings.volume)
        else:
            self.stage.skip()
        if self.playing and not self.stage.busy:
            self._rest -= seconds * self.speed
            if self._rest <= 0:
                self._advance()
        return lively

    def _advance(self) -> None:
        if self.step == self.last:
            self.playing = False
            return
        self.step += 1
        step = self.log.steps[self.step]
        self.stage.play([step], self.step)
        self._follow()
        kinds = set(map(type, step.events))
        self._rest = _BEAT * (ev.ActionBegan in kinds or not self.shell.settings.animation_speed)
        if ev.TrayShown in kinds:
            self._rest = _TRAY_BEAT
        if self.step in self.log.notes:
            self._rest = _NOTE_BEAT

    @property
    def actor(self) -> str | None:
        """Whose step it is."""
        for event in self.log.steps[self.step].events if self.log.steps else ():
            if isinstance(event, ev.ActionBegan | ev.ActivationBegan | ev.Deployed):
                return event.unit if self.table.knows(event.unit) else self.table.acting
        return self.table.acting

    def _follow(self) -> None:
        if self.inspected and not self.table.knows(self.inspected):  # it has yet to be added
            self.inspected, self.pinned = None, False
        if not self.pinned and (actor := self.actor):
            self._show(actor)
            if self.table[self.inspected or ""].on_table:
                self.camera.reveal(self.table.centre(actor))

    def _show(self, unit: str) -> None:
        shown = lead(self.table, unit).id
        if shown != self.inspected:
            self.inspected, self.weapon = shown, None

    def inspect(self, unit: str) -> None:
        self._show(unit)
        super().inspect(unit)
        self.pinned = True

    def cancel(self) -> bool:
        if self.mode == "measure":
            self.set_mode("move")
        elif self.pinned:
            self.pinned = False
            self._follow()
        else:
            return False
        return True

    def ask(self, sighting: bool) -> None:
        self.pause()
        self.sighting, self.mode, self.tape = sighting, "move", None

    def set_mode(self, mode: Mode, weapon: Weapon | None = None) -> None:
        """The card's weapons call this too, which picks the one that the odds are for."""
        if weapon:
            self.ask(sighting=False)
            self.weapon, self.pinned = weapon, True
        else:
            self.mode, self.tape = "move" if mode == self.mode else mode, None

    def weapons(self, mode: Mode) -> list[Weapon]:
        asker = self.agent
        held = [each for each, _ in usable(self.table, asker)] if asker else []
        kind = [each for each in held if each.ranged == (mode == "shoot")]
        return sorted(kind, key=lambda each: each.id == BARE_HANDS)

    @property
    def asker(self) -> Miniature | None:
        """Whose sight and odds are shown."""
        shown = self.table.miniatures.get(self.inspected or "")
        return shown if shown and shown.active else None

    @property
    def agent(self) -> Miniature | None:
        """The same, or for a transport one of its riders: it is they who look and fire."""
        if self.asker and self.asker.transport:
            return next((each for each in self.table.riders(self.asker.id) if each.active), None)
        return self.asker

    @property
    def unit(self) -> str | None:
        return self.agent.id if self.agent else None

    @property
    def decision(self) -> Decision | None:
        return None

    @property
    def pointing(self) -> None:
        return None
