"""The battle screen's layout and hotkeys."""

import time
from functools import partial

import pygame
from pygame import FRect

from wartime_sim.engine.forecast import TRIALS
from wartime_sim.play.session import Session
from wartime_sim.text.language import tr
from wartime_sim.ui.battle import action_bar, bot_bar, referee_bar, strip, top_bar, unit_card
from wartime_sim.ui.battle.battle_menu import open_battle_menu
from wartime_sim.ui.battle.controls import Controls
from wartime_sim.ui.battle.gestures import Gestures
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.log_panel import LogPanel
from wartime_sim.ui.battle.opponent import Opponent
from wartime_sim.ui.battle.pointer_card import draw_pointer_card
from wartime_sim.ui.battle.prompt_card import PromptCard
from wartime_sim.ui.battle.prompts import prompt
from wartime_sim.ui.battle.reaction_prompt import pointed_reaction
from wartime_sim.ui.battle.referee_mode import RefereeMode
from wartime_sim.ui.battle.result import ResultDialog
from wartime_sim.ui.battle.story_card import Narrator
from wartime_sim.ui.battle.table_switches import OVERLAYS
from wartime_sim.ui.battle.table_view import TableView
from wartime_sim.ui.battle.tray import draw_tray
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Message
from wartime_sim.ui.menus.help_sheet import HelpSheet
from wartime_sim.ui.saving import draw_file_notice, query_leaving
from wartime_sim.ui.shell import Screen, Shell

_GAP = 8
_SAMPLING_SECONDS = 0.02
_PAN_PX = 900  # a second
_ARROWS = {
    pygame.K_LEFT: (1, 0),
    pygame.K_RIGHT: (-1, 0),
    pygame.K_UP: (0, 1),
    pygame.K_DOWN: (0, -1),
}


