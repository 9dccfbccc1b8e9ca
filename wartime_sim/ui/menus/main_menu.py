"""The first screen."""

from functools import partial
from itertools import islice

import pygame
from pygame import FRect

from wartime_sim.armies.army import is_army
from wartime_sim.draw.palette import DIM, GOLD, WINDOW
from wartime_sim.editor.recovery import Recovery, left_behind
from wartime_sim.play.library import Summary, saved_logs, summary
from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario
from wartime_sim.text.language import LANGUAGES, language, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.armies.library import ArmyLibrary
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.menus.help_sheet import HelpSheet
from wartime_sim.ui.menus.new_battle import NewBattle
from wartime_sim.ui.menus.opening import open_editor, open_file
from wartime_sim.ui.menus.quick_battle import QuickBattle
from wartime_sim.ui.menus.saved_battles import SavedBattles, progress, title
from wartime_sim.ui.menus.settings import SettingsDialog
from wartime_sim.ui.shell import Screen, Shell
from wartime_sim.ui.tutorial.screen import next_lesson, open_tutorial, tutorial_note

_RECENT = 12  # logs looked through for one to continue
_SIDE_BY_SIDE = ("help", "rulebook")


class MainMenu(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._scenery = read_scenario(next(iter(bundled_scenarios().values())))
        self._picture: tuple[object, pygame.Surface] | None = None
        self._saved: list[Summary] | None = None  # the one to continue, if any
        self._unsaved: list[Recovery] | None = None
        self._has_played = False

    def leave(self) -> None:
        self._saved = None  # a battle is starting or ending, so the list will be stale
        self._unsaved = None

    def _open_armies(self) -> None:
        self._unsaved, library = None, ArmyLibrary(self.shell)
        self.shell.open(library)
        library.offer_recovery()

    def _recover(self, found: Recovery) -> None:
        if is_army(found.file):
            self._open_armies()
        else:
            open_editor(self.shell)

    def _draw_unsaved(self, canvas: Canvas, rect: FRect) -> None:
        if self._unsaved is None:
            self._unsaved = left_behind()
        for found in self._unsaved[:1]:
            widgets.button(
                canvas, "unsaved-work", rect, tr("Unsaved work was found"),
                partial(self._recover, found), icon="warning", style="chosen", size=16,
                note=tr("Recover “{name}”", name=found.name),
            )  # fmt: skip

    def _open_library(self) -> None:
        self._saved = None  # it may be renamed or deleted there
        self.shell.open(SavedBattles(self.shell))

    def key(self, event: pygame.Event) -> None:
        if event.key == pygame.K_F1:
            self.shell.open(HelpSheet(self.shell))

    def _options(self) -> list[Option]:
        shell = self.shell
        if self._saved is None:
            logs = saved_logs()[:_RECENT]
            recent, self._has_played = map(summary, logs), bool(logs)
            self._saved = list(islice((e for e in recent if e.scenario and not e.finished), 1))
        last = next(iter(self._saved), None)
        resume = partial(open_file, shell, last.path) if last else None
        note = f"{title(last)} · {progress(last)}" if last else tr("No battle is under way")
        learn = partial(open_tutorial, shell)
        options = [
            Option("continue", tr("Continue"), resume, "play", note),
            Option("new", tr("New battle"), lambda: shell.open(NewBattle(shell)), "fight"),
            Option("quick", tr("Quick battle"), lambda: shell.open(QuickBattle(shell)), "dice"),
            Option("load", tr("Saved battles and replays"), self._open_library, "folder"),
            Option("editor", tr("Scenario editor"), partial(open_editor, shell), "pencil"),
            Option("armies", tr("Armies"), self._open_armies, "flag"),
            Option("settings", tr("Settings"), lambda: shell.open(SettingsDialog(shell)), "gear"),
            Option("help", tr("How to play"), lambda: shell.open(HelpSheet(shell)), "help"),
            Option("rulebook", tr("Rulebook"), shell.open_rules, "book"),
            Option("quit", tr("Quit"), shell.show, "exit"),
        ]
        newcomer = not self._has_played and next_lesson(shell) is not None
        lessons = Option("learn", tr("Learn to play"), learn, "bulb", tutorial_note(shell))
        options.insert(0 if newcomer else 3, lessons)
        return options

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.blit(self._background(canvas.surface.size))
        left, top, width = 90, canvas.rect.centery - 372, 360
        word = canvas.text("WARTIME", (left, top + 30), 58, weight="black")
        canvas.text("SIM", (word.right + 14, top + 30), 58, GOLD, "black")
        canvas.text(tr("Play a friend, or the computer"), (left + 2, top + 82), 17, DIM)
        options = self._options()
        main = next(each for each in options if each.action)
        top += 120
        self._draw_unsaved(canvas, FRect(left + width + 12, top, width, 60))
        for each in options:
            place = FRect(left, top, width, 58 if each.note else 44)
            if each.id in _SIDE_BY_SIDE:
                place = widgets.columns(place, 2)[_SIDE_BY_SIDE.index(each.id)]
            widgets.button(
                canvas, each.id, place, each.label, each.action, icon=each.icon, note=each.note,
                style="main" if each is main else "plain", size=16,
            )  # fmt: skip
            top = top if each.id == _SIDE_BY_SIDE[0] else place.bottom + 6
        widgets.choice(
            canvas, "language", FRect(left, top + 14, width, 34), list(LANGUAGES.items()),
            language(), lambda code: self.shell.change(language=code),
        )  # fmt: skip
        credit = tr("An unofficial program. WARTIME and its rules belong to their author.")
        canvas.text(credit, (left, canvas.rect.bottom - 32), 12, DIM)

    def _background(self, size: tuple[int, int]) -> pygame.Surface:
        backdrop = self.shell.backdrop(self._scenery)
        key = (size, backdrop.coats)
        if self._picture is None or self._picture[0] != key:
            picture = backdrop.thumbnail(size)
            fade = pygame.Surface((6, 1), pygame.SRCALPHA)
            for x, alpha in enumerate((250, 244, 190, 70, 30, 30)):
                fade.set_at((x, 0), (*WINDOW, alpha))
            picture.blit(pygame.transform.smoothscale(fade, size))
            self._picture = (key, picture)
        return self._picture[1]
