"""Read the files that people have, and end in a Dataset."""

import hashlib
import io
from collections.abc import Callable, Sequence
from pathlib import Path

import pandas as pd

from metrics.predictions import ColumnNames, Predictions

from ..dataset import Dataset, InputError
from .choices import NO_COLUMN, Choices
from .file import File

__all__ = ["NO_COLUMN", "Choices", "File", "load"]


def load(
    files: Sequence[File],
    choices: Choices = Choices(),  # noqa: B008
    progress: Callable[[float, str], None] | None = None,
) -> Dataset:
    """Read one plain, wide CSV file."""
    (file,) = files
    table = pd.read_csv(io.BytesIO(file.data))
    table.index += 2
    named = (name for name in table.columns if "actual" in name.lower() or name == "y_true")
    actual = choices.actual or next(named, None)
    if actual is None or actual not in table:
        raise InputError(f"Which column holds the actual values: {', '.join(table.columns)}?")
    time = choices.time or ("date" if "date" in table else None)
    if time:
        table[time] = pd.to_datetime(table[time])
    ids = choices.ids or (("id",) if "id" in table else ())
    labels = [name for name in table.select_dtypes("str") if name not in ids]
    group = choices.group or (labels[0] if time and labels else None)
    taken = (actual, choices.weight, group, time, *ids)
    models = choices.models or [name for name in table.select_dtypes("number") if name not in taken]
    weight = choices.weight
    predictions = Predictions.of(
        table[actual],
        table[list(models)],
        weights=table[weight] if weight else None,
        groups=table[group] if group else None,
        times=table[time] if time else None,
        names=ColumnNames(actual, weight, group, time),
    )
    digest, name = hashlib.sha256(file.data).hexdigest(), Path(file.name).name
    segments = (*labels, *filter(None, [time]))
    origin = (("File", name), ("SHA-256", digest))
    return Dataset(f"{digest}{choices}", name, predictions, table, origin, ids, segments)
