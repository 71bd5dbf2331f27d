"""Read a Parquet file into a Grid."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rootmean.findings import InputError
from rootmean.readers.limits import check_size
from rootmean.readers.parse.grid import Grid
from rootmean.readers.progress import Progress

from .arrow import read_arrow


def read_parquet(data: bytes, progress: Progress) -> Grid:
    try:
        return read_arrow(_read(data, progress))
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError):
        raise InputError("The Parquet file is damaged or cut short. Save it again.") from None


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
