"""The findings of the Diagnose page, for the terminal and the JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import pandas as pd

from rootmean.findings import as_flag
from rootmean.metrics.diagnosis.segments import describe_losses, notable
from rootmean.metrics.diagnosis.spots.measures import Loss
from rootmean.metrics.diagnosis.spots.weak import Spot
from rootmean.metrics.wording.serialising import or_none
from rootmean.results import Results

from . import tables
from .remedies import remedies_line, remedy_text
from .training import training_line, training_texts
from .weak_spots import places, searched_line, spot_text

MOST_SEGMENTS = 40


def diagnosis_fields(results: Results) -> dict[str, Any]:
    """What the options `by` and `diagnose` add to the JSON."""
    column, diagnosis = results.options.by, results.diagnosis
    fields = _finding_fields(results) if results.options.diagnose else {}
    if column:
        fields["segments"] = diagnosis.segments(column).to_list()
        fields["upsets"] = [asdict(loss) for loss in diagnosis.losses(column)]
    return fields


def diagnosis_parts(results: Results) -> Iterator[str | pd.DataFrame]:
    """What they add to the terminal's text: paragraphs, and tables of text."""
    if results.options.diagnose:
        yield from _finding_parts(results)
    if column := results.options.by:
        comparison, diagnosis = results.comparison, results.diagnosis
        segments, losses = diagnosis.segments(column), diagnosis.losses(column)
        yield describe_losses(segments, comparison, losses)
        chosen = notable(segments, comparison, losses, MOST_SEGMENTS)
        yield tables.segment_table(segments, comparison, chosen).texts
        if len(segments.labels) > MOST_SEGMENTS:
            yield f"{MOST_SEGMENTS} of {len(segments.labels):,} segments; --json has all."


def _finding_fields(results: Results) -> dict[str, Any]:
    diagnosis = results.diagnosis
    found, disagreement = diagnosis.weak_spots, diagnosis.disagreement
    return {
        "weak_spots": [_spot_fields(spot, results) for spot in found.spots],
        "searched": {
            "columns": list(found.columns),
            "rivals": list(found.rivals),
            "rows": found.rows,
            "text": searched_line(results),
        },
        "disagreement": disagreement and asdict(disagreement),
        "remedies": [
            {
                "kind": remedy.kind,
                "score": or_none(remedy.score),
                "clear": remedy.clear,
                "text": remedy_text(remedy, diagnosis.own_comparison),
                "fit": asdict(remedy.fit),
            }
            for remedy in diagnosis.remedies
        ],
        "training": {name: or_none(score) for name, score in diagnosis.training_scores.items()},
    }


def _spot_fields(spot: Spot, results: Results) -> dict[str, Any]:
    figures = {key: value for key, value in asdict(spot.finding).items() if key != "harm"}
    return {
        "kind": "loses" if isinstance(spot.finding, Loss) else "error",
        "model": results.comparison.models[0].name,
        "where": list(results.diagnosis.where(spot)),
        "rows": spot.rows,
        "text": spot_text([spot], results, results.dataset.unit),
        **figures,
    }


def _finding_parts(results: Results) -> Iterator[str | pd.DataFrame]:
    diagnosis = results.diagnosis
    for spots in places(results):
        yield spot_text(spots, results, results.dataset.unit)
        yield "  " + " ".join(as_flag("where", each) for each in diagnosis.where(spots[0]))
    yield searched_line(results)
    remedies, own = diagnosis.remedies, diagnosis.own_comparison
    yield " ".join([*(remedy_text(each, own) for each in remedies), remedies_line(remedies, own)])
    if diagnosis.disagreement:
        yield diagnosis.disagreement.text
    if diagnosis.training_scores:
        yield training_line(results)
        yield training_texts(results)
