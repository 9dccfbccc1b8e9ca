import pytest

from wartime_sim.text.language import language, set_language


@pytest.fixture(autouse=True)
def english():
    before = language()
    set_language("en")
    yield
    set_language(before)
