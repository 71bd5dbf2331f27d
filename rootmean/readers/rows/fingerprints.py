"""Compare millions of ids as 64-bit numbers, which is several times quicker than as text."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rootmean.metrics.scoring.arrays import Codes

Words = NDArray[np.uint64]

_LONGEST_ID = 40
"""In bytes. Every id is padded to the longest, so longer ones would cost more than they save."""
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def fingerprints(columns: Iterable[Words], rows: int) -> Words:
    """A number for each row. Equal rows get the same one, and other rows hardly ever do."""
    prints = np.zeros(rows, dtype=np.uint64)
    for column in columns:
        prints ^= column
        prints *= _ODD_MULTIPLIER
        # Multiplying only carries a difference towards the high bytes.
        prints.byteswap(inplace=True)
    return prints


def recurring(prints: Words) -> Words:
    """The fingerprints that more than one row has."""
    ordered = np.sort(prints)
    return np.asarray(ordered[1:][ordered[1:] == ordered[:-1]])


def value_codes(column: pd.Series) -> Codes:
    """The same as `pd.factorize(column)[0]`: numbers in order of appearance, and -1 for a gap."""
    if (words := _as_words(column)) is None:
        return pd.factorize(column)[0]
    rows = np.arange(len(words))
    if (firsts := _first_alike(fingerprints(words.T, len(words)))) is None:
        return rows
    # The few rows that only looked like an earlier one are matched again, by their text.
    wrong = np.unique(np.flatnonzero(words.take(firsts, axis=0) != words) // words.shape[1])
    _, first, inverse = np.unique(words[wrong], axis=0, return_index=True, return_inverse=True)
    firsts[wrong] = wrong[first][inverse.ravel()]
    return np.take(np.cumsum(firsts == rows) - 1, firsts)


def _first_alike(prints: Words) -> Codes | None:
    """For each row, the first whose fingerprint ends the same. None if each is its own."""
    # With its row in its low bits, a plain sort does the work of the far slower argsort.
    bits = np.uint64(len(prints).bit_length())
    packed = prints << bits | np.arange(len(prints), dtype=np.uint64)
    packed.sort()
    starts = np.flatnonzero(np.append(True, np.diff(packed >> bits).astype(bool)))
    if len(starts) == len(prints):
        return None
    order = (packed & ((1 << int(bits)) - 1)).view(np.intp)
    firsts = np.empty_like(order)
    firsts[order] = order[starts].repeat(np.diff(starts, append=len(order)))
    return firsts


def _as_words(column: pd.Series) -> Words | None:
    """Short text with no gaps, padded to one length, as (n_rows, n_words)."""
    if column.dtype.kind != "O" or not len(column):
        return None
    text = pa.chunked_array(pa.array(column)).cast(pa.large_string())
    if text.null_count or (longest := pc.max(pc.binary_length(text)).as_py()) > _LONGEST_ID:
        return None
    count = max(1, -(-longest // 8))
    padded = pc.ascii_lpad(text, 8 * count, "\0").combine_chunks()
    return np.frombuffer(padded.buffers()[2], np.uint64, len(text) * count).reshape(-1, count)
