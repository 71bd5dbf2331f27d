"""From a Grid to a Table: each column as numbers, dates or text."""
