"""Take files from a visitor, and let them correct how they were read."""
