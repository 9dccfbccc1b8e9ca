"""Watching a battle by folding its events, without the rules."""
