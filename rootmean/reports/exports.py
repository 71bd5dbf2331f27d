"""The comparison as data, at full precision: JSON, and CSV for a spreadsheet."""

import json
from dataclasses import asdict
from typing import Any

import pandas as pd

from rootmean.dataset import Dataset
from rootmean.metrics import METRICS, Comparison
from rootmean.metrics.diagnosis.segments import Segments, segment_losses
from rootmean.spreadsheet import to_csv


def comparison_json(
    dataset: Dataset, comparison: Comparison, segments: Segments | None = None
) -> str:
    result = comparison.to_dict()
    result["rows"] = {
        "read": dataset.rows_read,
        "used": dataset.rows_used,
        "left_out": [asdict(item) for item in dataset.left_out],
    }
    result["notes"] = list(dataset.notes)
    if segments is not None:
        result["segments"] = segments.to_list()
        result["upsets"] = [asdict(loss) for loss in segment_losses(segments, comparison)]
    return json.dumps(result, indent=2, allow_nan=False)


def scores_csv(comparison: Comparison) -> bytes:
    """A row a model, best first. An undefined score is empty, and the last column says why."""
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
