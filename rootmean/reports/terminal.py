"""The comparison as plain text, for the command line."""

import re
import textwrap

import pandas as pd

from rootmean.dataset import Dataset
from rootmean.metrics import METRICS, Comparison
from rootmean.metrics.diagnosis.segments import Segments, describe_losses, notable, segment_losses

from . import sentences, tables

WIDTH = 100
MOST_SEGMENTS = 40
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def comparison_text(dataset: Dataset, comparison: Comparison, segments: Segments | None) -> str:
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
    if segments is not None:
        losses = segment_losses(segments, comparison)
        chosen = notable(segments, losses, MOST_SEGMENTS)
        parts.append(_wrap(describe_losses(segments, comparison, losses)))
        parts.append(_table(tables.segment_table(segments, comparison, chosen).texts))
        if len(segments.labels) > MOST_SEGMENTS:
            parts.append(f"{MOST_SEGMENTS} of {len(segments.labels):,} segments; --json has all.")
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
