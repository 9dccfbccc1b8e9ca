"""How each unit fares, and the battles one by one."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, GOOD, HARM, RAISED, SIDES, TEXT, mix
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import Table
from wartime_sim.play import telling
from wartime_sim.play.balance import Balance, UnitRecord
from wartime_sim.play.trial import Trial
from wartime_sim.text import terms
from wartime_sim.text.language import number, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.balance.charts import bar, card
from wartime_sim.ui.battle.controls import lead
from wartime_sim.ui.canvas import Canvas

_UNIT, _BATTLE = 28, 46


def _rows(
    canvas: Canvas,
    scroller: widgets.Scroller,
    room: FRect,
    count: int,
    tall: float,
    draw: Callable[[int, FRect], None],
) -> None:
    """Only those in sight are drawn."""

    def column(top: float) -> float:
        first = int((room.top - top) // tall)
        for index in range(first, min(count, first + int(room.height // tall) + 2)):
            draw(index, FRect(room.left, top + tall * index, room.width, tall - 4))
        return top + tall * count

    scroller.show(canvas, FRect(room.topleft, (room.width + 11, room.height + 8)), column)


class UnitList:
    def __init__(self) -> None:
        self._scroller = widgets.Scroller("units")

    def draw(self, canvas: Canvas, rect: FRect, table: Table, balance: Balance) -> None:
        room = card(canvas, "unit-card", rect, tr("Units"), tr("in an average battle"))
        headings = (tr("Survival"), tr("Wounds dealt"), tr("Wounds taken"))
        for heading, place in zip(headings, self._columns(room), strict=True):
            canvas.text(heading, (place.left, room.top + 2), 12, DIM, fit=place.width)
        most = max((max(each.dealt, each.taken) for each in balance.units), default=0) or 1
        _rows(
            canvas, self._scroller, FRect(room.left, room.top + 16, room.width, room.height - 16),
            len(balance.units), _UNIT,
            lambda index, place: self._row(canvas, place, table, balance.units[index], most),
        )  # fmt: skip

    @staticmethod
    def _columns(rect: FRect) -> list[FRect]:
        return widgets.columns(rect.move_to(width=rect.width * 0.68, right=rect.right), 3, 16)

    def _row(
        self, canvas: Canvas, rect: FRect, table: Table, unit: UnitRecord, most: float
    ) -> None:
        widgets.emblem(canvas, table, lead(table, unit.id), (rect.left + 12, rect.centery), 22)
        name = terms.unit_name(unit.id, table) + f" ×{unit.miniatures}" * (unit.miniatures > 1)
        canvas.text(name, (rect.left + 30, rect.centery), 13, fit=rect.width * 0.32 - 38)
        figures = (
            (telling.per_cent(unit.survival), unit.survival, GOOD),
            (number(unit.dealt), unit.dealt / most, GOLD),
            (number(unit.taken), unit.taken / most, HARM),
        )
        for (words, share, colour), place in zip(figures, self._columns(rect), strict=True):
            track = FRect(place.left, place.centery - 5, place.width - 46, 10)
            bar(canvas, track, share, mix(RAISED, colour, 0.85))
            canvas.text(words, (track.right + 7, track.centery), 12, TEXT, "bold")


class BattleList:
    def __init__(self, watch: Callable[[Trial], None]) -> None:
        self._watch, self._scroller = watch, widgets.Scroller("battles")

    def draw(self, canvas: Canvas, rect: FRect, scenario: Scenario, balance: Balance) -> None:
        room = card(canvas, "battle-card", rect, tr("Battles"), tr("click one to watch it"))
        trials = [*balance.broken, *(each for each in balance.trials if each.result)]
        _rows(
            canvas, self._scroller, room, len(trials), _BATTLE,
            lambda index, place: self._row(canvas, place, scenario, trials[index]),
        )  # fmt: skip

    def _row(self, canvas: Canvas, rect: FRect, scenario: Scenario, trial: Trial) -> None:
        result, left = trial.result, rect.left + 40
        tip = terms.end_reason(result.reason) if result else trial.fault
        hot = canvas.hit(f"battle:{trial.number}", rect, partial(self._watch, trial), tip)
        widgets.face(canvas, rect, "plain", True, hot)
        mark = (rect.left + 20, rect.centery)
        if result and result.winner:
            colour = scenario.team_colour(result.winner)
            widgets.side_mark(canvas, colour, mark, 22)
            name, ink = terms.team_name(result.winner, scenario), SIDES[colour].rim
        else:
            name, ink = (tr("A draw"), DIM) if result else (tr("It broke off"), HARM)
            canvas.icon("minus" if result else "warning", mark, 18, ink)
        canvas.icon("play", (rect.right - 16, rect.centery), 14, GOLD if hot else DIM)
        canvas.text(name, (left, rect.top + 13), 13, ink, "bold", fit=rect.right - left - 32)
        facts = (
            tr("Battle {n}", n=trial.number),
            "–".join(number(each) for each in trial.points.values()),
            trn("{n} round", "{n} rounds", trial.rounds),
        )
        canvas.text(" · ".join(facts), (left, rect.top + 30), 11, DIM, fit=rect.right - left - 32)
