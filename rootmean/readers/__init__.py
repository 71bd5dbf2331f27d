"""Read the files that people have, and end in a Dataset.

bytes ─▶ Grid ─▶ Table ─▶ Parts ─▶ Pairing ─▶ Observations ─▶ Dataset

`reading` runs these steps in order, from the folders parse, roles and rows. A Grid is a file's
cells as written, and a Table has them as numbers, dates and text. A Part is one file's or one
label's actual values and models. A Pairing lines the parts up, and the Observations are the rows
that every model predicts.
"""
