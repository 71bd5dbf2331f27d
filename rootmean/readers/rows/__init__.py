"""From Parts to a Dataset: line the rows up, and account for those left out."""
