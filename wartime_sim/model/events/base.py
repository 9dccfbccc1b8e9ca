"""What all events share."""

from msgspec import Struct


class BaseEvent(Struct, frozen=True, tag_field="event", tag=True, omit_defaults=True):
    """The class and field names are part of the log format.

    `unit` is a miniature, except where a docstring says that it may be a group.
    """
