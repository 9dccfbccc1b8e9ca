"""Making the report or the GIF a little at a time, while the window carries on."""

import time
from collections.abc import Generator
from functools import partial
from pathlib import Path
from typing import Literal

from pygame import FRect

from wartime_sim.draw.palette import DIM, GOLD, WINDOW
from wartime_sim.play.loading import BattleLog
from wartime_sim.report.exports import export_path, gif_job, html_job
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Canvas
from wartime_sim.ui.dialogs import Dialog, Message, Option
from wartime_sim.ui.file_dialogs import FileIsAt, SaveAs, cause
from wartime_sim.ui.shell import Shell

Kind = Literal[".html", ".gif"]
_SLICE_SECONDS = 0.05


class Export(Dialog):
    def __init__(self, shell: Shell, log: BattleLog, kind: Kind, path: Path | None = None) -> None:
        super().__init__(shell)
        self._log, self._kind = log, kind
        self._path = path or export_path(log, kind)
        make = html_job if kind == ".html" else gif_job
        self._job: Generator[float, None, object] = make(log, self._path)
        self._share: float | None = None

    def leave(self) -> None:
        self._job.close()

    def close(self) -> None:
        self.leave()
        super().close()

    def update(self, seconds: float) -> bool:
        if self._share is None:  # the bar is shown before the work starts
            self._share = 0.0
            return True
        until = time.monotonic() + _SLICE_SECONDS
        try:
            while time.monotonic() < until:
                self._share = next(self._job)
        except StopIteration:
            self._done()
        except OSError as error:
            self._failed(error)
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
        title = tr("Making the report…") if self._kind == ".html" else tr("Making the GIF…")
        room, share = self.frame(canvas, title, 460, 96), self._share or 0.0
        canvas.hits[:] = [each for each in canvas.hits if each.id != "outside"]  # a stray click
        bar = FRect(room.left, room.top + 8, room.width, 16)
        canvas.box(bar, WINDOW, radius=8)
        canvas.box(FRect(bar.topleft, (max(16, bar.width * share), 16)), GOLD, radius=8)
        cancel = FRect(room.right - 160, room.bottom - 40, 160, 40)
        canvas.text(f"{round(100 * share)}%", (room.left, cancel.centery), 18, DIM, "bold")
        widgets.button(canvas, "cancel", cancel, tr("Cancel"), self.close)
