"""Read a Feather file, or an Arrow stream, into a Grid."""

import numpy as np
import pyarrow as pa

from rootmean.readers.limits import check_size
from rootmean.readers.parse.grid import Grid

from .arrow import read_batches
from .damage import refusing_damage

FEATHER_STARTS = (b"ARROW1", b"\xff\xff\xff\xff")
_FRAME_STARTS = [0x184D2204, 0xFD2FB528]
"""The first four bytes of a buffer that is packed with LZ4 or Zstandard."""


def read_feather(data: bytes) -> Grid:
    with refusing_damage("The Feather file is damaged or cut short. Save it again."):
        if data.startswith(FEATHER_STARTS[0]):
            file = pa.ipc.open_file(data)
            batches = map(file.get_batch, range(file.num_record_batches))
        else:
            batches = file = pa.ipc.open_stream(data)
        check_size(size=_unpacked_size(data, len(file.schema)), columns=len(file.schema))
        return read_batches(batches, file.schema)


def _unpacked_size(data: bytes, columns: int) -> int:
    """Add up the sizes that the format puts just before each packed buffer."""
    words = np.frombuffer(data, "<i8", len(data) // 8)
    sizes = words[:-1][np.isin(words.view("<u4")[2::2], _FRAME_STARTS)]
    sizes = sizes[(sizes > 0) & (sizes < 2**40)]
    # In a file that is not packed, a value or two may look like the start of a buffer.
    return int(sizes.sum()) if len(sizes) >= min(columns, 3) else 0
