"""The other systems' answers are stood in for, as the tests run on Linux."""

import ctypes
import locale
import plistlib
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from wartime_sim.text.language import system_language


@pytest.fixture(autouse=True)
def opened_with_the_mouse(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(locale, "getlocale", lambda: (None, None))


@pytest.mark.parametrize(("id", "expected"), [(0x0C0A, "es"), (0x080A, "es"), (0x0409, "en")])
def test_windows_goes_by_its_display_language(monkeypatch, id, expected):
    system = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": id})
    monkeypatch.setattr(ctypes, "windll", system, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == expected


def test_macos_goes_by_its_list_of_languages(monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    wishes = {"AppleLanguages": ["ca-ES", "es-419", "en"]}
    file.write_bytes(plistlib.dumps(wishes, fmt=plistlib.FMT_BINARY))
    assert system_language() == "es"
    file.write_bytes(b"<?xml")
    assert system_language() == "en"
