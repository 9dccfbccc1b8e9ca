"""Sentences that are worded late, so that they can be shown in the player's language."""

from collections.abc import Callable
from typing import ParamSpec, Union

from msgspec import Struct

P = ParamSpec("P")
Value = Union[str, int, float, "Phrase"]


class Phrase(Struct, frozen=True):
    """An English template, which is also its key in the catalogues, and what fills it."""

    template: str
    values: dict[str, Value]

    def __str__(self) -> str:
        return self.template.format(**{key: plain(value) for key, value in self.values.items()})


def plain(value: Value) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)


def phrase(template: str, /, **values: Value) -> Phrase:
    return Phrase(template, values)


class Refused(Exception):
    """An order that the rules do not allow. Nothing has changed."""

    def __init__(self, rule: str, template: str, /, **values: Value) -> None:
        self.rule = rule
        self.why = Phrase(template, values)
        super().__init__(f"{self.why} ({rule})")


def allows(rule: Callable[P, object], *args: P.args, **keys: P.kwargs) -> bool:
    """Whether a rule lets that pass, for a caller who does not care why not."""
    try:
        rule(*args, **keys)
    except Refused:
        return False
    return True
