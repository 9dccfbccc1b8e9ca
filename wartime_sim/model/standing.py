"""A unit's standing orders: how its player wants reactions and FOR answered."""

from typing import Literal

from msgspec import Struct

# "ask" prompts only when the unit could attack; "always" also when it could only step.
ReactionPolicy = Literal["ask", "always", "hold", "fire"]
# "defend" spends FOR on failed defence checks and on nothing else.
FortunePolicy = Literal["ask", "defend", "never"]


class StandingOrder(Struct, frozen=True, kw_only=True):
    reaction: ReactionPolicy = "ask"
    fire_at: int = 20  # per cent to wound
    fortune: FortunePolicy = "ask"
