"""Paints the ground and its terrain, once for each scenario."""
