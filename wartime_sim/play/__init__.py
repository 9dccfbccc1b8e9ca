"""A battle as people play it: validated, saved, resumed, with standing orders."""
