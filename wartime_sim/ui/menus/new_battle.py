"""Choosing a scenario."""

from functools import partial
from pathlib import Path

from pygame import FRect

from wartime_sim.bots import BOTS
from wartime_sim.draw.palette import DIM, GOLD, HARM, SIDES, WINDOW
from wartime_sim.model.problems import BadFile
from wartime_sim.model.scenario import Scenario, Side
from wartime_sim.model.table import Table, set_out
from wartime_sim.storage.folders import scenarios_dir
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario
from wartime_sim.text.language import local, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.menus.features import draw_features, features
from wartime_sim.ui.menus.opening import open_editor, open_file, real_dice_explained
from wartime_sim.ui.menus.page import Page
from wartime_sim.ui.menus.quick_battle_rules import changed_rules
from wartime_sim.ui.menus.seats import Seats, seat_button
from wartime_sim.ui.saving import by_file_explained
from wartime_sim.ui.shell import Shell

_LIST, _ROW, _MOST_EMBLEMS = 400, 78, 12


def own_scenarios() -> list[Path]:
    """The player's own, the last one saved first."""

    def age(path: Path) -> float:
        try:
            return -path.stat().st_mtime
        except OSError:
            return 0

    return sorted(scenarios_dir().glob("*.toml"), key=age)


def _read(path: Path) -> Scenario | None:
    try:
        return read_scenario(path)
    except BadFile:
        return None


def _as_last_time(scenario: Scenario | None, opponent: str | None) -> Seats:
    """Whoever last played the computer has it again, against the first team."""
    if scenario is None or opponent not in BOTS:
        return {}
    return {each.id: opponent for each in scenario.sides if each.team != scenario.sides[0].team}


