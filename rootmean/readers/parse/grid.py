"""Grid: the cells under a file's header, as they were written."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rootmean.findings import Note
from rootmean.metrics.scoring.arrays import Mask

type Cells = pa.ChunkedArray
"""A column: text, unless the format has numbers and dates of its own. An empty cell is null."""

_ASCII_PADDING = " \t\r\n\x00"
_PADDING = _ASCII_PADDING + "\xa0\u2007\u200b\u202f\u3000\ufeff"


@dataclass(frozen=True, eq=False)
class Grid:
    """What every format's reader returns."""

    headers: list[str]
    """Empty where a column has none."""
    columns: list[Cells]
    rows: pd.Index
    """Each row's number, as the user's editor shows it."""
    separator: str | None = ","
    """Hints at the decimal mark. A workbook has none, and what programs save counts as a CSV."""
    sheet: str | None = None
    notes: tuple[Note, ...] = ()

    def without_rows(self, positions: NDArray[np.intp]) -> Self:
        if not len(positions):
            return self
        kept = np.ones(len(self.rows), dtype=bool)
        kept[positions] = False
        columns = [cells.filter(kept) for cells in self.columns]
        return replace(self, columns=columns, rows=self.rows[kept])

    def without_columns(self, positions: set[int], note: Note | None = None) -> Self:
        kept = [place for place in range(len(self.columns)) if place not in positions]
        return replace(
            self,
            headers=[self.headers[place] for place in kept],
            columns=[self.columns[place] for place in kept],
            notes=(*self.notes, note) if note else self.notes,
        )


def is_text(cells: Cells) -> bool:
    return bool(pa.types.is_string(cells.type))


def trimmed(cells: Cells) -> Cells:
    """As text without stray spaces, and null where nothing else is there."""
    text = cells.cast(pa.string())
    if not (raw := bytes_of(text)).isascii() or holds(raw, _ASCII_PADDING):
        text = pc.utf8_trim(text, _PADDING)
    empty = pc.equal(text, "")
    return pc.if_else(empty, None, text) if pc.any(empty).as_py() else text


def bytes_of(text: Cells) -> bytes:
    """A column's text, run together. A search of it is far quicker than one cell by cell."""
    pieces = []
    for chunk in getattr(text, "chunks", [text]):
        if len(chunk):
            _, offsets, data = chunk.buffers()
            ends = np.frombuffer(offsets, np.int32, len(chunk) + 1, 4 * chunk.offset)
            pieces.append(memoryview(data or b"")[ends[0] : ends[-1]])
    return b"".join(pieces)


def holds(text: bytes, signs: str) -> bool:
    """Whether any of these signs is in the text."""
    return any(sign.encode() in text for sign in signs)


def trim(cell: str) -> str:
    return cell.strip(_PADDING)


def matches(cells: Cells, pattern: str) -> Mask:
    return as_mask(pc.match_substring_regex(cells, pattern))


def as_mask(flags: Cells) -> Mask:
    return np.asarray(flags.fill_null(False), dtype=bool)


def distinct(cells: Cells) -> tuple[pa.Array, NDArray[np.intp]]:
    """The different cells, the empty one included, and which of them each cell is."""
    whole = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    encoded = whole.dictionary_encode(null_encoding="encode")
    return encoded.dictionary, encoded.indices.to_numpy().astype(np.intp)


def sample_of(cells: Cells, size: int = 400) -> Cells:
    """Filled cells from the start, the middle and the end of a column."""
    filled = cells.drop_null() if cells.null_count else cells
    if len(filled) <= 3 * size:
        return filled
    parts = [filled.slice(start, size) for start in (0, len(filled) // 2, len(filled) - size)]
    return pa.chunked_array([pa.concat_arrays([chunk for part in parts for chunk in part.chunks])])


def spread(count: int, size: int) -> NDArray[np.intp]:
    """At most `size` positions below `count`, one from each of that many equal stretches."""
    if count <= size:
        return np.arange(count)
    # A fixed step could keep landing on the same model of a long table.
    edges = np.arange(size + 1) * count // size
    return np.random.default_rng(0).integers(edges[:-1], edges[1:])
