import pytest

from tests.ui.screenless import go_screenless
from wartime_sim.text.language import set_language


@pytest.fixture
def documents(tmp_path):
    (tmp_path / "Documentos" / "Guerra").mkdir(parents=True)
    return tmp_path / "Documentos"


@pytest.fixture(autouse=True)
def screenless(tmp_path, documents, monkeypatch):
    monkeypatch.setenv("WARTIME_HOME", str(tmp_path / "Íñigo Muñoz 戦"))
    go_screenless(monkeypatch, documents)
    yield
    set_language("en")
