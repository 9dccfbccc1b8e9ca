"""The balance check: bots play a scenario many times, and charts fill in."""
