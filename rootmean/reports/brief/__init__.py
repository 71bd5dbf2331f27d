"""The brief: one outline, laid out as HTML or PDF."""
