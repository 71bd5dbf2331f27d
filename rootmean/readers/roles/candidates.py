"""Find the columns that could hold the actual values, going by how the predictions fit them."""

from collections.abc import Collection, Sequence
from itertools import product

import numpy as np

from rootmean.readers.names import name_means, names_meaning, said_to_be_models, words
from rootmean.readers.parse.table import Table

from .evidence import Evidence, is_constant, is_error_of
from .headers import (
    ABOUT_MODELS,
    ABOUT_ROWS,
    NOT_SCORED,
    is_horizon,
    measures,
)

_FAR_BEHIND = 3
MOST_CONSULTED = 8
"""How many columns of predictions are held against each possible actual column."""


def actuals_by_values(table: Table, chosen: list[str], taken: Collection[str | None]) -> list[str]:
    """The columns that are on the predictions' scale and move with them."""
    candidates = plain_columns(table, [*chosen, *taken])
    predictions = chosen or sure_predictions(table)
    if not predictions and any(name_means(name or "", "model_column") for name in taken):
        predictions = names_meaning(candidates, "value")
    if predictions:
        found = fitting(
            table, [name for name in candidates if name not in predictions], predictions
        )
        if len(found) > 1:
            found = _with_residuals(table, found, predictions) or found
        elif not found and table.dated:
            found = _near_forecasts(table, candidates, predictions)
    else:
        found = _beside_a_family(table, candidates)
    measured = names_meaning(found if predictions else candidates, "experiment")
    return measured if len(measured) == 1 and len(candidates) > 1 else found


def sure_predictions(table: Table) -> list[str]:
    """The columns that surely hold predictions."""
    said = said_to_be_models(measures(table))
    said = [
        name for name in said if not (name_means(name, *NOT_SCORED) or is_horizon(name))
    ] or said
    return names_meaning(said, "prediction") or said or _among_quantiles(table)


def _among_quantiles(table: Table) -> list[str]:
    """The medians, where other quantiles show that they are a forecast's."""
    several = len(names_meaning(table.numeric, "quantile")) > 2
    return names_meaning(table.numeric, "middle_quantile") if several else []


def plain_columns(
    table: Table, taken: Collection[str | None], roles: Sequence[str] = (*ABOUT_MODELS, "lag")
) -> list[str]:
    """The columns of numbers whose headers give them no other role."""
    names = [name for name in measures(table) if name not in taken]
    said = set(said_to_be_models(names))
    return [
        name
        for name in names
        if name not in said
        and not name_means(name, *roles, *ABOUT_ROWS, "feature", "model_column", "horizon")
        and np.isfinite(table.sample.numbers(name)).any()
    ]


def fitting(table: Table, candidates: list[str], predictions: list[str]) -> list[str]:
    """The candidates that some prediction fits, less any far behind and no better than chance."""
    varied = [name for name in predictions if not is_constant(table, name)]
    consulted = (varied or predictions)[:MOST_CONSULTED]
    best: dict[str, Evidence] = {}
    for name in candidates:
        each = (Evidence.of(table, prediction, name) for prediction in consulted)
        if fits := [evidence for evidence in each if evidence.fits and not evidence.flat]:
            best[name] = min(fits, key=lambda evidence: evidence.miss)
    nearest = min((evidence.miss for evidence in best.values()), default=0)
    return [
        name
        for name, evidence in best.items()
        if evidence.beats_a_constant or evidence.miss <= _FAR_BEHIND * nearest
    ]


def _with_residuals(table: Table, candidates: list[str], predictions: list[str]) -> list[str]:
    """The candidates from which the table's own errors were worked out."""
    residuals = names_meaning(table.numeric, "residual")
    pairs = list(product(residuals[:MOST_CONSULTED], predictions[:MOST_CONSULTED]))
    return [name for name in candidates if any(is_error_of(table, *pair, name) for pair in pairs)]


def _near_forecasts(table: Table, candidates: list[str], predictions: list[str]) -> list[str]:
    """A forecast far ahead need not rise and fall with its series, if only one could be that."""
    hinted = names_meaning(candidates, "target_word")
    if len(series := hinted or candidates) != 1:
        return []
    return series if any(Evidence.of(table, name, series[0]).near for name in predictions) else []


def _beside_a_family(table: Table, names: list[str]) -> list[str]:
    """The one column that fits a set of others, which share a prefix or suffix that it lacks."""
    families: dict[tuple[int, str], list[str]] = {}
    for name in names:
        for affix in _affixes(name):
            families.setdefault(affix, []).append(name)
    found = []
    for family in families.values():
        if len(family) < 2 or names_meaning(family, "other_quantity"):
            continue
        consulted = family[:MOST_CONSULTED]
        fit = fitting(table, [name for name in names if name not in family], consulted)
        if fit and all(Evidence.of(table, name, fit[0]).on_scale for name in consulted):
            found.append(fit)
    return found[0] if found and len({name for fit in found for name in fit}) == 1 else []


def _affixes(name: str) -> list[tuple[int, str]]:
    """A header's first and last words, or characters in a script that puts no space between."""
    parts = words(name)
    if len(parts) == 1 and len(name) > 2 and max(name) >= "\u2e80":
        parts = name[:2], name[-2:]
    return [(0, parts[0]), (-1, parts[-1])] if len(parts) > 1 else []
