"""Which regression model is better, by how much, and can you trust that?"""

from pathlib import Path

HOME = Path(__file__).parent
"""Holds app.py, pages, metrics and sample_data: this package in a wheel, or else the checkout."""

if not (HOME / "metrics").is_dir():
    HOME = HOME.parent
    __path__.append(str(HOME))
