from tests.scenes import blue, orange
from tests.ui.hands import at_table


def test_a_figure_is_not_parted_from_its_unit():
    canvas = at_table(blue("ana", 20), orange("bruno", 50)).shell.canvas
    room = canvas.width("Noor moves 9.6", 13) + 2
    assert canvas.wrap("Noor moves 9.6 K", room, 13) == ("Noor moves", "9.6 K")
    assert canvas.wrap("Noor moves 9.6 Kai", room, 13) == ("Noor moves 9.6", "Kai")


def test_the_row_of_odds_says_what_it_counts():
    hands = at_table(blue("ana", 20), orange("bruno", 50))
    hands.point("bruno")
    assert "0 wounds" in hands.text
