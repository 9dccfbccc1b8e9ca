"""Forms: controls to fill in, made from the types and ranges of a file's keys."""
