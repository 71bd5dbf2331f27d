"""Read JSON and JSON Lines, in any of their usual layouts, into a Grid."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa

from rootmean.findings import InputError, Note
from rootmean.metrics.wording.rounding import listed
from rootmean.readers.limits import CELL_BYTES, check_size
from rootmean.readers.names import names_meaning
from rootmean.readers.parse.grid import Grid
from rootmean.readers.progress import Progress

from .arrow import read_arrow
from .damage import refusing_damage
from .objects import cells_of, flat_names

_PREAMBLE = r"(?:\s*(?:#|//|```)[^\r\n]*+)*+"
"""Comments, or the start of a code fence."""
_START = re.compile(_PREAMBLE + r'\s*(?:\{\s*["}]|\[\s*(?:[\[{\]]|-?[\d.]+\s*,))')
_BEFORE_ANOTHER = r"(?=[ \t]*[\r\n]\s*[{\[])"
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DAMAGED = "The JSON is damaged or cut short{}. Save it again."

type Path = tuple[object, ...]
"""The keys that lead to a value."""
type Columns = list[tuple[Path, list[Any]]]


def is_json(data: bytes) -> bool:
    return bool(_START.match(data[:1000].decode(json.detect_encoding(data), errors="ignore")))


def read_json(data: bytes, progress: Progress) -> Grid:
    check_size(size=CELL_BYTES * data.count(b","))
    progress(0, "Reading rows")
    with refusing_damage(_DAMAGED.format("")):
        values = _load(data.decode(json.detect_encoding(data)))
        columns, unread = _table(values[0] if len(values) == 1 else values)
        arrays = [cells_of(cells) for _, cells in columns]
        table = pa.Table.from_arrays(arrays, flat_names([path for path, _ in columns]))
    if not unread:
        return read_arrow(table)
    note = Note("other_lists", f"Lists beside the table were not read: {listed(unread)}.")
    return replace(read_arrow(table), notes=(note,))


def _load(text: str) -> list[Any]:
    """Every value in the text: one in JSON, and one per line in JSON Lines."""
    # The line breaks stay, so that a fault's line number is right.
    text = re.sub(_PREAMBLE, lambda lines: "\n" * lines[0].count("\n"), text, count=1)
    text = text.rstrip().removesuffix("```")
    check_size(nesting=_nesting(text))
    for end in "}]":
        text = re.sub(re.escape(end) + _BEFORE_ANOTHER, end + ",", text)
    try:
        return list(json.loads(f"[{text}]"))
    except json.JSONDecodeError as problem:
        raise InputError(_DAMAGED.format(f" at line {problem.lineno}")) from None


def _nesting(text: str) -> int:
    unescaped = text.encode().replace(b"\\\\", b"").replace(b'\\"', b"")
    signs = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    quotes = signs == ord('"')
    brackets = signs[~(quotes | np.logical_xor.accumulate(quotes))]
    return int(np.where(np.isin(brackets, list(b"[{")), 1, -1).cumsum().max(initial=0))


def _table(value: Any) -> tuple[Columns, list[str]]:
    """The columns, and the names of any lists that are no part of the table."""
    if isinstance(value, list):
        return _from_rows(value), []
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return _from_split(value), []
    lists = {path: item for path, item in _leaves(value) if isinstance(item, list) and item}
    if not lists:
        keyed = value and all(isinstance(item, dict) for item in value.values())
        return _from_keyed(value) if keyed else _from_rows([value]), []
    # pandas describes its columns in a list of this name.
    longest = max(lists, key=lambda path: (path != ("schema", "fields"), len(lists[path])))
    if isinstance(example := lists[longest][0], dict):
        read = {path: rows for path, rows in lists.items() if _has_keys(rows[0], example)}
        columns = _from_sections(read)
    else:
        read = _same_length(lists, longest)
        columns = list(read.items())
    return columns, flat_names([path for path in lists if path not in read and path[0] != "schema"])


def _leaves(value: dict[str, Any], path: Path = ()) -> Iterator[tuple[Path, Any]]:
    for key, item in value.items():
        if isinstance(item, dict):
            yield from _leaves(item, (*path, key))
        else:
            yield (*path, key), item


def _from_rows(rows: list[Any], names: list[Any] | None = None) -> Columns:
    """From records, or from lists of cells whose first may hold the names."""
    check_size(rows=len(rows))
    if all(isinstance(row, dict) for row in rows):
        return list(_from_records(rows, ()))
    if not any(isinstance(row, list | dict) for row in rows):
        return [((), rows)]
    if not all(isinstance(row, list) for row in rows):
        raise InputError("The JSON's rows are not all of one kind. Save it as a list of records.")
    if names is None and all(isinstance(cell, str) for cell in rows[0]):
        names, *rows = rows
    width = max(map(len, [names or [], *rows]))
    check_size(columns=width, size=CELL_BYTES * width * len(rows))
    columns = zip_longest(names or [None], *rows)
    return [(tuple(name) if isinstance(name, list) else (name,), cells) for name, *cells in columns]


def _from_records(records: list[dict[str, Any]], path: Path) -> Iterator[tuple[Path, list[Any]]]:
    keys = dict.fromkeys(chain.from_iterable(records))
    check_size(columns=len(keys), size=CELL_BYTES * len(keys) * len(records))
    for key in keys:
        cells = [record.get(key) for record in records]
        if set(map(type, cells)) - {type(None)} == {dict}:
            yield from _from_records([cell or {} for cell in cells], (*path, key))
        else:
            yield (*path, key), cells


def _from_split(value: dict[str, Any]) -> Columns:
    """From {"columns": [...], "index": [...], "data": [...]}."""
    index = value.get("index")
    indexed = isinstance(index, list) and len(index) == len(value["data"])
    columns = _from_rows(value["data"], value["columns"])
    return [(("index",), value["index"]), *columns] if indexed else columns


def _from_keyed(value: dict[str, dict[str, Any]]) -> Columns:
    """From {column: {row: cell}}, which is pandas' default, or from {row: {column: cell}}."""
    inner = dict.fromkeys(chain.from_iterable(value.values()))
    if _like_headers(inner) > _like_headers(value):
        return [(("index",), list(value)), *_from_rows(list(value.values()))]
    check_size(rows=len(inner), columns=len(value), size=CELL_BYTES * len(inner) * len(value))
    columns: Columns = [((name,), list(map(cells.get, inner))) for name, cells in value.items()]
    return [(("index",), list(inner)), *columns]


