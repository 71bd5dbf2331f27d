"""Find the column of actual values: by its header, or else by its values, or else by asking."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np

from rootmean.findings import AmbiguityError, InputError, WayOut
from rootmean.metrics.scoring.labels import TEXT
from rootmean.metrics.wording.rounding import shortened, some_of
from rootmean.options import Options
from rootmean.readers.lookup import find, require
from rootmean.readers.names import name_means, names_meaning, said_to_be_models, words
from rootmean.readers.parse.table import Table, counts_rows

from .evidence import Evidence, are_copies, is_constant
from .headers import (
    ABOUT_MODELS,
    ABOUT_ROWS,
    NOT_SCORED,
    is_horizon,
    measures,
    names_only_a_bound,
    says_otherwise,
)
from .subjects import likeliest, subjects_of

_FAR_BEHIND = 3
_MOST_CONSULTED = 8
"""How many columns of predictions are held against each possible actual column."""


def actual_column(table: Table, options: Options, taken: Collection[str | None] = ()) -> str:
    if options.actual:
        return require_numbers(table, require(options.actual, table.columns))
    found = possible_actuals(table, options, taken)
    if len(found) == 1 and (not says_otherwise(found[0]) or found == named_as_actual(table)):
        return found[0]
    raise which_actual(table, found)


def possible_actuals(
    table: Table, options: Options, taken: Collection[str | None] = ()
) -> list[str]:
    """The chosen column if this table has it, or without a choice, those with the best claim."""
    if options.actual:
        return [name] if (name := find(options.actual, table.columns)) else []
    chosen = [name for wanted in options.model if (name := find(wanted, table.numeric))]
    said = named_as_actual(table)
    if said or not table.has_header or names_meaning(table.textual, "plain_actual"):
        return [name for name in said if name not in chosen] or said
    return _distinct(table, _by_values(table, chosen, taken))


def named_as_actual(table: Table) -> list[str]:
    """The columns whose headers make the best claim, unless their values deny it."""
    free = [
        name
        for name in table.numeric
        if not (name_means(name, "prediction", "lag") or names_only_a_bound(name))
    ]
    plain = [name for name in names_meaning(free, "plain_actual") if not _counts(table, name, free)]
    if plain:
        return _distinct(table, plain)
    predicted = list(likeliest(subjects_of(table)))
    if twins := names_meaning(predicted, "actual", "possible_actual"):
        return twins
    said = [name for name in _said_outright(free) if not _counts(table, name, free)]
    likely = _likely(table, free)
    claims = _upheld(table, [*said, *predicted], predicted) or _placed_by_library(table, free)
    if claims and not predicted:
        claims += _nearer(table, [name for name in likely if name not in claims], claims[0])
    return _distinct(table, claims or _upheld(table, likely, []))


def from_old_pycaret(table: Table) -> bool:
    """Whether the last column, Label, holds predictions. Elsewhere it is the actual value."""
    if not name_means(table.columns[-1], "old_pycaret") or table.columns[-1] not in table.numeric:
        return False
    return not (said_to_be_models(table.numeric) or names_meaning(table.numeric, "actual"))


def which_actual(table: Table, rivals: Sequence[str]) -> InputError:
    for name in () if rivals else names_meaning(table.textual, "actual", "likely_actual"):
        if not name_means(name, "target_column") or not table.numeric:
            return not_numbers(table, name)
    if not table.numeric:
        return InputError(
            f"No column holds numbers: the columns are {some_of(table.columns)}. "
            "The table needs a column of actual values and a column for each model."
        )
    if len(rivals) > 1:
        return _question("Several columns could hold the actual values.", rivals)
    among = rivals or _unspoken(table, (), ABOUT_MODELS) or measures(table)
    if len(among) > 1 and not table.has_header:
        return _question("The table has no header, so its columns go by position.", among)
    if len(among) > 1 and not _predictions(table):
        return _question("No header says which column holds the actual values.", among)
    cause = "No column has both the name and the values to be the actual values."
    ways_out: list[WayOut | str] = ["add them", "give their file too"]
    among = [name for name in among if not name_means(name, "prediction")]
    if among := _likeliest_first(table, among):
        take = WayOut(f"take {among[0]} all the same", "actual", among[0])
        ways_out.append(take if len(among) == 1 else _choose(among))
    return (AmbiguityError if len(among) > 1 else InputError)(cause, *ways_out)


def require_numbers(table: Table, column: str) -> str:
    if column not in table.numeric:
        raise not_numbers(table, column)
    return column


def not_numbers(table: Table, column: str) -> InputError:
    cells = table.frame[column].dropna().astype(TEXT)
    text = cells[~cells.str.fullmatch(r"[-+]?[\d.,]+")]
    example = f": row {text.index[0]} has {shortened(text.iloc[0])}" if len(text) else ""
    return InputError(
        f"{column} does not hold numbers{example}. Put one number in each of its cells, "
        "or choose another column."
    )


def _question(cause: str, among: Sequence[str]) -> AmbiguityError:
    return AmbiguityError(cause, _choose(among))


def _choose(among: Sequence[str]) -> WayOut:
    return WayOut("choose the actual column", "actual", among=tuple(among))


def _said_outright(free: list[str]) -> list[str]:
    names = names_meaning(free, "actual")
    return [name for name in names if not name_means(name, "error", "bound")] or names


def _counts(table: Table, name: str, free: list[str]) -> bool:
    """SAS numbers its rows in a column called Obs."""
    rivals = len(free) > 1 and len(table.numeric) > 2 and name_means(name, "observation")
    return rivals and counts_rows(table.frame[name])


def _likely(table: Table, free: list[str]) -> list[str]:
    names = [
        name for name in names_meaning(free, "likely_actual") if not _counts(table, name, free)
    ]
    if names_meaning(free, "coordinate") and set(_unspoken(table, ())) - set(names):
        return [name for name in names if len(name) > 1]
    return names


def _upheld(table: Table, claims: list[str], sure: list[str]) -> list[str]:
    """A claim falls if the predictions have nothing to do with it, and fit another column."""
    predictions = [name for name in _predictions(table) if name not in claims]
    if not claims or claims == sure or not predictions:
        return claims
    if fitting := _fitting(table, claims, predictions):
        return [name for name in claims if name in fitting or name in sure]
    rivals = _fitting(table, _unspoken(table, claims), predictions)
    related = [
        name
        for name in claims
        if name in sure or any(Evidence.of(table, other, name).tracks for other in predictions)
    ]
    return [*related, *rivals] if rivals and related else [] if rivals else claims


def _nearer(table: Table, likely: list[str], claim: str) -> list[str]:
    """Beside life_true, a column y that the predictions follow more closely may be the target."""
    return [
        name
        for model in (names_meaning(_predictions(table), "prediction")[:1] if likely else ())
        for name in likely
        if (evidence := Evidence.of(table, model, name)).predicts
        and evidence.miss < Evidence.of(table, model, claim).miss
    ]


def _likeliest_first(table: Table, names: list[str]) -> list[str]:
    """Those on the predictions' scale lead. The rest stay, since the predictions may be off it."""
    models = _predictions(table)[:1]
    return sorted(
        names, key=lambda name: [not Evidence.of(table, m, name).on_scale for m in models]
    )