class BattleScreen(Screen):
    def __init__(self, shell: Shell, session: Session, controls: Controls | None = None) -> None:
        super().__init__(shell)
        self.controls = controls = controls or Controls(shell, session)
        self._gestures = Gestures(controls)
        self._table = TableView(controls)
        self._card = unit_card.UnitCard(controls)
        self.referee = RefereeMode(controls)
        self.opponent = Opponent(controls)
        self._narrator = Narrator(controls)
        self._log = LogPanel(controls, self.referee)
        self._prompt = PromptCard(controls)
        self.intent: Intent | None = None  # as last drawn
        self._bar = FRect()
        self._result_shown = False
        self._round = controls.table.round

    def objects(self, go: Action) -> bool:
        return query_leaving(self.shell, self.controls.session, go)

    def leave(self) -> None:
        self.opponent.close()
        self.controls.session.close()

    def update(self, seconds: float) -> bool:
        controls = self.controls
        changed = self.referee.keep_pointer()
        changed |= controls.update(seconds)
        self._refine_odds()
        held = pygame.key.get_pressed()
        for key, (x, y) in _ARROWS.items():
            if held[key]:
                controls.camera.pan((x * _PAN_PX * seconds, y * _PAN_PX * seconds))
                self.shell.backstage.stir()
        if notices := controls.session.notices:
            self.shell.open(
                Message(self.shell, tr("About this saved battle"), "\n\n".join(notices))
            )
            notices.clear()
            return True
        if card := self._narrator.news():
            self.shell.open(card)  # the animation waits beneath it
            return True
        changed |= self.opponent.update(seconds)
        if self._round != controls.table.round:
            self._round, self.shell.last_card.kept = controls.table.round, ()
        over = controls.table.result is not None
        if over and not self._result_shown:
            self._show_result()
            changed = True
        self._result_shown = over
        return changed

    def _refine_odds(self) -> None:
        """Sampled odds settle while the pointer rests, a slice of each frame at a time."""
        forecast = self.intent.forecast if self.intent else None
        if forecast is None or not 0 < forecast.trials < TRIALS:
            return
        backstage = self.shell.backstage
        until = time.monotonic() + _SAMPLING_SECONDS * backstage.lull
        while forecast.trials < TRIALS and time.monotonic() < until:
            forecast.sample()
        backstage.redraw()

    def _show_result(self) -> None:
        self.shell.open(ResultDialog(self.shell, self.controls.session, self._rematch))

    def _rematch(self) -> None:
        shell = self.shell
        shell.show(shell.screens[0], BattleScreen(shell, self.controls.session.rematch()))

    def _open_menu(self) -> None:
        open_battle_menu(self.controls, self._show_result, self.referee, self.opponent.change_seats)

    def mouse(self, event: pygame.Event) -> None:
        self._gestures.handle(event)

    def key(self, event: pygame.Event) -> None:
        controls, shell = self.controls, self.shell
        if self._gestures.call_off():
            return
        if event.key == pygame.K_ESCAPE:
            if self.referee.tool:
                self.referee.back()
            elif not controls.cancel():
                self._open_menu()
            return
        if event.key == pygame.K_SPACE and controls.stage.busy:
            controls.stage.skip()
            return
        pressed, pending = pygame.key.name(event.key).strip("[]"), controls.session.battle.pending
        if pending and pending.throw and not controls.bot and pressed.isdecimal():
            controls.stage.skip()  # a quick player types ahead of the animation
        asked = prompt(controls)
        if (draft := controls.answer or controls.draft) and draft.key(pressed):
            return
        keys: dict[str, Action | None] = {
            "h": self.referee.toggle,
            "f1": lambda: shell.open(HelpSheet(shell)),
            "tab": self._log.toggle,
            "t": partial(controls.set_mode, "measure"),
            "0": controls.camera.fit,
            "-": partial(controls.camera.zoom, -2),
            **dict.fromkeys("+=", partial(controls.camera.zoom, 2)),
        }
        for name, letter in OVERLAYS.items():
            keys[letter.lower()] = partial(
                shell.change, **{name: not getattr(shell.settings, name)}
            )
        if self.referee.tool:
            keys |= {e.key.lower(): e.action for e in referee_bar.commands(self.referee) if e.key}
        elif self.opponent.playing:
            keys |= {each.key.lower(): each.action for each in bot_bar.commands(self.opponent)}
        else:
            keys |= action_bar.hotkeys(controls, self._bar)
            keys["i"] = self.opponent.suggest
        if asked:
            keys["return"] = keys["enter"] = asked.answers[-1].action
        if action := keys.get(pressed):
            action()

    def _above_table(self, canvas: Canvas, middle: FRect) -> FRect:
        """Where a lesson has its coach. Returns the room that is left for the table."""
        return middle

    def _over_table(self, canvas: Canvas, room: FRect) -> list[FRect]:
        """Where a lesson points at things. Returns what the card by the pointer must not hide."""
        return []

    def _pointed_at(self, canvas: Canvas) -> Intent | None:
        return pointed_reaction(self.controls, canvas) or self._gestures.shown()

    def draw(self, canvas: Canvas) -> None:
        controls, whole = self.controls, canvas.rect
        top = top_bar.HEIGHT + _GAP - 2
        left = FRect(_GAP, top, unit_card.WIDTH, whole.height - top - _GAP)
        right = FRect(whole.right - _GAP - self._log.width, top, self._log.width, left.height)
        middle = FRect(left.right + _GAP, top, right.left - left.right - 2 * _GAP, left.height)
        self._bar = FRect(
            middle.left, middle.bottom - action_bar.HEIGHT, middle.width, action_bar.HEIGHT
        )
        middle.height -= action_bar.HEIGHT + _GAP
        over_bar = FRect(middle.left, middle.bottom - strip.HEIGHT + 3, middle.width, strip.HEIGHT)
        middle.height -= strip.HEIGHT + 3
        if controls.inspected and not controls.table.knows(controls.inspected):
            controls.inspected = None  # its coming has been undone
        middle = self._above_table(canvas, middle)
        room = self._table.place(canvas, middle)
        in_front = self.shell.screens[-1] is self
        if not in_front:
            self._gestures.call_off()  # the button will come up over the dialog
        intent = self.intent = self._pointed_at(canvas) if in_front else None

        self._table.draw(canvas, middle, intent, self._log.pointed_at(canvas))
        marked = self._over_table(canvas, room)
        # A draft follows the pointer, and the panels may speak of it.
        key = object() if controls.draft else controls.inspected
        keep = partial(self.shell.panels.draw, canvas, key=key)
        head = FRect(0, 0, whole.width, top_bar.HEIGHT)
        keep("top", [head], partial(top_bar.draw_top_bar, canvas, controls, self._open_menu))
        if self.referee.tool:
            referee_bar.draw_stripes(canvas, self.referee, middle)
            referee_bar.draw_referee_bar(canvas, self.referee, self._bar, over_bar)
        else:
            keep("bars", [self._bar, over_bar], partial(self._draw_bars, canvas, over_bar))
        self._card.draw(canvas, left, intent)
        last_card = self.shell.last_card.kept
        keep("log", [right], partial(self._log.draw, canvas, right), key=(key, last_card))
        asked = prompt(controls)
        tray = None if asked else draw_tray(canvas, room, controls.stage)
        taken = [self._prompt.draw(canvas, room, asked)] if asked else [tray] if tray else []
        draw_file_notice(canvas, room, self.shell, controls.session)
        if intent:
            draw_pointer_card(canvas, controls, room, intent, taken + marked)

    def _draw_bars(self, canvas: Canvas, over_bar: FRect) -> None:
        if self.opponent.playing:
            bot_bar.draw_bot_bar(canvas, self.opponent, self._bar)
            bot_bar.draw_suggest(canvas, self.opponent, over_bar)
        else:
            action_bar.draw_action_bar(canvas, self.controls, self._bar, self._show_result)
            over_bar = bot_bar.draw_suggest(canvas, self.opponent, over_bar)
            strip.draw_strip(canvas, self.controls, over_bar)