def _like_headers(keys: Collection[str]) -> tuple[bool, bool, int]:
    first = list(islice(keys, 100))
    numbered = all(key[:1].isdigit() for key in first)
    return bool(names_meaning(first, "actual", "prediction")), not numbered, -len(keys)


def _has_keys(row: object, example: dict[str, Any]) -> bool:
    return isinstance(row, dict) and 2 * len(row.keys() & example.keys()) > len(example)


def _from_sections(sections: dict[Path, list[Any]]) -> Columns:
    """Lists of like records, such as "train" and "test", are stacked and keep their names."""
    columns = _from_rows(list(chain.from_iterable(sections.values())))
    names = zip(flat_names(list(sections)), sections.values(), strict=True)
    labels = [name for name, rows in names for _ in rows]
    return [(("section",), labels), *columns] if len(sections) > 1 else columns


def _same_length(lists: dict[Path, list[Any]], longest: Path) -> dict[Path, list[Any]]:
    """The lists that are columns. One that is only a little short has lost values."""
    rows = len(lists[longest])
    for path, cells in lists.items():
        if rows / 2 < len(cells) < rows and not isinstance(cells[0], str | dict):
            one, other = flat_names([path, longest])
            raise InputError(
                f"{one} has {len(cells):,} values, but {other} has {rows:,}. "
                "Give every list one value for each row."
            )
    return {path: cells for path, cells in lists.items() if len(cells) == rows}
