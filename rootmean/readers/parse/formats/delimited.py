"""Read CSV, TSV and other delimited text into a Grid."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from rootmean.findings import InputError, Note
from rootmean.metrics.wording.rounding import counted
from rootmean.readers.limits import MOST_ROWS, check_size
from rootmean.readers.parse.decimals import POINT_ONLY
from rootmean.readers.parse.grid import Grid, as_mask, bytes_of, holds, is_text, matches
from rootmean.readers.parse.header import HEAD_ROWS, Header, find_header
from rootmean.readers.progress import Progress

from .ragged import evened, open_quote
from .separator import declared_separator, find_separator, split

# It would warn on standard error of bytes that are not text, which the refusal says better.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())

_HEAD_BYTES = 1 << 20
_BLOCK_BYTES = 1 << 22
_PLAIN = r"^ *(?:-?\d*\.?\d+(?:[eE][-+]?\d+)?|nan|NaN) *$|^$"

type Types = dict[str, pa.DataType]
"""The columns to parse, by their positions as text."""


def read_delimited(data: bytes, progress: Progress, skipped: frozenset[str]) -> Grid:
    data = _as_utf8(data)
    lines = _first_lines(data)
    if len(data) / np.mean([len(line) for line in lines]) > MOST_ROWS / 4:
        check_size(rows=(data.count(b"\n") or data.count(b"\r")) - HEAD_ROWS)
    separator = find_separator(lines)
    data = _without_padding(data, separator)
    lines = _first_lines(data)
    rows, starts = split(lines, separator)
    if declared_separator(lines[0]):
        rows[0] = [""]
    header = _fit_to_body(find_header([row or [""] for row in rows]), rows, lines[starts[-2]])
    start = sum(len(line.encode()) for line in lines[: starts[header.body]])
    progress(0, "Reading rows")
    # Looking for line breaks inside quotes takes the parser a pass of its own.
    quoted = data.find(b'"', start) >= 0
    parsing = pyarrow.csv.ParseOptions(
        delimiter=separator, newlines_in_values=quoted, ignore_empty_lines=False
    )
    places = [place for place, name in enumerate(header.names) if name not in skipped]
    types = _types(rows[header.body :], places)
    table, notes = _read_body(data, start, parsing, header, types)
    if skipped:
        more = counted(len(skipped), "more column", "has")
        notes += (Note("skipped", f"{more} no part in the comparison, and went unread."),)
    numbers = pd.RangeIndex(len(table)) + header.body + 1
    names = [header.names[place] for place in places]
    grid = Grid(names, table.columns, numbers, separator, notes=notes)
    if quoted:
        _refuse_swallowed_rows(grid, separator)
    return grid


def _as_utf8(data: bytes) -> bytes:
    if data.isascii():
        return data
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return (text or "").encode(errors="replace")


def _first_lines(data: bytes) -> list[str]:
    head = data[:_HEAD_BYTES].splitlines(keepends=True)
    if len(data) > _HEAD_BYTES and len(head) > 1:
        head.pop()
    lines = [line.decode(errors="ignore") for line in head[: 10 * HEAD_ROWS]]
    if not any(line.strip() for line in lines):
        raise InputError("The file is empty. Save it again with its header and rows.")
    start = "".join(lines[:3])[:1000]
    if start.count("\0") > len(start) / 5 or re.match("%PDF|<[!?h]", start):
        raise InputError("This is not a table. Save it as CSV, an Excel workbook, Parquet or JSON.")
    return lines


def _without_padding(data: bytes, separator: str) -> bytes:
    """The parser takes a run of spaces for many fields, and a quote after a space for text."""
    if separator == " ":
        # NumPy starts its header with "# ". Before a number, the sign stays on its cell.
        return re.sub(rb"(?m)^# +(?![-\d. ])|(?<=^#) +|^ +| +(?=[ \r\n]|\Z)", b"", data)
    mark = separator.encode()
    spaced = mark + b" " in data[:_HEAD_BYTES] and b'"' in data
    return data.replace(mark + b' "', mark + b'"') if spaced else data


def _fit_to_body(header: Header, rows: list[list[str]], last_line: str) -> Header:
    """Give the header as many names as the parser should expect fields."""
    body = [row for row in rows[header.body :] if any(row)]
    usual = Counter(map(len, body)).most_common(1)[0][0] if body else 1
    if header.row is None:
        return replace(header, names=header.names[:usual])
    width = len(rows[header.row])
    names = header.names[:width]
    if usual <= width:
        last_named = max((place for place, name in enumerate(names, 1) if name), default=1)
        return replace(header, names=names[: max(usual, last_named)])
    if sum(any(row[width:]) for row in body) <= len(body) / 2:
        return replace(header, names=names + [""] * (usual - width))
    if usual == width + 1 and _has_row_names(body, last_line):
        return replace(header, names=["", *names])
    return replace(header, names=names)


def _has_row_names(body: list[list[str]], line: str) -> bool:
    """R's write.table, and a printed DataFrame, have no header field for their row names."""
    firsts = [row[0] for row in body]
    counts = ([str(start + place) for place in range(len(body))] for start in (0, 1))
    counting = len(body) > 2 and firsts in counts
    return len(set(firsts)) == len(firsts) and (counting or line.startswith('"'))


