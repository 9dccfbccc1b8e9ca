"""What players read, in English and Spanish."""
