"""Find the column of actual values: by its header, or else by its values, or else by asking."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from rootmean.findings import AmbiguityError, InputError, WayOut
from rootmean.metrics.scoring.labels import TEXT
from rootmean.metrics.wording.rounding import shortened, some_of
from rootmean.options import Options
from rootmean.readers.lookup import find, require
from rootmean.readers.names import name_means, names_meaning, said_to_be_models
from rootmean.readers.parse.table import Table, counts_rows

from .candidates import MOST_CONSULTED, actuals_by_values, fitting, plain_columns, sure_predictions
from .evidence import Evidence, are_identical
from .headers import (
    ABOUT_MODELS,
    measures,
    names_only_a_bound,
    says_otherwise,
)
from .subjects import likeliest, subjects_of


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
    return _distinct(table, actuals_by_values(table, chosen, taken))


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
    among = rivals or plain_columns(table, (), ABOUT_MODELS) or measures(table)
    if len(among) > 1 and not table.has_header:
        return _question("The table has no header, so its columns go by position.", among)
    if len(among) > 1 and not sure_predictions(table):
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
    if names_meaning(free, "coordinate") and set(plain_columns(table, ())) - set(names):
        return [name for name in names if len(name) > 1]
    return names


def _upheld(table: Table, claims: list[str], sure: list[str]) -> list[str]:
    """A claim falls if the predictions have nothing to do with it, and fit another column."""
    predictions = [name for name in sure_predictions(table) if name not in claims]
    if not claims or claims == sure or not predictions:
        return claims
    if fit := fitting(table, claims, predictions):
        return [name for name in claims if name in fit or name in sure]
    rivals = fitting(table, plain_columns(table, claims), predictions)
    doubted = (name for name in claims if name not in sure)
    fits = {name: [Evidence.of(table, other, name) for other in predictions] for name in doubted}
    related = [name for name in claims if name in sure or any(e.tracks for e in fits[name])]
    # A weak model moves with no column, but is still on the scale of its own.
    possible = [name for name in claims if name in sure or any(e.on_scale for e in fits[name])]
    if names_meaning(possible, "actual"):
        # Weak models still move with each other, so a rival among them is one more of them.
        places = [table.columns.index(name) for name in predictions]
        rivals = [name for name in rivals if name not in table.columns[min(places) : max(places)]]
        related = possible
    if rivals:
        return [*related, *rivals] if related else []
    return possible or claims


def _nearer(table: Table, likely: list[str], claim: str) -> list[str]:
    """Beside life_true, a column y that the predictions follow more closely may be the target."""
    return [
        name
        for model in (names_meaning(sure_predictions(table), "prediction")[:1] if likely else ())
        for name in likely
        if (evidence := Evidence.of(table, model, name)).predicts
        and evidence.miss < Evidence.of(table, model, claim).miss
    ]


def _likeliest_first(table: Table, names: list[str]) -> list[str]:
    """Those on the predictions' scale lead. The rest stay, since the predictions may be off it."""
    models = sure_predictions(table)[:1]
    return sorted(
        names, key=lambda name: [not Evidence.of(table, m, name).on_scale for m in models]
    )


def _placed_by_library(table: Table, free: list[str]) -> list[str]:
    """PyCaret writes predictions just after the target, if any. tidymodels adds only the target."""
    if (
        names_meaning(table.columns, "tidymodels")
        and len(outcomes := plain_columns(table, ())) == 1
    ):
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


def _distinct(table: Table, claims: list[str]) -> list[str]:
    """Copies of one column count once."""
    distinct: list[str] = []
    for name in claims:
        if not any(are_identical(table, name, other) for other in distinct[:MOST_CONSULTED]):
            distinct.append(name)
    return distinct
