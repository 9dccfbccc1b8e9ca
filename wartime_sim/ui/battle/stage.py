"""The table as the players see it, which trails the battle while its events are played out."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from wartime_sim.draw.seating import place_of
from wartime_sim.model import events as ev
from wartime_sim.model.figures import to_slot, to_table
from wartime_sim.model.fold import apply
from wartime_sim.model.harm import as_wounds
from wartime_sim.model.measures import Point, along, between, length
from wartime_sim.model.orders import Activate, EndActivation
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table, set_out
from wartime_sim.text.group_lines import Toll
from wartime_sim.text.language import language, local, tr
from wartime_sim.text.story import Entry, Line, Story
from wartime_sim.ui.battle.pacing import pooled_timing, timing

# Nothing is seen of these, so what comes before and after them plays as one.
_UNSEEN = (ev.EnergySpent, ev.ReactionDeclined, ev.QualityChanged, ev.WillCheckOwed, ev.Driven)

Pose = tuple[Point, float]


@dataclass
class Effect:
    event: ev.Event
    table: Table  # just before it
    holds: float  # seconds until the next event may play
    lasts: float
    age: float = 0
    pooled: ev.ActionBegan | None = None  # the volley, melee or coordinated attack that it is in


@dataclass
class Tray:
    """The dice of a volley or a melee, as far as they have been shown."""

    action: ev.ActionBegan
    table: Table  # when they were rolled
    stages: dict[ev.TrayStage, tuple[ev.TrayDie, ...]] = field(default_factory=dict)
    share: float = 1  # how much of the latest stage has played
    tolls: dict[str, Toll] = field(default_factory=dict)

    @property
    def stage(self) -> ev.TrayStage:
        return next(reversed(self.stages))


class Stage:
    def __init__(self, scenario: Scenario) -> None:
        self.table = set_out(scenario)
        self.story = Story(scenario)
        self.language = language()
        self.effects: list[Effect] = []
        self._queue: deque[tuple[ev.Event, int]] = deque()
        self._playing: Effect | None = None
        self._tray: Tray | None = None
        self._tray_closed = False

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
        stage.close_tray()
        return stage

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def tray(self) -> Tray | None:
        return None if self._tray_closed else self._tray

    def close_tray(self) -> None:
        """It opens again for dice that are yet to be rolled."""
        self.skip()
        self._tray_closed = True

    def play(self, steps: Sequence[ev.Step], first: int) -> None:
        if steps and isinstance(steps[0].order, EndActivation | Activate):
            self._tray_closed = True  # it would cover those who act next
        self._queue.extend(
            (event, number) for number, step in enumerate(steps, first) for event in step.events
        )

    def skip(self) -> None:
        while self._queue:
            if self._playing is None:
                self._fill_tray(self._queue[0][0])
            self._finish_event()
        self.effects.clear()

    def update(self, seconds: float) -> None:
        for effect in self.effects:
            effect.age += seconds
        spare = 0.0
        while self._queue:
            playing = self._playing = self._playing or self._start_event(spare)
            spare = playing.age - playing.holds
            if spare < 0:
                if self._tray and isinstance(playing.event, ev.TrayShown):
                    self._tray.share = playing.age / playing.holds
                break
            self._finish_event()
        self.effects = [effect for effect in self.effects if effect.age < effect.lasts]

    def _start_event(self, age: float) -> Effect:
        event, table, pooled = self._queue[0][0], self.table, self.story.pooled
        later = (each for each, _ in islice(self._queue, 1, None))
        following = next((each for each in later if not isinstance(each, _UNSEEN)), None)
        if pooled:
            holds, lasts = pooled_timing(event, table, following)
        else:
            holds, lasts = timing(event, table)
        effect = Effect(event, table, holds, lasts, age, pooled)
        self.effects.append(effect)
        if isinstance(event, ev.Moved):
            effect.holds = age + self._wait_for_walkers(following)
            effect.lasts = max(lasts, effect.holds)
        self._fill_tray(event)
        return effect

    def _wait_for_walkers(self, following: ev.Event | None) -> float:
        """Squadmates walk at once: a step waits only for the same miniature's last one."""
        walker = following.unit if isinstance(following, ev.Moved) else None
        left = [
            effect.lasts - effect.age
            for effect in self.effects
            if isinstance(effect.event, ev.Moved) and walker in (None, effect.event.unit)
        ]
        return max(left, default=0.0)

    def _fill_tray(self, event: ev.Event) -> None:
        match event:
            case ev.ActionBegan():
                self._tray = None
            case ev.TrayShown(stage, dice):
                if stage == "roll" and (action := self.story.pooled):
                    self._tray = Tray(action, self.table)
                if self._tray:
                    self._tray.stages[stage] = dice
                    self._tray_closed = False
            case ev.Wounded(unit) | ev.Injured(unit) if self._tray and self.story.pooled:
                toll = self._tray.tolls.setdefault(self.table.unit_of(unit), Toll())
                toll.add(as_wounds(event), self.table)

    def _finish_event(self) -> None:
        event, number = self._queue.popleft()
        self.story.tell(event, self.table, number)
        self.table = apply(self.table, event)
        self._playing = None
        if self._tray:
            self._tray.share = 1

    def poses(self) -> dict[str, Pose]:
        """Who is in mid-step, where, and facing which way."""
        poses = {}
        for effect in self.effects:
            share, table = effect.age / effect.lasts, effect.table
            match event := effect.event:
                case ev.Moved(unit, path, facing) if table[unit].transport:
                    steering = _turning(table[unit].facing, facing, min(1.0, 3 * share))
                    poses[unit] = (along(path, share * length(path)), steering)
                case ev.Moved(unit, path, facing):
                    poses[unit] = (along(path, share * length(path)), facing)
                case ev.Marched():
                    poses |= _in_ranks(event, table, share)
                case ev.Turned(unit, facing):
                    poses[unit] = (table[unit].at, _turning(table[unit].facing, facing, share))
                case ev.Embarked(unit, transport):
                    poses[unit] = _gliding(table, unit, table[transport].at, share)
                case ev.Disembarked(unit, to) | ev.Pushed(unit, to) | ev.Placed(unit, to):
                    poses[unit] = _gliding(table, unit, to, share)
                case ev.LevelChanged(unit, _, fell_to) if fell_to and effect.age < effect.holds:
                    poses[unit] = _gliding(table, unit, fell_to, effect.age / effect.holds)
        return poses


def _gliding(table: Table, unit: str, to: Point, share: float) -> Pose:
    """Quickly at first, from its base or its seat."""
    return between(place_of(table, table[unit]).at, to, 1 - (1 - share) ** 2), table[unit].facing


def _in_ranks(event: ev.Marched, table: Table, share: float) -> dict[str, Pose]:
    """Members glide within the formation's own frame, so that a block stays rigid as it turns."""
    path, faced = event.path, table.groups[event.formation].facing
    centre, facing = along(path, share * length(path)), _turning(faced, event.facing, share)
    poses = {}
    for unit, (x, y, looking) in event.poses.items():
        was = to_slot(path[0], faced, table[unit].at)
        slot = between(was, to_slot(path[-1], event.facing, (x, y)), share)
        poses[unit] = (to_table(centre, facing, slot), _turning(table[unit].facing, looking, share))
    return poses


def _turning(start: float, end: float, share: float) -> float:
    return (start + ((end - start + 180) % 360 - 180) * share) % 360
