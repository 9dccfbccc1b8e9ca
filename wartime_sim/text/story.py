"""The battle as the log panel tells it: an entry for each action, built up event by event."""

from dataclasses import dataclass, field
from typing import Literal

from wartime_sim.model import events as ev
from wartime_sim.model.measures import Outline, length
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Points, Table
from wartime_sim.text import terms
from wartime_sim.text.language import signed, tr
from wartime_sim.text.lines import Line, check_line, dice_lines, outcome_lines, side_of
from wartime_sim.text.titles import action_title

__all__ = ["Entry", "Line", "Story"]


@dataclass(slots=True)
class Entry:
    """Only a story's last entry still changes."""

    title: str
    side: str | None = None
    lines: list[Line] = field(default_factory=list)
    kind: Literal["action", "round", "note"] = "action"
    units: tuple[str, ...] = ()  # who took part, the actor first
    path: Outline = ()  # the way walked, or the line from actor to target
    step: int = 0  # in which it began


@dataclass(slots=True)
class _Telling:
    """An entry that takes further events, and its running totals."""

    entry: Entry
    began: ev.ActionBegan | None  # None for a will check
    resumed: bool = False
    walked: Outline = ()
    spent: int = 0
    energy_line: int | None = None
    blast: bool = False


class Story:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.entries: list[Entry] = []
        self._step = 0
        self._telling: _Telling | None = None
        self._in_turn: ev.ActionBegan | None = None  # the action that a reaction may have paused
        self._hit_automatically: set[str] = set()  # and yet to roll their defence
        self._defending_automatic: set[str] = set()  # in their latest defence check

    def note(self, text: str, step: int) -> None:
        self.entries.append(Entry(text, kind="note", step=step))

    def tell(self, event: ev.Event, table_before: Table, step: int) -> None:
        table, self._step = table_before, step
        match event:
            case ev.ActionBegan():
                if not event.reaction:
                    self._in_turn = event
                self._begin(event, table)
            case ev.EnergySpent():
                self._spend(event, table)
            case ev.Moved():
                self._move(event, table)
            case ev.Checked():
                self._check(event, table)
            case ev.DiceRolled():
                if event.purpose == "initiative":
                    self._under(tr("Initiative")).lines += dice_lines(event, table)
                else:
                    self._current(table).entry.lines += dice_lines(event, table)
            case ev.InitiativeSet(order):
                sides = ", ".join(terms.side_name(side, self.scenario) for side in order)
                line = Line(tr("Order: {sides}", sides=sides), "dim", rule="RND-1")
                self._under(tr("Initiative")).lines.append(line)
            case ev.RoundBegan():
                self._telling = None
                self._open(Entry(tr("Round {round}", round=event.round), kind="round"))
            case ev.Deployed(unit):
                name = terms.unit_name(unit, table)
                self._open_about(unit, tr("{name} deploys", name=name), table)
            case ev.WillCheckBegan(unit, cause):
                name = terms.unit_name(unit, table)
                entry = self._open_about(unit, tr("{name} checks will", name=name), table)
                entry.lines.append(Line(terms.will_cause(cause), "dim", rule="PSY-3"))
                self._telling = _Telling(entry, None)
            case ev.LeftTable(unit, cause):
                # An exit has its action's title, and a concession its own entry.
                if cause == "no_room":
                    name = terms.unit_name(unit, table)
                    self._open_about(unit, tr("No room to deploy {name}", name=name), table)
            case ev.Conceded(side):
                title = tr("{side} concedes", side=terms.side_name(side, self.scenario))
                self._open(Entry(title, side, kind="note"))
            case ev.Scored():
                self._score(event, table)
            case ev.BattleEnded():
                self._end(event)
            case ev.ActivationBegan():
                self._telling = self._in_turn = None
            case ev.ActivationEnded() | ev.Turned() | ev.ReactionDeclined() | ev.WillCheckOwed():
                pass
            case _:
                # The type checker holds `outcome_lines` to every event that is left.
                if lines := outcome_lines(event, table):
                    telling = self._current(table)
                    telling.entry.lines += lines
                    self._remember(event, telling)

    def _open(self, entry: Entry) -> Entry:
        entry.step = self._step
        self.entries.append(entry)
        return entry

    def _open_about(self, unit: str, title: str, table: Table) -> Entry:
        return self._open(Entry(title, side_of(unit, table), units=(unit,)))

    def _under(self, title: str) -> Entry:
        """The note that gathers lines of one sort, such as the initiative dice."""
        last = self.entries[-1] if self.entries else None
        if last and (last.kind, last.title) == ("note", title):
            return last
        return self._open(Entry(title, kind="note"))

    def _begin(self, began: ev.ActionBegan, table: Table, *, resumed: bool = False) -> _Telling:
        entry = self._open_about(began.unit, action_title(began, table, 0, resumed=resumed), table)
        aim = began.at
        if began.target in table.miniatures and began.target != began.unit:
            entry.units += (began.target,)
            aim = aim or table[began.target].at
        if aim and began.unit in table.miniatures:
            entry.path = (table[began.unit].at, aim)
        if began.reaction:
            entry.lines.append(Line(tr("Reaction, out of turn"), "dim", rule="ACT-2"))
        if began.using and began.action in ("shoot", "fight", "charge"):
            entry.lines.append(Line(terms.gear_name(began.using, self.scenario), "dim"))
        self._telling = _Telling(entry, began, resumed)
        return self._telling

    def _current(self, table: Table) -> _Telling:
        """The entry being told. If a note has come between, it goes on below the note."""
        telling = self._telling
        if telling is None:
            self._telling = _Telling(self._open(Entry(tr("Meanwhile"), kind="note")), None)
        elif telling.entry is self.entries[-1]:
            return telling
        elif telling.began:
            return self._begin(telling.began, table, resumed=True)
        else:
            old = telling.entry
            entry = self._open(Entry(old.title, old.side, kind=old.kind, units=old.units))
            self._telling = _Telling(entry, None)
        return self._telling

    def _action_of(self, unit: str, table: Table) -> _Telling:
        """The entry of this unit's own action: a new one if another's came between."""
        if self._telling and self._telling.began and self._telling.began.unit == unit:
            return self._current(table)
        if self._in_turn and self._in_turn.unit == unit:
            return self._begin(self._in_turn, table, resumed=True)
        return self._begin(ev.ActionBegan(unit, "move"), table)

    def _spend(self, event: ev.EnergySpent, table: Table) -> None:
        if not event.energy:
            return
        telling = self._action_of(event.unit, table)
        telling.spent += event.energy
        left = table[event.unit].energy - event.energy
        line = Line(tr("{spent} ENE spent, {left} left", spent=telling.spent, left=left), "dim")
        if telling.energy_line is None:
            telling.energy_line = len(telling.entry.lines)
            telling.entry.lines.append(line)
        else:
            telling.entry.lines[telling.energy_line] = line

    def _move(self, event: ev.Moved, table: Table) -> None:
        telling = self._action_of(event.unit, table)
        telling.walked += event.path[1:] if telling.walked else event.path
        telling.entry.path = telling.walked
        if telling.began:
            walked_k = length(telling.walked) / table.klik
            title = action_title(telling.began, table, walked_k, resumed=telling.resumed)
            telling.entry.title = title

    def _check(self, event: ev.Checked, table: Table) -> None:
        unit, purpose = event.check.unit, event.check.purpose
        of_a_move = purpose in ("obstacle", "silent")
        telling = self._action_of(unit, table) if of_a_move else self._current(table)
        began, entry = telling.began, telling.entry
        melee = began is not None and began.action in ("fight", "charge")
        if purpose == "defense":
            obvious = began is not None and unit == began.target and not telling.blast
            if not event.reroll:
                self._defending_automatic.discard(unit)
                self._defending_automatic |= self._hit_automatically & {unit}
                self._hit_automatically.discard(unit)
        else:
            obvious = entry.units[:1] == (unit,)
        named = not obvious or (melee and not of_a_move)
        automatic = purpose == "defense" and unit in self._defending_automatic
        entry.lines.append(check_line(event, table, named=named, melee=melee, automatic=automatic))
        _involve(entry, unit)

    def _remember(self, event: ev.Event, telling: _Telling) -> None:
        """Keep what the wording of later checks depends on."""
        match event:
            case ev.HitAutomatically(unit):
                self._hit_automatically.add(unit)
            case ev.Exploded():
                telling.blast = True
                _involve(telling.entry, *event.wholly, *event.partly)

    def _score(self, event: ev.Scored, table: Table) -> None:
        points = Points(event.side, event.points, event.reason, event.about, table.round)
        side = terms.side_name(event.side, self.scenario)
        text = f"{side} {signed(event.points)} · {terms.score_reason(points, table)}"
        by_an_action = event.reason in ("marker", "exit") and self._telling
        entry = self._current(table).entry if by_an_action else self._under(tr("Points scored"))
        entry.lines.append(Line(text, "good", side=event.side, rule="RND-4"))

    def _end(self, event: ev.BattleEnded) -> None:
        if event.winner is None:
            title = tr("The battle is drawn")
        else:
            title = tr("Victory for {team}", team=terms.team_name(event.winner, self.scenario))
        side = next((each.id for each in self.scenario.sides if each.team == event.winner), None)
        why = Line(terms.end_reason(event.reason), "dim", rule="RND-4")
        self._open(Entry(title, side, [why], "note"))


def _involve(entry: Entry, *units: str) -> None:
    entry.units = tuple(dict.fromkeys((*entry.units, *units)))
