"""Four ways to try to break the program. docs/speed.md has the commands."""
