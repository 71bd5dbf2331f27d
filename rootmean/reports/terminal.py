"""The comparison as plain text, for the command line."""

import re
import textwrap

import pandas as pd

from rootmean.metrics import METRICS
from rootmean.results import Results

from . import sentences, tables
from .diagnosis import diagnosis_parts
from .forecast import forecast_parts

WIDTH = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def result_text(results: Results) -> str:
    dataset, comparison = results.dataset, results.comparison
    verdict, metrics = comparison.verdict, list(METRICS.values())
    about = [
        f"Actual values: {comparison.predictions.names.actual}. {sentences.rows_line(dataset)}",
        *sentences.left_out_lines(dataset),
        *sentences.adjustment_lines(dataset, comparison),
        *sentences.undefined_lines(comparison, metrics),
        *verdict.notes,
    ]
    parts = [_wrap(verdict.text), _table(tables.score_table(comparison, metrics).texts)]
    if comparison.leads and comparison.metric.testable:
        parts.append(_table(tables.pair_texts(comparison, comparison.leads)))
    parts.append("\n".join(map(_wrap, about)))
    more = (*forecast_parts(results), *diagnosis_parts(results))
    parts += [_wrap(part) if isinstance(part, str) else _table(part) for part in more]
    return "\n\n".join(parts)


def plain(text: str) -> str:
    """Without the control characters by which a file could drive the terminal."""
    return _CONTROL.sub(" ", text)


def _wrap(text: str) -> str:
    return textwrap.fill(plain(text), WIDTH, break_on_hyphens=False, break_long_words=False)


def _table(texts: pd.DataFrame) -> str:
    safe = texts.rename(index=plain, columns=plain).map(plain)
    with pd.option_context("display.unicode.east_asian_width", True, "display.max_colwidth", None):
        return safe.rename_axis(index=None, columns=plain(str(texts.index.name))).to_string()
