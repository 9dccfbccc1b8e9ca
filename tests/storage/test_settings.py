import os

import pytest

from wartime_sim.storage import folders
from wartime_sim.storage.settings import Settings, read_settings, write_settings


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WARTIME_HOME", str(tmp_path / "Íñigo Muñoz 戦"))
    return tmp_path / "Íñigo Muñoz 戦"


def test_one_variable_moves_every_folder(home):
    places = {folders.battles_dir(), folders.scenarios_dir(), folders.cache_dir()}
    assert folders.data_dir() == home
    assert [place.parent for place in places] == [home] * 3


def test_settings_come_back():
    assert read_settings() == Settings()
    chosen = Settings(language="es", animation_speed=0, show_grid=True)
    assert write_settings(chosen) is None
    assert read_settings() == chosen


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b'{"show_grid": tr', Settings()),
        (b'{"language": "\xff"}', Settings()),
        (b'{"animation_speed": -1}', Settings()),
        (b'{"language": "fr", "show_grid": true}', Settings(show_grid=True)),
        (b'\xef\xbb\xbf{"language": "es",\r\n"later": 1}', Settings(language="es")),
    ],
)
def test_odd_files(home, content, expected):
    home.mkdir()
    (home / "settings.json").write_bytes(content)
    assert read_settings() == expected


def test_a_failed_write_leaves_the_old_settings(home, monkeypatch):
    def fail(_):
        raise OSError("disk full")

    write_settings(Settings(language="es"))
    monkeypatch.setattr(os, "fsync", fail)
    assert str(write_settings(Settings(language="en"))) == "disk full"
    assert read_settings().language == "es"
    assert [path.name for path in home.iterdir()] == ["settings.json"]
