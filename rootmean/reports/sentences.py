"""The sentences about a comparison that the pages, the brief and the command line share."""

from collections.abc import Sequence

from rootmean.dataset import Dataset, LeftOut
from rootmean.metrics import Comparison, Metric
from rootmean.metrics.wording.rounding import counted, listed


def rows_line(dataset: Dataset) -> str:
    if not dataset.left_out:
        return f"All {dataset.rows_used:,} rows used." if dataset.rows_used > 1 else "1 row used."
    return f"{dataset.rows_used:,} of {dataset.rows_read:,} rows used."


def left_out_line(item: LeftOut) -> str:
    numbers = ", ".join(map(str, item.first_rows))
    more = ", …" if item.count > len(item.first_rows) else ""
    where = f" ({'row' if item.count == 1 else 'rows'} {numbers}{more})" if numbers else ""
    return f"{counted(item.count, 'row')} left out: {item.reason}{where}."


def undefined_lines(comparison: Comparison, metrics: Sequence[Metric]) -> list[str]:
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
    how = "series by series" if comparison.judged_by == "series" else "row by row"
    return (
        f"Models are compared {how}. A lead is clear when luck alone would give one so large less "
        "than 5% of the time, allowing for the number of comparisons."
    )
