"""Take files from a visitor."""
