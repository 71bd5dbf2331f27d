"""Read the files that people bring."""
