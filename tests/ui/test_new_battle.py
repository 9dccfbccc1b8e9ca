from tests.ui.hands import Hands


def test_the_card_tells_a_scenarios_size_briefing_and_features():
    hands = Hands()
    hands.click("new")
    hands.click("scenario:crypt")
    hands.point("feature:square")
    for words in ("90 × 60 cm", "crown", "Squads Magic Grid", "from square to square"):
        assert words in hands.text
