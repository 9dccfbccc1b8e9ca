"""The battle screen: the table, its panels and its prompts."""
