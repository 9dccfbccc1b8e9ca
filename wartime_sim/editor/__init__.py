"""Editing a scenario without a window: each edit is a function from one tree to the next."""
