"""Read a Parquet file into a Grid."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rootmean.dataset import InputError
from rootmean.readers.limits import check_size
from rootmean.readers.parse.grid import Cells, Grid, trim
from rootmean.readers.progress import Progress


def read_parquet(data: bytes, progress: Progress) -> Grid:
    try:
        table = _read(data, progress)
        columns = [_plain(cells) for cells in table.columns]
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError):
        raise InputError("The Parquet file is damaged or cut short. Save it again.") from None
    headers = [trim(name) for name in table.column_names]
    return Grid(headers, columns, pd.RangeIndex(1, len(table) + 1), comma_separated=True)


def _read(data: bytes, progress: Progress) -> pa.Table:
    layout = pq.read_metadata(pa.BufferReader(data))
    check_size(rows=layout.num_rows, columns=layout.num_columns)
    groups = [layout.row_group(place) for place in range(layout.num_row_groups)]
    chunks = [group.column(place) for group in groups for place in range(layout.num_columns)]
    check_size(size=sum(max(part.total_uncompressed_size, 8 * part.num_values) for part in chunks))
    # Repeated text stays in its dictionary until its full size is known.
    repeated = {
        part.path_in_schema
        for part in chunks
        if part.physical_type == "BYTE_ARRAY" and part.has_dictionary_page
    }
    file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=list(repeated))
    batches, size, rows = [], 0, 0
    for batch in file.iter_batches():
        size, rows = size + sum(map(_full_size, batch.columns)), rows + len(batch)
        check_size(size=size)
        batches.append(batch)
        progress(min(rows / max(layout.num_rows, 1), 1), "Reading rows")
    return pa.Table.from_batches(batches, file.schema_arrow)


def _full_size(cells: pa.Array) -> int:
    if pa.types.is_dictionary(cells.type) and not pa.types.is_primitive(cells.type.value_type):
        return int(pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0)
    return int(cells.nbytes)


def _plain(cells: Cells) -> Cells:
    """As numbers, times or text, the three kinds of cell that a Grid holds."""
    kind = cells.type
    if pa.types.is_dictionary(kind):
        return _plain(cells.cast(kind.value_type))
    if pa.types.is_nested(kind):
        single = hasattr(kind, "value_type") and pc.all(pc.equal(pc.list_value_length(cells), 1))
        if single and single.as_py():
            return _plain(pc.list_element(cells, 0))
        return pa.chunked_array([pa.repeat("(nested values)", len(cells))])
    if pa.types.is_integer(kind):
        return cells
    if pa.types.is_floating(kind):
        return cells.cast(pa.float64())
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return cells.cast(pa.timestamp("us"), safe=False)
    try:
        return cells.cast(pa.string())
    except pa.ArrowException:
        return pa.chunked_array([pa.repeat("(not text)", len(cells))])
