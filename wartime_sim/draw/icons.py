"""One-colour icons, the emblems of the roles, and the die."""

from functools import lru_cache

import pygame

from wartime_sim.draw import glyphs
from wartime_sim.draw.editor_glyphs import EDITOR
from wartime_sim.draw.fonts import text
from wartime_sim.draw.glyphs import Glyph
from wartime_sim.draw.palette import OUTLINE, SIDES, Rgb, darker, lighter, mix
from wartime_sim.draw.sketch import Sketch, box, disc, oval, rounded, stamp
from wartime_sim.model.effects import SpellEffect
from wartime_sim.model.scenario import Colour

_SIGHT = Glyph(disc(12, 12, 2.2), disc(12, 12, 7.3) + "M12 1.5v5M12 17.5v5M1.5 12h5M17.5 12h5")
_CROSS = Glyph("M8.6 2.5h6.8v6.1h6.1v6.8h-6.1v6.1H8.6v-6.1H2.5V8.6h6.1Z")
_SKULL = (
    "M12 2C6 2 3 6 3 11c0 3 1.5 5 4 6v5h2.6v-2.5h1.2V22h2.4v-2.5h1.2V22H17v-5"
    "c2.5-1 4-3 4-6c0-5-3-9-9-9ZM12 14l1.5 2.8h-3Z"
) + (disc(8.2, 11.3, 2.4) + disc(15.8, 11.3, 2.4))
_CHEVRON = "M9 5l7 7-7 7"

