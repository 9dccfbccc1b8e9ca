"""The five attributes."""

from typing import Literal

Attribute = Literal["con", "agi", "int", "rea", "vol"]
ATTRIBUTES: tuple[Attribute, ...] = ("con", "agi", "int", "rea", "vol")
