"""Short lessons on the real battle screen, with a coach above the table."""
