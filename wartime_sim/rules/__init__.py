"""The rulebook as pure functions: what is allowed, what it costs, what must be rolled."""
