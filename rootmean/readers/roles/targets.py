"""Find the targets, where there are several: side by side, in rows, or across files."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from rootmean.findings import InputError, WayOut
from rootmean.metrics.scoring.labels import fold, has_label, label_codes
from rootmean.options import Options
from rootmean.readers.lookup import named
from rootmean.readers.names import name_means, names_meaning, only_words, without_words, words
from rootmean.readers.parse.table import Table

from .actual import possible_actuals
from .evidence import Evidence
from .headers import ABOUT_ROWS, subject
from .labels import names_models, some_labels
from .part import taken_columns
from .recurrence import MOST, NEARLY_ALL, key_columns, recurrence, share_recurring
from .subjects import likeliest, predictions_among, subjects_of
from .submissions import submitted

MOST_TARGETS = 100


@dataclass(frozen=True)
class Target:
    """One of several things predicted. It has either columns of its own, or rows."""

    name: str
    actual: str | None = None
    columns: tuple[str, ...] = ()
    """Its predictions, errors and bounds, in any of the files."""
    label_column: str | None = None
    """The column that has its name in each of its rows."""

    def model_name(self, column: str) -> str:
        """A model's name without the target's, so that it is the same for every target."""
        if self.actual is None or column not in self.columns:
            return column
        own = subject(self.actual)
        short = {word for word in words(column) if _abbreviates(word, own)}
        rest = without_words(column, own | short)
        return rest if words(rest) else "prediction"

    def column_of(self, model: str) -> str | None:
        columns = {self.model_name(column): column for column in self.columns}
        return named(model, self.columns) or columns.get(named(model, list(columns)) or "")

    def rows_in(self, table: Table) -> Table:
        if (column := named(self.label_column, table.columns)) is None:
            return table
        return table.cache.remember(("rows of", self), lambda: self._rows_under(column, table))

    def _rows_under(self, column: str, table: Table) -> Table:
        table = table.leave_out(
            table.frame[column].isna().to_numpy(), "missing", f"{column} is empty"
        )
        if not (rows := has_label(table.frame[column], self.name)).any():
            raise InputError(f"{table.file.short_name} has no row for {self.name}.")
        return replace(table, frame=table.frame[rows].drop(columns=column))


def side_by_side(tables: Sequence[Table], options: Options) -> list[Target]:
    """The targets that have columns of their own. The first table has the actual values."""
    subjects = likeliest(subjects_of(tables[0]))
    for root, columns in submitted(tables[0], tables[1:], options).items():
        subjects[root] = [*subjects.get(root, ()), *columns]
    subjects = likeliest(subjects)
    names = [only_words(root, subject(root)) or root for root in subjects]
    if len(set(map(fold, names))) < len(names) or any(map(str.isdigit, names)):
        names = list(subjects)
    return [
        Target(name, root, tuple(dict.fromkeys(columns)))
        for name, (root, columns) in zip(names, subjects.items(), strict=True)
    ]


def stacked(table: Table, options: Options) -> list[Target]:
    """The targets that a column names, each with other actual values for the same things."""
    taken = taken_columns(table, options)
    for name in table.textual:
        labels = some_labels(table, name)
        if name in taken or not 1 < len(labels) <= min(MOST_TARGETS, len(table.frame) / 2):
            continue
        if _names_targets(table, name, labels, options):
            return table.cache.remember(("targets", name), partial(_one_per_label, table, name))
    return []


def _one_per_label(table: Table, column: str) -> list[Target]:
    labels = label_codes(table.frame[column].dropna())[1]
    return [Target(label, label_column=column) for label in labels]


def unobserved(table: Table, targets: Sequence[Target], options: Options) -> list[Target]:
    """The targets that have no actual value in any row."""
    if not targets or (column := targets[0].label_column) is None:
        return [target for target in targets if table.frame[target.actual].isna().all()]
    filled = table.frame[possible_actuals(table, options, {column})].notna().any(axis=1)
    if filled.all():
        return []
    observed = set(map(fold, table.frame[column][filled].dropna().unique()))
    return [target for target in targets if fold(target.name) not in observed]


def chosen_target(targets: Sequence[Target], wanted: str | None) -> Target:
    """The one that the user means, by its name or its actual column's. By default, the first."""
    if not wanted:
        return targets[0]
    names = {target.actual or "": target for target in targets}
    names |= {target.name: target for target in targets}
    if (name := named(wanted, list(names))) is None:
        among = tuple(target.name for target in targets)
        choose = WayOut("choose the target", "target", among=among)
        only = WayOut(f"score {among[0]}, the only one", "target", among[0])
        raise InputError(f"There is no target {wanted}.", choose if len(among) > 1 else only)
    return names[name]


def foreign_columns(table: Table, targets: Sequence[Target], actual: str | None) -> frozenset[str]:
    """The columns of the other targets, and of anything else that is predicted on another scale."""
    own = any(target.actual == actual for target in targets)
    others = [target for target in targets if own and target.actual not in (None, actual)]
    foreign = {name for target in others for name in (target.actual or "", *target.columns)}
    if actual is None or actual not in table.numeric:
        return frozenset(foreign)
    subjects = subjects_of(table)
    for root, columns in subjects.items():
        each = (Evidence.of(table, name, actual) for name in predictions_among(columns, root))
        by_name = actual in subjects and subject(actual)
        if root != actual and (by_name or not any(evidence.on_scale for evidence in each)):
            foreign |= set(columns)
    return frozenset(foreign)


def _abbreviates(word: str, others: Collection[str]) -> bool:
    """Whether a word is short for one of the others, as temp is, but not gam for games."""
    if len(word) < 3 or not word.isalpha() or name_means(word, "prediction", "model"):
        return False
    return any(other.startswith(word) for other in others)


def _names_targets(table: Table, column: str, labels: list[str], options: Options) -> bool:
    """The less that the header says, the more the rows must show."""
    said = name_means(column, "target_column")
    hinted = name_means(column, "possible_target_column")
    keys = [name for name in key_columns(table) if name != column]
    # Labels that share their dates are series.
    possible = names_meaning(keys, "id") and not table.dated
    if not (said or hinted or possible) or names_models(labels) or name_means(column, *ABOUT_ROWS):
        return False
    found = possible_actuals(table, options, {column})
    if not found or (actual := found[0]) not in table.numeric:
        return said and not name_means(column, "model_column")
    if not (said or hinted or _on_separate_scales(table, column, actual)):
        return False
    if recurrence(table, [column], actual) > MOST:
        return False
    if said or (hinted and table.frame[column].value_counts().nunique() == 1):
        return True
    return bool(keys) and (share_recurring(table, [column], keys) or 0) > NEARLY_ALL


def _on_separate_scales(table: Table, column: str, actual: str) -> bool:
    """Whether the middle half of one label's values lies far from that of another's."""
    sample = table.sample.frame
    quartiles = sample[actual].abs().groupby(sample[column]).quantile(np.array([0.25, 0.75]))
    return bool(quartiles.iloc[::2].max() > 2 * quartiles.iloc[1::2].min())
