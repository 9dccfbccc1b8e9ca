"""The replay viewer's layout, tools and hotkeys."""

from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wartime_sim.model.problems import BadFile
from wartime_sim.play.library import NOTE_LIMIT, write_note
from wartime_sim.play.loading import BattleLog
from wartime_sim.play.session import Session
from wartime_sim.report.exports import export_path
from wartime_sim.storage.folders import battles_dir, cache_dir
from wartime_sim.storage.log_names import new_log_path, unused
from wartime_sim.text.aftermath import patients
from wartime_sim.text.language import local, say, tr
from wartime_sim.text.problems import describe
from wartime_sim.ui.battle import table_switches, top_bar, unit_card
from wartime_sim.ui.battle.aftermath import Aftermath
from wartime_sim.ui.battle.gestures import TABLE
from wartime_sim.ui.battle.intent import Intent
from wartime_sim.ui.battle.pointer_card import draw_pointer_card
from wartime_sim.ui.battle.screen import BattleScreen
from wartime_sim.ui.battle.tray import draw_tray
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Message, Option, Popup
from wartime_sim.ui.menus.opening import explain, open_file
from wartime_sim.ui.menus.settings import SettingsDialog
from wartime_sim.ui.replay import overlays, transport
from wartime_sim.ui.replay.asking import Asking, refine_odds
from wartime_sim.ui.replay.graphs import Graphs
from wartime_sim.ui.replay.help_sheet import ReplayHelp
from wartime_sim.ui.replay.playback import Playback
from wartime_sim.ui.replay.sharing import Export, Kind
from wartime_sim.ui.replay.story_panel import StoryPanel
from wartime_sim.ui.replay.track import Track, moment
from wartime_sim.ui.replay.transport import Tool
from wartime_sim.ui.saving import show_file
from wartime_sim.ui.shell import Screen, Shell
from wartime_sim.ui.text_entry import AskText, TextEntry

_GAP = 8
_HOLD_SECONDS, _REPEAT_SECONDS = 0.4, 0.07  # of an arrow key


