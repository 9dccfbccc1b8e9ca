"""Where the user's own files are kept. Whoever writes to a folder creates it."""

import os
from pathlib import Path

import platformdirs

_APP = "wartime-sim"


def data_dir() -> Path:
    return _home() or platformdirs.user_data_path(_APP, appauthor=False)


def battles_dir() -> Path:
    return data_dir() / "battles"


def scenarios_dir() -> Path:
    return data_dir() / "scenarios"


def cache_dir() -> Path:
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path(_APP, appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("WARTIME_HOME")
    return Path(home).expanduser().absolute() if home else None


def armies_dir() -> Path:
    return data_dir() / "armies"
