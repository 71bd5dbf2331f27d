"""Take a caller's paths, DataFrames and Arrow tables as Files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from rootmean.findings import InputError
from rootmean.readers.file import File, naming
from rootmean.readers.limits import check_size

from .formats.objects import flat_names, text_of


def files_from(data: Sequence[Any]) -> Iterator[File]:
    """Take each table as it is now, so that a later change to it changes no result.

    A dict's keys stand in for file names, and so can name the models and the solution.
    """
    several = sum(len(item) if isinstance(item, Mapping) else 1 for item in data) > 1
    for place, item in enumerate(data, 1):
        if isinstance(item, Mapping):
            for name, value in item.items():
                yield replace(_file(value, str(name), several), name=str(name))
        else:
            yield _file(item, f"table {place}" if several else "table", several)


def _file(item: Any, name: str, several: bool) -> File:
    if isinstance(item, str | PathLike):
        return File.open(Path(item))
    with naming(name):
        if isinstance(item, pd.DataFrame):
            return File(name, b"", _from_pandas(item, several))
        if hasattr(type(item), "collect_schema"):  # Polars, whose LazyFrame has yet to be run.
            item = item.lazy().collect()
        if hasattr(item, "__arrow_c_stream__") and hasattr(item, "schema"):
            return File(name, b"", _from_arrow(item))
    raise _not_a_table(item, name)


def _not_a_table(item: object, name: str) -> InputError:
    cause = f"{name} is of type {type(item).__name__}, which is not a table."
    if isinstance(item, list | tuple) and all(
        isinstance(each, str | PathLike | pd.DataFrame) for each in item[:1]
    ):
        return InputError(
            cause, "give each table as an argument of its own, as in compare(*tables)"
        )
    if pd.api.types.is_list_like(item):
        return InputError(
            cause,
            "put the columns in one DataFrame, as in compare(pandas.DataFrame(columns))",
            "give the arrays to rootmean.metrics.compare",
        )
    return InputError(cause, "give a path, a DataFrame, an Arrow table, or a dict of those")


def _from_arrow(source: Any) -> pa.Table:
    try:
        table = pa.table(source)
    except pa.ArrowException as problem:
        raise InputError(
            f"A column's type cannot be read ({problem}).", "drop or cast it"
        ) from None
    check_size(rows=table.num_rows, columns=table.num_columns)
    return pa.Table.from_arrays(list(map(_copied, table.columns)), table.column_names)


def _from_pandas(frame: pd.DataFrame, several: bool) -> pa.Table:
    check_size(rows=len(frame), columns=frame.shape[1])
    names = flat_names([name if isinstance(name, tuple) else (name,) for name in frame.columns])
    columns = [column for _, column in frame.items()]
    levels = [
        (name, level)
        for name, level in _index_columns(frame.index, several)
        if not (name in names and pd.Index(columns[names.index(name)]).equals(level))
    ]
    arrays = [*(_cells(pd.Series(level)) for _, level in levels), *map(_cells, columns)]
    return pa.Table.from_arrays(arrays, [*(name for name, _ in levels), *names])


def _index_columns(index: pd.Index, several: bool) -> list[tuple[str, pd.Index]]:
    """Each level, with a name. Unnamed row numbers matter only to pair several tables."""
    if index.nlevels == 1 and index.name is None:
        numbers = index.dtype.kind in "iu" and (not several or isinstance(index, pd.RangeIndex))
        return [] if numbers else [("index", index)]
    return [
        (f"level_{place}" if name is None else str(name), index.get_level_values(place))
        for place, name in enumerate(index.names)
    ]


def _cells(column: pd.Series) -> pa.Array | pa.ChunkedArray:
    """A copy of a column, in a type that Arrow has without pandas."""
    values = column.array
    if isinstance(values, pd.Categorical):
        return _cells(pd.Series(values.categories)).take(
            pa.array(values.codes, mask=values.codes < 0)
        )
    if isinstance(values, pd.arrays.SparseArray):
        return _cells(pd.Series(values.to_dense()))
    if isinstance(values, pd.arrays.IntervalArray):
        return _spelled(column)
    try:
        # NaN counts as empty as it is, and marking it so would take another pass.
        return _copied(pa.array(column, from_pandas=column.dtype != "float64"))
    except (pa.ArrowException, OverflowError, TypeError, ValueError):
        return _spelled(column)


def _spelled(column: pd.Series) -> pa.Array:
    return text_of(None if gap else value for value, gap in zip(column, column.isna(), strict=True))


def _copied(cells: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Arrow may only be a view of a NumPy array, which its owner can still write to."""
    chunks = cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]
    kind = getattr(cells.type, "storage_type", cells.type)
    numbers = pa.types.is_primitive(kind) or pa.types.is_nested(kind)
    return pa.concat_arrays(chunks) if numbers and chunks else cells
