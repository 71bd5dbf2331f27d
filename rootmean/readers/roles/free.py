"""Set apart the columns whose headers give them another role, unless their values deny it."""

from collections.abc import Collection

from rootmean.readers.names import name_means, names_meaning, said_to_be_models, stem, words
from rootmean.readers.parse.table import Table

from .evidence import Evidence, are_identical, is_error_of
from .headers import NOT_SCORED, follows_another, is_horizon, measures, subject, without_subject

NEARLY_ALWAYS, _MOSTLY = 0.95, 0.85


def free_columns(table: Table, actual: str | None, taken: Collection[str | None] = ()) -> list[str]:
    """The columns of numbers that have no other role."""
    names = [name for name in measures(table) if name != actual and name not in taken]
    own = {name: without_subject(name, actual) for name in names}
    plain = [name for name in names if not _has_role(own[name], table)]
    certain = set(plain)
    free = [
        name
        for name in names
        if name in certain
        or (actual and _may_mislead(own[name]) and _is_model(table, name, actual, plain))
    ]
    return [name for name in free if not _is_derived(name, free)]


def _has_role(name: str, table: Table) -> bool:
    if name_means(name, "quantile") and follows_another(name, table.columns):
        return False
    if is_horizon(name):
        return True
    if name_means(name, "mlr3") and len(names_meaning(table.columns, "mlr3")) > 1:
        return name_means(name, "actual")
    if name_means(name, "prediction"):
        return name_means(name, *NOT_SCORED)
    if name_means(name, "model_column"):
        return not name_means(name, "model") or bool(names_meaning(table.numeric, "prediction"))
    return name_means(name, *NOT_SCORED, "actual", "likely_actual")


def _may_mislead(name: str) -> bool:
    """Whether a header has more to it than its role: lr_low has, and pred_lower has not."""
    if name_means(name, "quantile", "model_column"):
        return False
    rest = [word for word in stem(name, *NOT_SCORED, "prediction") if not word.isdigit()]
    if said_to_be_models([name]):
        return bool(rest)
    return bool(rest) and len(words(name)) > 1 and name_means(name, "error", "bound")


def _is_model(table: Table, name: str, actual: str, plain: list[str]) -> bool:
    """Whether the values overrule a word in the header: they track, and are no error or bound."""
    evidence = Evidence.of(table, name, actual)
    if not (evidence.on_scale and evidence.tracks) or are_identical(table, name, actual):
        return False
    if name_means(name, "error") and any(is_error_of(table, name, each, actual) for each in plain):
        return False
    if not name_means(name, "bound"):
        return bool(said_to_be_models([name])) or evidence.beats_a_constant
    own = stem(name, "prediction") - subject(actual)
    kin = (other for other in table.numeric if other != name and own & set(words(other)))
    beside = (Evidence.of(table, name, other) for other in kin)
    return not evidence.keeps_to_one_side(_MOSTLY) and not any(
        each.on_scale and each.keeps_to_one_side(NEARLY_ALWAYS) for each in beside
    )


def _is_derived(name: str, columns: list[str]) -> bool:
    if not name_means(name, "derived"):
        return False
    base = stem(name, "derived", "prediction")
    return any(
        not name_means(other, "derived") and stem(other, "prediction") == base for other in columns
    )
