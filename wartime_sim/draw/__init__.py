"""The table and its pieces on a pygame surface, without a window."""
