"""A CSV file as a spreadsheet or a person wrote it: its headings, and the cells under them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from wartime_sim.armies.columns import PROFILE, WEAPON, Column, meaning
from wartime_sim.editor.naming import slug
from wartime_sim.model.phrase import Phrase, phrase
from wartime_sim.model.problems import BadFile, Problem
from wartime_sim.storage.files import decode, read_bytes
from wartime_sim.storage.limits import too_many_entries
from wartime_sim.storage.spelling import as_text, nearest, shown
from wartime_sim.text.language import tr

_MEGABYTES, _MOST_ROWS, _TITLE_LINES = 2, 2000, 50
# A spreadsheet that expects another separator starts a new cell at a comma or a semicolon.
_FORMULA = r"""(^|[,;])([\s"]*){}('*[=+\-@\uff1d\uff0b\uff0d\uff20])"""


def guarded(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula."""
    return re.sub(_FORMULA.format(""), r"\1\2'\3", text)


def unguarded(text: str) -> str:
    return re.sub(_FORMULA.format("'"), r"\1\2\3", text)


def csv_bytes(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


class Cell(NamedTuple):
    text: str
    line: int
    place: str


Row = dict[Column, Cell]


class Sheet:
    """Raises BadFile if no rows can be made out. Lesser problems are gathered."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self.rows: list[Row] = []
        data = read_bytes(path, _MEGABYTES)
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise self._bad(phrase("This is a workbook. In your spreadsheet, save it as CSV."))
        lines = decode(path, data).split("\n")
        start, separator = self._find_header(lines)
        (line, self._headings), *rows = self._split(lines, start, separator)
        self._columns = self._read_header(line)
        for line, cells in rows:
            if any(cells) and cells != self._headings:
                self._read_row(line, cells)

    def report(
        self, cell: Cell, cause: Phrase, meant: str | None = None, warning: bool = False
    ) -> None:
        self.problems.append(Problem(cell.place, cause, cell.line, meant, warning))

    def _bad(self, cause: Phrase, line: int | None = None) -> BadFile:
        return BadFile(str(self.path), [Problem("", cause, line)])

    def _find_header(self, lines: list[str]) -> tuple[int, str]:
        """The first line with most headings, and what separates them."""
        counts = {
            (number, separator): len({meaning(e) for e in line[:5000].split(separator)} - {None})
            for number, line in enumerate(lines[:_TITLE_LINES])
            for separator in ",;\t|"
        }
        best = max(counts, key=counts.__getitem__)
        if counts[best] < 2:
            raise self._bad(phrase("No row has headings such as Name, CON, AGI and Damage."))
        return best

    def _split(self, lines: list[str], start: int, separator: str) -> list[tuple[int, list[str]]]:
        if len(lines) > _MOST_ROWS and sum(bool(e.strip(",;\t ")) for e in lines) > _MOST_ROWS:
            raise self._bad(too_many_entries(_MOST_ROWS))
        # Only a quote that is never closed takes in the last line.
        source = [*(f"{each}\n" for each in lines[start:]), "\x01"]
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
        rows, line = [], start + 1
        try:
            for cells in reader:
                rows.append((line, [as_text(each) for each in cells]))
                line = start + reader.line_num + 1
        except csv.Error:
            raise self._bad(phrase("A cell here is far too long."), line) from None
        if rows[-1][1] != ["\x01"]:
            raise self._bad(phrase("A quote is opened here and never closed."), rows[-1][0])
        return rows[:-1]

    def _cell(self, text: str, line: int, position: int) -> Cell:
        letters, rest = "", position + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        title = "".join(self._headings[position : position + 1])
        place = tr("column {letter}", letter=letters) + (f" ({shown(title)})" if title else "")
        return Cell(unguarded(text), line, place)

    def _read_header(self, line: int) -> dict[int, Column]:
        found: dict[int, Column] = {}
        weapon = 1
        for position, title in enumerate(self._headings):
            cell, column = self._cell(title, line, position), meaning(title)
            if column is None:
                if title:
                    cause = phrase("This heading is not known, so its column is left out.")
                    self.report(cell, cause, _nearest_heading(title), warning=True)
                continue
            taken = list(found.values())
            after_weapon = bool(taken) and taken[-1].weapon is not None
            if column.weapon is None and column.key in ("energy", "traits") and after_weapon:
                if column in taken or column in map(meaning, self._headings[position + 1 :]):
                    column = Column(column.key, 0)
                elif column.key == "energy" and taken[-1].key in ("damage", "range_k"):
                    cause = phrase(
                        'This is read as the miniature’s ENE. For a weapon’s, write "Weapon ENE".'
                    )
                    self.report(cell, cause, warning=True)
            if column.weapon == 0:
                # Only a second name begins a second weapon: a second DAÑ alone could be a slip.
                weapon += column.key == "name" and Column("name", weapon) in taken
                column = Column(column.key, weapon if Column(column.key, 1) in taken else 1)
            elif column.weapon:
                weapon = column.weapon
            if column in taken and column.key != "points":
                self.report(cell, phrase('"{word}" is given twice.', word=shown(title)))
            else:
                found[position] = column
        if Column("name") not in found.values():
            if min(found) == 0 or self._headings[min(found) - 1]:
                raise self._bad(phrase("No column is headed Name."), line)
            found[min(found) - 1] = Column("name")
        return found

    def _read_row(self, line: int, cells: list[str]) -> None:
        for position in range(len(self._headings), len(cells)):
            if cells[position]:
                cause = phrase(
                    "This row has more cells than there are headings. "
                    "A cell with a comma or a semicolon in it must be in quotes."
                )
                self.report(self._cell("", line, position), cause)
                return
        cells = cells + [""] * len(self._headings)
        self.rows.append({c: self._cell(cells[n], line, n) for n, c in self._columns.items()})


def _nearest_heading(title: str) -> str | None:
    known = {slug(each): each for words in (*PROFILE.values(), *WEAPON.values()) for each in words}
    return known.get(nearest(slug(title), known) or "")
