"""Give every row of delimited text the same number of fields, which the parser insists on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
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
    separators: Codes
    """Where the separators are, apart from those inside quotes."""

    @cached_property
    def earlier(self) -> Codes:
        """How many separators come before each row, and then how many there are in all."""
        return np.append(0, np.searchsorted(self.separators, self.ends))

    @cached_property
    def fields(self) -> Codes:
        return np.diff(self.earlier) + 1

    def end_of_field(self, number: int, rows: Mask) -> Codes:
        """Where a field ends, counting from 1, in rows that have more fields than that."""
        return self.separators[self.earlier[:-1][rows] + number - 1]

    def cells(self, row: int) -> list[str]:
        cuts = self.separators[self.earlier[row] : self.earlier[row + 1]]
        edges = zip([self.starts[row], *cuts + 1], [*cuts, self.ends[row]], strict=True)
        return [self.text[left:right].tobytes().decode().strip(' "') for left, right in edges]


def evened(body: memoryview, separator: str, header: Header) -> tuple[memoryview, tuple[Note, ...]]:
    """Add empty fields to short rows, and take them off long ones. Refuses to cut off numbers."""
    width, first = len(header.names), header.body + 1
    named = max((place for place, name in enumerate(header.names, 1) if name), default=width)
    even, short = bytearray(), []
    for block in _blocks(body, separator, first):
        fields = block.fields
        check_size(size=len(even) + len(fields) * width)
        remarks = _remarks(block, fields != width)
        _check_long_rows(block, (fields > width) & ~remarks, first, width, named)
        _check_short_rows(block, fields < width, first, separator)
        short.append(first + np.flatnonzero((fields > 1) & (fields < named) & ~remarks))
        even += _resized(block, remarks, width, separator).data
        first += len(fields)
    if not len(rows := np.concatenate(short)):
        return memoryview(even), ()
    text = (
        f"{counted(len(rows), 'row', 'has')} fewer fields than the header, from row {rows[0]}. "
        "The cells at the end count as empty."
    )
    return memoryview(even), (Note("short_rows", text),)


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
        breaks = np.flatnonzero(unquoted == _LINE_FEED)
        if _RETURN in piece:
            alone = (unquoted[:-1] == _RETURN) & (text[1:] != _LINE_FEED)
            breaks = np.union1d(breaks, np.flatnonzero(alone))
        first += len(breaks)
        if not len(breaks) or (last and breaks[-1] < len(text) - 1):
            raise open_quote(f"Row {first}")
        starts, size = np.append(0, breaks[:-1] + 1), breaks[-1] + 1
        ends = breaks - ((breaks > starts) & (text[breaks - 1] == _RETURN))
        yield _Block(text[:size], starts, ends, np.flatnonzero(unquoted[:size] == ord(separator)))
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
    mark = re.escape(separator.encode())
    dittos = re.finditer(b'"' + mark + b'"(?<![^\r\n' + mark + b"]...)", block.text.data)
    rows = np.searchsorted(block.ends, [found.start() for found in dittos])
    if short[rows].any():
        raise open_quote(f"Row {first + rows[short[rows].argmax()]}")


def _resized(block: _Block, remarks: Mask, width: int, separator: str) -> NDArray[np.uint8]:
    """The block's text with `width` fields in each row, which in a remark are all empty."""
    text, ends, long = block.text, block.ends, (block.fields > width) & ~remarks
    if long.any() or remarks.any():
        cuts = np.where(remarks, block.starts, ends)
        cuts[long] = block.end_of_field(width, long)
        lengths = np.diff(np.column_stack([cuts, ends]).ravel(), prepend=0, append=len(text))
        text = text[np.repeat(np.arange(len(lengths)) % 2 == 0, lengths)]
        ends = ends - np.cumsum(ends - cuts)
    missing = np.where(remarks, width - 1, np.maximum(width - block.fields, 0))
    return np.insert(text, ends.repeat(missing), ord(separator))
