"""The table as the players see it, which trails the battle while its events are played out."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from wartime_sim.model import events as ev
from wartime_sim.model.fold import apply
from wartime_sim.model.measures import Point, along, length
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table, set_out
from wartime_sim.text.language import language, local, tr
from wartime_sim.text.story import Entry, Line, Story

_SECONDS_PER_K = 0.08


@dataclass
class Effect:
    event: ev.Event
    table: Table  # just before it
    holds: float  # seconds until the next event may play
    lasts: float
    age: float = 0


def _timing(event: ev.Event, table: Table) -> tuple[float, float]:
    match event:
        case ev.Moved(path=path):
            walking = length(path) / table.klik * _SECONDS_PER_K
            return walking, walking
        case ev.ActionBegan(action="shoot" | "fight"):
            return 0.3, 0.9
        case ev.Checked():
            return 0.6, 1.8
        case ev.Exploded():
            return 0.45, 1.4
        case ev.Wounded() | ev.Healed():
            return 0.35, 1.5
        case ev.RoundBegan():
            return 0.6, 1.3
        case ev.Deployed():
            return 0.06, 0.4
        case ev.ActivationBegan():
            return 0.0, 0.5
    return 0.0, 0.0


class Stage:
    def __init__(self, scenario: Scenario) -> None:
        self.table = set_out(scenario)
        self.story = Story(scenario)
        self.language = language()
        self.effects: list[Effect] = []
        self._queue: deque[tuple[ev.Event, int]] = deque()
        self._playing: Effect | None = None

    @classmethod
    def after(
        cls, scenario: Scenario, steps: Sequence[ev.Step], takebacks: Sequence[int]
    ) -> "Stage":
        stage = cls(scenario)
        if scenario.briefing:
            briefing = Line(local(scenario.briefing, scenario), "dim")
            stage.story.entries.append(Entry(tr("Briefing"), lines=[briefing], kind="note"))
        for number, step in enumerate(steps):
            stage.play([step], number)
            stage.skip()
            for _ in range(takebacks.count(number)):
                stage.story.note(tr("An action was taken back by agreement"), number)
        return stage

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def play(self, steps: Sequence[ev.Step], first: int) -> None:
        self._queue.extend(
            (event, number) for number, step in enumerate(steps, first) for event in step.events
        )

    def skip(self) -> None:
        while self._queue:
            self._finish_event()
        self.effects.clear()

    def update(self, seconds: float) -> None:
        for effect in self.effects:
            effect.age += seconds
        spare = 0.0
        while self._queue:
            if self._playing is None:
                event = self._queue[0][0]
                self._playing = Effect(event, self.table, *_timing(event, self.table), age=spare)
                self.effects.append(self._playing)
            spare = self._playing.age - self._playing.holds
            if spare < 0:
                break
            self._finish_event()
        self.effects = [effect for effect in self.effects if effect.age < effect.lasts]

    def _finish_event(self) -> None:
        event, number = self._queue.popleft()
        self.story.tell(event, self.table, number)
        self.table = apply(self.table, event)
        self._playing = None

    def walker(self) -> tuple[str, Point, float] | None:
        """Who is in mid-step, where, and facing which way."""
        effect = self._playing
        if effect is None or not isinstance(event := effect.event, ev.Moved):
            return None
        share = effect.age / effect.holds
        return event.unit, along(event.path, share * length(event.path)), event.facing
