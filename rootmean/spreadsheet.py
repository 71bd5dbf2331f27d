"""Write a table as CSV that a spreadsheet opens correctly, and without running anything."""

import codecs
import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray

from rootmean.metrics.scoring.labels import TEXT

# Spreadsheets in East Asian locales also take the full-width signs.
_FORMULA = r"(?:\s*[=+\-@＝＋－＠]|[\t\r])"
_NUMBER = r"[+\-]?[\d.,]+([eE][+\-]?\d+)?"


def to_csv(table: pd.DataFrame) -> bytes:
    """Numbers at full precision; text that starts like a formula gets a leading apostrophe.

    The index is not written. The byte order mark tells Excel that the file is UTF-8.
    """
    columns = [_cells(column) for _, column in table.items()]
    names = _as_text(pd.Series(table.columns)).tolist()
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(pa.Table.from_arrays(columns, names), file)
    return file.getvalue()


def _cells(column: pd.Series) -> pa.Array:
    if pd.api.types.is_datetime64_dtype(column):
        return pa.array(_shortest(column.to_numpy()), from_pandas=True)
    return pa.array(column if column.dtype.kind in "fiub" else _as_text(column), from_pandas=True)


def _shortest(moments: NDArray[np.datetime64]) -> NDArray[np.datetime64]:
    """In whole days or seconds, where that loses nothing."""
    for unit in "D", "s":
        whole = moments.astype(f"datetime64[{unit}]")
        if np.array_equal(whole, moments, equal_nan=True):
            return whole
    return moments


def _as_text(column: pd.Series) -> pd.Series:
    text = column.astype(TEXT)
    return text.mask(text.str.match(_FORMULA) & ~text.str.fullmatch(_NUMBER), "'" + text)
