"""The nouns of the game, and how an event changes the table. No rules live here."""
