"""The command and the Python call that give an analysis again."""

import shlex
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from rootmean.findings import as_flag
from rootmean.readers.reading import Files
from rootmean.results import Results

SIMULATION = "simulation.csv"
"""Stands for data that came from no file."""


def command(results: Results) -> str:
    """The `rootmean compare` command for these results, quoted for a POSIX shell."""
    paths = [f"./{path}" if path.startswith("-") else path for path in paths_of(results)]
    words = ["rootmean", "compare", *paths]
    for name, given in _options(results):
        for value in given if isinstance(given, list) else [given]:
            flag = as_flag(name, None)
            if value is True:
                words.append(flag)
            else:
                # Apart from its flag, a value such as -2 could pass for another flag.
                words += [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]
    return shlex.join(words)


def python_call(results: Results) -> str:
    keywords = [
        f"{name}={value[0] if isinstance(value, list) and len(value) == 1 else value!r}"
        for name, value in _options(results)
    ]
    return f"rootmean.compare({', '.join([*map(repr, paths_of(results)), *keywords])})"


def paths_of(results: Results) -> list[str]:
    """The files as they were given, less the folders that would only describe one machine."""
    if not isinstance(results.source, Files):
        return [SIMULATION]
    paths = [PurePath(file.name) for file in results.source.files]
    if not any(path.is_absolute() for path in paths):
        return [str(path) for path in paths]
    short = [path.name for path in paths]
    if len(set(short)) == len(short):
        return short
    return [str(PurePath(*path.parts[-2:])) for path in paths]


def _options(results: Results) -> Iterator[tuple[str, Any]]:
    source, options, paths = results.source, results.options, {}
    if isinstance(source, Files):
        paths = dict(zip((file.name for file in source.files), paths_of(results), strict=True))
    else:
        # Its models may have any names, which the reader could take for something else.
        options = options.changed(
            actual=source.predictions.names.actual, model=source.predictions.models
        )
    for name, value in options.given():
        if isinstance(value, tuple):
            yield name, list(value)
        elif isinstance(value, float):
            yield name, int(value) if value.is_integer() else value
        else:
            yield name, paths.get(value, value) if name == "solution" else value
