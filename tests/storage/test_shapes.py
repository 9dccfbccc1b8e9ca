"""The outlines that the scenario format's shapes make."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LinearRing, Polygon

from wartime_sim.model import shapes


def test_a_line_keeps_its_width_round_a_corner():
    assert shapes.band([(0, 0), (10, 0), (10, 10)], 2) == (
        (0, -1), (11, -1), (11, 10), (9, 10), (9, 1), (0, 1),
    )  # fmt: skip


def test_a_smoothed_line_keeps_its_ends_and_loses_its_corner():
    line = shapes.rounded([(0, 0), (10, 0), (10, 10)], closed=False)
    assert (line[0], line[-1]) == ((0, 0), (10, 10))
    assert (10, 0) not in line


def test_a_circle_is_close_to_round():
    assert Polygon(shapes.circle((3, 4), 10)).area == pytest.approx(314.16, rel=0.02)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=7))
def test_an_outline_is_sound_exactly_when_shapely_agrees(points):
    outline = shapes.distinct(points, closed=True)
    sound = not shapes.is_flat(outline) and shapes.crossing(outline) is None
    assert sound == (len(outline) >= 3 and LinearRing(outline).is_simple)
