"""Made-up tables, as results."""

import pytest

from rootmean.dataset import Dataset
from rootmean.metrics import ColumnNames, Predictions
from rootmean.results import Results


def results_of(table, models=("m",), *, ids=(), weight=None, group=None, time=None, **options):
    """Every column but `actual` and those named here describes the rows."""
    roles = {"weights": weight, "groups": group, "times": time}
    predictions = Predictions.of(
        table.actual,
        table[list(models)],
        names=ColumnNames("actual", weight, group, time),
        **{role: table[name] for role, name in roles.items() if name},
    )
    features = tuple(name for name in table if name not in ("actual", weight, *models))
    dataset = Dataset("made up", predictions, table, tuple(ids), features)
    return Results(dataset).changed(diagnose=True, **options)


@pytest.fixture(name="results_of")
def results_maker():
    return results_of
