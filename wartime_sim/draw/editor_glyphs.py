"""The outlines of the editor's icons."""

from wartime_sim.draw.glyphs import Glyph
from wartime_sim.draw.sketch import box, disc

_MIRROR = Glyph("M9.5 5v14H1Z", "M12 1.5v3M12 8v3M12 14v3M12 20v2.5M15.5 7.5V18H22Z", 1.6)
_THREE = disc(6, 17, 4) + disc(12, 6, 4) + disc(18, 17, 4)

EDITOR = {
    "pointer": Glyph("M5 1.5l15 12-6.3.8 3.6 6.8-3 1.5-3.4-7L5 20Z"),
    "polygon": Glyph(
        disc(4, 9, 2.6) + disc(17, 3.5, 2.6) + disc(21, 17, 2.6) + disc(7, 21, 2.6),
        "M4 9l13-5.5L21 17 7 21Z",
        1.8,
    ),
    "square": Glyph("", box(3, 5, 18, 14)),
    "circle": Glyph("", disc(12, 12, 9)),
    "diamond": Glyph("", "M12 2.5l9.5 9.5-9.5 9.5L2.5 12Z"),
    "curve": Glyph("", "M2.5 19C9 19 6 5 12 5s3 12 9.5 12"),
    "wall": Glyph(
        "".join(box(x, y, 10, 5) for x in (1.3, 12.7) for y in (3, 16))
        + box(1.3, 9.5, 4.3, 5)
        + box(7, 9.5, 10, 5)
        + box(18.4, 9.5, 4.3, 5)
    ),
    "window": Glyph("", box(4, 3.5, 16, 17) + "M12 4v16M4 12h16", 2.2),
    "door_way": Glyph(box(1, 8, 6, 8) + box(17, 8, 6, 8), "M10 12h.5M13.5 12h.5", 1.6),
    "zone": Glyph(box(8, 8, 8, 8), "M3 8V3h5M16 3h5v5M21 16v5h-5M8 21H3v-5", 2.2),
    "miniature": Glyph(disc(12, 6, 4.2) + "M4 22q0-10.5 8-10.5T20 22Z"),
    "eraser": Glyph(box(7.5, 1, 9, 13) + box(7.5, 15.5, 9, 6.5), turn=45),
    "redo": Glyph("M22.5 8.5L15 2.5v12Z", "M16 8.5H9a6 6 0 0 0 0 12h7", 2.8),
    "copy": Glyph("", box(9, 8, 12, 13.5) + "M4 17V3h11", 2.2),
    "paste": Glyph(box(8, 1.5, 8, 5), "M6 4H4.5v17.5h15V4H18M9 12h6M9 16h6", 2),
    "duplicate": Glyph("", box(8, 8, 14, 14) + "M3 17V3h14M15 11.5v7M11.5 15h7", 2),
    "mirror": _MIRROR,
    "flip": _MIRROR._replace(turn=90),
    "across": Glyph(box(1.5, 2, 8, 8), box(15, 14.5, 7, 7) + "M20 3L4 21", 1.8),
    "turn_back": Glyph("M2 2.5V11h8.5Z", "M5.5 7A8.3 8.3 0 1 1 4.5 16", 2.7),
    "resize": Glyph("M2 2h9l-9 9ZM22 22h-9l9-9Z", "M6 6l12 12"),
    "group": Glyph(_THREE, "M6 17l6-11 6 11Z", 1.8),
    "ungroup": Glyph("", disc(5, 18, 3) + disc(12, 5, 3) + disc(19, 18, 3), 2),
    "ranks": Glyph("".join(disc(x, y, 3.3) for x in (4.5, 12, 19.5) for y in (8, 16))),
    "raise": Glyph(box(8, 2, 14, 14), "M5 9H3v12h12v-2", 2),
    "lower": Glyph("M2 8h4v10h10v4H2Z", box(9, 3, 12, 12), 2),
    "picture": Glyph("M5 18l5-7 4 5 2-2 3 4Z" + disc(16.5, 8.5, 2), box(2, 3.5, 20, 17), 1.8),
    "save": Glyph("M3 3h14l4 4v14H3Z" + box(7, 5, 8, 4.5) + disc(12, 15, 3)),
    "magnet": Glyph("", "M6 3v9a6 6 0 0 0 12 0V3", 4.5),
    "map": Glyph("", "M2.5 6l6-2.5 7 2.5 6-2.5V18l-6 2.5-7-2.5-6 2.5ZM8.5 4v14M15.5 6v14", 1.8),
}