def _placed_by_library(table: Table, free: list[str]) -> list[str]:
    """PyCaret writes predictions just after the target, if any. tidymodels adds only the target."""
    if names_meaning(table.columns, "tidymodels") and len(outcomes := _unspoken(table, ())) == 1:
        return outcomes if names_meaning(table.columns, "id") else []
    old = from_old_pycaret(table)
    for before, name in pairwise(table.columns):
        placed = name_means(name, "pycaret") or (old and name == table.columns[-1])
        if placed and before in free and name in table.numeric:
            if not Evidence.of(table, name, before).fits:
                return []
            # With few features, Label could as well be the actual value of a model or two.
            return free if old and len(free) <= 3 else [before]
    return []


def _by_values(table: Table, chosen: list[str], taken: Collection[str | None]) -> list[str]:
    """The columns that are on the predictions' scale and move with them."""
    candidates = _unspoken(table, [*chosen, *taken])
    predictions = chosen or _predictions(table)
    if not predictions and any(name_means(name or "", "model_column") for name in taken):
        predictions = names_meaning(candidates, "value")
    if predictions:
        found = _fitting(
            table, [name for name in candidates if name not in predictions], predictions
        )
        if not found and table.dated and len(candidates) == 1:
            # A forecast far ahead need not rise and fall with its series.
            near = any(Evidence.of(table, name, candidates[0]).near for name in predictions)
            found = candidates if near else []
    else:
        found = _beside_a_family(table, candidates)
    measured = names_meaning(found if predictions else candidates, "experiment")
    return measured if len(measured) == 1 and len(candidates) > 1 else found


def _predictions(table: Table) -> list[str]:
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


def _unspoken(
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


def _fitting(table: Table, candidates: list[str], predictions: list[str]) -> list[str]:
    """Those that some prediction fits, less any that is far behind and no better than chance."""
    varied = [name for name in predictions if not is_constant(table, name)]
    consulted = (varied or predictions)[:_MOST_CONSULTED]
    best: dict[str, Evidence] = {}
    for name in candidates:
        each = (Evidence.of(table, prediction, name) for prediction in consulted)
        if fitting := [evidence for evidence in each if evidence.fits and not evidence.flat]:
            best[name] = min(fitting, key=lambda evidence: evidence.miss)
    nearest = min((evidence.miss for evidence in best.values()), default=0)
    return [
        name
        for name, evidence in best.items()
        if evidence.beats_a_constant or evidence.miss <= _FAR_BEHIND * nearest
    ]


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
        consulted = family[:_MOST_CONSULTED]
        fit = _fitting(table, [name for name in names if name not in family], consulted)
        if fit and all(Evidence.of(table, name, fit[0]).on_scale for name in consulted):
            found.append(fit)
    return found[0] if found and len({name for fit in found for name in fit}) == 1 else []


def _affixes(name: str) -> list[tuple[int, str]]:
    """A header's first and last words, or characters in a script that puts no space between."""
    parts = words(name)
    if len(parts) == 1 and len(name) > 2 and max(name) >= "\u2e80":
        parts = [name[:2], name[-2:]]
    return [(0, parts[0]), (-1, parts[-1])] if len(parts) > 1 else []


def _distinct(table: Table, claims: list[str]) -> list[str]:
    """Copies of one column count once."""
    distinct: list[str] = []
    for name in claims:
        if not any(are_copies(table, name, other) for other in distinct[:_MOST_CONSULTED]):
            distinct.append(name)
    return distinct
