"""What a brief says, and in what order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from rootmean.charts.bars import bar_metrics
from rootmean.charts.selection import charted, describe_charted
from rootmean.charts.style import Style
from rootmean.metrics import Comparison, Metric, __version__
from rootmean.metrics.scoring.registry import MAE, R2, RMSE, RMSLE
from rootmean.metrics.wording.rounding import counted
from rootmean.reports import recipe
from rootmean.reports.overview import overview_omissions, overview_table, overview_title
from rootmean.reports.scope import scope_notes
from rootmean.reports.weak_spots import main_risk
from rootmean.results import Results

from . import evidence
from .blocks import table_block
from .cover import Cover, usual_title
from .diagnosis import diagnosis_sections
from .drawings import BARS_ACROSS, MOST_DRAWN, Drawings
from .forecast import forecast_sections
from .outline import (
    Answer,
    AuthorNote,
    Block,
    Caption,
    Facts,
    Gallery,
    Outline,
    Paragraph,
    Section,
    Spread,
)

MAKER = f"Rootmean {__version__}"
MOST_TARGETS_DRAWN = 12
"""With more targets, each gets its verdict and scores, but no charts."""

Sections = Iterable[tuple[str, Iterable[Block]]]


def outline_of(results: Results, style: Style, cover: Cover) -> Outline:
    style, unit = replace(style, dark=False), cover.unit.strip() or results.dataset.unit
    note = "\n".join(filter(None, map(str.strip, cover.note.splitlines())))
    if len(results.covered) == 1:
        first, sections = _decision(results, style, unit), _details(results, style, unit)
    else:
        first, sections = _overview(results), _each_target(results, style, unit)
    closing = {
        "What the scores mean": [_meanings(_metrics(results.comparison, style))],
        "To reproduce it": [_recipe(results, style)],
    }
    filled = (Section(name, tuple(blocks)) for name, blocks in (*sections, *closing.items()))
    return Outline(
        cover.title.strip() or usual_title(results.dataset),
        _subtitle(results),
        (*([AuthorNote(note)] if note else []), *first),
        tuple(section for section in filled if section.blocks),
        MAKER,
    )


def _subtitle(results: Results) -> str:
    today, scored = date.today(), overview_title(results)
    if len(results.covered) == 1:
        models, rows = counted(len(results.comparison.models), "model"), results.dataset.rows_used
        scored = f"{models} scored against {results.target} on {counted(rows, 'row')}"
    return f"{scored} · {today.day} {today:%B %Y}"


def _answer(results: Results, unit: str) -> Answer:
    verdict = results.comparison.verdict_in(unit)
    return Answer(
        verdict.headline, tuple(filter(None, (verdict.summary, verdict.caution))), verdict.clear
    )


def _decision(results: Results, style: Style, unit: str) -> Iterator[Block]:
    """The page that stands alone: what to do, the main risk, and the charts."""
    yield _answer(results, unit)
    risk, pictures = main_risk(results, unit), Drawings.of(results, style).first
    odd = len(pictures) % BARS_ACROSS
    yield Spread("The main risk", risk, pictures[0]) if odd else Paragraph(risk)
    if pictures[odd:]:
        yield Gallery(pictures[odd:], BARS_ACROSS)
    notes = [note.text for note in scope_notes(results)]
    if small_print := list(filter(None, [*notes, results.forecast.coverage_text(unit)])):
        yield Caption(" ".join(small_print))


def _details(results: Results, style: Style, unit: str) -> Sections:
    comparison, drawings = results.comparison, Drawings.of(results, style)
    metrics = _metrics(comparison, style)
    drawn = describe_charted(comparison, charted(comparison, style, MOST_DRAWN))
    some = [f"The charts show {drawn}."] if drawn else []
    added: list[Block] = [drawings.added_bars, *map(Caption, some)]
    sections: dict[str, Iterable[Block]] = {
        "Predicted against actual": [
            drawings.panels,
            Caption(" ".join([*some, drawings.panels_caption])),
        ],
        "The scores": [
            *evidence.scores(comparison, metrics),
            *(added if drawings.added_bars.pictures else []),
        ],
        **diagnosis_sections(results, unit),
        **forecast_sections(results, style, unit),
        "How sure is this?": evidence.tests(comparison, unit),
        "The rows behind it": evidence.rows(results.dataset),
    }
    return sections.items()


def _overview(results: Results) -> Iterator[Block]:
    table = overview_table(results)
    yield table_block(table.texts, table.best)
    yield from map(Paragraph, overview_omissions(results))
    yield Caption("Targets are never pooled. A shaded score is a clear win. Each target follows.")


def _each_target(results: Results, style: Style, unit: str) -> Sections:
    for name, each in results.targets.items():
        if len(results.targets) > MOST_TARGETS_DRAWN:
            scores = evidence.scores(each.comparison, _metrics(each.comparison, style))
            yield name, [_answer(each, unit), *scores, *evidence.rows(each.dataset)]
        else:
            yield name, _decision(each, style, unit)
            yield from (
                (f"{name} · {part}", blocks) for part, blocks in _details(each, style, unit)
            )


def _metrics(comparison: Comparison, style: Style) -> list[Metric]:
    """Those that the brief scores and explains. Pooled R² flatters any model of unlike series."""
    usual = [comparison.metric, RMSE, RMSLE, MAE, *([R2] if comparison.judged_by == "rows" else [])]
    return list(dict.fromkeys([*usual, *bar_metrics(comparison, style), *style.annotated]))


def _meanings(metrics: list[Metric]) -> Facts:
    def meaning(metric: Metric) -> str:
        return f"{metric.name.capitalize()}. {metric.reading} {metric.better.value.capitalize()}."

    return Facts(tuple((metric.label, meaning(metric)) for metric in metrics))


def _recipe(results: Results, style: Style) -> Facts:
    look = [
        f"{style.palette} palette",
        f"{style.marker.lower()} markers of size {style.point_size:g}",
        f"opacity {style.opacity:g}",
        "one panel" if style.overlay else "one panel per model",
        "log axes" if style.log_axes else "linear axes",
    ]
    own = {"Command": recipe.command(results), "Charts": "; ".join(look), "Version": MAKER}
    return Facts((*results.source.origin, *own.items()))
