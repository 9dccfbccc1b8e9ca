import pytest

from wartime_sim.editor.document import Document


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTIME_HOME", str(tmp_path / "Íñigo Muñoz 戦"))
    return tmp_path / "Íñigo Muñoz 戦"


@pytest.fixture
def blank():
    """120 by 80 cm, with blue's zone on the left and orange's on the right."""
    return Document.new().tree
