"""The comparison as data, at full precision: JSON, and CSV for a spreadsheet."""

import json
from typing import Any

import pandas as pd

from rootmean.dataset import Dataset
from rootmean.metrics import METRICS, Comparison
from rootmean.metrics.diagnosis.segments import Segments
from rootmean.results import Results
from rootmean.spreadsheet import to_csv

from .diagnosis import diagnosis_fields
from .forecast import with_forecast_fields


def result_dict(results: Results) -> dict[str, Any]:
    """The documented JSON as plain values. Unless a target is chosen, it covers them all."""
    own = _target_dict(results)
    if len(results.covered) > 1:
        own["targets"] = [_target_dict(each) for each in results.covered]
    return own


def result_json(results: Results) -> str:
    return json.dumps(result_dict(results), indent=2, allow_nan=False)


def _target_dict(results: Results) -> dict[str, Any]:
    dataset, comparison = results.dataset, results.comparison
    left_out = [
        {
            "kind": item.kind,
            "reason": item.reason,
            "count": item.count,
            "first_rows": list(item.first_rows),
        }
        for item in dataset.left_out
    ]
    own = {
        "rows": {"read": dataset.rows_read, "used": dataset.rows_used, "left_out": left_out},
        "checks": [
            {"kind": check.kind, "model": check.model, "text": check.text}
            for check in comparison.checks
        ],
        "notes": [note.text for note in dataset.notes],
    }
    result = {"target": results.target} | comparison.to_dict() | own | diagnosis_fields(results)
    return with_forecast_fields(result, results)


def score_frame(comparison: Comparison) -> pd.DataFrame:
    """One row per model, best first, and one column per metric key."""
    names = pd.Index([model.name for model in comparison.models], name="model")
    return pd.DataFrame([model.scores for model in comparison.models], names)


def segment_frame(segments: Segments, comparison: Comparison) -> pd.DataFrame:
    """One row per segment and model, with the segment's size and one column per metric key."""
    positions = [model.position for model in comparison.models]
    names = [model.name for model in comparison.models]
    index = pd.MultiIndex.from_product([segments.labels, names], names=["segment", "model"])
    scores = {key: values[positions].T.ravel() for key, values in segments.scores.items()}
    return pd.DataFrame({"rows": segments.rows.repeat(len(names))} | scores, index)


def scores_csv(comparison: Comparison) -> bytes:
    """One row per model, best first. An undefined score is empty, and the last column says why."""
    models = comparison.models
    table = pd.DataFrame({"Model": [model.name for model in models]})
    for key, metric in METRICS.items():
        table[metric.label_for(comparison.predictions)] = [model.scores[key] for model in models]
    table["Undefined"] = [
        "; ".join(f"{METRICS[key].label}: {why}" for key, why in model.undefined.items())
        for model in models
    ]
    return to_csv(table)


def errors_csv(dataset: Dataset) -> bytes:
    """Each row used, with each model's prediction and its error, actual less predicted."""
    predictions, table = dataset.predictions, dataset.table
    names = predictions.names
    labels = dict.fromkeys([*dataset.id_columns, names.group, names.time, names.weight])
    columns: list[tuple[str, Any]] = [("Row", table.index.to_numpy())]
    columns += [(name, table[name].array) for name in labels if name is not None and name in table]
    columns.append((names.actual, predictions.actual))
    for name, predicted in predictions.models.items():
        columns += [(name, predicted), (f"{name} error", predictions.actual - predicted)]
    parts = [pd.Series(values, name=name, copy=False) for name, values in columns]
    return to_csv(pd.concat(parts, axis=1))
