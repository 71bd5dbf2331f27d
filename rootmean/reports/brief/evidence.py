"""The brief's later pages: the scores, the tests and the rows behind the verdict."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rootmean.dataset import Dataset
from rootmean.metrics import Comparison, Metric
from rootmean.reports import sentences, tables
from rootmean.reports.scope import other_notes

from .blocks import table_block
from .outline import Block, Caption, Paragraph

METRICS_ACROSS = 5
MOST_RIVALS = 8


def scores(comparison: Comparison, metrics: Sequence[Metric]) -> Iterator[Block]:
    """Every model's scores, in as many tables as it takes to fit the page."""
    count = math.ceil(len(metrics) / METRICS_ACROSS)
    for first, last in pairwise(index * len(metrics) // count for index in range(count + 1)):
        table = tables.score_table(comparison, metrics[first:last])
        yield table_block(table.texts, table.best)
    shading = ["The best in each column is shaded."] if len(comparison.models) > 1 else []
    pooled = ["These scores pool all the series."] if comparison.judged_by == "series" else []
    if lines := [*shading, *pooled, *sentences.undefined_lines(comparison, metrics)]:
        yield Caption(" ".join(lines))


def tests(comparison: Comparison, unit: str) -> Iterator[Block]:
    verdict, rivals = comparison.verdict_in(unit), len(comparison.gaps)
    yield Paragraph(verdict.text)
    if rivals and comparison.metric.testable:
        yield table_block(tables.gap_texts(comparison).iloc[:MOST_RIVALS])
        if rivals > MOST_RIVALS:
            yield Caption(f"The best {MOST_RIVALS} of {rivals} rivals.")
    yield Paragraph(" ".join([sentences.test_line(comparison), *verdict.notes]))


def rows(dataset: Dataset) -> Iterator[Block]:
    left_out = map(sentences.left_out_line, dataset.left_out)
    yield Paragraph(" ".join([sentences.rows_line(dataset), *left_out]))
    yield from (Paragraph(note.text) for note in other_notes(dataset))
