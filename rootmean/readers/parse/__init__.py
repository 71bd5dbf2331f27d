"""From bytes to a Table, whose columns are numbers, dates or text."""
