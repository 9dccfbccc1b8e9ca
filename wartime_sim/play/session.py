"""A battle as people play it: with seats, standing orders and a log that saves every step."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Self

from wartime_sim.bots import BOTS, DEFAULT
from wartime_sim.engine.battle import Battle
from wartime_sim.engine.preview import Preview
from wartime_sim.model.events import RULES_VERSION, Step
from wartime_sim.model.orders import Deploy, Order
from wartime_sim.model.phrase import Refused
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.standing import StandingOrder
from wartime_sim.play.library import tidy_note, tidy_title
from wartime_sim.play.loading import BattleLog, require_forces, resumed
from wartime_sim.play.standing_orders import StandingOrders
from wartime_sim.rules.deployment import spots
from wartime_sim.storage.battle_log import Header, LogWriter, SavedBattle, new_log_path, read_log
from wartime_sim.storage.log_format import Note, Record, Reseed, Standing, Undo
from wartime_sim.text.language import local, tr
from wartime_sim.text.problems import describe


class Session:
    """Give orders through it rather than to `battle`, or the log will miss them."""

    saves = True  # a lesson keeps no log

    def __init__(self, battle: Battle, players: Mapping[str, int] | None = None) -> None:
        self.battle = battle
        self.players = {
            side.id: (players or {}).get(side.id, seat)
            for seat, side in enumerate(battle.scenario.sides, 1)
        }
        self.bots: dict[str, str] = {}  # by side; change it with `seat`
        self.takebacks: list[int] = []  # for each agreed one, the step that it follows
        self.title = ""
        self.notes: dict[int, str] = {}  # by step
        self.notices: list[str] = []
        self.save_error: OSError | None = None
        name = local(battle.scenario.name, battle.scenario)
        self.log_path = new_log_path(name)  # no file until the first order
        self._log: LogWriter | None = None
        self._rules_version = RULES_VERSION  # of its first steps
        self._standing = StandingOrders(battle, {}, self.bots)
        self._deploying_for: set[str] = set()
        self._placed_unasked: set[int] = set()  # steps that are undone with the one before
        self._unasked: set[int] = set()  # steps that no person gave, while a bot had a seat

    @classmethod
    def start(
        cls,
        scenario: Scenario,
        seed: int | None = None,
        players: Mapping[str, int] | None = None,
        *,
        by_file: bool = False,
        bots: Mapping[str, str] | None = None,
    ) -> Self:
        require_forces(scenario)
        session = cls(Battle(scenario, seed), players)
        session.set_by_file(by_file)
        session._take_seats(bots or {})
        return session

    @classmethod
    def branch(cls, log: BattleLog, step: int, fresh_dice: bool = False) -> Self:
        """A new battle that stands as that one did after the step.

        Raises `IndexError` or `BadFile`.
        """
        if not 0 <= step < max(1, len(log.steps)):
            raise IndexError(f"no step {step} to play from")
        steps = log.steps[: step + 1]
        battle = resumed(log.path, log.scenario, log.seed, steps, log.reseeds)
        kept = len(battle.steps)
        if fresh_dice:
            battle.reseeds = {at: seed for at, seed in battle.reseeds.items() if at < kept}
            battle.reseed()
        session = cls(battle, log.players)
        session.title = tidy_title(tr("{name}, from step {step}", name=log.name, step=kept - 1))
        session.notes = {at: text for at, text in log.notes.items() if at < kept}
        session.takebacks = [at for at in log.takebacks if at < kept]
        session._rules_version = log.rules_version
        session._standing.given.update(log.standing)
        if len(log.bots) < len(log.scenario.sides):  # or nobody would be left to play
            session._take_seats(log.bots)
        session._unasked = {each for each in log.unasked if each < kept}
        if kept < len(steps):
            session.notices.append(_taken_back())
        session._settle(kept)
        return session

    @classmethod
    def resume(cls, path: str | Path) -> Self:
        """Raises `BadFile` if the log does not open."""
        saved = read_log(path)
        battle = resumed(saved.path, saved.scenario, saved.header.seed, saved.steps, saved.reseeds)
        battle.fresh_dice = saved.by_file
        session = cls(battle, saved.header.players)
        session.title, session.notes = saved.title, dict(saved.notes)
        session.takebacks = list(saved.takebacks)
        session._standing.given.update(saved.standing)
        session._take_seats(saved.bots)
        session._unasked = set(saved.unasked)
        log = session._log = LogWriter.reopen(saved)
        if saved.damage or log.path != saved.path:
            session.notices.append(_in_a_copy(saved, log.path))
        if len(battle.steps) < len(saved.steps):
            session._record_undo(agreed=False)
            session.notices.append(_taken_back())
        if not saved.steps:
            log.add_step(battle.steps[0])
        session._settle(len(battle.steps))
        return session

    @property
    def by_file(self) -> bool:
        """Played by passing the log: each order draws fresh dice, so nobody can look ahead."""
        return self.battle.fresh_dice

    def set_by_file(self, by_file: bool) -> None:
        if by_file != self.by_file:
            self.battle.fresh_dice = by_file
            self._add(Record(by_file=by_file))

    def seat(self, bots: Mapping[str, str]) -> list[Step]:
        """Give those sides to bots and the rest to people. Returns any steps that follow."""
        before = dict(self.bots)
        self._take_seats(bots)
        if self.bots != before:
            self._add(Record(bots=self.bots))
        self._deploying_for -= set(self.bots)
        return self._settle(len(self.battle.steps))

    def _take_seats(self, bots: Mapping[str, str]) -> None:
        """A bot of a later version is played by the default one."""
        seats = {side: bots[side] for side in self.players if side in bots}
        self.bots.clear()
        self.bots.update({side: name if name in BOTS else DEFAULT for side, name in seats.items()})

    @property
    def bot_to_play(self) -> str | None:
        """The name of the bot whose decision is pending."""
        decision = self.battle.pending
        return self.bots.get(decision.side) if decision else None

    def write_note(self, step: int, text: str) -> None:
        """An empty text removes the step's note. Raises `IndexError`."""
        if not 0 <= step < len(self.battle.steps):
            raise IndexError(f"no step {step} to write a note on")
        self.notes.pop(step, None)
        if text := tidy_note(text):
            self.notes[step] = text
        self._add(Record(note=Note(step, text)))

    def give(self, order: Order, *, by_bot: bool = False) -> list[Step]:
        """The order's step, and those that followed until a person or a bot must decide again."""
        first = len(self.battle.steps)
        self._apply(order, unasked=by_bot)
        return self._settle(first)

    def undo(self, agreed: bool = False) -> None:
        """Take back the last thing that a person did, and stop deploying for anyone."""
        if self.bots:
            self.battle.undo_to(self._last_by_a_person(), agreed=agreed)
        else:
            self.battle.undo(agreed=agreed)
            while len(self.battle.steps) in self._placed_unasked:
                self.battle.undo(agreed=agreed)
        self._deploying_for.clear()
        self._record_undo(agreed)
        self._settle(len(self.battle.steps))

    def undo_refusal(self, agreed: bool = False) -> Refused | None:
        try:
            if self.bots:
                self.battle.check_undo_to(self._last_by_a_person(), agreed=agreed)
            else:
                self.battle.steps_after_undo(agreed=agreed)
        except Refused as refused:
            return refused
        return None

    def _last_by_a_person(self) -> int:
        """The step's number, or 0 if there is none or no person is left to play it again."""
        steps = range(len(self.battle.steps) if len(self.bots) < len(self.players) else 0)
        return next((each for each in reversed(steps) if each not in self._unasked), 0)

    def standing(self, unit: str) -> StandingOrder:
        """A group's is that of its first member who stands."""
        table = self.battle.table
        return self._standing[(table.standing(unit) or table.members(unit))[0].id]

    def set_standing(self, units: Iterable[str], order: StandingOrder) -> list[Step]:
        """A group's id means each member. Returns the steps that follow if a prompt is settled."""
        # Looked up first, so that a stray id changes nothing.
        known = [each.id for unit in units for each in self.battle.table.members(unit)]
        for unit in known:
            if self._standing[unit] != order:
                self._standing.given[unit] = order
                if self._log:
                    self._log.add_standing(unit, order)
        return self._settle(len(self.battle.steps))

    def deploy_for(self, side: str) -> list[Step]:
        """Place the rest of a side's miniatures, each when its turn comes."""
        first = len(self.battle.steps)
        self._deploying_for.add(side)
        return self._settle(first)

    def threats(self, preview: Preview) -> list[str]:
        """The enemies whose standing orders would have them fire at that order, or be asked."""
        return self._standing.threats(preview)

    def rematch(self) -> "Session":
        """A new battle with every player moved on one side. This one stays open."""
        sides = list(self.players)
        moved = dict(zip(sides, sides[1:] + sides[:1], strict=True))
        players = {moved[side]: seat for side, seat in self.players.items()}
        bots = {moved[side]: name for side, name in self.bots.items()}
        return Session.start(self.battle.scenario, None, players, by_file=self.by_file, bots=bots)

    def save_as(self, path: str | Path) -> None:
        """Carry on in a new file. If that fails, `save_error` is set and the old one is kept."""
        if self._log:
            self._log.save_as(path)
        else:
            log = self._new_log(Path(path))
            if log.error:
                log.close()
                self.save_error = log.error
                return
            self._log = log
        self._note_saving()

    def close(self) -> None:
        if self._log:
            self._log.close()
            self._note_saving()

    def _apply(self, order: Order, unasked: bool = False) -> None:
        battle, number = self.battle, len(self.battle.steps)
        battle.apply(order)
        if unasked and self.bots:
            self._unasked.add(number)
        if self._log is None:
            self._log = self._new_log(self.log_path) if self.saves else None
        elif number in battle.reseeds:
            dice = Reseed(number, battle.reseeds[number])
            self._log.add(Record(dice=dice), self._step_record(number))
        else:
            self._log.add(self._step_record(number))

    def _step_record(self, number: int) -> Record:
        return Record(step=self.battle.steps[number], unasked=number in self._unasked)

    def _add(self, record: Record) -> None:
        if self._log:
            self._log.add(record)
            self._note_saving()

    def _settle(self, first: int) -> list[Step]:
        """Answer until a player must decide, and return the steps from `first` on."""
        while order := self._placement() or self._standing.answer():
            follows = len(self.battle.steps) > first
            if isinstance(order, Deploy) and follows:
                self._placed_unasked.add(len(self.battle.steps))
            self._apply(order, unasked=follows or not isinstance(order, Deploy))
        self._note_saving()
        return list(self.battle.steps[first:])

    def _placement(self) -> Deploy | None:
        decision, table = self.battle.pending, self.battle.table
        if decision and decision.kind == "deploy" and decision.side in self._deploying_for:
            return next(Deploy(u, at) for u in decision.units for at in spots(table, u))
        return None

    def _new_log(self, path: Path) -> LogWriter:
        battle = self.battle
        header = Header.now(self._rules_version, battle.scenario.name, battle.seed, self.players)
        return LogWriter.create(path, header, battle.scenario, self._records())

    def _records(self) -> Iterator[Record]:
        """The battle so far."""
        if self.title:
            yield Record(title=self.title)
        if self.by_file:
            yield Record(by_file=True)
        if self.bots:
            yield Record(bots=self.bots)
        for unit, order in self._standing.given.items():
            yield Record(standing=Standing(unit, order))
        for number, seed in self.battle.reseeds.items():
            yield Record(dice=Reseed(number, seed))
        takebacks = Counter(self.takebacks)
        for number in range(len(self.battle.steps)):
            yield self._step_record(number)
            yield from [Record(undo=Undo(number + 1, agreed=True))] * takebacks[number]
        for number, text in self.notes.items():
            yield Record(note=Note(number, text))

    def _record_undo(self, agreed: bool) -> None:
        last = len(self.battle.steps) - 1
        self._add(Record(undo=Undo(last + 1, agreed)))
        self.notes = {at: text for at, text in self.notes.items() if at <= last}
        self._unasked = {each for each in self._unasked if each <= last}
        self._placed_unasked = {each for each in self._placed_unasked if each <= last}
        self.takebacks = [min(each, last) for each in self.takebacks] + [last] * agreed

    def _note_saving(self) -> None:
        if self._log:
            self.log_path, self.save_error = self._log.path, self._log.error


def _taken_back() -> str:
    return tr("The unfinished action now comes out differently, so it has been taken back.")


def _in_a_copy(saved: SavedBattle, copy: Path) -> str:
    if saved.damage:
        why = describe(saved.path.name, saved.damage)
    else:
        why = tr("The log is open in another window, or cannot be written to.")
    return f"{why} " + tr("The battle goes on in a copy: {file}", file=copy.name)
