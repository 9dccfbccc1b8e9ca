"""The battle screen with a coach, and the ways from one lesson to another."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from wartime_sim.text.language import tr
from wartime_sim.ui.battle import action_bar, strip
from wartime_sim.ui.battle.gestures import TABLE
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.log_panel import LogPanel
from wartime_sim.ui.battle.prompt import Prompt
from wartime_sim.ui.battle.prompt_card import PromptCard
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Option, Popup
from wartime_sim.ui.menus.help_sheet import HelpSheet
from wartime_sim.ui.menus.settings import SettingsDialog
from wartime_sim.ui.shell import Shell
from wartime_sim.ui.tutorial import beacons, card
from wartime_sim.ui.tutorial.coach import Coach
from wartime_sim.ui.tutorial.course import course
from wartime_sim.ui.tutorial.first_battle import FirstBattle
from wartime_sim.ui.tutorial.lesson import Give

# These change a battle without giving an order, so the coach would not hear of them.
_BARRED = ("suggest", "standing", "orders")
_BARRED_KEYS = (pygame.K_h, pygame.K_i)


def next_lesson(shell: Shell) -> int | None:
    """The first that has not been played through."""
    done = shell.settings.lessons_done
    return next((n for n, lesson in enumerate(course()) if lesson.id not in done), None)


def tutorial_note(shell: Shell) -> str:
    if number := next_lesson(shell):
        return tr("Lesson {n} of {all}", n=number + 1, all=len(course()))
    return tr("Short lessons, about ten minutes")


def open_tutorial(shell: Shell, number: int | None = None) -> None:
    """Without a number, where the player left off."""
    number = (next_lesson(shell) or 0) if number is None else number
    shell.show(shell.screens[0], TutorialScreen(shell, number))


class _Log(LogPanel):
    def __init__(self, coach: Coach) -> None:
        super().__init__(coach)
        self._coach = coach

    def _hint(self) -> str:
        """The usual one would suggest what the coach turns down."""
        return super()._hint() if self._coach.stage.busy else card.request(self._coach)


class _Question(PromptCard):
    def __init__(self, coach: Coach) -> None:
        super().__init__(coach)
        self._coach = coach

    def draw(self, canvas: Canvas, room: FRect, asked: Prompt) -> FRect:
        """Answers that the coach would turn down are greyed out, since one of them is gold."""
        task = self._coach.task
        if isinstance(task, Give) and task.button and not self._coach.draft:
            answers = (e if e.id == task.button else e._replace(action=None) for e in asked.answers)
            asked = asked._replace(answers=tuple(answers))
        return super().draw(canvas, room, asked)


class TutorialScreen(BattleScreen):
    def __init__(self, shell: Shell, number: int) -> None:
        self.coach = coach = Coach(shell, number)
        super().__init__(shell, coach.session, coach)
        self._log = _Log(coach)
        self._prompt = _Question(coach)
        self._band = FRect()

    def update(self, seconds: float) -> bool:
        coach = self.coach
        changed = super().update(seconds)
        bobbing = coach.age < beacons.BOBBING_SECONDS and self.shell.settings.animation_speed > 0
        changed |= coach.watch(seconds, self.intent) or bobbing
        if coach.index:  # the next table takes a while to paint
            for lesson in coach.lessons[coach.number + 1 :][:1]:
                self.shell.backdrop(lesson.scenario)
        return changed

    def mouse(self, event: pygame.Event) -> None:
        on_table = self.shell.hot is not None and self.shell.hot.id == TABLE
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and on_table:
            self.coach.pressed(self.intent)
        super().mouse(event)

    def key(self, event: pygame.Event) -> None:
        if event.key in _BARRED_KEYS:
            self.coach.turn_down()
        elif event.key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self.coach.step.task is None:
            self._onward()
        else:
            super().key(event)

    def _show_result(self) -> None:
        """The coach says how it ended."""

    def _onward(self) -> None:
        if self.coach.number + 1 < len(self.coach.lessons):
            open_tutorial(self.shell, self.coach.number + 1)
        else:
            self.shell.open(FirstBattle(self.shell))

    def _leave(self) -> None:
        self.shell.show(self.shell.screens[0])

    def _lessons(self) -> list[Option]:
        shell, coach = self.shell, self.coach
        options = []
        for number, lesson in enumerate(coach.lessons):
            icon = "check" if lesson.id in shell.settings.lessons_done else "chevron_right"
            icon = "play" if number == coach.number else icon
            start = partial(open_tutorial, shell, number)
            options.append(
                Option(f"lesson:{lesson.id}", f"{number + 1}. {lesson.title}", start, icon)
            )
        battle = partial(shell.open, FirstBattle(shell))
        return [*options, Option("first-battle", tr("Your first battle"), battle, "fight")]

    def _list_lessons(self) -> None:
        at = (self._band.right - 8, self._band.top + 38)
        self.shell.open(Popup(self.shell, at, "topright", self._lessons()))

    def _open_menu(self) -> None:
        shell = self.shell
        options = [
            *self._lessons(),
            Option("help", tr("How to play"), lambda: shell.open(HelpSheet(shell)), "help"),
            Option("rulebook", tr("Rulebook"), shell.open_rules, "book"),
            Option("settings", tr("Settings"), lambda: shell.open(SettingsDialog(shell)), "gear"),
            Option("main-menu", tr("Main menu"), self._leave, "menu"),
            Option("quit", tr("Quit"), shell.show, "exit"),
        ]
        shell.open(Popup(shell, (8, 56), "topleft", options))

    def _tools(self) -> list[Option]:
        coach = self.coach
        back = coach.back if coach.index or coach.done else None
        again = partial(open_tutorial, self.shell, coach.number)
        read = partial(self.shell.open_rules, coach.step.rule)
        return [
            *[Option("coach:rule", tr("Read the rule"), read, "book")] * bool(coach.step.rule),
            Option("coach:lessons", tr("Lessons"), self._list_lessons, "menu"),
            Option("coach:back", "", back, "chevron_left", tip=tr("Go back a step")),
            Option("coach:again", "", again, "undo", tip=tr("Start this lesson again")),
            Option("coach:leave", "", self._leave, "cross", tip=tr("Leave the lessons")),
        ]

    def _above_table(self, canvas: Canvas, middle: FRect) -> FRect:
        self._band, taken = FRect(middle.topleft, (middle.width, card.HEIGHT)), card.HEIGHT + 6
        return FRect(middle.left, middle.top + taken, middle.width, middle.height - taken)

    def _over_table(self, canvas: Canvas, room: FRect) -> list[FRect]:
        card.draw_card(canvas, self.coach, self._band, self._tools(), self._onward)
        return beacons.draw_on_table(canvas, self.coach, room)

    def _draw_bars(self, canvas: Canvas, over_bar: FRect) -> None:
        """Once a lesson is over, the only gold button is the one that leads on."""
        coach, bar = self.coach, self._bar
        if coach.step.task and not coach.table.result:
            super()._draw_bars(canvas, over_bar)
            return
        if coach.step.shows and coach.table.squad(coach.table.acting or ""):
            strip.draw_strip(canvas, coach, over_bar)  # the text speaks of it
        # Clear of where End was, so that a double click undoes nothing.
        action_bar.undo_command(coach).draw(
            canvas, FRect(bar.right - 345, bar.top, 140, bar.height)
        )

    def _pointed_at(self, canvas: Canvas) -> Intent | None:
        """A pointer that only wanders hides neither the card being explained nor the dice."""
        intent, coach = super()._pointed_at(canvas), self.coach
        if intent and (intent.about or not coach.acting or coach.point == coach.target):
            return intent
        free = coach.ring or not (coach.task or coach.stage.effects)
        return coach.explained or (intent if free else None)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        beacons.draw_on_controls(canvas, self.coach)
        for index, hit in enumerate(canvas.hits):
            if hit.id in _BARRED and hit.action and hit.id != self.coach.step.shows:
                canvas.hits[index] = replace(hit, action=self.coach.turn_down)
