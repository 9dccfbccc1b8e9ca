"""What the tests of sessions, commands and the API all need."""

from pathlib import Path

import pytest

from wartime_sim.text.language import set_language

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "tests" / "samples" / "across-the-wall.toml"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """A data folder with an awkward name, on a system that speaks English."""
    folder = tmp_path / "Íñigo Muñoz 戦"
    monkeypatch.setenv("WARTIME_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    yield folder
    set_language("en")