class NewBattle(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        paths = [*own_scenarios(), *bundled_scenarios().values()]
        self._scenarios = {path: _read(path) for path in paths}
        self._chosen = next(path for path in paths if self._scenarios[path])
        self._seats: dict[Path, Seats] = {
            path: _as_last_time(each, shell.settings.opponent)
            for path, each in self._scenarios.items()
        }
        self._by_file = False
        self._real_dice: bool | None = None  # until it is touched, as each scenario says
        self._briefing = widgets.Scroller("briefing")

    def _start(self, path: Path) -> None:
        opponent = next(iter(self._seats[path].values()), None)
        if self._scenarios[path] and opponent != self.shell.settings.opponent:
            self.shell.change(opponent=opponent)
        open_file(self.shell, path, self._by_file, self._real_dice, self._seats[path])

    def _choose(self, path: Path) -> None:
        self._chosen, self._briefing.offset = path, 0

    def _ways_to_play(self, canvas: Canvas, room: FRect) -> None:
        ways = (
            (False, tr("At this PC"), ""),
            (True, tr("By passing the file"), by_file_explained()),
        )
        places = widgets.columns(FRect(room.right - 400, 32, 400, 40), 2, 4)
        for (by_file, label, tip), place in zip(ways, places, strict=True):
            widgets.button(
                canvas, "by-file" if by_file else "at-this-pc", place, label,
                partial(setattr, self, "_by_file", by_file), tip=tip,
                style="chosen" if by_file == self._by_file else "plain",
            )  # fmt: skip

    def draw(self, canvas: Canvas) -> None:
        footnote = tr(
            "To play a scenario of your own, drop its file on this window or keep it in {folder}",
            folder=str(scenarios_dir()),
        )
        room = self.frame(canvas, tr("New battle"), footnote)
        self._ways_to_play(canvas, room)

        def rows(top: float) -> float:
            for index, path in enumerate(self._scenarios):
                self._row(canvas, FRect(room.left, top + _ROW * index, _LIST - 12, _ROW - 6), path)
            return top + _ROW * len(self._scenarios) - 6

        self.scroller.show(canvas, FRect(room.topleft, (_LIST, room.height)), rows)
        if scenario := self._scenarios[self._chosen]:
            self._card(
                canvas,
                FRect(room.left + _LIST, room.top, room.width - _LIST, room.height),
                scenario,
            )

    def _row(self, canvas: Canvas, rect: FRect, path: Path) -> None:
        scenario, left = self._scenarios[path], rect.left + 14
        if scenario is None:
            hot = canvas.hit(str(path), rect, partial(self._start, path))
            widgets.face(canvas, rect, "plain", True, hot)
            canvas.icon("warning", (left + 12, rect.centery), 22, HARM)
            words = tr("{file} has problems. Click to see them.", file=path.name)
            with canvas.clipped(rect):
                canvas.paragraph(words, (left + 36, rect.top + 16), rect.width - 60, 14)
            return
        # A scenario of the player's own may share its name with one of ours.
        own = path.parent == scenarios_dir()
        id, tip = f"scenario:{path if own else path.stem}", path.name if own else ""
        hot = canvas.hit(id, rect, partial(self._choose, path), tip)
        widgets.face(canvas, rect, "chosen" if path == self._chosen else "plain", True, hot)
        room, y = rect.width - 28, rect.top
        tag = FRect(0, y + 8, own * (canvas.width(tr("Yours"), 11, "bold") + 16), 19)
        if own:
            tag.right = rect.right - 10
            canvas.box(tag, GOLD, radius=9)
            canvas.text(tr("Yours"), tag.center, 11, WINDOW, "bold", "center")
        name = local(scenario.name, scenario)
        canvas.text(name, (left, y + 17), 16, weight="bold", fit=room - tag.width)
        for place, side in enumerate(scenario.sides):
            widgets.side_mark(canvas, side.colour, (left + 7 + 17 * place, y + 39), 14)
        count = trn("{n} miniature", "{n} miniatures", len(scenario.miniatures))
        rounds = trn("{n} round", "{n} rounds", scenario.rounds)
        canvas.text(f"{count} · {rounds}", (left + 17 * len(scenario.sides) + 5, y + 39), 12, DIM)
        used = " · ".join(each.name for each in features(scenario))
        canvas.text(used, (left, y + 57), 12, GOLD, fit=room)

    def _card(self, canvas: Canvas, rect: FRect, scenario: Scenario) -> None:
        widgets.panel(canvas, "card", rect)
        left, width = rect.left + 20, rect.width - 40
        size = tr("{width} × {depth} cm", width=scenario.size_cm[0], depth=scenario.size_cm[1])
        right = canvas.text(size, (left + width, rect.top + 32), 13, DIM, anchor="midright").left
        name = local(scenario.name, scenario)
        canvas.text(name, (left, rect.top + 32), 22, weight="bold", fit=right - left - 12)
        picture = FRect(left, rect.top + 60, 390, 260)
        self.thumbnail(canvas, scenario, picture)
        beside = FRect(picture.right + 20, picture.top, width - picture.width - 20, picture.height)
        self._forces(canvas, beside, set_out(scenario))
        told = FRect(left, picture.bottom + 16, width + 10, rect.bottom - picture.bottom - 96)
        words = local(scenario.briefing, scenario)
        rules = " · ".join(changed_rules(scenario.rules))

        def tell(top: float) -> float:
            top = draw_features(canvas, scenario, (left, top), width) + 12
            top += canvas.paragraph(words, (left, top), width, 15)
            if rules:
                widgets.section(canvas, tr("House rules"), (left, top + 20))
                top += 32 + canvas.paragraph(rules, (left, top + 32), width, 13, GOLD)
            return top

        self._briefing.show(canvas, told, tell)
        real = scenario.rules.real_dice if self._real_dice is None else self._real_dice
        widgets.switch(
            canvas, "real-dice", FRect(left, rect.bottom - 68, 150, 28), tr("Real dice"), real,
            partial(setattr, self, "_real_dice", not real),
        )  # fmt: skip
        canvas.text(real_dice_explained(), (left, rect.bottom - 28), 12, DIM, fit=width - 310)
        widgets.button(
            canvas, "edit", FRect(rect.right - 314, rect.bottom - 66, 110, 48), tr("Edit"),
            partial(open_editor, self.shell, self._chosen), icon="pencil",
        )  # fmt: skip
        widgets.button(
            canvas, f"start:{self._chosen.stem}",
            FRect(rect.right - 196, rect.bottom - 66, 176, 48),
            tr("Start"), partial(self._start, self._chosen), icon="play", style="main", size=16,
        )  # fmt: skip

    def _forces(self, canvas: Canvas, rect: FRect, table: Table) -> None:
        """Allies stand together, and a line parts them from their enemies."""
        teams: dict[str, list[Side]] = {}
        for side in table.scenario.sides:
            teams.setdefault(side.team, []).append(side)
        y = rect.top + 4
        spare = 14 if len(table.scenario.sides) < 4 else 0
        for number, sides in enumerate(teams.values()):
            if number:
                word = canvas.text(tr("against"), (rect.left, y + 5), 11, DIM)
                canvas.rule(word.right + 8, y + 5, rect.right - word.right - 8)
                y += 15 + spare
            for side in sides:
                self._force(
                    canvas, FRect(rect.left, y, rect.width, 54), table, side, side is not sides[0]
                )
                y += 54 + spare / 2

    def _force(self, canvas: Canvas, rect: FRect, table: Table, side: Side, ally: bool) -> None:
        name = local(side.name, table.scenario)
        name = tr("with {side}", side=name) if ally else name
        ink, seat = SIDES[side.colour].rim, FRect(rect.right - 130, rect.top - 4, 130, 24)
        canvas.text(name, (rect.left, rect.top + 9), 14, ink, "bold", fit=rect.width - 136)
        seat_button(canvas, self.shell, seat, side.id, self._seats[self._chosen])
        force = [each for each in table if each.side == side.id]
        for place, miniature in enumerate(force[:_MOST_EMBLEMS]):
            widgets.emblem(
                canvas, table, miniature, (rect.left + 12 + 25 * place, rect.top + 34), 24
            )
        if (more := len(force) - _MOST_EMBLEMS) > 0:
            canvas.text(f"+{more}", (rect.left + 25 * _MOST_EMBLEMS + 3, rect.top + 34), 13, DIM)
