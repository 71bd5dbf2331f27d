"""Numbers and findings as people read them."""
