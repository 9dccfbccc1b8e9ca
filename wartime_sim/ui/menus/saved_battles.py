"""Choosing a saved battle."""

from functools import partial

from pygame import FRect

from wartime_sim.draw.palette import DIM, HARM
from wartime_sim.play.loading import Summary
from wartime_sim.storage.folders import battles_dir
from wartime_sim.text.language import local, tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.menus.opening import open_file
from wartime_sim.ui.menus.page import Page
from wartime_sim.ui.shell import Shell


def title(saved: Summary) -> str:
    return local(saved.name, saved.scenario)


def progress(saved: Summary) -> str:
    if saved.scenario is None:
        return tr("Cannot be opened")
    if saved.finished:
        return tr("Finished")
    if saved.round == 0:
        return tr("Deployment")
    return tr("Round {round} of {rounds}", round=saved.round, rounds=saved.scenario.rounds)


class SavedBattles(Page):
    def __init__(self, shell: Shell, saved: list[Summary]) -> None:
        super().__init__(shell)
        self._saved = saved

    def draw(self, canvas: Canvas) -> None:
        footnote = tr(
            "Every battle is saved as it is played, in {folder}. "
            "To open one from elsewhere, drop its file on this window.",
            folder=str(battles_dir()),
        )
        room = self.frame(canvas, tr("Load a battle"), footnote)
        if not self._saved:
            canvas.text(
                tr("There are no saved battles yet."), room.center, 17, DIM, anchor="center"
            )

        def rows(top: float) -> float:
            for index, saved in enumerate(self._saved):
                rect = FRect(room.left, top, room.width - 12, 84)
                if rect.colliderect(room):
                    self._row(canvas, rect, index, saved)
                top = rect.bottom + 8
            return top - 8

        self.scroller.show(canvas, room, rows)

    def _row(self, canvas: Canvas, rect: FRect, index: int, saved: Summary) -> None:
        hot = canvas.hit(f"saved:{index}", rect, partial(open_file, self.shell, saved.path))
        widgets.face(canvas, rect, "plain", True, hot)
        picture = FRect(rect.left + 8, rect.top + 8, 102, 68)
        if saved.scenario:
            self.thumbnail(canvas, saved.scenario, picture)
        else:
            canvas.icon("warning", picture.center, 30, HARM)
        left = picture.right + 18
        canvas.text(title(saved), (left, rect.top + 30), 17, weight="bold", fit=700)
        canvas.text(saved.path.name, (left, rect.top + 56), 12, DIM, fit=700)
        right = rect.right - 20
        canvas.text(progress(saved), (right, rect.top + 30), 15, weight="bold", anchor="midright")
        when = f"{saved.modified:%Y-%m-%d %H:%M}"
        canvas.text(when, (right, rect.top + 56), 12, DIM, anchor="midright")
