"""Read an Arrow table, whose columns come with their types, into a Grid."""

from collections.abc import Iterable
from itertools import compress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rootmean.findings import Note
from rootmean.metrics.wording.rounding import listed
from rootmean.readers.limits import check_size
from rootmean.readers.parse.grid import Cells, Grid, trim

from .objects import NESTED

_PERIODS = pa.array(pd.period_range("2000", periods=1).array).type
"""Making one also teaches Arrow the type, which it would otherwise read from a file as integers."""
_MOMENTS = np.array(["0001-01-02", "9999-12-31"], "datetime64[us]")
"""The first and last that Python can show in any time zone."""


def read_arrow(table: pa.Table) -> Grid:
    check_size(rows=table.num_rows, columns=table.num_columns)
    headers = [trim(name) for name in table.column_names]
    columns = [_plain(cells) for cells in table.columns]
    spans = list(compress(headers, map(pa.types.is_duration, table.schema.types)))
    notes = (
        (Note("durations", f"Durations were read as seconds, in {listed(spans)}."),)
        if spans
        else ()
    )
    return Grid(headers, columns, pd.RangeIndex(1, len(table) + 1), notes=notes)


def read_batches(batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> Grid:
    """Read a file's batches of rows, until they are done, damaged or over the limits."""
    kept, size, rows = [], 0, 0
    for batch in batches:
        batch.validate(full=True)
        size, rows = size + sum(map(_full_size, batch.columns)), rows + len(batch)
        check_size(size=size, rows=rows, columns=len(schema))
        kept.append(batch)
    return read_arrow(pa.Table.from_batches(kept, schema))


def _full_size(cells: pa.Array) -> int:
    """The bytes that a column takes once each repeated text is written out."""
    if not pa.types.is_dictionary(cells.type):
        return int(cells.nbytes)
    lengths = pc.binary_length(_as_text(pa.chunked_array([cells.dictionary])))
    return int(pc.sum(lengths.take(cells.indices)).as_py() or 0)


def _plain(cells: Cells) -> Cells:
    """As numbers, times or text, the three kinds of cell that a Grid holds."""
    kind = cells.type
    if isinstance(kind, type(_PERIODS)):
        return _moments(pa.chunked_array([pa.array(cells.to_pandas().dt.to_timestamp())]))
    if isinstance(kind, pa.BaseExtensionType):
        return _plain(
            pa.chunked_array([chunk.storage for chunk in cells.chunks], kind.storage_type)
        )
    if pa.types.is_dictionary(kind) and len(cells):
        taken = [_plain(pa.chunked_array([c.dictionary])).take(c.indices) for c in cells.chunks]
        return pa.chunked_array([part.combine_chunks() for part in taken])
    if pa.types.is_nested(kind):
        return _unwrapped(cells)
    if pa.types.is_integer(kind):
        return cells
    if pa.types.is_floating(kind):
        return cells.cast(pa.float64())
    if pa.types.is_decimal(kind) and kind.scale:
        # By way of text, which gives the nearest float.
        return cells.cast(pa.string()).cast(pa.float64())
    if pa.types.is_duration(kind):
        return pa.chunked_array([cells.to_numpy() / np.timedelta64(1, "s")])
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return _moments(cells)
    return _as_text(cells)


def _unwrapped(cells: Cells) -> Cells:
    """A list of one value in each row is that value."""
    listing = hasattr(cells.type, "value_type")
    if listing and pc.all(pc.equal(pc.list_value_length(cells), 1)).as_py():
        return _plain(pc.list_element(cells, 0))
    return pa.chunked_array([pa.repeat(NESTED, len(cells))])


def _moments(cells: Cells) -> Cells:
    moments = cells.cast(pa.timestamp("us", getattr(cells.type, "tz", None)), safe=False)
    values = moments.to_numpy()
    moments = pc.if_else((values >= _MOMENTS[0]) & (values <= _MOMENTS[1]), moments, None)
    moments[:1].to_pandas()  # An unknown time zone is damage, to be found while the file is read.
    return moments


def _as_text(cells: Cells) -> Cells:
    try:
        return cells.cast(pa.string())
    except pa.ArrowException:
        return pa.chunked_array([pa.repeat("(not text)", len(cells))])
