"""A battle's file while it is played: trouble in saving it, and sending it to the other player."""

from pathlib import Path

from pygame import FRect

from wartime_sim.draw.palette import HARM
from wartime_sim.play.session import Session
from wartime_sim.text.language import tr
from wartime_sim.ui import widgets
from wartime_sim.ui.canvas import Action, Canvas
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.file_dialogs import FileIsAt, SaveAs, cause
from wartime_sim.ui.shell import Shell


def show_file(shell: Shell, path: Path) -> None:
    text = tr(
        "This one file is the whole battle. Whoever you send it to drops it on their window, "
        "to watch it or to carry on."
    )
    shell.open(FileIsAt(shell, tr("Send the file"), text, path))


def by_file_explained() -> str:
    return tr(
        "Dice are drawn afresh at each order, so nobody can look ahead. It still rests on trust: "
        "a player could try again from an earlier copy of the file."
    )


def by_file_take_back() -> str:
    return tr(
        "If every player agrees, the whole action can still be taken back. The log will say so, "
        "and new dice will be drawn."
    )


def save_as(shell: Shell, session: Session) -> None:
    def save(path: Path) -> OSError | None:
        before = session.save_error
        session.save_as(path)
        error = session.save_error
        if error:
            session.save_error = before  # the old file is as it was
        return error

    shell.open(SaveAs(shell, tr("Save as"), session.log_path, save))


class _Unsaved(Message):
    pass


def query_leaving(shell: Shell, session: Session, go: Action) -> bool:
    """True if the player is now being asked. Closing the window a second time is an answer."""
    asking = session.save_error is not None and not isinstance(shell.screens[-1], _Unsaved)
    if asking:
        text = tr("What has been played since it was last saved will be lost.")
        anyway = Option("leave-anyway", tr("Leave anyway"), go)
        elsewhere = Option("save-as", tr("Save as") + "…", lambda: save_as(shell, session))
        shell.open(_Unsaved(shell, tr("The battle could not be saved"), text, anyway, elsewhere))
    return asking


def draw_file_notice(canvas: Canvas, room: FRect, shell: Shell, session: Session) -> None:
    """Along the top of the table."""
    if error := session.save_error:
        words = tr(
            "The battle is not being saved ({cause}). Play can go on, and each step tries again.",
            cause=cause(error),
        )
        rect = FRect(room.left + 12, room.top + 8, room.width - 24, 42)
        canvas.hit("unsaved", rect)
        widgets.floating(canvas, rect, HARM)
        canvas.text(words, (rect.left + 12, rect.centery), 13, HARM, "bold", fit=rect.width - 170)
        widgets.button(
            canvas, "save-as", FRect(rect.right - 150, rect.top + 5, 145, 32), tr("Save as") + "…",
            lambda: save_as(shell, session), style="main",
        )  # fmt: skip
    elif session.by_file and len(session.battle.steps) > 1:
        label = tr("Send the file")
        # On the frame, where it hides no miniature.
        rect = FRect(0, 0, canvas.width(label, 13, "bold") + 50, 28)
        widgets.button(
            canvas, "send", rect.move_to(bottomright=(room.right + 22, room.top + 5)), label,
            lambda: show_file(shell, session.log_path), icon="send", style="chosen", size=13,
        )  # fmt: skip
