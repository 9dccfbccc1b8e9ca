"""The rulebook in the window, and the ways that lead to it."""
