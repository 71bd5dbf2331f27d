"""What each metric is, and the one pass over the rows that sums it."""
