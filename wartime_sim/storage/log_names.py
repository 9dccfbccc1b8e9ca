"""Naming and finding the logs in the user's battles folder."""

import os
import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from wartime_sim.storage.folders import battles_dir

SUFFIX = ".wartime"


def new_log_path(scenario_name: str) -> Path:
    """The date comes first, which also keeps clear of names that Windows reserves."""
    plain = unicodedata.normalize("NFKD", scenario_name).encode("ascii", "ignore").decode()
    name = re.sub(r"[^a-z0-9]+", "-", plain.lower())[:40].strip("-") or "battle"
    return unused(battles_dir() / f"{datetime.now():%Y-%m-%d-%H%M}-{name}{SUFFIX}")


def unused(path: Path) -> Path:
    """This path if nothing is there, or else the same with a number."""
    if not os.path.lexists(path):
        return path
    numbered = (path.with_stem(f"{path.stem}-{n}") for n in count(2))
    return next(each for each in numbered if not os.path.lexists(each))


def saved_logs() -> list[Path]:
    """The most recently played first."""
    found = []
    with suppress(OSError):
        for path in battles_dir().glob(f"*{SUFFIX}"):
            with suppress(OSError):
                if path.is_file():
                    found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]
