"""The player's preferences, which outlast a battle."""

import codecs
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from wartime_sim.model.bundled import ASSETS
from wartime_sim.storage.files import write_atomically
from wartime_sim.storage.folders import data_dir


class Settings(Struct, frozen=True):
    language: str | None = None  # None: the system's
    animation_speed: Annotated[float, Meta(ge=0)] = 1.0  # 0: no animation
    warn_before_risk: bool = True
    show_view: bool = True
    show_range: bool = True
    show_reach: bool = True
    show_grid: bool = False
    show_labels: bool = True
    dock_odds: bool = False
    scale: Annotated[int, Meta(ge=0, le=400)] = 0  # per cent; 0: it follows the window's size
    full_screen: bool = False
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    opponent: str | None = None  # the bot of the last new battle
    lessons_done: tuple[str, ...] = ()


def read_settings() -> Settings:
    """A missing or damaged file gives the defaults."""
    try:
        content = _path().read_bytes().removeprefix(codecs.BOM_UTF8)
        settings = msgspec.json.decode(content, type=Settings)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return Settings()
    spoken = {"en", *(folder.name for folder in (ASSETS / "locale").iterdir())}
    return settings if settings.language in spoken else replace(settings, language=None)


def write_settings(settings: Settings) -> OSError | None:
    """Gives back what went wrong, if anything; the old file is then as it was."""
    try:
        write_atomically(_path(), msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
    except OSError as error:
        return error
    return None


def _path() -> Path:
    return data_dir() / "settings.json"
