"""Compare millions of ids as 64-bit numbers, which is several times quicker than as text."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rootmean.metrics.scoring.arrays import Codes

type Words = NDArray[np.uint64]

_LONGEST_ID = 40
"""In bytes. Every id is padded to the longest, so longer ones would cost more than they save."""
_BLOCK_ROWS = 50_000
"""Fresh memory for millions of rows costs more than comparing them."""
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def fingerprints(columns: Iterable[Words], rows: int) -> Words:
    """A number for each row. Equal rows get the same one, and other rows hardly ever do."""
    prints = np.zeros(rows, dtype=np.uint64)
    for column in columns:
        prints ^= column
        # Multiplying only carries a difference towards the high bytes, so it is done both ways.
        prints *= _ODD_MULTIPLIER
        prints.byteswap(inplace=True)
    prints *= _ODD_MULTIPLIER
    return prints


def recurring(prints: Words) -> Words:
    """The fingerprints that more than one row has."""
    ordered = np.sort(prints)
    return np.asarray(ordered[1:][ordered[1:] == ordered[:-1]])


def value_codes(column: pd.Series) -> Codes:
    """The same as `pd.factorize(column)[0]`: numbers in order of appearance, and -1 for a gap."""
    if (words := _as_words(column)) is None:
        return pd.factorize(column)[0]
    rows = np.arange(len(words), dtype=np.uint32)
    firsts = _first_alike(fingerprints(words.T, len(words)), rows)
    # The few rows that only looked like an earlier one are matched again, by their text.
    unlike = np.zeros(len(rows), dtype=bool)
    for block in _blocks(len(rows)):
        cells = np.flatnonzero(words.take(firsts[block], axis=0) != words[block])
        unlike[block][cells // words.shape[1]] = True
    wrong = np.flatnonzero(unlike)
    _, first, inverse = np.unique(words[wrong], axis=0, return_index=True, return_inverse=True)
    firsts[wrong] = wrong[first][inverse.ravel()]
    numbers = np.cumsum(firsts == rows, dtype=np.int32)
    numbers -= 1
    return numbers[firsts].astype(np.intp)


def _first_alike(prints: Words, rows: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """For each row, the first whose fingerprint has the same high half. It overwrites `prints`."""
    # With the row in the low half, a plain sort does the work of the far slower argsort.
    prints &= np.uint64(0xFFFFFFFF00000000)
    prints |= rows
    prints.sort()
    order = prints.astype(np.uint32)
    prints >>= np.uint64(32)
    starts = np.flatnonzero(np.append(True, prints[1:] != prints[:-1]))
    firsts = np.empty_like(order)
    firsts[order] = order[starts].repeat(np.diff(starts, append=len(order)))
    return firsts


def _as_words(column: pd.Series) -> Words | None:
    """Short text with no gaps, padded to one length, as (n_rows, n_words)."""
    if column.dtype.kind != "O" or not len(column):
        return None
    text = pa.chunked_array(pa.array(column))
    if text.null_count or (longest := pc.max(pc.binary_length(text)).as_py()) > _LONGEST_ID:
        return None
    words = np.empty((len(text), max(1, -(-longest // 8))), dtype=np.uint64)
    for rows in _blocks(len(text)):
        padded = pc.ascii_lpad(text[rows], words[0].nbytes, "\0").combine_chunks()
        words[rows].ravel()[:] = np.frombuffer(padded.buffers()[2], np.uint64, words[rows].size)
    return words


def _blocks(rows: int) -> list[slice]:
    return [slice(start, start + _BLOCK_ROWS) for start in range(0, rows, _BLOCK_ROWS)]
