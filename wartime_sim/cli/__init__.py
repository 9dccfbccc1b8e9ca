"""The `wartime` command (docs/commands.md)."""

from wartime_sim.cli.app import main

__all__ = ["main"]
