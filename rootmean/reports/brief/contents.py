"""What a brief says, and in what order."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

import pandas as pd

from rootmean.charts.bars import bar_metrics
from rootmean.charts.style import Style
from rootmean.dataset import Dataset
from rootmean.metrics import Comparison, Metric, __version__
from rootmean.metrics.scoring.registry import MAE, R2, RMSE, RMSLE
from rootmean.metrics.wording.rounding import counted
from rootmean.reports import sentences, tables
from rootmean.results import Results

from .blocks import table_block
from .cover import Cover, usual_title
from .diagnosis import diagnosis_sections
from .drawings import MOST_DRAWN, MOST_ON_FIRST_PAGE, Drawings
from .forecast import forecast_sections
from .outline import (
    Answer,
    AuthorNote,
    Block,
    Caption,
    Facts,
    Outline,
    Paragraph,
    Section,
    TableBlock,
)

MAKER = f"Rootmean {__version__}"
METRICS_ACROSS = 5


def outline_of(results: Results, drawings: Drawings, cover: Cover) -> Outline:
    dataset, comparison = results.dataset, results.comparison
    style, cover = drawings.style, replace(cover, unit=cover.unit.strip() or dataset.unit)
    metrics = [*_key_metrics(comparison), *bar_metrics(comparison, style), *style.annotated]
    metrics = list(dict.fromkeys(metrics))
    sections = {
        "What the scores mean": _meanings(metrics),
        "Predicted against actual": _scatterplots(comparison, drawings),
        "More scores": _more_scores(comparison, drawings, metrics),
        **diagnosis_sections(results, style, cover.unit),
        **forecast_sections(results, style, cover.unit),
        "How sure is this?": _evidence(comparison),
        "The rows behind it": _rows(dataset, comparison, metrics),
        "To reproduce it": _recipe(results, style),
    }
    filled = (Section(heading, tuple(blocks)) for heading, blocks in sections.items())
    return Outline(
        cover.title.strip() or usual_title(dataset),
        _subtitle(dataset, comparison),
        tuple(_first_page(dataset, comparison, drawings, cover)),
        tuple(section for section in filled if section.blocks),
        MAKER,
    )


def _subtitle(dataset: Dataset, comparison: Comparison) -> str:
    models, today = counted(len(comparison.models), "model"), date.today()
    target = comparison.predictions.names.actual
    scored = f"{models} scored against {target} on {counted(dataset.rows_used, 'row')}"
    return f"{scored} · {today.day} {today:%B %Y}"


def _key_metrics(comparison: Comparison) -> list[Metric]:
    return list(dict.fromkeys([comparison.metric, RMSE, RMSLE, MAE, R2]))


def _first_page(
    dataset: Dataset, comparison: Comparison, drawings: Drawings, cover: Cover
) -> Iterator[Block]:
    verdict, metrics = comparison.verdict, _key_metrics(comparison)
    if note := "\n".join(filter(None, map(str.strip, cover.note.splitlines()))):
        yield AuthorNote(note)
    meaning = sentences.meaning_line(comparison, cover.unit.strip())
    yield Answer(verdict.headline, (verdict.text, meaning), verdict.clear)
    yield drawings.first_bars
    yield _scores(comparison, metrics, MOST_ON_FIRST_PAGE)
    small_print = [
        *_only_the_best(comparison, MOST_ON_FIRST_PAGE, "This page shows"),
        *(["The best in each column is shaded."] if len(comparison.models) > 1 else []),
        sentences.rows_line(dataset),
        *sentences.adjustment_lines(dataset, comparison),
    ]
    yield Caption(" ".join(small_print))


def _scatterplots(comparison: Comparison, drawings: Drawings) -> Iterator[Block]:
    yield drawings.panels
    yield Caption(" ".join([*_only_the_best(comparison, MOST_DRAWN), drawings.panels_caption]))


def _more_scores(
    comparison: Comparison, drawings: Drawings, metrics: list[Metric]
) -> Iterator[Block]:
    """The charts, models and metrics that the first page has no room for."""
    if drawings.added_bars.pictures:
        yield drawings.added_bars
        yield from map(Caption, _only_the_best(comparison, MOST_DRAWN))
    if len(comparison.models) <= MOST_ON_FIRST_PAGE:
        metrics = [metric for metric in metrics if metric not in _key_metrics(comparison)]
    count = math.ceil(len(metrics) / METRICS_ACROSS)
    ends = [index * len(metrics) // max(count, 1) for index in range(count + 1)]
    for first, last in pairwise(ends):
        yield _scores(comparison, metrics[first:last])


def _evidence(comparison: Comparison) -> Iterator[Block]:
    leads = comparison.leads if comparison.metric.testable else ()
    method = [sentences.test_line(comparison)] if comparison.leads else []
    if text := " ".join([*method, *comparison.verdict.notes]):
        yield Paragraph(text)
    if leads:
        nearest = leads[: MOST_ON_FIRST_PAGE - 1]
        rivals = pd.Index([pair.b for pair in nearest], name="The leader against")
        yield table_block(tables.pair_texts(comparison, nearest).set_axis(rivals))
        if len(leads) > len(nearest):
            yield Caption(f"The nearest {len(nearest)} of {len(leads)} rivals.")


def _rows(dataset: Dataset, comparison: Comparison, metrics: list[Metric]) -> Iterator[Block]:
    yield Paragraph(" ".join([sentences.rows_line(dataset), *sentences.left_out_lines(dataset)]))
    yield from map(Paragraph, sentences.adjustment_lines(dataset, comparison))
    yield from map(Paragraph, sentences.undefined_lines(comparison, metrics))


def _meanings(metrics: list[Metric]) -> Iterator[Block]:
    def meaning(metric: Metric) -> str:
        return f"{metric.name.capitalize()}. {metric.reading} {metric.better.value.capitalize()}."

    yield Facts(tuple((metric.label, meaning(metric)) for metric in metrics))


def _recipe(results: Results, style: Style) -> Iterator[Block]:
    comparison, by = results.comparison, results.options.by
    clipped = comparison.predictions.clip_negative
    settings = [
        f"Ranked by {comparison.metric.label}",
        f"negative predictions {'clipped for RMSLE' if clipped else 'not clipped'}",
        *([f"segments by {by}"] if by else []),
    ]
    look = [
        f"{style.palette} palette",
        f"{style.marker.lower()} markers of size {style.point_size:g}",
        f"opacity {style.opacity:g}",
        "one panel" if style.overlay else "a panel a model",
        "log axes" if style.log_axes else "linear axes",
    ]
    own = (("Scoring", "; ".join(settings)), ("Charts", "; ".join(look)), ("Version", MAKER))
    yield Facts((*results.source.origin, *own))


def _only_the_best(comparison: Comparison, most: int, shows: str = "The charts show") -> list[str]:
    count = len(comparison.models)
    label = comparison.metric.label_for(comparison.predictions)
    return [f"{shows} the best {most} of {count} models by {label}."] if count > most else []


def _scores(
    comparison: Comparison, metrics: Sequence[Metric], most: int | None = None
) -> TableBlock:
    table = tables.score_table(comparison, metrics)
    return table_block(table.texts.iloc[:most], table.best)
