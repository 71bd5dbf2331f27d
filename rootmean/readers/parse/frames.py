"""Take a caller's paths, DataFrames and Arrow tables as Files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from rootmean.findings import InputError
from rootmean.readers.file import File


def files_from(data: Sequence[Any]) -> Iterator[File]:
    """A dict's keys stand in for file names, and so can name the models and the solution."""
    for place, item in enumerate(data, 1):
        if isinstance(item, Mapping):
            for name, value in item.items():
                yield replace(_file(value, str(name)), name=str(name))
        else:
            yield _file(item, "table" if len(data) == 1 else f"table {place}")


def _file(item: Any, name: str) -> File:
    if isinstance(item, str | PathLike):
        return File.open(Path(item))
    if isinstance(item, pd.DataFrame):
        return File(name, b"", _from_pandas(item))
    if hasattr(item, "__arrow_c_stream__") and hasattr(item, "schema"):
        return File(name, b"", pa.table(item))
    raise InputError(
        f"{name} is a {type(item).__name__}. Give a path, a pandas or Polars DataFrame, an Arrow "
        "table, or a dict of those. For plain arrays, use rootmean.metrics.compare."
    )


def _from_pandas(frame: pd.DataFrame) -> pa.Table:
    named = isinstance(frame.index, pd.MultiIndex) or frame.index.name is not None
    frame = frame.reset_index(allow_duplicates=True) if named else frame
    columns = [pa.array(column.copy(), from_pandas=True) for _, column in frame.items()]
    return pa.Table.from_arrays(columns, list(map(str, frame.columns)))
