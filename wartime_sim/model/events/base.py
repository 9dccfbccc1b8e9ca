"""What all events share."""

from msgspec import Struct


class BaseEvent(Struct, frozen=True, tag_field="event", tag=True, omit_defaults=True, gc=False):
    """The class and field names are part of the log format.

    Events hold no cycles, and a long log opens faster with the collector kept off them.

    `unit` is a miniature, except where a docstring says that it may be a group.
    """
