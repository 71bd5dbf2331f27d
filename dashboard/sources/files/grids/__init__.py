"""From a file's bytes to a Grid: its cells as written, under their header."""
