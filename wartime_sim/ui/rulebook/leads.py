"""What leads to a rule: a place that cites one, a refusal in a tip, or the pointer's card."""

import re
from time import monotonic

from wartime_sim.text.citations import (
    RULE_ID,
    Citation,
    Citations,
    told_origin,
    written,
    written_in,
)
from wartime_sim.text.language import tr
from wartime_sim.ui.canvas import Hit

_REST_SECONDS = 0.5  # longer than a pointer on its way to the log stays over anything
_MOST_SPELT_OUT = 7


def cited_by(hit: Hit | None) -> Citations:
    if hit is None:
        return ()
    return hit.cites() if hit.cites else written_in(hit.tip)


def named_by(hit: Hit | None) -> Citations:
    """Any id in its tip will do, such as that of a field in the editor."""
    ids = re.findall(RULE_ID, hit.tip) if hit else []
    return cited_by(hit) or [Citation(id, told_origin(id)) for id in ids]


def tip_of(hit: Hit) -> str:
    """With its rules, whose they are, and how to open them."""
    cited = cited_by(hit)
    if not cited:
        return hit.tip
    if hit.cites is None:
        told = []  # the tip has them already
    elif len(cited) <= _MOST_SPELT_OUT:
        told = [written(each) for each in dict.fromkeys(cited)]
    else:
        told = [tr("Rules: {ids}", ids=", ".join(dict.fromkeys(each.rule for each in cited)))]
    how = tr("F2 opens the rulebook.") if hit.action else tr("Click to open the rulebook.")
    return "\n".join(filter(None, [hit.tip, *told, how]))


class LastCard:
    """The pointer's card cannot be clicked, so its rules are kept for the mouse to reach.

    They are those of the last card that the pointer rested on, or that was up at a click.
    """

    def __init__(self) -> None:
        self.kept: Citations = ()
        self._shown: Citations = ()
        self._pointer: object = None
        self._since = 0.0

    def see(self, shown: Citations, pointer: object) -> None:
        """After each frame."""
        if (shown, pointer) != (self._shown, self._pointer):
            self._shown, self._pointer, self._since = shown, pointer, monotonic()

    def keep_if_rested(self) -> None:
        """Before each frame. None is drawn while the pointer rests, so it may have left by now."""
        if monotonic() - self._since >= _REST_SECONDS:
            self.keep()

    def keep(self) -> None:
        self.kept = self._shown or self.kept
