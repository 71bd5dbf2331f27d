"""Measure a zipped workbook before it is opened: its reader lays out every cell of a sheet."""

import io
import re
import zipfile
from collections.abc import Iterator

import numpy as np

from rootmean.findings import InputError
from rootmean.readers.limits import CELL_BYTES, MOST_BYTES, MOST_COLUMNS, check_size

from .packed import CHUNK_BYTES

_WIDE_CELL = re.compile(rb' r="([A-Z]{2,3})\d+"[^>/]*>')
_LAST_CELL = re.compile(rb'(?s).* r="[A-Z]+(\d{1,9})"[^>/]*>')
_SHARED_TEXT = re.compile(rb't="s"[^>]*><(?:\w+:)?v>(\d{1,9})<')


def check_extent(data: bytes) -> None:
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_size(size=sum(member.file_size for member in archive.infolist()))
    lengths = _text_lengths(archive)
    for name in archive.namelist():
        if "worksheets/" in name and name.endswith(".xml"):
            _check_sheet(_chunks(archive, name), lengths)


def _check_sheet(chunks: Iterator[bytes], lengths: np.ndarray) -> None:
    rows, columns, text = 0, 26, 0
    for chunk in chunks:
        columns = max([columns, *map(_column_number, set(_WIDE_CELL.findall(chunk)))])
        if last := _LAST_CELL.match(chunk):
            rows = max(rows, int(last[1]))
        # One long text, stored once, is copied into every cell that shows it.
        if lengths.max() > 4 * CELL_BYTES:
            shown = np.array(list(map(int, _SHARED_TEXT.findall(chunk))), dtype=np.intp)
            text += int(lengths.take(shown, mode="clip").sum())
        check_size(size=text)
        if columns > MOST_COLUMNS or rows * columns * CELL_BYTES > MOST_BYTES:
            raise InputError(
                f"A sheet reaches row {rows:,} and column {columns:,}, which is over the limit of "
                f"{MOST_COLUMNS:,} columns or {MOST_BYTES / 1024**3:g} GB. Delete any stray cells "
                "far from the table, or save the table as CSV."
            )


def _text_lengths(archive: zipfile.ZipFile) -> np.ndarray:
    ends, start = [0], 0
    for name in archive.namelist():
        if name.endswith("sharedStrings.xml"):
            for chunk in _chunks(archive, name):
                ends += [start + end.end() for end in re.finditer(rb"</(?:\w+:)?si>", chunk)]
                start += len(chunk)
    return np.diff([*ends, start])


def _chunks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """Pieces of a member, cut between two tags."""
    with archive.open(name) as stream:
        rest = b""
        while chunk := stream.read(CHUNK_BYTES):
            whole, end, after = chunk.rpartition(b">")
            yield rest + whole + end
            rest = after


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
