import pytest

from wartime_sim.text.language import set_language


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTIME_HOME", str(tmp_path / "home"))
    set_language("en")
    yield tmp_path / "home"
    set_language("en")
