"""Read a Parquet file into a Grid."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from rootmean.readers.limits import check_size
from rootmean.readers.parse.grid import Grid
from rootmean.readers.progress import Progress

from .arrow import read_batches
from .damage import refusing_damage


def read_parquet(data: bytes, progress: Progress) -> Grid:
    with refusing_damage("The Parquet file is damaged or cut short. Save it again."):
        file = _measured(data)
        return read_batches(_batches(file, progress), file.schema_arrow)


def _measured(data: bytes) -> pq.ParquetFile:
    layout = pq.read_metadata(pa.BufferReader(data))
    check_size(rows=layout.num_rows, columns=layout.num_columns)
    # Not by each column's own metadata: where that is damaged, asking for it ends the process.
    stored = sum(layout.row_group(place).total_byte_size for place in range(layout.num_row_groups))
    check_size(size=max(stored, 8 * layout.num_rows * layout.num_columns))
    # Repeated text stays in its dictionary until its full size is known.
    text = [column.path for column in layout.schema if column.physical_type == "BYTE_ARRAY"]
    return pq.ParquetFile(
        pa.BufferReader(data), read_dictionary=text, page_checksum_verification=True
    )


def _batches(file: pq.ParquetFile, progress: Progress) -> Iterator[pa.RecordBatch]:
    rows, expected = 0, file.metadata.num_rows
    for batch in file.iter_batches():
        yield batch
        rows += len(batch)
        progress(min(rows / max(expected, 1), 1), "Reading rows")
    if rows != expected:
        raise EOFError