class ReplayScreen(Screen):
    fleeting = False  # the log's folder will be deleted

    def __init__(self, shell: Shell, log: BattleLog) -> None:
        super().__init__(shell)
        self.log = log
        self.playback = playback = Playback(shell, log)
        if log.by_file and log.steps and not log.table.result:  # what the other player just did
            playback.seek(log.timeline.before(playback.last, "activation"))
        self.track = Track(playback)
        self.intent: Intent | None = None  # as last drawn
        self._asking = Asking(playback)
        self._table = overlays.ReplayTable(playback)
        self._card = unit_card.UnitCard(playback)
        self._story = StoryPanel(playback)
        self._warned = log.damage is None
        self._held = 0.0

    def update(self, seconds: float) -> bool:
        if not self._warned:
            self._explain_damage()
            return True
        changed = self._repeat_arrows(seconds)
        changed |= self.playback.update(seconds)
        changed |= self._story.update()
        return refine_odds(self.intent) or changed

    def _repeat_arrows(self, seconds: float) -> bool:
        held = pygame.key.get_pressed()
        way = held[pygame.K_RIGHT] - held[pygame.K_LEFT]
        self._held = self._held + seconds if way else 0
        if self._held > _HOLD_SECONDS:
            self._held -= _REPEAT_SECONDS
            self.playback.seek(self.playback.step + way)
        return bool(way)

    def _explain_damage(self) -> None:
        assert self.log.damage is not None
        self._warned = True
        text = describe(self.log.path.name, self.log.damage) + "\n\n"
        text += tr("The file has not been changed.")
        self.shell.open(Message(self.shell, tr("About this saved battle"), text))

    def _write_note(self) -> None:
        playback, log = self.playback, self.log
        playback.pause()
        step = playback.step

        def keep(text: str) -> str | None:
            try:
                if text != log.notes.get(step, ""):
                    write_note(log, step, text)
            except BadFile as bad:
                return say(bad.problems[0].cause)
            return None

        entry = TextEntry(log.notes.get(step, ""), NOTE_LIMIT, rows=5)
        erase = tr("Remove the note") if step in log.notes else ""
        self.shell.open(AskText(self.shell, tr("Note"), moment(playback, step), entry, keep, erase))

    def _offer_branch(self) -> None:
        self.playback.pause()
        text = f"{moment(self.playback, self.playback.step)}\n\n" + tr(
            "A new battle starts from this moment, and the saved one stays as it is. With the "
            "same dice, the rolls come up in the order that they did then."
        )
        same = Option("same-dice", tr("Same dice"), partial(self._branch, False))
        fresh = Option("fresh-dice", tr("Fresh dice"), partial(self._branch, True))
        self.shell.open(Message(self.shell, tr("Play from here"), text, same, fresh))

    def _branch(self, fresh: bool) -> None:
        try:
            session = Session.branch(self.log, self.playback.step, fresh)
        except BadFile as bad:
            explain(self.shell, bad)
        else:
            self.shell.show(self.shell.screens[0], BattleScreen(self.shell, session))

    def _export(self, kind: Kind) -> None:
        self.playback.pause()
        self.shell.open(Export(self.shell, self.log, kind, self._export_path(kind)))

    def _export_path(self, kind: Kind) -> Path:
        """Beside the log, unless that is a trial's and will not last."""
        if not (self.fleeting or self.log.path.is_relative_to(cache_dir())):
            return export_path(self.log, kind)
        with suppress(OSError):
            battles_dir().mkdir(parents=True, exist_ok=True)
        return unused(new_log_path(self.log.name).with_suffix(kind))

    def _tools(self) -> list[Tool]:
        playback, shell, log = self.playback, self.shell, self.log
        asking, over = playback.mode != "measure", playback.table.result is not None
        sighting = playback.sighting

        def given_steps(action: Action) -> Action | None:
            return action if log.steps else None

        tools = [
            Tool("odds", tr("Odds"), "shoot", "o", partial(playback.ask, False),
                 tr("Point at an enemy for the odds"),
                 "chosen" if asking and not sighting else "plain"),
            Tool("sight", tr("Sight"), "eye", "s", partial(playback.ask, True),
                 tr("Point anywhere for the line of sight"),
                 "chosen" if asking and sighting else "plain"),
            Tool("note", tr("Note"), "note", "n", given_steps(self._write_note),
                 tr("Write a note on this step")),
            Tool("graphs", tr("Graphs"), "chart", "c", lambda: shell.open(Graphs(playback)),
                 tr("Points, strength, wounds and luck")),
            Tool("report", tr("Report"), "page", "", given_steps(partial(self._export, ".html")),
                 tr("Save the battle as a web page")),
            Tool("gif", "GIF", "film", "", given_steps(partial(self._export, ".gif")),
                 tr("Save the battle as an animated picture")),
            Tool("branch", tr("Play from here"), "branch", "p",
                 None if over else given_steps(self._offer_branch),
                 tr("The battle is over") if over else tr("Start a new battle from this moment")),
        ]  # fmt: skip
        if log.table.result is None:
            resume = partial(open_file, shell, log.path)
            tip = tr("Carry on from where the battle was left")
            tools.append(Tool("resume", tr("Resume"), "fight", "", resume, tip))
        return tools

    def _open_menu(self) -> None:
        shell, scenario = self.shell, self.log.scenario
        briefing = Message(shell, self.log.name, local(scenario.briefing, scenario))
        brief = partial(shell.open, briefing) if scenario.briefing else None
        sheet, hurt = Aftermath(shell, self.playback.table), bool(patients(self.playback.table))
        options = [
            Option("leave", tr("Close the replay"), self.close, "chevron_left"),
            Option("briefing", tr("Briefing"), brief, "flag"),
            *[Option("aftermath", tr("The aftermath"), partial(shell.open, sheet), "heart")] * hurt,
            Option("send", tr("Send the file"), partial(show_file, shell, self.log.path), "send"),
            Option("help", tr("Watching a replay"), lambda: shell.open(ReplayHelp(shell)), "help"),
            Option("rulebook", tr("Rulebook"), shell.open_rules, "book"),
            Option("settings", tr("Settings"), lambda: shell.open(SettingsDialog(shell)), "gear"),
            Option("quit", tr("Quit"), shell.show, "exit"),
        ]
        shell.open(Popup(shell, (8, 56), "topleft", options))

    def _escape(self) -> None:
        if not self.playback.cancel():
            self._open_menu()

    def mouse(self, event: pygame.Event) -> None:
        hot = self.shell.hot
        pressed = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if pressed and hot and hot.id == TABLE:
            self.playback.pause()
        self.track.mouse(event)
        self._asking.handle(event)

    def key(self, event: pygame.Event) -> None:
        playback, shell = self.playback, self.shell
        self._asking.call_off()
        keys: dict[str, Action | None] = {
            "escape": self._escape,
            "f1": lambda: shell.open(ReplayHelp(shell)),
            "tab": self._story.toggle,
            "t": partial(playback.set_mode, "measure"),
            ",": partial(playback.change_speed, -1),
            ".": partial(playback.change_speed, 1),
            "0": playback.camera.fit,
            "-": partial(playback.camera.zoom, -2),
            **dict.fromkeys("+=", partial(playback.camera.zoom, 2)),
        }
        for name, letter in table_switches.OVERLAYS.items():
            on = getattr(shell.settings, name)
            keys[letter.lower()] = partial(shell.change, **{name: not on})
        keys |= {e.key: e.action for e in (*transport.moves(playback), *self._tools()) if e.key}
        if action := keys.get(pygame.key.name(event.key).strip("[]")):
            action()

    def draw(self, canvas: Canvas) -> None:
        playback, whole, top = self.playback, canvas.rect, top_bar.HEIGHT + _GAP - 2
        bar = FRect(_GAP, 0, whole.width - 2 * _GAP, transport.HEIGHT)
        bar.bottom = whole.bottom - _GAP
        left = FRect(_GAP, top, unit_card.WIDTH, bar.top - top - _GAP)
        right = FRect(bar.right - self._story.width, top, self._story.width, left.height)
        middle = FRect(left.right + _GAP, top, right.left - left.right - 2 * _GAP, left.height)
        room = self._table.place(canvas, middle)
        in_front = self.shell.screens[-1] is self
        if not in_front:  # the button will come up over the dialog
            self._asking.call_off()
            playback.scrubbing = False
        intent = self.intent = self._asking.intent() if in_front else None

        self._table.draw(canvas, middle, intent, self._story.pointed_at(canvas))
        top_bar.draw_top_bar(canvas, playback, self._open_menu)
        overlays.draw_banner(canvas, top_bar.BANNER, playback)
        self._card.draw(canvas, left, None)
        self._story.draw(canvas, right)
        transport.draw_transport(canvas, bar, playback, self.track, self._tools())
        taken, free = [], room.copy()
        if self.log.damage and playback.step == playback.last:
            taken.append(overlays.draw_break(canvas, free, self._explain_damage))
            free = _below(free, taken[-1])
        if note := self.log.notes.get(playback.step):
            taken.append(overlays.draw_note(canvas, free, note, self._write_note))
            free = _below(free, taken[-1])
        if not playback.scrubbing:
            taken += filter(None, [draw_tray(canvas, free, playback.stage, playback.camera.view)])
        if intent:
            draw_pointer_card(canvas, playback, room, intent, taken)


def _below(room: FRect, card: FRect) -> FRect:
    return FRect(room.left, card.bottom, room.width, room.bottom - card.bottom)
