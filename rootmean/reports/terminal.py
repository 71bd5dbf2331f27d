"""An analysis as plain text, for the command line."""

import re
import textwrap
from collections.abc import Iterator

import pandas as pd

from rootmean.findings import advice, as_flag
from rootmean.results import Results

from . import sentences, tables
from .diagnosis import diagnosis_parts
from .forecast import forecast_parts
from .overview import overview_omissions, overview_table, overview_title
from .scope import scoring_notes

WIDTH = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

type Part = str | list[str] | pd.DataFrame
"""A paragraph, several lines, or a table of text."""


def result_text(results: Results, unit: str = "") -> str:
    targets = results.covered
    parts: list[Part] = []
    if len(targets) > 1:
        parts += [
            overview_title(results),
            overview_table(results).texts,
            *overview_omissions(results),
        ]
    for each in targets:
        parts += [f"=== {each.target} ==="] if results.targets else []
        parts += _parts(each, unit)
    return "\n\n".join(map(_text, parts))


def plain(text: str) -> str:
    """The text without control characters, by which a file could drive the terminal."""
    return _CONTROL.sub(" ", text)


def _parts(results: Results, unit: str) -> Iterator[Part]:
    comparison = results.comparison
    verdict = comparison.verdict_in(unit)
    yield verdict.headline
    yield verdict.text
    yield tables.score_table(comparison, tables.usual_metrics(comparison)).texts
    if comparison.gaps and comparison.metric.testable:
        yield tables.gap_texts(comparison)
    yield [*_about(results), *verdict.notes]
    yield from forecast_parts(results)
    yield from diagnosis_parts(results)


def _about(results: Results) -> Iterator[str]:
    dataset, comparison = results.dataset, results.comparison
    for check in comparison.checks:
        way_out = results.way_out_of(check)
        said = check.text in comparison.verdict.text
        yield advice("" if said else check.text, (way_out,) if way_out else (), as_flag).strip()
    yield f"Actual values: {dataset.predictions.names.actual}. {sentences.rows_line(dataset)}"
    for item in dataset.left_out:
        yield advice(
            sentences.left_out_line(item), (item.way_out,) if item.way_out else (), as_flag
        )
    for note in (*dataset.notes, *scoring_notes(dataset)):
        yield note.worded(as_flag)
    yield from sentences.undefined_lines(comparison, tables.usual_metrics(comparison))


def _text(part: Part) -> str:
    if isinstance(part, pd.DataFrame):
        return _table(part)
    lines = [part] if isinstance(part, str) else filter(None, part)
    return "\n".join(
        textwrap.fill(plain(line), WIDTH, break_on_hyphens=False, break_long_words=False)
        for line in lines
    )


def _table(texts: pd.DataFrame) -> str:
    safe = texts.rename(index=plain, columns=plain).map(plain)
    with pd.option_context("display.unicode.east_asian_width", True, "display.max_colwidth", None):
        return safe.rename_axis(index=None, columns=plain(str(texts.index.name))).to_string()
