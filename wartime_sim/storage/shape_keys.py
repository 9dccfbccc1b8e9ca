"""The keys that give a piece of terrain, a zone or a deployment zone its outline."""

from typing import Any

from msgspec import Struct

from wartime_sim.model import shapes
from wartime_sim.model.measures import Outline, Point
from wartime_sim.model.phrase import phrase
from wartime_sim.storage.limits import MAX_POINTS_IN_SHAPE
from wartime_sim.storage.reader import BAD, Reader, Values, fields_of
from wartime_sim.storage.toml_file import Place


class Shape(Struct, frozen=True, kw_only=True):
    polygon: Outline | None = None
    rectangle: tuple[Point, Point] | None = None
    circle: Point | None = None
    radius_cm: float = 0
    line: Outline | None = None
    width_cm: float = 0
    smooth: bool = False


SHAPE_KEYS = tuple(fields_of(Shape))
_FORMS = ("polygon", "rectangle", "circle", "line")
_MEASURES = {"circle": "radius_cm", "line": "width_cm"}
_KEPT_OUTLINES = 10_000
# The editor reads the whole scenario after each edit, and few shapes have changed.
_sound_outlines: dict[str, Outline] = {}


def least_corners(keys: Values) -> int:
    """Without reading the points, of which the last may repeat the first."""
    lists = ((keys.get("polygon"), 1), (keys.get("line"), 2))
    return sum(
        each * (len(points) - (points[0] == points[-1]))
        for points, each in lists
        if points and isinstance(points, list)
    )


def read_outline(
    reader: Reader, keys: Values, place: Place, size: Point | None, width_cm: float | None = None
) -> Any:
    """The outline that the keys give, or BAD. `width_cm` is for a line that states none."""
    written = repr(([(key, keys[key]) for key in SHAPE_KEYS if key in keys], size, width_cm))
    if (outline := _sound_outlines.get(written)) is None:
        outline = _read_outline(reader, keys, place, size, width_cm)
        if len(_sound_outlines) >= _KEPT_OUTLINES:
            _sound_outlines.clear()
        if outline is not BAD:
            _sound_outlines[written] = outline
    return outline


def _read_outline(
    reader: Reader, keys: Values, place: Place, size: Point | None, width_cm: float | None
) -> Any:
    values = reader.values(Shape, keys, place)
    forms = [form for form in _FORMS if form in values]
    if len(forms) != 1:
        cause = phrase("This needs exactly one shape: polygon, rectangle, circle or line.")
        return reader.report(place, cause)
    form = forms[0]
    if form == "line" and width_cm:
        values.setdefault("width_cm", width_cm)
    for owner, measure in _MEASURES.items():
        if owner == form and measure not in values:
            reader.missing(place, measure)
            return BAD
        if owner != form and measure in values:
            cause = phrase('This goes only with "{key}".', key=owner)
            return reader.report(place.key(measure), cause)
    shape = reader.build(Shape, values, place)
    if shape is None:
        return BAD
    outline = shapes.distinct(_corners(shape), closed=True)
    return _checked(reader, outline, form, place.key(form), size)


def _corners(shape: Shape) -> Outline:
    if shape.circle:
        return shapes.circle(shape.circle, shape.radius_cm)
    if shape.line:
        line = shapes.distinct(shape.line, closed=False)
        if shape.smooth:
            line = shapes.distinct(shapes.rounded(line, closed=False), closed=False)
        return shapes.band(line, shape.width_cm) if len(line) > 1 else ()
    corners = shapes.rectangle(*shape.rectangle) if shape.rectangle else shape.polygon or ()
    corners = shapes.distinct(corners, closed=True)
    return shapes.rounded(corners, closed=True) if shape.smooth and corners else corners


def _checked(reader: Reader, outline: Outline, form: str, place: Place, size: Point | None) -> Any:
    if len(outline) > MAX_POINTS_IN_SHAPE:
        cause = phrase(
            "This makes {count} corners, over the limit of {limit} for one shape.",
            count=len(outline),
            limit=MAX_POINTS_IN_SHAPE,
        )
    elif shapes.is_flat(outline):
        cause = phrase("This shape has no area.")
    elif (near := shapes.crossing(outline)) and form == "line":
        cause = phrase(
            "Near [{x}, {y}] this line meets itself or bends too tightly for its width. "
            "Make it two pieces.",
            x=near[0],
            y=near[1],
        )
    elif near:
        cause = phrase(
            "This shape crosses itself: the edge from [{x}, {y}] meets another. "
            "List the corners in order round the shape.",
            x=near[0],
            y=near[1],
        )
    elif size and any(
        max(along) <= 0 or min(along) >= side
        for along, side in zip(zip(*outline, strict=True), size, strict=True)
    ):
        return off_table(reader, place, size)
    else:
        return outline
    return reader.report(place, cause)


def off_table(reader: Reader, place: Place, size: Point) -> Any:
    cause = phrase(
        "This is off the table, which is {width} by {depth} cm.", width=size[0], depth=size[1]
    )
    return reader.report(place, cause)