def _read_body(
    data: bytes, start: int, parsing: pyarrow.csv.ParseOptions, header: Header, types: Types
) -> tuple[pa.Table, tuple[Note, ...]]:
    """Parse the columns as these types, or else all as text if some later row is odd."""
    body, notes = memoryview(data)[start:], None
    blocks = [body] if parsing.newlines_in_values else list(_blocks(data, start, types))
    while True:
        try:
            return _parse(blocks, parsing, len(header.names), types), notes or ()
        except pa.ArrowInvalid as problem:
            if "conversion error" in str(problem) and pa.float64() in types.values():
                types = dict.fromkeys(types, pa.string())
            elif notes is None:
                blocks, notes = evened(body, parsing.delimiter, header)
            else:
                raise open_quote("A row") from None


def _types(rows: list[list[str]], places: list[int]) -> Types:
    """The type to parse each column as: numbers, if its first `rows` have plain ones.

    Whole numbers may be codes, and 1.234 may be thousands, so both stay text for now.
    """
    picked = [row[place] if place < len(row) else "" for row in rows for place in places]
    cells, shape = pa.array(picked, pa.string()), (len(rows), len(places))
    plain, pointed = (matches(cells, each).reshape(shape) for each in (_PLAIN, POINT_ONLY))
    return {
        str(place): pa.float64() if numbers else pa.string()
        for place, numbers in zip(places, plain.all(0) & pointed.any(0), strict=True)
    }


def _block_size(types: Types) -> int:
    """Each block makes one array per column, so a wide table is quicker in larger blocks."""
    return max(_BLOCK_BYTES, len(types) << 13)


def _blocks(data: bytes, start: int, types: Types) -> Iterator[memoryview]:
    """Runs of whole lines. Given all at once, the parser would hold a copy of the whole text."""
    while start < len(data):
        end = data.rfind(b"\n", start, start + _block_size(types)) + 1 or len(data)
        yield memoryview(data)[start:end]
        start = end


def _parse(
    blocks: list[memoryview], parsing: pyarrow.csv.ParseOptions, width: int, types: Types
) -> pa.Table:
    reading = pyarrow.csv.ReadOptions(
        use_threads=len(blocks) == 1,
        block_size=_block_size(types),
        column_names=list(map(str, range(width))),
    )
    converting = pyarrow.csv.ConvertOptions(
        check_utf8=False,
        include_columns=list(types),
        column_types=types,
        null_values=[""],
        strings_can_be_null=True,
    )

    def parse(block: memoryview) -> pa.Table:
        return pyarrow.csv.read_csv(pa.BufferReader(block), reading, parsing, converting)

    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return pa.concat_tables([pa.schema(types).empty_table(), *pool.map(parse, blocks)])


def _refuse_swallowed_rows(grid: Grid, separator: str) -> None:
    """A cell may hold a line break, but not a whole row's worth of fields with numbers."""
    mark = rf"\x{ord(separator):02x}"
    number = rf"[\r\n{mark}]-?\d[\d.,]*(?:[\r\n{mark}]|$)"
    for cells in grid.columns:
        if is_text(cells) and holds(bytes_of(cells), "\r\n"):
            fields = as_mask(
                pc.greater(pc.count_substring(cells, separator), len(grid.columns) - 2)
            )
            swallowing = fields & matches(cells, r"[\r\n]") & matches(cells, number)
            if swallowing.any():
                raise open_quote(f"Row {grid.rows[int(swallowing.argmax())]}")