_GLYPHS = {
    "move": Glyph(disc(4.5, 19, 3) + "M22.5 3l-9 1.5 6.5 7Z", "M5 18C5 5 13 21 17 8"),
    "sneak": Glyph(
        oval(7, 11, 3.3, 5)
        + oval(7.4, 20, 2.4, 2.5)
        + oval(17, 6.5, 3.3, 5)
        + disc(16.6, 15.5, 2.4)
    ),
    "shoot": _SIGHT,
    "charge": Glyph("", "M2.5 5l6 7-6 7M9 5l6 7-6 7M15.5 5l6 7-6 7", 2.6),
    "fight": Glyph(
        "M2 2l5 1 12 13-3 3L3 7ZM22 2l-1 5-4.5 4-3.5-3.7L17 3ZM7.5 13l3.3 3.6L8 19l-3-3Z",
        "M14 20l6-6M18 18l3.5 3.5M10 20l-6-6M6 18l-3.5 3.5",
        2.2,
    ),
    "leave": Glyph(disc(19.5, 12, 3.2), "M13 12H2.5M8 6l-6 6 6 6"),
    "climb": Glyph("", "M6.5 2.5v19M17.5 2.5v19M7 6.5h10M7 12h10M7 17.5h10"),
    "heal": _CROSS,
    "repair": Glyph(
        "M9.5 -0.5V5h5v-5.5a6.2 6.2 0 0 1-0.2 11.5V22a2.3 2.3 0 0 1-4.6 0V11"
        "A6.2 6.2 0 0 1 9.5 -0.5Z",
        turn=45,
    ),
    "potion": Glyph(
        "M7 14h10l3 7H4Z", "M8.5 2.5h7M10 3v6L3.5 20q0 1.5 2 1.5h13q2 0 2-1.5L14 9V3", 2
    ),
    "loot": Glyph(
        "M7 2h10l-2.5 4h-5ZM9 7.5h6c4 3 6.5 7 6 10.5s-4 4-9 4s-8.5-.5-9-4s2-7.5 6-10.5Z"
        "M12 11.5l3 4-3 4-3-4Z"
    ),
    "door": Glyph("M6 2.5h12V20H6Z" + disc(14.8, 12, 1.4), "M3 21.5h18", 1.8),
    "force": Glyph("M4 2h14l3 2v4l-3 2H4ZM10.3 11h3.8v13h-3.8Z", turn=35),
    "flag": Glyph("M6 2.5l15 5.5-15 6Z", "M6 3v18.5"),
    "exit": Glyph("", "M12 3.5H4v17h8M10 12h11.5M17 7l5 5-5 5"),
    "undo": Glyph("M1.5 8.5L9 2.5v12Z", "M8 8.5h7a6 6 0 0 1 0 12H8", 2.8),
    "end": Glyph("M4 4l12 8-12 8Z" + box(17, 4, 3.4, 16)),
    "menu": Glyph("", "M3.5 6h17M3.5 12h17M3.5 18h17"),
    "help": Glyph(disc(12, 20.3, 1.9), "M7 8c0-6.5 10-6.5 10 0c0 3.5-5 3.5-5 7", 2.8),
    "bulb": Glyph(
        "M12 1.5C4.5 1.5 2 10 7 14l1 3h8l1-3c5-4 2.5-12.5-5-12.5Z", "M9 19.8h6M10.5 22.6h3", 1.8
    ),
    "ruler": Glyph(
        "M0 7.5h3.5v4h1.7v-4h3.4V13h1.7V7.5h3.4v4h1.7v-4h3.4V13h1.7V7.5H24v9H0Z",
        turn=-45,
    ),
    "eye": Glyph(disc(12, 12, 3.6), "M1.5 12C7 3 17 3 22.5 12C17 21 7 21 1.5 12Z", 2),
    "more": Glyph(disc(4.5, 12, 2.4) + disc(12, 12, 2.4) + disc(19.5, 12, 2.4)),
    "check": Glyph("", "M4 13l5.5 5.5L20 6", 3.2),
    "cross": Glyph("", "M5.5 5.5l13 13M18.5 5.5l-13 13", 3.2),
    "warning": Glyph("M12 1.5L23.5 22H.5ZM10.6 8.5h2.8l-.4 7h-2Z" + disc(12, 18.4, 1.5)),
    "chevron_left": Glyph("", _CHEVRON, 3, 180),
    "chevron_right": Glyph("", _CHEVRON, 3),
    "chevron_down": Glyph("", _CHEVRON, 3, 90),
    "plus": Glyph("", "M12 4.5v15M4.5 12h15", 3),
    "minus": Glyph("", "M4.5 12h15", 3),
    "play": Glyph("M6 3l15 9-15 9Z"),
    "pause": Glyph(box(5, 3.5, 5, 17) + box(14, 3.5, 5, 17)),
    "first": Glyph("M20 4L8 12l12 8Z" + box(3.6, 4, 3.4, 16)),
    "last_round": Glyph("", "M4 5v14M14 5l-6 7 6 7M21 5l-6 7 6 7", 2.6),
    "next_round": Glyph("", "M20 5v14M10 5l6 7-6 7M3 5l6 7-6 7", 2.6),
    "last_turn": Glyph("", "M11.5 5l-6 7 6 7M19 5l-6 7 6 7", 2.8),
    "next_turn": Glyph("", "M12.5 5l6 7-6 7M5 5l6 7-6 7", 2.8),
    "note": Glyph("M2.5 3h19v14H11l-5.5 5v-5h-3Z" + box(6, 6.8, 12, 2) + box(6, 11, 8, 2)),
    "chart": Glyph("", "M3 3v18h18.5M7 15.5l4.5-6 4 3L21 5", 2.3),
    "page": Glyph("M4.5 2h10l5 5v15h-15Z" + box(7.5, 11, 9, 2) + box(7.5, 15.5, 9, 2)),
    "film": Glyph("M9.5 8l7 4-7 4Z", box(2.5, 4.5, 19, 15), 2.2),
    "branch": Glyph(disc(6, 4, 3) + "M23 13l-7-5v10Z", "M6 4v18M6 5q0 8 11 8", 2.6),
    "pencil": Glyph(box(9, -1, 6, 3.5) + "M9 4h6v14l-3 6-3-6Z", turn=45),
    "trash": Glyph("M5 8.5h14L17.5 22h-11Z", "M3.5 5.5h17M9.5 2.7h5", 2.2),
    "send": Glyph("M1.5 3L23 12 1.5 21l3-7.7L14 12 4.5 10.7Z"),
    "gear": Glyph(
        "",
        disc(12, 12, 5.6) + "M12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6L7 7M17 17l1.4 1.4"
        "M5.6 18.4L7 17M17 7l1.4-1.4",
        3.8,
    ),
    "folder": Glyph("M2 4h7.5L12 6.5h8V9H5.5L2 18ZM6.5 10.5H23.5L20 20H3Z"),
    "crown": Glyph("M1.5 6l6 5L12 3l4.5 8 6-5L20 17H4Z" + box(4, 18.5, 16, 2.8)),
    "skull": Glyph(_SKULL),
    "dice": Glyph(
        "M12 2l5 12-5 3.5L7 14Z",
        "M12 1.5L22 10v5l-10 7.5L2 15v-5ZM2 15l5-1M22 15l-5-1M12 17v5",
        1.6,
    ),
    "shield": Glyph("M12 1.5c3 2 6 3 9 3c.5 9-2 14.5-9 18c-7-3.5-9.5-9-9-18c3 0 6-1 9-3Z"),
    "clover": Glyph(
        disc(7.5, 6.5, 4.3) + disc(16.5, 6.5, 4.3) + disc(7.5, 15.3, 4.3) + disc(16.5, 15.3, 4.3),
        "M9 8l6 6M15 8l-6 6M12 12v7q0 3 2 4",
        1.8,
    ),
    "fit": Glyph("", "M3 9V3h6M15 3h6v6M21 15v6h-6M9 21H3v-6"),
    "turn": Glyph("M22 2.5V11h-8.5Z", "M18.5 7A8.3 8.3 0 1 0 19.5 16", 2.7),
    "hourglass": Glyph(
        "M9 7h6l-3 4ZM12 15.5l5 5H7Z",
        "M5 2.5h14M5 21.5h14M6.5 3c0 6 4 7 4 9s-4 3-4 9M17.5 3c0 6-4 7-4 9s4 3 4 9",
        1.8,
    ),
    # The roles. Each has a silhouette of its own, since a base may be only 17 px across.
    "soldier": Glyph(
        "M-1 10h6l1-1.5h12V9.5h8V12h-8v1.5h-3l1.5 5.5H12.5L11 14H9l-1 3H5.5l.5-3-7 2Z",
        turn=-40,
    ),
    "leader": Glyph("M12 .5l3.3 7.3 8 .9-6 5.4 1.7 7.9-7-4-7 4 1.7-7.9-6-5.4 8-.9Z"),
    "marksman": _SIGHT._replace(width=2.8),
    "gunner": Glyph("".join(f"M{x} 21V9q0-4 2.7-7q2.7 3 2.7 7v12Z" for x in (2, 9.3, 16.6))),
    "grenadier": Glyph(disc(11, 15.2, 7.6) + box(8, 2.5, 6, 4.5), "M13 3.5q7.5 1 8.3 10", 2.2),
    "medic": _CROSS,
    "scout": Glyph("M0 12C6 2 18 2 24 12C18 22 6 22 0 12Z" + disc(12, 12, 5.2) + disc(12, 12, 2.2)),
    "fighter": Glyph("M12 -3l3 4v14H9V1Z", "M6.5 16.5h11M12 17v7", 3.2, 45),
    "spearman": Glyph("M12 -2.5l5.5 12L12 14 6.5 9.5Z", "M12 12v12", 3),
    "archer": Glyph("M25 12l-6.5-4.5v9Z", "M7 2C18 5 18 19 7 22M1 12h19M7 2.5v19", 2.3, -45),
    "mage": Glyph(
        "M10.5 2Q12 12 21 13.5Q12 15 10.5 24Q9 15 0 13.5Q9 12 10.5 2Z"
        "M19 0l1.4 3.6L24 5l-3.6 1.4L19 10l-1.4-3.6L14 5l3.6-1.4Z"
    ),
    "brute": Glyph(
        "M2 1q1 5 6 5.5q4-1.5 8 0Q21 6 22 1q3 8-2.5 11v4L16 22.5H8L4.5 16v-4Q-1 9 2 1Z"
        "M6.8 11.5l4.2 2-.8 2.3-3.2-.8ZM17.2 11.5l-4.2 2 .8 2.3 3.2-.8Z"
    ),
    "spirit": Glyph(
        "M3.5 22.5V10a8.5 8.5 0 0 1 17 0v12.5l-4.2-3.5L12 22.5 7.7 19Z"
        + oval(8.6, 10.5, 1.9, 2.6)
        + oval(15.4, 10.5, 1.9, 2.6)
    ),
    **glyphs.CREATURES,
    **glyphs.TRANSPORTS,
    **glyphs.TRAVEL,
    **glyphs.STORY,
    **glyphs.MAGIC,
    **EDITOR,
}
ICONS = tuple(_GLYPHS)


