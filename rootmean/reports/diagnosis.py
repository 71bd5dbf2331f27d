"""The findings of the Diagnose page, for the terminal and the JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import pandas as pd

from rootmean.metrics.diagnosis.segments import describe_losses, notable
from rootmean.results import Results

from . import tables

MOST_SEGMENTS = 40


def diagnosis_fields(results: Results) -> dict[str, Any]:
    """What the options `by` and `diagnose` add to the JSON."""
    column, diagnosis = results.options.by, results.diagnosis
    if not column:
        return {}
    return {
        "segments": diagnosis.segments(column).to_list(),
        "upsets": [asdict(loss) for loss in diagnosis.losses(column)],
    }


def diagnosis_parts(results: Results) -> Iterator[str | pd.DataFrame]:
    """What they add to the terminal's text: paragraphs, and tables of text."""
    if column := results.options.by:
        comparison, diagnosis = results.comparison, results.diagnosis
        segments, losses = diagnosis.segments(column), diagnosis.losses(column)
        yield describe_losses(segments, comparison, losses)
        yield tables.segment_table(
            segments, comparison, notable(segments, losses, MOST_SEGMENTS)
        ).texts
        if len(segments.labels) > MOST_SEGMENTS:
            yield f"{MOST_SEGMENTS} of {len(segments.labels):,} segments; --json has all."
