"""Sight, areas, sweeps and routes: the only user of shapely and pymunk."""
