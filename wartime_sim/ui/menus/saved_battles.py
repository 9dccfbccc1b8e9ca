"""The library of saved battles."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from wartime_sim.draw.backdrop import Backdrop
from wartime_sim.draw.palette import DIM, GOLD, HARM, OUTLINE, SIDES, TEXT, WINDOW
from wartime_sim.draw.view import View
from wartime_sim.model.problems import BadFile
from wartime_sim.model.table import Table
from wartime_sim.play.library import TITLE_LIMIT, Summary, delete, rename, saved_logs, summary
from wartime_sim.rules.scoring import totals
from wartime_sim.storage.folders import battles_dir
from wartime_sim.text import terms
from wartime_sim.text.language import local, say, tr, trn
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.menus.opening import open_file, watch
from wartime_sim.ui.menus.page import Page
from wartime_sim.ui.replay.overlays import verdict
from wartime_sim.ui.saving import show_file
from wartime_sim.ui.shell import Shell
from wartime_sim.ui.text_entry import AskText, TextEntry

_ROW, _GAP = 116, 8
_KEPT_PICTURES = 40


def title(saved: Summary) -> str:
    return saved.title or local(saved.name, saved.scenario)


def progress(saved: Summary) -> str:
    if saved.scenario is None or saved.table is None:
        return tr("Cannot be opened")
    if saved.finished:
        return verdict(saved.table)
    if saved.round == 0:
        return tr("Deployment")
    return tr("Round {round} of {rounds}", round=saved.round, rounds=saved.scenario.rounds)


class SavedBattles(Page):
    """Only the logs in sight are read, so it opens as quickly with hundreds."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._paths = saved_logs()
        self._pictures: dict[object, tuple[Backdrop | None, pygame.Surface]] = {}

    def draw(self, canvas: Canvas) -> None:
        footnote = tr(
            "Every battle is saved as it is played, in {folder}. "
            "To open one from elsewhere, drop its file on this window.",
            folder=str(battles_dir()),
        )
        room = self.frame(canvas, tr("Saved battles"), footnote)
        if self._paths:
            count = trn("{n} battle", "{n} battles", len(self._paths))
            canvas.text(count, (room.right - 12, 54), 14, DIM, anchor="midright")
        else:
            words = tr("There are no saved battles yet.")
            canvas.text(words, room.center, 17, DIM, anchor="center")

        def rows(top: float) -> float:
            for index, path in enumerate(self._paths):
                rect = FRect(room.left, top + index * (_ROW + _GAP), room.width - 12, _ROW)
                if rect.colliderect(room):
                    self._row(canvas, rect, index, summary(path))
            return top + len(self._paths) * (_ROW + _GAP) - _GAP

        self.scroller.show(canvas, room, rows)

    def _row(self, canvas: Canvas, rect: FRect, index: int, saved: Summary) -> None:
        shell, scenario = self.shell, saved.scenario
        hot = canvas.hit(f"saved:{index}", rect, partial(watch, shell, saved.path))
        widgets.face(canvas, rect, "plain", True, hot)
        picture = FRect(rect.left + 8, rect.top + 8, 150, _ROW - 16)
        left, width = picture.right + 18, 560
        canvas.text(title(saved), (left, rect.top + 24), 18, weight="bold", fit=width)
        facts = [f"{saved.modified:%Y-%m-%d %H:%M}"]
        facts += [local(saved.name, scenario)] * bool(saved.title)
        facts += [tr("Played by passing the file")] * saved.by_file
        canvas.text(" · ".join(facts), (left, rect.top + 49), 13, DIM, fit=width)
        if saved.table:
            canvas.sprite(self._picture(canvas, picture, saved.table), picture.center)
            _sides(canvas, FRect(left, rect.top + 64, width + 60, 20), saved.table)
        else:
            canvas.box(picture, WINDOW)
            canvas.icon("warning", picture.center, 34, HARM)
        if fault := saved.problem or saved.damage:
            words, top = say(fault.cause), rect.top + (64 if saved.problem else 88)
            with canvas.clipped(rect.inflate(0, -8)):
                canvas.paragraph(words, (left, top), width + 60 * bool(saved.problem), 12, HARM)
        else:
            canvas.text(saved.path.name, (left, rect.top + 98), 11, widgets.FAINT, fit=width)
        ink = HARM if saved.problem else GOLD if saved.finished else TEXT
        at = (rect.right - 16, rect.top + 30)
        canvas.text(progress(saved), at, 17, ink, "bold", "midright", fit=390)
        self._buttons(canvas, rect, index, saved)

    def _buttons(self, canvas: Canvas, rect: FRect, index: int, saved: Summary) -> None:
        shell, path = self.shell, saved.path
        buttons: list[tuple[str, str, str, Action, str]] = [
            ("delete", "", "trash", partial(self._ask_to_delete, saved), tr("Delete"))
        ]
        if saved.scenario:
            buttons += [
                ("send", "", "send", partial(show_file, shell, path), tr("Send the file")),
                ("rename", "", "pencil", partial(self._rename, saved), tr("Rename")),
                ("watch", tr("Watch"), "play", partial(watch, shell, path), ""),
            ]
            if not saved.finished:
                buttons.append(
                    ("resume", tr("Resume"), "fight", partial(open_file, shell, path), "")
                )
        right = rect.right - 14
        for id, label, icon, action, tip in buttons:
            place = FRect(0, rect.bottom - 54, 118 if label else 40, 40).move_to(right=right)
            widgets.button(
                canvas, f"{id}:{index}", place, label, action, icon=icon, tip=tip,
                style="main" if id == "resume" else "plain",
            )  # fmt: skip
            right = place.left - 6

    def _picture(self, canvas: Canvas, rect: FRect, table: Table) -> pygame.Surface:
        """The table as the battle was left, with a dot for each miniature that stands."""
        size, scenario = (canvas.px(rect.width), canvas.px(rect.height)), table.scenario
        key = (size, scenario.size_cm, scenario.ground, scenario.terrain)
        # A backdrop is held only until it is painted, since a fine one is large.
        painting, ground = self._pictures.pop(key, (None, None))
        if ground is None or (painting and painting.ready):
            backdrop = painting or self.shell.backdrop(scenario)
            painting, ground = None if backdrop.ready else backdrop, backdrop.thumbnail(size)
        self._pictures[key] = (painting, ground)
        if len(self._pictures) > _KEPT_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        picture, (wide, deep) = ground.copy(), scenario.size_cm
        scale = max(size[0] / wide, size[1] / deep)
        view = View(((size[0] - wide * scale) / 2, (size[1] - deep * scale) / 2), scale)
        for outline in (1, 0):
            for each in (each for each in table if each.active):
                colour = OUTLINE if outline else SIDES[scenario.side(each.side).colour].rim
                radius = max(2.2 * canvas.scale, each.radius * scale) + outline
                pygame.draw.aacircle(picture, colour, view.to_screen(each.at), radius)
        return picture

    def _rename(self, saved: Summary) -> None:
        def keep(text: str) -> str | None:
            try:
                if text != title(saved):
                    rename(saved.path, text)
            except BadFile as bad:
                return say(bad.problems[0].cause)
            return None

        about = tr("The name is kept inside the file. Leave it empty for the scenario’s name.")
        entry = TextEntry(title(saved), TITLE_LIMIT)
        self.shell.open(AskText(self.shell, tr("Rename"), about, entry, keep))

    def _ask_to_delete(self, saved: Summary) -> None:
        text = f"{title(saved)} · {progress(saved)}\n{saved.path.name}\n\n"
        text += tr("The file will be deleted for good.")
        yes = Option("confirm", tr("Delete"), partial(self._delete, saved.path))
        self.shell.open(Message(self.shell, tr("Delete this battle?"), text, yes))

    def _delete(self, path: Path) -> None:
        try:
            delete(path)
        except BadFile as bad:
            why = say(bad.problems[0].cause)
            self.shell.open(Message(self.shell, tr("The battle was not deleted"), why))
        else:
            self._paths.remove(path)


def _sides(canvas: Canvas, rect: FRect, table: Table) -> None:
    scenario, x, points = table.scenario, rect.left, totals(table)
    for side in scenario.sides:
        force = [each for each in table if each.side == side.id]
        standing = sum(not each.casualty for each in force)
        left = tr(
            "{points} pts · {standing} of {all} standing",
            points=points[side.team], standing=standing, all=len(force),
        )  # fmt: skip
        if len(scenario.sides) > 2:
            left = f"{standing}/{len(force)}"
        widgets.side_mark(canvas, side.colour, (x + 8, rect.centery), 16)
        name = terms.side_name(side.id, scenario)
        room = rect.width / len(scenario.sides) - 44 - canvas.width(left, 12)
        x = canvas.text(name, (x + 22, rect.centery), 13, weight="bold", fit=room).right + 6
        x = canvas.text(left, (x, rect.centery), 12, DIM).right + 16
