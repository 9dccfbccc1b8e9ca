"""Choosing a scenario."""

from functools import partial
from pathlib import Path

from pygame import FRect

from wartime_sim.draw.palette import DIM, HARM, SIDES
from wartime_sim.model.problems import BadFile
from wartime_sim.model.scenario import Scenario
from wartime_sim.model.table import set_out
from wartime_sim.storage.folders import scenarios_dir
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario
from wartime_sim.text.language import local, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.menus.opening import open_file
from wartime_sim.ui.menus.page import Page
from wartime_sim.ui.saving import by_file_explained
from wartime_sim.ui.shell import Shell


def _read(path: Path) -> Scenario | None:
    try:
        return read_scenario(path)
    except BadFile:
        return None


class NewBattle(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        paths = [*bundled_scenarios().values(), *sorted(scenarios_dir().glob("*.toml"))]
        self._scenarios = {path: _read(path) for path in paths}
        self._by_file = False

    def _start(self, path: Path) -> None:
        open_file(self.shell, path, self._by_file)

    def _ways_to_play(self, canvas: Canvas, room: FRect) -> None:
        ways = (
            (False, tr("At this PC"), ""),
            (True, tr("By passing the file"), by_file_explained()),
        )
        places = widgets.columns(FRect(room.right - 412, 32, 400, 40), 2, 4)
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
            for path, scenario in self._scenarios.items():
                rect = FRect(room.left, top, room.width - 12, 284 if scenario else 56)
                start = partial(self._start, path)
                if scenario:
                    self._card(canvas, rect, path, scenario)
                else:
                    widgets.face(canvas, rect, "plain", True, canvas.hit(str(path), rect, start))
                    canvas.icon("warning", (rect.left + 28, rect.centery), 22, HARM)
                    words = tr("{file} has problems. Click to see them.", file=path.name)
                    canvas.text(words, (rect.left + 52, rect.centery), 15, fit=rect.width - 70)
                top = rect.bottom + 12
            return top - 12

        self.scroller.show(canvas, room, rows)

    def _card(self, canvas: Canvas, rect: FRect, path: Path, scenario: Scenario) -> None:
        widgets.panel(canvas, f"card:{path}", rect)
        self.thumbnail(canvas, scenario, FRect(rect.left + 12, rect.top + 12, 390, 260))
        left, width = rect.left + 426, rect.width - 450
        canvas.text(
            local(scenario.name, scenario), (left, rect.top + 32), 22, weight="bold", fit=width
        )
        size = tr("{width} × {depth} cm", width=scenario.size_cm[0], depth=scenario.size_cm[1])
        rounds = trn("{n} round", "{n} rounds", scenario.rounds)
        canvas.text(f"{size} · {rounds}", (left, rect.top + 60), 13, DIM)
        forces = rect.bottom - 16 - 34 * len(scenario.sides)
        with canvas.clipped(FRect(left, rect.top + 78, width, forces - rect.top - 78)):
            canvas.paragraph(local(scenario.briefing, scenario), (left, rect.top + 80), width, 14)
        table = set_out(scenario)
        for row, side in enumerate(scenario.sides):
            y = forces + 34 * row + 17
            canvas.text(
                local(side.name, scenario), (left, y), 14, SIDES[side.colour].rim, "bold", fit=170
            )
            force = [each for each in table if each.side == side.id]
            for place, miniature in enumerate(force[:10]):
                widgets.emblem(canvas, table, miniature, (left + 194 + 29 * place, y), 26)
            if len(force) > 10:
                canvas.text(f"+{len(force) - 10}", (left + 474, y), 13, DIM)
        widgets.button(
            canvas, f"start:{path.stem}", FRect(rect.right - 196, rect.bottom - 66, 176, 48),
            tr("Start"), partial(self._start, path), icon="play", style="main", size=16,
        )  # fmt: skip
