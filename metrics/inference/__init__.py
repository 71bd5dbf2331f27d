"""How far the scores could move on new data: intervals and paired tests."""
