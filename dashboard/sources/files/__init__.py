"""Read the files that people have, and end in a Dataset.

bytes ─▶ Grid ─▶ Table ─▶ Parts ─▶ Pairing ─▶ Observations ─▶ Dataset

`reading` runs these steps in order, from the folders grids, tables, parts and rows. A Grid is a
file's cells as written, and a Table has them as numbers, dates and text. A Part is one file's or
one label's actual values and models. A Pairing lines the parts up, and the Observations are the
rows that every model predicts.
"""

from .choices import NO_COLUMN, Choices
from .file import TEMPLATE, File
from .reading import Reading, load, read

__all__ = ["NO_COLUMN", "TEMPLATE", "Choices", "File", "Reading", "load", "read"]
