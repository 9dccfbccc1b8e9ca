"""Making the report or the GIF in a thread, while the window carries on."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Literal

import pygame
from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, WINDOW
from wartime_sim.play.loading import BattleLog
from wartime_sim.report.exports import gif_job, html_job, run
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog, Message, Option
from wartime_sim.ui.file_dialogs import FileIsAt, SaveAs, cause
from wartime_sim.ui.shell import Shell

Kind = Literal[".html", ".gif"]


class Export(Dialog):
    has_way_back = True  # in the still that it draws over

    def __init__(self, shell: Shell, log: BattleLog, kind: Kind, path: Path) -> None:
        super().__init__(shell)
        self._log, self._kind = log, kind
        self._path = path
        self._share, self._waited = 0.0, 0.0
        self._cancelled = False
        self._work: Future[bool] | None = None
        self._behind: pygame.Surface | None = None

    def leave(self) -> None:
        self._cancelled = True

    def close(self) -> None:
        self.leave()
        super().close()

    def _progress(self, share: float) -> bool:
        self._share = share
        return not self._cancelled

    def update(self, seconds: float) -> bool:
        self._waited += seconds
        if self._work is None and self._behind:
            job = (html_job if self._kind == ".html" else gif_job)(self._log, self._path)
            worker = ThreadPoolExecutor(1, "export")
            self._work = worker.submit(run, job, self._progress)
            worker.shutdown(wait=False)
        elif self._work and self._work.done():
            try:
                self._work.result()
            except OSError as error:
                self._failed(error)
            else:
                self._done()
        return True

    def _done(self) -> None:
        self.close()
        if self._kind == ".html":
            title = tr("The report is ready")
            text = tr("It is one page that opens in any browser, with nothing else to send.")
        else:
            title, text = tr("The GIF is ready"), tr("It plays in any browser, and in most chats.")
        self.shell.open(FileIsAt(self.shell, title, text, self._path, opens=True))

    def _failed(self, error: OSError) -> None:
        self.close()
        shell = self.shell

        def again(path: Path) -> None:
            shell.open(Export(shell, self._log, self._kind, path))

        choose = partial(shell.open, SaveAs(shell, tr("Save as"), self._path, again))
        text = tr(
            "{path} could not be written ({cause}).", path=str(self._path), cause=cause(error)
        )
        elsewhere = Option("save-as", tr("Save as") + "…", choose)
        shell.open(Message(shell, tr("The file was not saved"), text, elsewhere))

    def draw(self, canvas: Canvas) -> None:
        # The viewer beneath is a still, so that the job has the table's sprites to itself.
        if self._behind is None:
            self._behind, self.floats = canvas.surface.copy(), False
        canvas.surface.blit(self._behind)
        title = tr("Making the report…") if self._kind == ".html" else tr("Making the GIF…")
        room, share = self.frame(canvas, title, 460, 96, dismissed=False), self._share
        bar = FRect(room.left, room.top + 8, room.width, 16)
        canvas.box(bar, WINDOW, radius=8)
        done = FRect(bar.topleft, (max(16, bar.width * share), 16))
        if not share:  # painting the terrain tells nothing of how far it has got
            done.x += (bar.width - 16) * math.sin(1.5 * self._waited) ** 2
        canvas.box(done, GOLD, radius=8)
        cancel = FRect(room.right - 160, room.bottom - 40, 160, 40)
        canvas.text(f"{round(100 * share)}%", (room.left, cancel.centery), 18, DIM, "bold")
        widgets.button(canvas, "cancel", cancel, tr("Cancel"), self.close)
