import random

import pytest
import shapely

from tests.scenes import piece
from wartime_sim.geometry.board import Board
from wartime_sim.model.shapes import rectangle


@pytest.mark.parametrize("count", [10, 100])
def test_the_sieve_keeps_just_the_pieces_whose_boxes_are_near(count):
    dice = random.Random(count)

    def near(x, y, spread):
        return x + dice.uniform(-spread, spread), y + dice.uniform(-spread, spread)

    corners = [near(30, 30, 40) for _ in range(count)]
    board = Board(tuple(piece(f"p{at}", rectangle(at, near(*at, 15))) for at in corners))
    shapes, kept = [board.outline(each) for each in board.pieces], 0
    for _ in range(200):
        start, margin = near(30, 30, 40), dice.choice((0, 1.25, 6))
        ends = start, near(*start, dice.choice((0.01, 8, 40)))
        box = shapely.envelope(shapely.MultiPoint(ends)).buffer(margin, join_style="mitre")
        found = board.round_about(ends, margin)
        assert found == shapely.intersects(shapes, box).nonzero()[0].tolist()
        kept += len(found)
    assert kept > 50
