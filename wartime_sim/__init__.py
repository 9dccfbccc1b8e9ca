"""Wartime Sim: an unofficial table for the WARTIME miniatures game."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["BadFile", "Battle", "Refused", "bots", "load_log", "load_scenario", "orders"]

if TYPE_CHECKING:
    from wartime_sim import bots, orders
    from wartime_sim.engine.battle import Battle
    from wartime_sim.model.phrase import Refused
    from wartime_sim.model.problems import BadFile
    from wartime_sim.play.loading import load_log, load_scenario
else:
    _HOMES = {
        "BadFile": "model.problems",
        "Battle": "engine.battle",
        "Refused": "model.phrase",
        "load_log": "play.loading",
        "load_scenario": "play.loading",
    }

    def __getattr__(name):
        """Import on first use, so that the model can be had without the geometry libraries."""
        if name in ("bots", "orders"):
            return import_module(f"{__name__}.{name}")
        if name in _HOMES:
            return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
