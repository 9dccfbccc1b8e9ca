"""What has happened. Events carry outcomes, so that folding them needs no rules."""

from msgspec import Struct

from wartime_sim.model.events.core import *
from wartime_sim.model.events.magic import *
from wartime_sim.model.events.story import *
from wartime_sim.model.events.travel import *
from wartime_sim.model.events.wounds import *
from wartime_sim.model.orders import Order

# Raised whenever the same orders and dice could give other events.
RULES_VERSION = 2

Event = Core | Travel | Magic | Wounds | Story


class Step(Struct, frozen=True):
    """One accepted order with its events. Step 0 has no order: it opens the battle."""

    order: Order | None
    events: tuple[Event, ...]
    settled: bool = True  # False while its action waits for an answer, such as a reaction
