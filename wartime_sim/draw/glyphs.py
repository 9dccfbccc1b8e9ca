"""The outlines of the icons for travel, magic and the story, and of creatures and transports."""

from typing import NamedTuple

from wartime_sim.draw.sketch import box, disc, oval, sparkle


class Glyph(NamedTuple):
    """Paths in a square from (0, 0) to (24, 24)."""

    filled: str = ""
    stroked: str = ""
    width: float = 2.4
    turn: float = 0


_HEART = (
    "M12 21.5C5 16 1.5 12.5 1.5 8.2C1.5 2.5 9 1 12 6.5"
    "C15 1 22.5 2.5 22.5 8.2C22.5 12.5 19 16 12 21.5Z"
)
_WAGON = "M2 12v5.5h20V12"
_WHEELS = disc(7, 21, 2.4) + disc(17, 21, 2.4)

TRAVEL = {
    "drive": Glyph(disc(12, 12.5, 3.2), disc(12, 12, 9.5) + "M3 11l9 1 9-1M12 13v8"),
    "embark": Glyph("M6.5 8h11L12 14.5Z" + _WHEELS, _WAGON + "M12 1.5V8"),
    "disembark": Glyph("M6.5 7h11L12 .5Z" + _WHEELS, _WAGON + "M12 7v6"),
    "level_up": Glyph("M12 1l8 9h-5v6H9v-6H4Z", "M3 20.5h18"),
    "level_down": Glyph("M12 17l8-9h-5V2H9v6H4Z", "M3 20.5h18"),
}
STORY = {
    "book": Glyph("M1 3.5q6-1.5 10 2v16q-4-3.5-10-2ZM23 3.5q-6-1.5-10 2v16q4-3.5 10-2Z"),
    "search": Glyph("", disc(10, 10, 7) + "M15.5 15.5L22 22", 2.6),
    "objective": Glyph(
        "M2 11V9q0-5 5-5h10q5 0 5 5v2h-7V9H9v2ZM2 12.5h7V16h6v-3.5h7V21H2Z" + box(10.5, 10.5, 3, 4)
    ),
    "helpers": Glyph(
        disc(8, 7, 4)
        + disc(18, 8.5, 3.2)
        + "M.5 21q0-8.5 7.5-8.5t7.5 8.5Z"
        + "M17.2 21q0-5-2.4-7q8.7-2.5 8.7 7Z"
    ),
    "at_once": Glyph("M23 7l-7-4.5v9ZM23 17l-7-4.5v9Z", "M1.5 12H6q3-5 6-5h5M6 12q3 5 6 5h5", 2.6),
    "referee": Glyph(
        "M1.5 15h8q-4 7-8 0ZM14.5 15h8q-4 7-8 0Z",
        "M12 2.5v19M7.5 21.5h9M5.5 6h13M2 15l3.5-9L9 15M15 15l3.5-9L22 15",
        1.7,
    ),
    "heart": Glyph(_HEART),
    "reserve": Glyph(
        disc(8, 6, 4) + "M.5 21q0-9.5 7.5-9.5h2q-2.5 5 .5 9.5Z",
        disc(17.3, 16, 5.5) + "M17.3 13v3.2l2 1.3",
        1.8,
    ),
    "asleep": Glyph("", "M3 10h9L3 21h9M15 3h6l-6 7.5h6", 2.8),
}
MAGIC = {
    "cast": Glyph(
        sparkle(16, 8, 8) + sparkle(5, 5, 3.5) + sparkle(19.5, 19.5, 3.5), "M3 21l8-8", 3
    ),
    "scroll": Glyph(
        "",
        "M5 3h11q3 0 3 3v11M5 3Q2 3 2 8h5M5 3q2 0 2 3v12q0 3 2 3h10q3 0 3-4H11q0 4-2 4"
        "M11 8h4M11 12h4",
        1.9,
    ),
    "spell_damage": Glyph("M15 .5L3.5 14H10L8 23.5 20.5 9H13.5Z"),
    "spell_change": Glyph("M7 2l6 8H9v11H5V10H1ZM17 22l6-8h-4V3h-4v11h-4Z"),
    "spell_drain": Glyph("M12 1q8 10 8 14a8 8 0 0 1-16 0q0-4 8-14Z" + box(7.5, 13.7, 9, 2.8)),
    "spell_push": Glyph("M23.5 12L15 5v14Z", "M2 7q2 5 0 10M6.5 4q4 8 0 16M12 12h4"),
    "spell_heal": Glyph(_HEART + "M10.5 8.5h3v3h3v3h-3v3h-3v-3h-3v-3h3Z"),
    "spell_hide": Glyph(
        disc(12, 12, 3), "M1.5 12C7 4 17 4 22.5 12C17 20 7 20 1.5 12ZM4 21L20 3", 2
    ),
    "spell_door": Glyph("M4 22V10a8 8 0 0 1 16 0v12Z" + sparkle(12, 12, 6.5)),
    "spell_raise": Glyph(
        "M12 .5l6 7H6Z"
        + box(2, 10, 9.2, 5)
        + box(12.8, 10, 9.2, 5)
        + box(2, 16.6, 4, 5)
        + box(7.6, 16.6, 8.8, 5)
        + box(18, 16.6, 4, 5)
    ),
    "spell_summon": Glyph(
        disc(12, 4, 3.2) + "M6 8.5h12L12 19Z", "M6 15.5C-6 24.5 30 24.5 18 15.5", 2
    ),
    "spell_bonus": Glyph("", "M12 1.5L22 9v6l-10 7.5L2 15V9ZM12 8v8M8 12h8", 2.2),
    "spell_grant": Glyph(
        disc(12, 9, 8) + sparkle(12, 9, 6) + "M6 17l5 2-5.5 4.5ZM18 17l-5 2 5.5 4.5Z"
    ),
}
CREATURES = {
    "beast": Glyph(
        "M12 11q4 0 7 6.5q1.5 6-7 3.5q-8.5 2.5-7-3.5Q8 11 12 11Z"
        + oval(3.2, 10.5, 2.6, 3.4)
        + oval(8.6, 5, 2.8, 4)
        + oval(15.4, 5, 2.8, 4)
        + oval(20.8, 10.5, 2.6, 3.4)
    ),
    "flyer": Glyph("M12 6l2.5 4Q17 4 24 3q0 11-9 13l1 6-4-2-4 2 1-6Q0 14 0 3q7 1 9.5 7Z"),
    "drone": Glyph(
        disc(12, 12, 3.6),
        "".join(disc(x, y, 3.6) for x in (5.2, 18.8) for y in (5.2, 18.8)) + "M8 8l8 8M16 8l-8 8",
        2.2,
    ),
}
TRANSPORTS = {
    "car": Glyph(
        "M0 16v-5l3-.5L6 5h9l4 5.5 5 1.5v4ZM7.2 7l-1.7 3.5h11L14 7Z",
        disc(6, 17, 1.6) + disc(18, 17, 1.6),
        3.2,
    ),
    "truck": Glyph(
        box(0, 4, 14, 13) + "M15.3 7H21l3 5.5V17h-8.7ZM17 9v3.5h5L20 9Z",
        disc(5, 18, 1.4) + disc(19, 18, 1.4),
        3,
    ),
    "tank": Glyph(
        "M5 11l1.5-6H13l1.5 1.7H24v2.2h-9V11ZM4 12.3h16a4 4 0 0 1 0 8H4a4 4 0 0 1 0-8Z"
        + "".join(disc(x, 16.3, 1.6) for x in (4.5, 9.5, 14.5, 19.5))
    ),
    "helicopter": Glyph(
        "M0 7h2l1.5 3H10q1-2 5-2q8 0 8 6q0 3-4 3h-5q-4 0-5-4H1ZM16 10v3.5h5Q20 10 16 10Z",
        "M5 4h18M14 4v4M10 20.5h12M13 17v3M19 17v3",
        1.8,
    ),
    "boat": Glyph("M.5 16h23l-5 6H5ZM12.5 1l9 13.5h-9ZM11 4v10.5H4Z"),
    "cart": Glyph(
        "M1 5h18l-1 7h-2.5a7 7 0 0 0-11 0H2Z" + disc(10, 16.5, 1.8),
        disc(10, 16.5, 5) + "M18 10l5 4",
        2,
    ),
    "transport": Glyph("M1 6h16l6 6v4H1Z" + "".join(disc(x, 19.3, 2.6) for x in (5, 12, 19))),
}
