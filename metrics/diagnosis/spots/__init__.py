"""Search every column for the rows on which a model is weak."""
