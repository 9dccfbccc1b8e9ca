"""Armies: their files, their points, spreadsheets of profiles, and quick battles."""
