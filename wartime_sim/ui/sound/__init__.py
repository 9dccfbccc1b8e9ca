"""The sounds of a battle: what they are made of, when they are due, and playing them."""
