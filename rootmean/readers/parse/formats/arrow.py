"""Read an Arrow table, whose columns come with their types, into a Grid."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rootmean.readers.limits import check_size
from rootmean.readers.parse.grid import Cells, Grid, trim


def read_arrow(table: pa.Table) -> Grid:
    check_size(rows=table.num_rows, columns=table.num_columns)
    headers = [trim(name) for name in table.column_names]
    columns = [_plain(cells) for cells in table.columns]
    return Grid(headers, columns, pd.RangeIndex(1, len(table) + 1), comma_separated=True)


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
