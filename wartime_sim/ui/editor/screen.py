"""The editor's layout and hotkeys."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wartime_sim.armies.army import is_army
from wartime_sim.armies.spreadsheet import is_sheet
from wartime_sim.editor.document import Document
from wartime_sim.storage import pictures
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.chords import chord_of
from wartime_sim.ui.editor import bars, option_bar, toolbox
from wartime_sim.ui.editor.filing import Filing
from wartime_sim.ui.editor.help_sheet import EditorHelp
from wartime_sim.ui.editor.option_bar import Command
from wartime_sim.ui.editor.panels.host import Panels
from wartime_sim.ui.editor.pointer import Pointer
from wartime_sim.ui.editor.problem_list import ProblemList
from wartime_sim.ui.editor.recruiting import offer_sides
from wartime_sim.ui.editor.rosters import Rosters
from wartime_sim.ui.editor.table_view import TableView
from wartime_sim.ui.editor.tools import commands
from wartime_sim.ui.editor.trials import Trials
from wartime_sim.ui.editor.workbench import TABLE_TAB, Workbench
from wartime_sim.ui.forms import notice
from wartime_sim.ui.shell import Screen, Shell

_GAP, _RIGHT = 8, 288
_RESTING_SECONDS = 0.2  # before the slow checks and the recovery copy


class EditorScreen(Screen):
    def __init__(self, shell: Shell, doc: Document) -> None:
        super().__init__(shell)
        self.bench = bench = Workbench(shell, doc)
        self.panels = Panels(bench)
        self.filing = Filing(bench)
        self._trials = Trials(self, bench)
        self._pointer = Pointer(bench)
        self._table = TableView(bench)
        self._toolbox = toolbox.Toolbox(bench)
        self._rosters = Rosters(bench)
        self._problems = ProblemList(bench, self.panels.reveal)
        bench.before_leaving = self.panels.blur
        self._resting = (doc.view, 0.0)
        self._waited = False

    @property
    def takes_text(self) -> bool:  # type: ignore[override]
        return self.panels.takes_text

    def objects(self, go: Action) -> bool:
        self._pointer.call_off()
        return self.filing.objects(go)

    def leave(self) -> None:
        self.filing.let_go()

    def takes_file(self, path: Path) -> bool:
        if path.suffix.lower() in pictures.SUFFIXES:
            self.bench.lay_picture(path)
        elif is_army(path):
            offer_sides(self.bench, path)
        elif is_sheet(path):
            self.panels.import_sheet(path)
        else:
            self.filing.open(path)
        return True

    def draw_way_back(self, canvas: Canvas) -> None:
        widgets.button(
            canvas, "back-to-editor", FRect(50, 3, 186, 23), tr("Back to the editor"),
            self.shell.come_back, key="F5", style="main", size=12,
        )  # fmt: skip

    def update(self, seconds: float) -> bool:
        bench, (view, rested) = self.bench, self._resting
        changed = self._toolbox.palette.paint() | bench.tool.update()
        if view is not bench.doc.view or bench.dragging:
            self._resting = (bench.doc.view, 0.0)
        elif rested < _RESTING_SECONDS:
            self._resting = (view, rested + seconds)
            if rested + seconds >= _RESTING_SECONDS:
                bench.doc.keep_copy()
                changed |= self._problems.look_closer()
        # Every other turn, so that the loop rests and leaves the painter its time.
        self._waited = self._table.painting and bench.tab == TABLE_TAB and not self._waited
        return changed or self._waited

    def mouse(self, event: pygame.Event) -> None:
        hot = self.shell.hot
        if event.type == pygame.MOUSEBUTTONDOWN and not (hot and hot.id == notice.ID):
            self.bench.notice = None
        self.panels.mouse(event)
        self._pointer.handle(event)

    def typed(self, text: str) -> None:
        if self.takes_text:
            self.panels.typed(text)

    def key(self, event: pygame.Event) -> None:
        bench, filing, chord = self.bench, self.filing, chord_of(event)
        if chord.split()[-1:] in (["shift"], ["ctrl"], ["alt"], ["meta"]):
            return  # pressed during a drag, it must not call it off
        if self._pointer.call_off():
            return
        keys: dict[str, Action | None] = {
            "Ctrl+S": filing.save,
            "Ctrl+Shift+S": filing.save_as,
            "F5": self._trials.play,
        }
        if self.takes_text and chord not in keys:
            self.panels.key(event)
            return
        bench.notice = None
        keys |= {
            "Ctrl+N": filing.new,
            "Ctrl+O": filing.browse,
            "Ctrl+Z": bench.undo,
            **dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), bench.redo),
            "F1": lambda: self.shell.open(EditorHelp(self.shell)),
            "Escape": partial(bench.show_tab, TABLE_TAB),
        }
        if bench.tab == TABLE_TAB:
            keys |= self._table_keys()
        if action := keys.get(chord):
            action()

    def _table_keys(self) -> dict[str, Action | None]:
        bench, switches = self.bench, self.bench.switches
        keys = commands.hotkeys(bench) if bench.tool.id in bench.tools else {}
        keys |= {each.key: partial(bench.take, each.id) for each in bench.tools.values()}
        keys |= {
            each.key: each.action for each in bench.tool.options() if isinstance(each, Command)
        }
        for key, name in (("G", "grid"), ("N", "snap"), ("L", "labels")):
            keys[key] = partial(switches.update, {name: not switches[name]})
        zoom = bench.camera.zoom
        keys |= {"0": bench.camera.fit, "-": partial(zoom, -2), "+": partial(zoom, 2)}
        keys.setdefault("Backspace", keys.get("Del"))  # a Mac has no other
        return keys | {"Escape": bench.tool.back, "": None}

    def draw(self, canvas: Canvas) -> None:
        bench, top = self.bench, bars.TOP + _GAP - 2
        in_front = self.shell.screens[-1] is self
        if not in_front:
            self._pointer.call_off()
            bench.doc.keep_copy()  # no time passes beneath a dialog
        main = FRect(
            _GAP, top, canvas.rect.width - _RIGHT - 3 * _GAP, canvas.rect.height - top - _GAP
        )
        room = main
        if bench.tab == TABLE_TAB:
            room = self._draw_table(canvas, main, in_front)
        else:
            self.panels.draw_tab(canvas, bench.tab, main)
        self._draw_column(canvas, FRect(main.right + _GAP, top, _RIGHT, main.height))
        bars.draw_top_bar(canvas, bench, self.filing, self.panels.tabs(), self._trials)
        notice.draw_notice(canvas, bench.notice, room)

    def _draw_table(self, canvas: Canvas, rect: FRect, in_front: bool) -> FRect:
        bench, left = self.bench, rect.left + toolbox.WIDTH + _GAP
        options = FRect(left, rect.top, rect.right - left, option_bar.HEIGHT)
        foot = FRect(left, rect.bottom - bars.FOOT, options.width, bars.FOOT)
        room = FRect(left, options.bottom + 6, options.width, foot.top - options.bottom - 12)
        self._table.draw(
            canvas, room, self._pointer.at if in_front else None, self._problems.faults
        )
        self._toolbox.draw(canvas, FRect(rect.topleft, (toolbox.WIDTH, rect.height)))
        option_bar.draw_option_bar(canvas, options, bench.tool.options())
        bars.draw_foot(canvas, bench, foot)
        bench.tool.draw_card(canvas, room)
        return room

    def _draw_column(self, canvas: Canvas, rect: FRect) -> None:
        """Properties above, problems below, and the armies between."""
        widgets.panel(canvas, "column", rect)
        room = rect.inflate(-24, -16)
        needed = self._problems.height(canvas, room.width)
        problems = FRect(room.topleft, (room.width, min(needed, room.height * 0.21)))
        problems.bottom, top = room.bottom, room.top
        if self.bench.tab == TABLE_TAB:
            widgets.section(canvas, tr("Properties"), (room.left, top + 10))
            spare = problems.top - top - 40 - self._rosters.height()
            properties = FRect(room.left, top + 24, room.width, max(room.height * 0.47, spare))
            self.panels.draw_properties(canvas, properties)
            top = properties.bottom + 8
            canvas.rule(room.left, top - 2, room.width)
        errors = {each.thing for each in self._problems.faults if not each.problem.warning}
        self._rosters.draw(
            canvas, FRect(room.left, top, room.width, problems.top - top - 8), errors
        )
        canvas.rule(room.left, problems.top - 2, room.width)
        self._problems.draw(canvas, problems)
