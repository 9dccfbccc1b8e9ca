"""The battle as the log panel tells it: an entry for each action, built up event by event."""

from dataclasses import replace
from functools import partial

from wartime_sim.model import events as ev
from wartime_sim.model.measures import Outline
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table
from wartime_sim.text import group_lines, magic_lines, story_lines, terms, travel_lines, wound_lines
from wartime_sim.text.citations import Origin
from wartime_sim.text.entries import Entry, Telling
from wartime_sim.text.language import tr
from wartime_sim.text.lines import (
    Line,
    Outcome,
    break_away_line,
    check_line,
    dice_line,
    outcome_lines,
    side_of,
    why_it_prevails,
)
from wartime_sim.text.score_lines import last_entry, score_line
from wartime_sim.text.titles import action_rule, action_title

__all__ = ["Entry", "Line", "Story"]

_POOLED_RULES = {"volley": "FRM-11", "melee": "FRM-14", "charge": "FRM-14", "coordinate": "SQD-7"}


class Story:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.entries: list[Entry] = []
        self._step = 0
        self._telling: Telling | None = None
        self._in_turn: ev.ActionBegan | None = None  # the action that a reaction may have paused
        self._hit_automatically: set[str] = set()  # and yet to roll their defence
        self._defending_automatic: set[str] = set()  # in their latest defence check
        self._waits: list[ev.Waited] = []  # told with the action that they come before
        self._rolls: list[ev.Checked] = []  # the latest of the last two to roll

    @property
    def pooled(self) -> ev.ActionBegan | None:
        """The action being told, if its attack and defence dice are rolled by the handful."""
        return self._telling.began if self._telling and self._telling.pooled else None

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
            case ev.Moved(unit, path) | ev.Marched(unit, path):
                if len(path) > 1:  # and not just members stepping into their places
                    self._move(unit, path, table)
            case ev.Checked():
                self._check(event, table)
            case ev.DiceRolled():
                self._dice(event, table)
            case ev.TrayShown(stage):
                telling = self._current(table)
                telling.stage = stage
                telling.entry.lines += group_lines.tray_lines(event)
            case ev.DiceDivided():
                self._current(table).entry.lines += group_lines.division_lines(event, table)
            case ev.Waited():
                self._waits.append(event)
            case ev.WayChosen(squad, way):
                title = f"{terms.unit_name(squad, table)}: {terms.way_name(way)}"
                self._tell_waits(self._open_about(squad, title, table, "SQD-4"), table)
            case ev.Regrouped():
                self._regroup(event, table)
            case ev.Recalled():
                line = Line(tr("Will act again with the squad"), "dim", rule="SQD-9", origin="ours")
                self._current(table).entry.put("recalled", line)
            case ev.InitiativeSet(order):
                sides = ", ".join(terms.side_name(side, self.scenario) for side in order)
                line = Line(tr("Lowest goes first: {sides}", sides=sides), "dim", rule="RND-1")
                self._under(tr("Initiative")).lines.append(line)
            case ev.RoundBegan():
                self._telling = None
                self._open(
                    Entry(tr("Round {round}", round=event.round), kind="round", rule="RND-2")
                )
            case ev.Deployed(unit) if table[unit].group:
                name = terms.unit_name(table.unit_of(unit), table)
                self._open_once(unit, tr("{name}: deployment", name=name), table)
            case ev.Deployed(unit):
                name = terms.unit_name(unit, table)
                self._open_about(unit, tr("{name} deploys", name=name), table, "RND-4")
            case ev.WillCheckBegan():
                self._check_will(event, table)
            case ev.LeftTable(unit, cause):
                # An exit has its action's title, and a concession its own entry.
                if cause == "no_room":
                    name = terms.unit_name(table.unit_of(unit), table)
                    self._open_once(unit, tr("No room to deploy {name}", name=name), table)
                elif cause == "flown":
                    text = tr("{name} flies off the table", name=terms.unit_name(unit, table))
                    self._add([Line(text, "harm", rule="MOV-5")], table)
            case ev.Conceded(side):
                title = tr("{side} concedes", side=terms.side_name(side, self.scenario))
                self._open(Entry(title, side, kind="note", rule="RND-4"))
            case ev.Scored():
                self._score(event, table)
            case ev.BattleEnded():
                if self.entries and self.entries[-1].title == tr("Points scored"):
                    self.entries[-1].lines.sort(key=lambda line: line.side or "")
                self._open(last_entry(event, self.scenario))
            case ev.ActivationBegan():
                self._telling = self._in_turn = None
            case ev.ActivationEnded(unit) if table.members(unit)[0].level == 3:
                self._telling = self._in_turn = None  # a compulsory step has its own entry
            case (
                ev.ActivationEnded()
                | ev.Turned()
                | ev.ReactionDeclined()
                | ev.WillCheckOwed()
                | ev.Charged()
            ):
                pass
            case ev.Wounded(unit) | ev.Healed(unit) if table[unit].transport:
                self._add(wound_lines.transport_lines(event, table), table)
            case ev.SpellEnded() | ev.TerrainFell():
                if lines := magic_lines.lines(event, table):
                    title = tr("End of round {round}", round=table.round)
                    self._telling = Telling(self._under(title), None)
                    self._add(lines, table)
            case _ if isinstance(event, ev.Story):
                heading = story_lines.heading(event, table)
                self._add(story_lines.lines(event, table), table, heading)
            case _ if isinstance(event, ev.Travel):
                self._add(travel_lines.lines(event, table), table)
            case _ if isinstance(event, ev.Magic):
                self._add(magic_lines.lines(event, table), table)
            case _ if isinstance(event, ev.Wounds):
                self._add(wound_lines.lines(event, table), table, wound_lines.heading(event))
            case _:
                # The type checker holds `Outcome` to every event that is left.
                self._outcome(event, table)

    def _add(self, lines: list[Line], table: Table, heading: Line | None = None) -> None:
        if heading:
            entry = Entry(heading.text, kind="note", rule=heading.rule)
            self._telling = Telling(self._open(entry), None)
        if lines:
            self._current(table).entry.lines += lines

    def _open(self, entry: Entry) -> Entry:
        entry.step = self._step
        self.entries.append(entry)
        return entry

    def _open_about(
        self, unit: str, title: str, table: Table, rule: str = "", origin: Origin | None = None
    ) -> Entry:
        side = side_of(unit, table)
        return self._open(Entry(title, side, units=(unit,), rule=rule, origin=origin))

    def _open_once(self, member: str, title: str, table: Table) -> None:
        """One entry, though the event comes for each member of a unit."""
        unit = table.unit_of(member)
        if [(last.title, last.units) for last in self.entries[-1:]] != [(title, (unit,))]:
            self._open_about(unit, title, table, "RND-4")

    def _under(self, title: str) -> Entry:
        """The note that gathers lines of one sort, such as the initiative dice."""
        last = self.entries[-1] if self.entries else None
        if last and (last.kind, last.title) == ("note", title):
            return last
        return self._open(Entry(title, kind="note"))

    def _begin(self, began: ev.ActionBegan, table: Table, *, resumed: bool = False) -> Telling:
        title = action_title(began, table, 0, resumed=resumed)
        entry = self._open_about(began.unit, title, table, *action_rule(began.action))
        aim, target = began.at, began.target
        if target and table.knows(target) and target != began.unit:
            entry.involve(target)
            aim = aim or table.centre(target)
        if aim and table.knows(began.unit):
            entry.path = (table.centre(began.unit), aim)
        self._tell_waits(entry, table)
        if began.reaction:
            entry.lines.append(Line(tr("Reaction, out of turn"), "dim", rule="ACT-2"))
        if began.using and began.action in ("shoot", "fight", "charge", "volley", "melee"):
            weapon = terms.gear_name(began.using, self.scenario)
            entry.lines.append(Line(weapon, "dim", rule="CHK-4"))
        pooled = began.action in _POOLED_RULES
        if began.action == "charge":
            pooled = any(table.formation(each) for each in entry.units)
        self._telling = Telling(entry, began, resumed, pooled)
        return self._telling

    def _tell_waits(self, entry: Entry, table: Table) -> None:
        entry.lines += group_lines.waiting_lines(self._waits, table)
        self._waits.clear()

    def _current(self, table: Table) -> Telling:
        """The entry being told. If a note has come between, it goes on below the note."""
        telling = self._telling
        if telling is None:
            self._telling = Telling(self._open(Entry(tr("Meanwhile"), kind="note")), None)
        elif telling.entry is self.entries[-1]:
            return telling
        elif telling.began:
            return self._begin(telling.began, table, resumed=True)
        else:
            old = telling.entry
            entry = self._open(Entry(old.title, old.side, kind=old.kind, units=old.units))
            entry.rule, entry.origin = old.rule, old.origin
            self._telling = Telling(entry, None)
        return self._telling

    def _action_of(self, unit: str, table: Table) -> Telling:
        """The entry of this unit's own action: a new one if another's came between."""

        def its_own(began: ev.ActionBegan) -> bool:
            # A group's members move and pay in its action, and a formation pays for a member's.
            # A transport moves in its driver's.
            theirs = (table.unit_of(began.unit), *(e.aboard for e in table.members(began.unit)))
            return began.unit in (unit, table.unit_of(unit)) or unit in theirs

        if self._telling and self._telling.began and its_own(self._telling.began):
            return self._current(table)
        if self._in_turn and its_own(self._in_turn):
            return self._begin(self._in_turn, table, resumed=True)
        return self._begin(ev.ActionBegan(unit, "move"), table)

    def _spend(self, event: ev.EnergySpent, table: Table) -> None:
        if not event.energy or table.members(event.unit)[0].at_once:
            return
        self._action_of(event.unit, table).pay(event, table)

    def _move(self, unit: str, path: Outline, table: Table) -> None:
        telling = self._action_of(unit, table)
        entry, walked_k = telling.entry, telling.walk(unit, path, table)
        if telling.began:
            entry.title = action_title(telling.began, table, walked_k, resumed=telling.resumed)

    def _dice(self, event: ev.DiceRolled, table: Table) -> None:
        line = dice_line(event, table)
        if event.purpose == "initiative":
            entry = self._under(tr("Initiative"))
            if any(each.side == line.side for each in entry.lines):
                line = replace(line, detail=tr("Again, after a tie"))
        else:
            entry = self._current(table).entry
        if event.purpose == "stray" and self.pooled:
            entry.gather(
                ("stray", event.sides), event, partial(group_lines.draws_line, table=table)
            )
        else:
            entry.lines.append(line)

    def _check_will(self, event: ev.WillCheckBegan, table: Table) -> None:
        unit = table.unit_of(event.unit)
        name = terms.unit_name(unit, table)
        if unit in table.groups:
            title = tr("{name}: will check", name=name)
        else:
            title = tr("{name} checks will", name=name)
        entry = self._open_about(unit, title, table)
        rule = terms.will_rule(event.cause)
        origin: Origin = "ours" if event.cause in ("horror", "friend_removed") else "book"
        entry.lines.append(Line(terms.will_cause(event.cause), "dim", rule=rule, origin=origin))
        self._telling = Telling(entry, None)

    def _check(self, event: ev.Checked, table: Table) -> None:
        unit, purpose = event.check.unit, event.check.purpose
        self._rolls = [*(e for e in self._rolls if e.check.unit != unit), event][-2:]
        of_a_move = purpose in ("obstacle", "silent")
        telling = self._action_of(unit, table) if of_a_move else self._current(table)
        began, entry = telling.began, telling.entry
        if began and telling.pooled and not of_a_move:
            rule = "COM-7" if purpose == "aim" else _POOLED_RULES[began.action]
            telling.batch(event, rule, table)
            return
        if began and began.unit in table.groups and purpose == "silent":
            telling.batch(event, "ACT-5", table)
            return
        melee = began is not None and began.action in ("fight", "charge")
        if purpose == "defense":
            obvious = began is not None and unit == began.target and not telling.blast
            if not event.reroll:
                self._defending_automatic.discard(unit)
                self._defending_automatic |= self._hit_automatically & {unit}
                self._hit_automatically.discard(unit)
        else:
            obvious = entry.units[:1] == (unit if began else table.unit_of(unit),)
        named = not obvious or (melee and not of_a_move)
        automatic = purpose == "defense" and unit in self._defending_automatic
        entry.lines.append(check_line(event, table, named=named, melee=melee, automatic=automatic))
        entry.involve(unit)

    def _outcome(self, event: Outcome, table: Table) -> None:
        lines = outcome_lines(event, table)
        if not lines:
            return
        if self._telling is None and isinstance(event, ev.Revealed):  # as an activation begins
            self._telling = Telling(self._open(Entry(tr("Out of hiding"), kind="note")), None)
        telling = self._current(table)
        entry, began = telling.entry, telling.began
        if isinstance(event, ev.OpposedSettled):
            lines = [replace(lines[0], detail=why_it_prevails(self._rolls))]
            if began and began.action == "leave_melee":
                lines.append(break_away_line(began.unit, event, table))
        # In one member's own action, what befalls it is told of it by name.
        as_a_group = telling.pooled or not began or began.unit in table.groups
        if isinstance(event, group_lines.Shared) and table[event.unit].group and as_a_group:
            key = (type(event), table.unit_of(event.unit))
            entry.gather(key, event, partial(group_lines.shared_line, table=table))
        elif isinstance(event, ev.Wounded) and telling.pooled:
            unit = table.unit_of(event.unit)
            toll = telling.tolls.setdefault(unit, group_lines.Toll())
            toll.add(event, table)
            entry.put(("toll", unit), group_lines.toll_line(unit, toll, table))
        else:
            entry.lines += lines
        # The wording of later checks depends on these.
        if isinstance(event, ev.HitAutomatically):
            self._hit_automatically.add(event.unit)
        elif isinstance(event, ev.Exploded):
            telling.blast = True
            entry.involve(*event.wholly, *event.partly)

    def _regroup(self, event: ev.Regrouped, table: Table) -> None:
        line = group_lines.regrouping(event, table)
        if line is None:
            return
        if event.cause in ("formed", "closed_ranks") and self._telling:
            self._current(table).entry.lines.append(line)
            return
        entry = self._open_about(event.about, line.text, table, line.rule, line.origin)
        if line.detail:
            entry.lines.append(Line(line.detail, "dim", rule=line.rule, origin=line.origin))
        if event.cause == "joined":
            self._telling = Telling(entry, None)

    def _score(self, event: ev.Scored, table: Table) -> None:
        by_an_action = event.reason in ("marker", "exit", "objective", "trigger") and self._telling
        entry = self._current(table).entry if by_an_action else self._under(tr("Points scored"))
        if event.reason in ("casualty", "exit"):
            entry.gather(
                (event.side, event.reason, terms.band_of(event.about, table)),
                event,
                partial(score_line, table=table),
            )
        else:
            entry.lines.append(score_line([event], table))
