"""What a colleague would notice about a column of predictions before trusting its score."""
