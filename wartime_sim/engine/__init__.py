"""The turn manager: orders in, events out."""
