"""Give every row of delimited text the same number of fields, which the parser insists on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rootmean.findings import InputError, Note
from rootmean.metrics.scoring.arrays import Codes, Mask
from rootmean.metrics.wording.rounding import counted
from rootmean.readers.limits import check_size
from rootmean.readers.parse.header import Header, number_cells

_BLOCK_BYTES = 1 << 22
_LINE_FEED, _RETURN = b"\n\r"
_REMARK = re.compile(rb"# |```|[\x1a\0]+$")


@dataclass(frozen=True, eq=False)
class _Block:
    """Some whole rows, and where they and their fields end."""

    text: NDArray[np.uint8]
    starts: Codes
    ends: Codes
    """Where each row's line break starts."""
    marks: Codes
    """Where each field ends: at a separator outside quotes, or at a line break."""
    earlier: Codes
    """How many fields come before each row, and then how many there are in all."""

    @cached_property
    def fields(self) -> Codes:
        return np.diff(self.earlier)

    def end_of_field(self, number: int, rows: Mask) -> Codes:
        """Where a field ends, counting from 1, in rows that have more fields than that."""
        return self.marks[self.earlier[:-1][rows] + number - 1]

    def cells(self, row: int) -> list[str]:
        cuts = self.marks[self.earlier[row] : self.earlier[row + 1] - 1]
        edges = zip([self.starts[row], *cuts + 1], [*cuts, self.ends[row]], strict=True)
        return [self.text[left:right].tobytes().decode().strip(' "') for left, right in edges]


def evened(
    body: memoryview, separator: str, header: Header
) -> tuple[list[memoryview], tuple[Note, ...]]:
    """Add empty fields to short rows, and take them off long ones. Refuses to cut off numbers."""
    width, first = len(header.names), header.body + 1
    named = max((place for place, name in enumerate(header.names, 1) if name), default=width)
    even: list[memoryview] = []
    short = []
    for block in _blocks(body, separator, first):
        fields = block.fields
        check_size(size=sum(map(len, even)) + len(fields) * width)
        remarks = _remarks(block, fields != width)
        _check_long_rows(block, (fields > width) & ~remarks, first, width, named)
        _check_short_rows(block, fields < width, first, separator)
        short.append(first + np.flatnonzero((fields > 1) & (fields < named) & ~remarks))
        even.append(_resized(block, remarks, width, separator))
        first += len(fields)
    if not len(rows := np.concatenate(short)):
        return even, ()
    text = (
        f"{counted(len(rows), 'row', 'has')} fewer fields than the header, from row {rows[0]}. "
        "The cells at the end count as empty."
    )
    return even, (Note("short_rows", text),)


def open_quote(where: str) -> InputError:
    return InputError(
        f"{where} has a quote that is never closed, or a ditto mark, which swallows what follows. "
        "Close it, or remove it."
    )


def _blocks(body: memoryview, separator: str, first: int) -> Iterator[_Block]:
    while len(body):
        last = len(body) <= _BLOCK_BYTES
        piece = body[:_BLOCK_BYTES].tobytes()
        piece += b"\n" if last and not piece.endswith(b"\n") else b""
        text, unquoted = (
            np.frombuffer(each, np.uint8) for each in (piece, _blanked(piece, separator))
        )
        ending = unquoted == _LINE_FEED
        if _RETURN in piece:
            ending[:-1] |= (unquoted[:-1] == _RETURN) & (text[1:] != _LINE_FEED)
        marks = np.flatnonzero(ending | (unquoted == ord(separator)))
        lasts = np.flatnonzero(ending[marks])
        breaks = marks[lasts]
        first += len(breaks)
        if not len(breaks) or (last and breaks[-1] < len(text) - 1):
            raise open_quote(f"Row {first}")
        starts, size = np.append(0, breaks[:-1] + 1), breaks[-1] + 1
        ends = breaks - ((breaks > starts) & (text[breaks - 1] == _RETURN))
        yield _Block(text[:size], starts, ends, marks, np.append(0, lasts + 1))
        body = body[size:]


def _blanked(text: bytes, separator: str) -> bytes:
    """The text with each quoted field blanked out. Only a field's first byte can open a quote."""
    mark = re.escape(separator.encode())
    quoted = rb'"(?<![^\r\n' + mark + rb']")[^"]*+(?:""[^"]*+)*+"?'
    return re.sub(quoted, lambda field: b'"' * len(field[0]), text) if b'"' in text else text


def _remarks(block: _Block, uneven: Mask) -> Mask:
    """Comments and code fences. A row with numbers in it is data, whatever it starts with."""
    remarks = uneven & np.isin(block.text[block.starts], list(b"#`\x1a\0"))
    for place in np.flatnonzero(remarks).tolist():
        line = block.text[block.starts[place] : block.ends[place]].tobytes()
        numbers = number_cells(block.cells(place)).any()
        remarks[place] = bool(_REMARK.match(line)) and not numbers
    return remarks


def _check_long_rows(block: _Block, long: Mask, first: int, width: int, named: int) -> None:
    beyond = block.ends[long] - block.end_of_field(named, long)
    for place in np.flatnonzero(long)[beyond > block.fields[long] - named].tolist():
        cells = block.cells(place)
        if any(cells[named:]) and number_cells(cells).any():
            raise InputError(
                f"Row {first + place} has {len(cells)} fields where {width} are expected. Look "
                "for a separator inside a number or a text, and put that field in quotes."
            )


def _check_short_rows(block: _Block, short: Mask, first: int, separator: str) -> None:
    """Two ditto marks side by side quote the separator between them, and shift the row."""
    if not (block.text == ord('"')).any():
        return
    mark = re.escape(separator.encode())
    dittos = re.finditer(b'"' + mark + b'"(?<![^\r\n' + mark + b"]...)", block.text.data)
    rows = np.searchsorted(block.ends, [found.start() for found in dittos])
    if short[rows].any():
        raise open_quote(f"Row {first + rows[short[rows].argmax()]}")


def _resized(block: _Block, remarks: Mask, width: int, separator: str) -> memoryview:
    """The block's text with `width` fields in each row, which in a remark are all empty."""
    text, ends, long = block.text, block.ends, (block.fields > width) & ~remarks
    if long.any() or remarks.any():
        cuts = np.where(remarks, block.starts, ends)
        cuts[long] = block.end_of_field(width, long)
        lengths = np.diff(np.column_stack([cuts, ends]).ravel(), prepend=0, append=len(text))
        text = text[np.repeat(np.arange(len(lengths)) % 2 == 0, lengths)]
        ends = ends - np.cumsum(ends - cuts)
    missing = np.where(remarks, width - 1, np.maximum(width - block.fields, 0))
    return _inserted(text, ends.repeat(missing), separator)


def _inserted(text: NDArray[np.uint8], places: Codes, separator: str) -> memoryview:
    """The text with a separator at each place. Joining its parts is far quicker than np.insert."""
    cuts = np.concatenate([[0], places, [len(text)]], dtype=np.int32)
    parts = pa.StringArray.from_buffers(len(cuts) - 1, pa.py_buffer(cuts), pa.py_buffer(text))
    joined = pc.binary_join(pa.ListArray.from_arrays([0, len(parts)], parts), separator)
    return memoryview(joined[0].as_buffer())
