"""Undo, which past a die or a reaction asks first."""

from functools import partial

from wartime_sim.play.session import Session
from wartime_sim.text.language import say, tr
from wartime_sim.ui.canvas import Action
from wartime_sim.ui.dialogs import Message, Option
from wartime_sim.ui.saving import by_file_take_back
from wartime_sim.ui.shell import Shell


def undoes_at_will(session: Session) -> bool:
    """Whoever has only the computer against them needs nobody's leave."""
    teams = {each.team for each in session.battle.scenario.sides if each.id not in session.bots}
    return len(teams) == 1 and not session.by_file


def offer_undo(shell: Shell, session: Session, undone: Action) -> None:
    def take_back(agreed: bool) -> None:
        session.undo(agreed)
        undone()

    refusal = session.undo_refusal()
    if refusal is None:
        take_back(agreed=False)
    elif not session.undo_refusal(agreed=True):
        alone = undoes_at_will(session)
        label = tr("Take it back") if alone else tr("We agree")
        agree = Option("agree", label, partial(take_back, agreed=True))
        text = f"{say(refusal.why)} {_terms(session, alone)}"
        shell.open(Message(shell, tr("Take it back?"), text, agree))


def _terms(session: Session, alone: bool) -> str:
    if session.by_file:
        return by_file_take_back()
    if alone:
        return tr(
            "You can still go back to your last decision. The log will say so, and the same dice "
            "will come up again."
        )
    return tr(
        "If every player agrees, the whole action can still be taken back. "
        "The log will say so, and the same dice will come up again."
    )
