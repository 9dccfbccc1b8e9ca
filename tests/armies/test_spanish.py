import tomllib

import pytest

from wartime_sim.model.bundled import ASSETS
from wartime_sim.storage.catalogues import catalogue


def words_in(data):
    """All that a player reads."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if key in ("name", "briefing", "text") and isinstance(value, str):
            yield value
        elif key != "translations" and isinstance(value, dict | list):
            yield from words_in(value)


@pytest.mark.parametrize(
    "path", sorted([*ASSETS.glob("armies/*"), *ASSETS.glob("missions/*")]), ids=lambda e: e.stem
)
def test_every_word_of_an_army_or_a_mission_has_spanish(path):
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    known = set(data["translations"]["es"])
    for name in (*data.get("catalogues", ()), "terrain"):
        known |= set(catalogue(name).translations["es"])
    words = set(words_in(data))
    assert len(words) > 2
    assert not [each for each in words if not {each, each.rstrip(" 0123456789")} & known]
