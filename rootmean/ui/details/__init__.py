"""The "Columns and rows" panel, which shows how the data was read and lets a visitor change it."""
