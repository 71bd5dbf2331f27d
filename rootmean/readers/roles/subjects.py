"""Match predictions to what they predict by their headers: Weight beside Predicted Weight."""

from rootmean.readers.names import name_means, names_a_model, names_meaning, said_to_be_models, stem
from rootmean.readers.parse.table import Table

from .evidence import Evidence, are_identical, is_constant
from .headers import (
    ABOUT_ROWS,
    NOT_SCORED,
    by_subject,
    measures,
    names_only_a_bound,
    subject,
    without_subject,
)

type Subjects = dict[str, list[str]]
"""Under each column of actual values, the columns about it: predictions, errors and bounds."""


def subjects_of(table: Table) -> Subjects:
    """Every column that others are named after, where that makes them its predictions."""
    return table.cache.remember("subjects", lambda: _subjects(table))


def _subjects(table: Table) -> Subjects:
    names = measures(table) if table.has_header else []
    said = set(said_to_be_models(names))
    roots = [name for name in names if _could_be_predicted(name)]
    marked = names_meaning(roots, "actual")
    if not said and not marked:
        return _families(table, names)
    owned = by_subject([name for name in names if name in said or name not in roots], roots)
    found = [
        root
        for root in roots
        if root in marked or _confirmed(table, root, owned.get(root, []), len(owned) == 1, said)
    ]
    subjects = by_subject([name for name in names if name not in found], found)
    spoken_for = {*found, *(name for own in subjects.values() for name in own)}
    left = [name for name in names if name in said and name not in spoken_for]
    # Beside x_true and x_pred, y_true has whichever predictions are left.
    if plain := [name for name in marked if not subject(name)]:
        subjects[plain[0]] = left
    else:
        others = [root for root in roots if root not in spoken_for]
        by_values = (
            _nearest(table, left, marked) if marked else _unnamed(table, left, others, subjects)
        )
        for root, own in by_values.items():
            subjects[root] = [*subjects.get(root, ()), *own]
    kept = [root for root in roots if predictions_among(subjects.get(root, []), root)]
    return _without_copies(table, {root: subjects[root] for root in kept})


def likeliest(subjects: Subjects) -> Subjects:
    """The targets among them. Beside an actual column, a temperature's forecast is a feature."""
    roots = names_meaning(subjects, "actual", "possible_actual") or list(subjects)
    plain = [
        root
        for root in roots
        if not name_means(root, "training_rows", *ABOUT_ROWS)
        and not (name_means(root, "error") and not stem(root, "error", "actual") - {"y"})
    ]
    return {root: subjects[root] for root in plain or roots}


def predictions_among(columns: list[str], actual: str) -> list[str]:
    own = {name: without_subject(name, actual) for name in columns}
    return [name for name in columns if not name_means(own[name], *NOT_SCORED, "plain_actual")]


def _could_be_predicted(name: str) -> bool:
    if name_means(name, "prediction", "lag") or names_only_a_bound(name):
        return False
    return name_means(name, "actual") or not names_a_model(name)


def _confirmed(table: Table, root: str, columns: list[str], lone: bool, said: set[str]) -> bool:
    """price_pred needs no proof. pred_area_only is about area only if the values agree."""
    own = predictions_among(said_to_be_models(columns), root)
    if not own or root.isdigit():
        return False
    if any(
        stem(name, "prediction", "model") == subject(root)
        for name in names_meaning(own, "prediction")
    ):
        return True
    # In ours_xgb_blend beside xgb, ours is one more model.
    if lone and predictions_among(list(said - set(columns)), root):
        return False
    return any(Evidence.of(table, name, root).fits for name in own)


def _nearest(table: Table, left: list[str], marked: list[str]) -> Subjects:
    """Among several actual columns, a prediction that names none is of the one it predicts best."""
    subjects: Subjects = {}
    for name in left if len(marked) > 1 else ():
        each = {root: Evidence.of(table, name, root) for root in marked}
        if misses := {root: it.miss for root, it in each.items() if it.predicts}:
            subjects.setdefault(min(misses, key=misses.__getitem__), []).append(name)
    return subjects


def _unnamed(table: Table, left: list[str], others: list[str], found: Subjects) -> Subjects:
    """In load, xgb, temp, temp_forecast, only the scales tell that xgb is about load."""
    left = [name for name in left if not name_means(name, *NOT_SCORED, "model_or_product")]
    off = [
        name
        for name in left
        if not any(Evidence.of(table, name, root).on_scale for root in found or left[:1])
    ]
    subjects: Subjects = {}
    for name in left if off and not found else off:
        roots = [root for root in others if Evidence.of(table, name, root).predicts]
        if len(roots) == 1:
            subjects.setdefault(roots[0], []).append(name)
    return subjects if len(subjects) + len(found) > 1 else {}


def _families(table: Table, names: list[str]) -> Subjects:
    """With no known word: fat, fat_a, water, water_a. Every column must be in a family."""
    names = [name for name in names if not name_means(name, *NOT_SCORED)]
    whole = {subject(name) for name in names}
    roots = [
        name for name in names if not any(subject(name) - {word} in whole for word in subject(name))
    ]
    families = by_subject([name for name in names if name not in roots], roots)
    if len(families) < len(roots):
        return {}
    fit = (Evidence.of(table, name, root).fits for root, own in families.items() for name in own)
    return families if all(fit) else {}


def _without_copies(table: Table, subjects: Subjects) -> Subjects:
    """Two models that each bring a copy of the actual values have one target."""
    merged: Subjects = {}
    for root, own in subjects.items():
        copied = [other for other in merged if are_identical(table, root, other)]
        first = copied[0] if copied and not is_constant(table, root) else root
        merged[first] = [*merged.get(first, ()), *own]
    return merged
