"""What a header proposes for its column, before the values confirm it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rootmean.readers.names import name_means, names_meaning, stem, without_words, words
from rootmean.readers.parse.table import Table, counts_rows

ABOUT_ROWS = ("id", "index", "series", "fold", "date", "time", "calendar", "cutoff")
ABOUT_MODELS = ("error", "bound", "quantile")
NOT_SCORED = (*ABOUT_ROWS, *ABOUT_MODELS, "weight", "feature", "lag")
"""The meanings that give a column of numbers some role other than actual value or prediction."""

_MARKS_OF_ACTUALS = ("actual", "possible_actual")
_MOST_WORDS = 16


def is_index(table: Table, name: str) -> bool:
    """Whether a column only numbers the rows, as pandas and R write one."""
    if name_means(name, "index"):
        return True
    if name != table.columns[0] or name_means(name, "prediction", "model", "id", "date", "time"):
        return False
    if name in table.unnamed and table.has_header:
        return name not in table.dated
    return name in table.numeric and len(table.frame) > 4 and counts_rows(table.frame[name])


def is_horizon(name: str) -> bool:
    """Whether a header names the horizon.

    forecast_horizon says how far ahead each row is, but pred_horizon_3 is a model.
    """
    return name_means(name, "horizon", "possible_horizon") and not re.search(r"\d", name)


def names_only_a_bound(name: str) -> bool:
    """Whether a name is like upper or obs_ci_lower, and says nothing of what it is about."""
    own = [word for word in words(name) if not word.isdigit()]
    ends = names_meaning(own, "lower_bound", "upper_bound")
    return bool(ends) and {*ends, *names_meaning(own, "interval_word", "prediction")} == set(own)


def says_otherwise(name: str) -> bool:
    """Whether a header names something that only tracks the target, such as a list price."""
    return name_means(name, "other_quantity", "plan")


def measures(table: Table) -> list[str]:
    """The columns of numbers, less indexes, tuned parameters and strays with no header."""
    barred = {*settings_of(table), *(table.unnamed if table.has_header else ())}
    return [name for name in table.numeric if name not in barred and not is_index(table, name)]


def settings_of(table: Table) -> list[str]:
    """The tuned parameters in caret's output, which are all the columns that it does not name."""
    if len(names_meaning(table.columns, "caret")) < 3:
        return []
    return [
        name
        for name in table.columns
        if name not in table.unnamed
        and not name_means(name, "caret", "fold", "weight", "prediction", "index")
        and not is_index(table, name)
    ]


def subject(name: str) -> frozenset[str]:
    """The words for what an actual column measures: price, in Actual Price and y_true_price."""
    own = stem(name, *_MARKS_OF_ACTUALS, "label") or stem(name, *_MARKS_OF_ACTUALS)
    return own - {"y"} or own


def without_subject(name: str, actual: str | None) -> str:
    """A header without its target's words: beside Actual Loss, Predicted Loss is no error."""
    target = subject(actual or "")
    if not target <= set(words(name)) or all(map(str.isdigit, target)):
        return name
    return without_words(name, target) or name


def by_subject(names: Iterable[str], actuals: Iterable[str]) -> dict[str, list[str]]:
    """Under each actual column, the names that mention it. The longest mention wins."""
    subjects: dict[frozenset[str], str] = {}
    # Beside Real Price, Price is something else. Beside Price, so is Price Label.
    for actual in sorted(
        actuals,
        key=lambda name: (not name_means(name, *_MARKS_OF_ACTUALS), name_means(name, "label")),
    ):
        subjects.setdefault(subject(actual), actual)
    found = defaultdict(list)
    for name in names:
        if mentions := [run for run in _runs(name) if run in subjects]:
            found[subjects[max(mentions, key=len)]].append(name)
    return {actual: found[actual] for actual in actuals if actual in found}


def follows_another(name: str, columns: list[str]) -> bool:
    """After p9, p10 is the tenth model and not the tenth percentile."""
    numbered = re.fullmatch(r"(\D+)(\d{1,3})", name)
    return bool(numbered and f"{numbered[1]}{int(numbered[2]) - 1}" in columns)


def _runs(name: str) -> Iterator[frozenset[str]]:
    """Each run of a header's words, also across a word such as pred: price_pred_usd."""
    every = words(name)[:_MOST_WORDS]
    kept = stem(name, "prediction", "model")
    bare = tuple(word for word in every if word in kept)
    for parts in (bare, every) if bare != every else (every,):
        for start in range(len(parts)):
            yield from (frozenset(parts[start:stop]) for stop in range(len(parts), start, -1))
