"""What `rootmean compare` does with its options."""

import sys
from argparse import Namespace
from dataclasses import replace

from dashboard.brief.exports import comparison_json
from dashboard.brief.terminal import comparison_text, plain
from dashboard.sources.dataset import Dataset, InputError
from dashboard.sources.files import Choices, File, load
from metrics import Comparison, Scoreboard
from metrics.registry import metric_named
from metrics.segments import Segments


def compare_files(options: Namespace) -> str:
    try:
        metric = metric_named(options.rank_by.lower())
    except ValueError as problem:
        raise InputError(f"--rank-by: {problem}.") from None
    dataset = _load(options)
    predictions = replace(dataset.predictions, clip_negative=options.clip_negative)
    segments = Segments.of(predictions, dataset.split(options.by)) if options.by else None
    comparison = Comparison.of(Scoreboard(predictions), metric)
    render = comparison_json if options.json else comparison_text
    return render(dataset, comparison, segments)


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
    )
    try:
        return load([File.open(path) for path in options.files], choices, _show_progress)
    finally:
        _show_status("")


def _show_progress(done: float, step: str) -> None:
    _show_status(f"{done:4.0%} {plain(step)}")


def _show_status(line: str) -> None:
    """Rewrite one line of a terminal. Scripts get nothing on standard error but errors."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
