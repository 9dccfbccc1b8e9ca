"""Scenario files, catalogues and battle logs."""
