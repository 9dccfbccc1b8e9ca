"""Which languages the user has told the system that they prefer."""

import locale
import os
import sys
from pathlib import Path


def preferred_languages() -> list[str]:
    """As codes such as "es", the best first. A variable overrides the desktop's own setting."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    asked_for = next(filter(None, map(os.environ.get, variables)), None)
    names = asked_for.split(":") if asked_for else _of_the_desktop() or _of_the_locale()
    # Windows may spell it out: "Spanish_Spain".
    plain = (name.lower().replace("spanish", "es") for name in names)
    return [name.replace("-", "_").replace(".", "_").split("_")[0] for name in plain]


def _of_the_desktop() -> list[str]:
    """Neither system sets the variables for a program that is opened with the mouse."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        return _of_macos()
    return []


def _of_macos() -> list[str]:
    import plistlib

    try:
        content = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return [str(each) for each in plistlib.loads(content)["AppleLanguages"]]
    except Exception:  # whatever is wrong with another program's file, ours must start
        return []


def _of_the_locale() -> list[str]:
    try:
        return [locale.getlocale()[0] or ""]
    except ValueError:
        return []
