"""The findings of the Diagnose page in the brief, told without giving away any row."""

from collections.abc import Iterator

from rootmean.diagnosis.spots import names_rows
from rootmean.metrics.diagnosis.segments import describe_losses
from rootmean.reports import tables
from rootmean.reports.remedies import remedies_line, remedy_text
from rootmean.reports.training import training_line, training_texts
from rootmean.reports.weak_spots import places, searched_line, spot_text
from rootmean.results import Results

from .blocks import table_block
from .outline import Block, Caption, Paragraph

MOST_LOSSES = 8
MOST_MODELS = 12


def diagnosis_sections(results: Results, unit: str) -> dict[str, Iterator[Block]]:
    """Each section's blocks, by its heading. One with no blocks is left out."""
    return {
        "Where is the leader weak?": _weak_spots(results, unit),
        "What would help?": _remedies(results),
        "Why do RMSE and RMSLE disagree?": _disagreement(results),
        "Training against held-out rows": _training(results),
    }


def _weak_spots(results: Results, unit: str) -> Iterator[Block]:
    found = places(results)
    for spots in found:
        yield Paragraph(spot_text(spots, results, unit))
    yield (Caption if found else Paragraph)(searched_line(results))
    if results.options.by:
        yield from _segments(results, results.options.by)


def _segments(results: Results, column: str) -> Iterator[Block]:
    comparison, diagnosis = results.comparison, results.diagnosis
    name = diagnosis.column_named(column)
    if names_rows(results.dataset, name):
        yield Paragraph(f"{name} is an id, so the brief does not list it.")
        return
    losses = diagnosis.losses(name)
    yield Paragraph(describe_losses(diagnosis.segments(name), comparison, losses, discreet=True))
    if len(losses) > 1:
        yield table_block(tables.loss_texts(comparison, losses[:MOST_LOSSES]))
    if len(losses) > MOST_LOSSES:
        yield Caption(f"The first {MOST_LOSSES} of {len(losses)} such segments.")


def _remedies(results: Results) -> Iterator[Block]:
    remedies, own = results.diagnosis.remedies, results.diagnosis.own_comparison
    if remedies:
        yield Paragraph(" ".join(remedy_text(remedy, own) for remedy in remedies))
        yield Caption(remedies_line(remedies, own))


def _disagreement(results: Results) -> Iterator[Block]:
    if disagreement := results.diagnosis.disagreement:
        yield Paragraph(disagreement.text)


def _training(results: Results) -> Iterator[Block]:
    if results.diagnosis.training_scores:
        texts = training_texts(results)
        yield Paragraph(training_line(results))
        yield table_block(texts.iloc[:MOST_MODELS])
        if len(texts) > MOST_MODELS:
            yield Caption(f"The best {MOST_MODELS} of {len(texts)} models.")