def effect_icon(effect: SpellEffect) -> str:
    return f"spell_{effect.__struct_config__.tag}"


def add_icon(sketch: Sketch, name: str, size: float, colour: Rgb) -> None:
    """Draw an icon `size` units across round the sketch's origin."""
    glyph = _GLYPHS[name]
    with sketch.placed(turn=glyph.turn, scale=size / 24), sketch.placed(-12, -12):
        sketch.fill(glyph.filled, colour)
        sketch.stroke(glyph.stroked, colour, glyph.width)


@lru_cache(maxsize=1024)
def icon(name: str, px: int, colour: Rgb) -> pygame.Surface:
    sketch = Sketch((px, px), px / 25)
    add_icon(sketch, name, 24, colour)
    return sketch.render()


@lru_cache(maxsize=512)
def die(face: int | str, px: int, colour: Colour) -> pygame.Surface:
    """A D10 in a side's colour."""
    side = SIDES[colour]
    sketch = Sketch((px, px), px / 100, ink=3)
    sketch.shape("M0-46L44-17V20L0 46-44 20V-17Z", lighter(side.rim, 0.3))
    sketch.fill("M0-46L44-17V20L31 14Z", mix(side.rim, side.centre, 0.15))
    sketch.fill("M-44 20L-31 14 0 33V46Z", mix(side.rim, side.centre, 0.3))
    sketch.fill("M44 20L31 14 0 33V46Z", darker(side.rim, 0.42))
    sketch.fill("M0-46L33 14 0 34-33 14Z", lighter(side.rim, 0.72))
    picture = sketch.render()
    number = text(str(face), round(px * (0.46 if len(str(face)) < 2 else 0.38)), OUTLINE, "black")
    stamp(picture, number, (px / 2, px * 0.53))
    return picture


@lru_cache(maxsize=128)
def d6(face: int, px: int, colour: Colour) -> pygame.Surface:
    rim, sketch = SIDES[colour].rim, Sketch((px, px), px / 100, ink=3)
    sketch.shape(rounded(-42, -42, 84, 84, 16), mix(rim, SIDES[colour].centre, 0.2))
    sketch.fill(rounded(-39, -39, 74, 73, 13), lighter(rim, 0.72))
    pairs = ((20, -20), (20, 20), (20, 0))[: face // 2]
    pips = [(0, 0)] * (face % 2) + [(way * x, way * y) for x, y in pairs for way in (1, -1)]
    sketch.fill("".join(disc(x - 2, y - 2, 7.5) for x, y in pips), OUTLINE)
    return sketch.render()
