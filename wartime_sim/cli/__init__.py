"""The `wartime` command (docs/commands.md)."""

from wartime_sim.cli.entry import main

__all__ = ["main"]
