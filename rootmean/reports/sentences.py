"""The sentences about a comparison that the pages, the brief and the command line share."""

from rootmean.dataset import Dataset
from rootmean.metrics import METRICS, Comparison, Metric
from rootmean.metrics.wording.rounding import counted, listed, rounded, with_unit


def rows_line(dataset: Dataset) -> str:
    if not dataset.left_out:
        return f"All {dataset.rows_used:,} rows used." if dataset.rows_used > 1 else "1 row used."
    return f"{dataset.rows_used:,} of {dataset.rows_read:,} rows used."


def left_out_lines(dataset: Dataset) -> list[str]:
    lines = []
    for item in dataset.left_out:
        numbers = ", ".join(map(str, item.first_rows))
        more = ", …" if item.count > len(item.first_rows) else ""
        where = f" ({'row' if item.count == 1 else 'rows'} {numbers}{more})" if numbers else ""
        lines.append(f"{counted(item.count, 'row')} left out: {item.reason}{where}.")
    return lines


def adjustment_lines(dataset: Dataset, comparison: Comparison) -> list[str]:
    """Whatever was done to the data on its way to the scores."""
    predictions, lines = comparison.predictions, [note.text for note in dataset.notes]
    if predictions.weights is not None:
        lines.append(f"Rows are weighted by {predictions.names.weight}.")
    if predictions.clip_negative:
        lines.append("For RMSLE only, negative predictions are clipped to 0.")
    return lines


def undefined_lines(comparison: Comparison, metrics: list[Metric]) -> list[str]:
    """Why each missing score is missing, with models that share a reason in one line."""
    models: dict[tuple[str, str], list[str]] = {}
    for metric in metrics:
        for model in comparison.models:
            if reason := model.undefined.get(metric.key):
                models.setdefault((metric.label, reason), []).append(model.name)
    return [
        f"{label} is undefined for {listed(names)}: {reason}."
        for (label, reason), names in models.items()
    ]


def test_line(comparison: Comparison) -> str:
    """How a lead is judged."""
    metric = comparison.metric
    if not metric.testable:
        return f"{metric.label}: {metric.reading}"
    return (
        "Each pair of models is compared row by row. A lead is clear when luck alone would give "
        "one so large less than 5% of the time (p below 0.05, adjusted for the number of pairs). "
        "The intervals are not adjusted, so one can miss 0 while its lead is not clear."
    )


def meaning_line(comparison: Comparison, unit: str) -> str:
    """The best model's error in the target's own unit."""
    best = comparison.best or comparison.models[0]
    average, root = (with_unit(rounded(best.scores[key]), unit) for key in ("mae", "rmse"))
    return (
        f"{best.name} is typically off by {average} ({METRICS['mae'].label}), "
        f"or by {root} with large misses counting extra ({METRICS['rmse'].label})."
    )
