"""Watching a saved battle."""
