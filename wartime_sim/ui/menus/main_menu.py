"""The first screen. It comes up before the rest of the program is loaded, and then loads it."""

import sys
from functools import cached_property, partial
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, WINDOW
from wartime_sim.model.scenario import Scenario
from wartime_sim.storage.log_names import saved_logs
from wartime_sim.text.language import LANGUAGES, language, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Option
from wartime_sim.ui.shell import Screen, Shell

if TYPE_CHECKING:
    from wartime_sim.editor.recovery import Recovery
    from wartime_sim.play.library import Summary

# One is loaded with each frame, so that the buttons answer meanwhile.
_NEEDED = (
    "storage.scenario_file", "rules.basics", "rules.marching", "engine.options", "engine.battle",
    "play.library", "play.session", "editor.recovery", "ui.battle.controls", "ui.battle.action_bar",
    "ui.battle.screen", "ui.menus.saved_battles", "ui.tutorial.screen",
)  # fmt: skip
_RECENT = 12  # logs looked through for one to continue
_SIDE_BY_SIDE = ("help", "rulebook")


class MainMenu(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._picture: tuple[object, pygame.Surface] | None = None
        self._saved: list[Summary] | None = None  # the one to continue, if any
        self._unsaved: list[Recovery] | None = None
        self._has_played = self._has_shown = False

    @property
    def _unloaded(self) -> list[str]:
        names = (f"wartime_sim.{each}" for each in _NEEDED if self.shell.backstage.smooth)
        return [each for each in names if each not in sys.modules]

    def update(self, seconds: float) -> bool:
        unloaded = self._unloaded
        if unloaded and seconds and self._has_shown:
            import_module(unloaded[0])
        self._has_shown |= seconds > 0
        return bool(unloaded)

    def _open(self, module: str, screen: str) -> None:
        kind = getattr(import_module(f"wartime_sim.ui.menus.{module}"), screen)
        self.shell.open(kind(self.shell))

    def leave(self) -> None:
        self._saved = None  # a battle is starting or ending, so the list will be stale
        self._unsaved = self._picture = None

    def _open_armies(self) -> None:
        from wartime_sim.ui.armies.library import ArmyLibrary

        self._unsaved, library = None, ArmyLibrary(self.shell)
        self.shell.open(library)
        library.offer_recovery()

    def _recover(self, found: "Recovery") -> None:
        from wartime_sim.armies.army import is_army

        if is_army(found.file):
            self._open_armies()
        else:
            self._edit()

    def _edit(self) -> None:
        from wartime_sim.ui.menus.opening import open_editor

        open_editor(self.shell)

    def _learn(self) -> None:
        from wartime_sim.ui.tutorial.screen import open_tutorial

        open_tutorial(self.shell)

    def _resume(self) -> None:
        from wartime_sim.ui.menus.opening import open_file

        if last := self._under_way():
            open_file(self.shell, last.path)

    def _under_way(self) -> "Summary | None":
        from wartime_sim.play.library import summary

        if self._saved is None:
            logs = saved_logs()[:_RECENT]
            recent, self._has_played = map(summary, logs), bool(logs)
            self._saved = list(islice((e for e in recent if e.scenario and not e.finished), 1))
        return next(iter(self._saved), None)

    def _progress(self) -> tuple[bool, str, bool, str]:
        """Whether there is a battle to continue and a lesson to take, each with its note."""
        if self._unloaded:
            self._has_played = bool(saved_logs())
            return self._has_played, " ", True, " "
        from wartime_sim.ui.menus.saved_battles import progress, title
        from wartime_sim.ui.tutorial.screen import next_lesson, tutorial_note

        last = self._under_way()
        note = f"{title(last)} · {progress(last)}" if last else tr("No battle is under way")
        return bool(last), note, next_lesson(self.shell) is not None, tutorial_note(self.shell)

    def _draw_unsaved(self, canvas: Canvas, rect: FRect) -> None:
        if self._unloaded:
            return
        from wartime_sim.editor.recovery import left_behind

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
        self._open("saved_battles", "SavedBattles")

    def key(self, event: pygame.Event) -> None:
        if event.key == pygame.K_F1:
            self._open("help_sheet", "HelpSheet")

    def _options(self) -> list[Option]:
        def page(module: str, screen: str) -> Action:
            return partial(self._open, module, screen)

        shell = self.shell
        resumes, note, untaught, lesson = self._progress()
        options = [
            Option("continue", tr("Continue"), self._resume if resumes else None, "play", note),
            Option("new", tr("New battle"), page("new_battle", "NewBattle"), "fight"),
            Option("quick", tr("Quick battle"), page("quick_battle", "QuickBattle"), "dice"),
            Option("load", tr("Saved battles and replays"), self._open_library, "folder"),
            Option("editor", tr("Scenario editor"), self._edit, "pencil"),
            Option("armies", tr("Armies"), self._open_armies, "flag"),
            Option("settings", tr("Settings"), page("settings", "SettingsDialog"), "gear"),
            Option("help", tr("How to play"), page("help_sheet", "HelpSheet"), "help"),
            Option("rulebook", tr("Rulebook"), shell.open_rules, "book"),
            Option("quit", tr("Quit"), shell.show, "exit"),
        ]
        newcomer = not self._has_played and untaught
        lessons = Option("learn", tr("Learn to play"), self._learn, "bulb", lesson)
        options.insert(0 if newcomer else 3, lessons)
        return options

    def draw(self, canvas: Canvas) -> None:
        if not self._unloaded:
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

    @cached_property
    def _scenery(self) -> Scenario:
        from wartime_sim.storage.scenario_file import bundled_scenarios, read_scenario

        return read_scenario(next(iter(bundled_scenarios().values())))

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
