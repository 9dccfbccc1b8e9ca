"""Opening a battle log, as far as it is sound."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from wartime_sim.model.events import Step
from wartime_sim.model.fold import fold
from wartime_sim.model.os_errors import cause_of
from wartime_sim.model.phrase import phrase
from wartime_sim.model.problems import Problem
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.standing import StandingOrder
from wartime_sim.model.table import Table, set_out
from wartime_sim.storage.files import bad_file, within_memory
from wartime_sim.storage.limits import MAX_BULKY_MEGABYTES
from wartime_sim.storage.log_checks import Names, scenario_fault
from wartime_sim.storage.log_format import (
    FORMAT,
    Header,
    Record,
    decode,
    follows,
    format_of,
    numbered_lines,
    unsealed,
)

_OPENING_BYTES = 256
# What comes of naming a miniature, door or piece of gear that is not there.
MISFITS = (LookupError, StopIteration, ValueError, ArithmeticError)


class SavedBattle(Struct, frozen=True):
    path: Path
    header: Header
    scenario: Scenario
    steps: list[Step]  # those that survive every undo
    takebacks: list[int]  # for each agreed one, the surviving step that it follows
    standing: dict[str, StandingOrder]
    damage: Problem | None
    lines: tuple[bytes, ...] = ()  # the sound ones as written, to carry on from
    title: str = ""
    notes: dict[int, str] = field(default_factory=dict)  # by step
    reseeds: dict[int, int] = field(default_factory=dict)  # the step from which each seed holds
    by_file: bool = False
    bots: dict[str, str] = field(default_factory=dict)  # by side
    unasked: frozenset[int] = frozenset()  # the steps that no person gave


class _Line(NamedTuple):
    number: int
    text: bytes
    record: Record


def is_log(path: str | Path) -> bool:
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as file:
            return format_of(file.read(_OPENING_BYTES)) is not None
    except (OSError, ValueError):
        return False


def read_log(path: str | Path, *, trusting: bool = False) -> SavedBattle:
    """Raises BadFile if not even the scenario can be read.

    `trusting` saves folding the steps to see if they fit: the caller must expect `MISFITS`.
    """
    with within_memory(path):
        return _read(Path(path), trusting)


def _read(path: Path, trusting: bool) -> SavedBattle:
    lines, damage = _sound_lines(_content(path))
    header = lines[0].record.header if lines else None
    scenario = lines[1].record.scenario if len(lines) > 1 else None
    if header is None or scenario is None:
        raise bad_file(
            path, phrase("The log’s scenario is missing or damaged."), min(len(lines), 1) + 1
        )
    if cause := scenario_fault(scenario):
        raise bad_file(path, cause, lines[1].number)
    try:
        table = set_out(scenario)
    except MISFITS:
        cause = phrase("The log’s scenario uses something that it does not define.")
        raise bad_file(path, cause, lines[1].number) from None

    senseless = _first_senseless(lines, Names(scenario))
    history = _History([each for each in lines if not senseless or each.number < senseless])
    doubtful = senseless or history.impossible_undo or not trusting
    misfit = (history.first_misfit(table) or senseless) if doubtful else None
    if misfit:
        cause = phrase("This line does not fit the battle. Everything before it can be used.")
        damage = Problem("", cause, misfit)
        lines = [line for line in lines if line.number < misfit]
        history = _History(lines)
    return SavedBattle(
        path=path,
        header=header,
        scenario=scenario,
        steps=[step for _, step in history.steps],
        takebacks=history.takebacks,
        standing=history.standing,
        damage=damage,
        lines=tuple(line.text for line in lines),
        title=history.title,
        notes=history.notes,
        reseeds=history.reseeds,
        by_file=history.by_file,
        bots=history.bots,
        unasked=frozenset(history.unasked),
    )


def _content(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BULKY_MEGABYTES * 2**20:
            cause = phrase("A battle log may be at most {limit} MB.", limit=MAX_BULKY_MEGABYTES)
            raise bad_file(path, cause)
        content = path.read_bytes() if path.is_file() else b""
    except FileNotFoundError:
        raise bad_file(path, phrase("There is no such battle log.")) from None
    except (OSError, ValueError) as error:
        reason = cause_of(error)
        raise bad_file(path, phrase("The log cannot be read: {reason}.", reason=reason)) from None
    found = format_of(content[:_OPENING_BYTES])
    if found is None:
        raise bad_file(path, phrase("This is not a battle log."))
    if found > FORMAT:
        cause = phrase(
            "This log needs a newer version of the program: its format is {found}, "
            "and this version reads up to {known}.",
            found=found,
            known=FORMAT,
        )
        raise bad_file(path, cause, 1)
    return content


def _sound_lines(content: bytes) -> tuple[list[_Line], Problem | None]:
    texts = numbered_lines(content)
    lines: list[_Line] = []
    for number, text in texts:
        if not follows(text, lines[-1].text if lines else b""):
            if decode(text) is None and next(texts, None) is None:
                cause = phrase("The log is cut off here. Everything before it can be used.")
            else:
                cause = phrase("This line is damaged. Everything before it can be used.")
            return lines, Problem("", cause, number)
        record = decode(text)
        if record is None:
            cause = phrase(
                "This line may need a newer version of the program. "
                "Everything before it can be used."
            )
            return lines, Problem("", cause, number)
        lines.append(_Line(number, text, record))
    return lines, None


def _first_senseless(lines: Sequence[_Line], names: Names) -> int | None:
    for number, text, record in lines:
        if record.step and not names.admit(record.step.events, unsealed(text)):
            return number
    return None


class _History:
    """What stands once every undo has been carried out."""

    def __init__(self, lines: Sequence[_Line]) -> None:
        self.steps: list[tuple[int, Step]] = []  # each with the number of its line
        self.takebacks: list[int] = []
        self.standing: dict[str, StandingOrder] = {}
        self.title = ""
        self.notes: dict[int, str] = {}
        self.reseeds: dict[int, int] = {}
        self.by_file = False
        self.bots: dict[str, str] = {}
        self.unasked: set[int] = set()
        self.impossible_undo: int | None = None
        for number, _, record in lines:
            if record.step:
                if record.unasked:
                    self.unasked.add(len(self.steps))
                self.steps.append((number, record.step))
            elif record.standing:
                self.standing[record.standing.unit] = record.standing.order
            elif record.title is not None:
                self.title = record.title
            elif note := record.note:
                self.notes.pop(note.step, None)
                if note.text and 0 <= note.step < len(self.steps):
                    self.notes[note.step] = note.text
            elif record.dice:
                self.reseeds[record.dice.step] = record.dice.seed
            elif record.by_file is not None:
                self.by_file = record.by_file
            elif record.bots is not None:
                self.bots = record.bots
            elif undo := record.undo:
                if not 0 <= undo.surviving <= len(self.steps):
                    self.impossible_undo = number
                    return
                self.unasked.difference_update(range(undo.surviving, len(self.steps)))
                del self.steps[undo.surviving :]
                self.notes = {at: text for at, text in self.notes.items() if at < undo.surviving}
                last = max(0, undo.surviving - 1)
                self.takebacks = [min(each, last) for each in self.takebacks]
                if undo.agreed:
                    self.takebacks.append(last)

    def first_misfit(self, table: Table) -> int | None:
        """The number of the first line that cannot have happened at this table."""
        for number, step in self.steps:
            try:
                table = fold(table, step.events)
            except MISFITS:
                return number
        return self.impossible_undo
