"""The editor's forms: the properties of the selection, and the tabs beside the table."""
