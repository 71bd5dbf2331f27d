"""Read CSV, TSV and other delimited text into a Grid."""

import csv
import re
from collections import Counter
from dataclasses import replace
from itertools import compress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from rootmean.findings import InputError, Note
from rootmean.metrics.wording.rounding import counted
from rootmean.readers.limits import MOST_ROWS, check_size
from rootmean.readers.parse.grid import Grid, matches
from rootmean.readers.parse.header import HEAD_ROWS, Header, find_header, number_cells
from rootmean.readers.progress import Progress

from .separator import declared_separator, find_separator, split

_HEAD_BYTES = 1 << 20
_BLOCK_BYTES = 1 << 22
_OPEN_QUOTE = "a quote that is never closed, which swallows the rows below. Close it or remove it."

Ragged = dict[int, str]
"""The text of rows with an unusual number of fields, by their position in the body."""


def read_delimited(data: bytes, progress: Progress) -> Grid:
    if len(data) > MOST_ROWS:
        check_size(rows=(data.count(b"\n") or data.count(b"\r")) - HEAD_ROWS)
    data = _as_utf8(data)
    separator = find_separator(_first_lines(data))
    data = _without_padding(data, separator)
    lines = _first_lines(data)
    rows, starts = split(lines, separator)
    if declared_separator(lines[0]):
        rows[0] = [""]
    header = _fit_to_body(find_header([row or [""] for row in rows]), rows, lines[starts[-2]])
    offset = sum(len(line.encode()) for line in lines[: starts[header.body]])
    body, ragged = _parse(pa.py_buffer(data)[offset:], separator, len(header.names), progress)
    first = header.body + 1
    grid = Grid(
        header.names,
        body.columns,
        pd.RangeIndex(first, first + len(body) + len(ragged)),
        usual_decimal="," if separator == ";" else ".",
        comma_separated=separator == ",",
    )
    if ragged:
        grid = _with_ragged_rows(grid, ragged, separator)
    if b'"' in data:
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
    if start.count("\0") > len(start) / 5 or re.match(r'%PDF|\s*(\[\s*)?\{\s*"|<[!?h]', start):
        raise InputError("This is not a table. Save it as CSV, an Excel workbook or Parquet.")
    return lines


def _without_padding(data: bytes, separator: str) -> bytes:
    """The parser takes a run of spaces for many fields, and a quote after a space for text."""
    if separator == " ":
        return re.sub(rb"(?m)^(?:# )? +|^# | +(?=[ \r\n]|\Z)", b"", data)
    mark = separator.encode()
    return data.replace(mark + b' "', mark + b'"') if mark + b' "' in data[:_HEAD_BYTES] else data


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


def _parse(
    body: pa.Buffer, separator: str, width: int, progress: Progress
) -> tuple[pa.Table, Ragged]:
    schema = pa.schema([(str(place), pa.string()) for place in range(width)])
    ragged: Ragged = {}
    if not len(body):
        return schema.empty_table(), ragged

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    # Only a single thread knows the number of a ragged row.
    reading = pyarrow.csv.ReadOptions(
        column_names=schema.names, block_size=_BLOCK_BYTES, use_threads=False
    )
    parsing = pyarrow.csv.ParseOptions(
        delimiter=separator,
        newlines_in_values=True,
        ignore_empty_lines=False,
        invalid_row_handler=set_aside,
    )
    converting = pyarrow.csv.ConvertOptions(
        check_utf8=False, column_types=schema, null_values=[""], strings_can_be_null=True
    )
    batches = []
    try:
        for batch in pyarrow.csv.open_csv(pa.BufferReader(body), reading, parsing, converting):
            batches.append(batch)
            progress(min(len(batches) * _BLOCK_BYTES / len(body), 1), "Reading rows")
    except pa.ArrowInvalid:
        read = sum(map(len, batches)) + len(ragged)
        raise InputError(f"After {counted(read, 'row')} of data there is {_OPEN_QUOTE}") from None
    return pa.Table.from_batches(batches, schema), ragged


def _with_ragged_rows(grid: Grid, ragged: Ragged, separator: str) -> Grid:
    """Put back the rows that differ only by empty fields at their end, and refuse longer ones."""
    width = len(grid.headers)
    rows = [_fields(text, separator, grid.rows[place]) for place, text in ragged.items()]
    named = max((place for place, name in enumerate(grid.headers, 1) if name), default=width)
    for place, row in zip(ragged, rows, strict=True):
        if len(row) > width and any(map(str.strip, row[named:])) and number_cells(row).any():
            raise InputError(
                f"Row {grid.rows[place]} has {len(row)} fields where {width} are expected. Look "
                "for a separator inside a number or a text, and put that field in quotes."
            )
    regular = np.ones(len(grid.rows), dtype=bool)
    regular[list(ragged)] = False
    order = np.where(regular, regular.cumsum(), regular.sum() + (~regular).cumsum()) - 1
    columns = []
    for place, cells in enumerate(grid.columns):
        more = pa.array(
            [row[place] or None if place < len(row) else None for row in rows], "string"
        )
        columns.append(pa.chunked_array([*cells.chunks, more]).take(order))
    uneven = list(compress(ragged, (1 < len(row) < named for row in rows)))
    if uneven:
        note = (
            f"{counted(len(uneven), 'row', 'has')} fewer fields than the header, from row "
            f"{grid.rows[uneven[0]]}. The cells at the end count as empty."
        )
        grid = replace(grid, notes=(*grid.notes, Note("short_rows", note)))
    return replace(grid, columns=columns)


def _fields(text: str, separator: str, number: int) -> list[str]:
    if text.startswith(("# ", "```")) or not text.strip("\x1a\0"):
        return []
    try:
        return next(csv.reader([text], delimiter=separator), [])
    except csv.Error:
        raise InputError(f"Row {number} has {_OPEN_QUOTE}") from None


def _refuse_swallowed_rows(grid: Grid, separator: str) -> None:
    """A cell may hold a line break, but not one followed by a whole row."""
    mark = rf"\x{ord(separator):02x}"
    field = rf"[^\r\n{mark}]*"
    row = rf"[\r\n](?:{field}{mark}){{{min(len(grid.columns) - 1, 200)}}}"
    number = rf"[\r\n{mark}]-?\d[\d.,]*(?:[\r\n{mark}]|$)"
    for cells in grid.columns:
        if (swallowing := matches(cells, row)).any():
            swallowing &= matches(cells, number)
        if swallowing.any():
            raise InputError(f"Row {grid.rows[int(swallowing.argmax())]} has {_OPEN_QUOTE}")
