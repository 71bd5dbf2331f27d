"""Tables as blocks of an outline."""

import pandas as pd

from rootmean.reports import tables

from .outline import Cell, Heading, TableBlock


def table_block(texts: pd.DataFrame, best: pd.DataFrame | None = None) -> TableBlock:
    marks = (pd.DataFrame(False, texts.index, texts.columns) if best is None else best).to_numpy()
    columns = [
        Heading(heading, numeric=heading not in (tables.RIVAL, tables.VERDICT))
        for heading in texts.columns
    ]
    rows = [
        (Cell(name), *map(Cell, line, marked.tolist()))
        for name, line, marked in zip(texts.index, texts.to_numpy(), marks, strict=False)
    ]
    return TableBlock((Heading(str(texts.index.name), numeric=False), *columns), tuple(rows))
