"""What `rootmean compare` does with its options."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rootmean.dataset import Dataset, InputError
from rootmean.metrics import Comparison, Scoreboard
from rootmean.metrics.diagnosis.segments import Segments
from rootmean.metrics.scoring.registry import metric_named
from rootmean.readers.choices import Choices
from rootmean.readers.file import File
from rootmean.readers.reading import load
from rootmean.reports.brief.cover import LONGEST, Cover
from rootmean.reports.brief.destination import Destination
from rootmean.reports.brief.formats import render
from rootmean.reports.exports import comparison_json
from rootmean.reports.terminal import comparison_text, plain


def compare_files(options: Namespace) -> str:
    try:
        metric = metric_named(options.rank_by.lower())
    except ValueError as problem:
        raise InputError(f"--rank-by: {problem}.") from None
    destination = _destination(options)
    dataset = _load(options)
    predictions = replace(dataset.predictions, clip_negative=options.clip_negative)
    segments = Segments.of(predictions, dataset.split(options.by)) if options.by else None
    comparison = Comparison.of(Scoreboard(predictions), metric)
    if destination:
        destination.write(_brief(dataset, comparison, options, destination.extension))
    if options.json:
        return comparison_json(dataset, comparison, segments)
    text = comparison_text(dataset, comparison, segments)
    return f"{text}\n\nThe brief is in {plain(str(destination.path))}." if destination else text


def _destination(options: Namespace) -> Destination | None:
    """Checks all the options about the brief, ahead of the slow work."""
    for name, longest in LONGEST.items():
        length = len(getattr(options, name))
        if length and options.report is None:
            raise InputError(f"--{name} is for a brief. Add --report OUT.pdf or OUT.html.")
        if length > longest:
            raise InputError(f"--{name} has {length:,} characters. Shorten it to {longest}.")
    if options.report is None:
        return None
    solution = [Path(options.solution)] if options.solution else []
    return Destination.checked(options.report, [*options.files, *solution])


def _brief(dataset: Dataset, comparison: Comparison, options: Namespace, extension: str) -> bytes:
    with _status_line():
        _show_status("Drawing the brief")
        # The plotting libraries take longer to import than most comparisons take to run.
        from rootmean.charts.points import ScatterPoints
        from rootmean.charts.style import Style
        from rootmean.reports.brief.contents import outline_of
        from rootmean.reports.brief.drawings import Drawings

        drawings = Drawings.of(comparison, ScatterPoints.of(comparison.predictions), Style())
        cover = Cover(options.title, options.note, options.unit or dataset.unit)
        return render(
            outline_of(dataset, comparison, drawings, cover, options.by or None), extension
        )


def _load(options: Namespace) -> Dataset:
    choices = Choices(
        actual=options.actual,
        models=tuple(options.model),
        ids=tuple(options.id),
        weight=options.weight,
        group=options.group,
        time=options.time,
        sheet=options.sheet,
        solution=options.solution,
        undo_log1p=options.undo_log1p,
        by_position=options.by_position,
        decimal=options.decimal,
        model_column=options.model_column,
    )
    with _status_line():
        return load([File.open(path) for path in options.files], choices, _show_progress)


@contextmanager
def _status_line() -> Iterator[None]:
    """Leaves the terminal's line clear, for the result or an error."""
    try:
        yield
    finally:
        _show_status("")


def _show_progress(done: float, step: str) -> None:
    _show_status(f"{done:4.0%} {plain(step)}")


def _show_status(line: str) -> None:
    """Rewrite one line of a terminal. Scripts get nothing on standard error but errors."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
