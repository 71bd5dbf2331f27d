"""One outline, rendered as HTML and as PDF."""
