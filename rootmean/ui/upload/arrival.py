"""Decide whether new files join those on the page, or take their place."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from rootmean.analysis import Analysis
from rootmean.findings import AmbiguityError
from rootmean.metrics import Predictions
from rootmean.metrics.wording.rounding import listed
from rootmean.readers.lookup import find
from rootmean.readers.names import names_a_model, names_meaning
from rootmean.readers.parse.document import Document
from rootmean.readers.progress import Progress
from rootmean.readers.reading import Files
from rootmean.readers.roles.evidence import Evidence
from rootmean.ui.view import Alternative, News

type Documents = tuple[Document, ...]


def documents_of(analysis: Analysis) -> Documents:
    return analysis.source.documents if isinstance(analysis.source, Files) else ()


def named_apart(documents: Iterable[Document]) -> Documents:
    """The documents under distinct names: a second submission.csv is "submission (2).csv"."""
    apart: dict[str, Document] = {}
    for document in documents:
        file = document.file
        end = len(file.name) - len(file.short_name) + len(file.stem)
        numbered = (f"{file.name[:end]} ({copy}){file.name[end:]}" for copy in count(2))
        name = next(name for name in chain([file.name], numbered) if name not in apart)
        apart[name] = (
            document if name == file.name else replace(document, file=replace(file, name=name))
        )
    return tuple(apart.values())


def received(now: Analysis, arriving: Documents, progress: Progress) -> tuple[Analysis, News]:
    """The analysis once these files have arrived, and what the visitor should know of it."""
    present, namesakes = documents_of(now), {each.file.name: each for each in arriving}
    others = tuple(each for each in present if each.file.name not in namesakes)
    updated = [namesakes.get(each.file.name, each) for each in present]
    together = Analysis(Files(tuple(dict.fromkeys([*updated, *arriving]))), now.options)
    if others:
        alone = Analysis(Files(arriving))
        alone.read(progress)
        if _stands_apart(alone, now, together):
            text = f"Showing {_names(arriving)} in place of {_names(others)}."
            both = Alternative("Compare them together", together.source)
            return alone.under(now.options), News(text, both)
    if replaced := [each for each in present if each not in (*others, *arriving)]:
        both = Alternative("Keep both", Files(named_apart(dict.fromkeys([*present, *arriving]))))
        return together, News(f"The new {_names(replaced)} replaced the earlier.", both)
    only = Alternative(f"Use only {_names(arriving)}", Files(arriving))
    return _with_new_models(together, now), News(alternative=only if others else None)


def _stands_apart(alone: Analysis, now: Analysis, together: Analysis) -> bool:
    """Whether the new files have, or may have, actual values other than those on the page."""
    if alone.problem is None:
        return not _share_actual_values(alone, now, together)
    if now.problem:
        return False
    if isinstance(alone.problem, AmbiguityError) and _widest(alone) > 1:
        return True
    return _is_unrelated(alone, now, together)


def _is_unrelated(alone: Analysis, now: Analysis, together: Analysis) -> bool:
    """Whether neither the new files' headers nor their values tie them to the page's target."""
    old, joint = now.read().result().predictions, together.read().dataset
    headers = alone.read().numeric
    if joint is None or find(old.names.actual, headers):
        return False
    if names_meaning(headers, "prediction") or any(map(names_a_model, headers)):
        return False
    added = [
        Evidence(values, joint.predictions.actual)
        for name, values in joint.predictions.models.items()
        if name not in old.models
    ]
    return bool(added) and not any(each.scant or each.constant or each.tracks for each in added)


def _widest(analysis: Analysis) -> int:
    """The most columns of numbers in one file. A submission has a single one."""
    reading = analysis.read()
    return max(
        (sum(name in rows for name in reading.numeric) for _, rows in reading.previews), default=0
    )


def _share_actual_values(alone: Analysis, now: Analysis, together: Analysis) -> bool:
    own, old, joint = (
        each.changed(undo_log1p=False).read().dataset for each in (alone, now, together)
    )
    return joint is not None and all(
        _holds(each.predictions, joint.predictions) for each in (own, old) if each
    )


def _holds(whole: Predictions, part: Predictions) -> bool:
    """Whether the part's actual values are the whole's. Either may have been through float32."""
    with np.errstate(over="ignore"):
        these, those = (np.sort(each.actual.astype(np.float32)) for each in (whole, part))
    if len(these) == len(those):
        return np.array_equal(these, those)
    return whole.names.actual == part.names.actual and bool(np.isin(those, these).all())


def _with_new_models(together: Analysis, now: Analysis) -> Analysis:
    """The analysis with a new file's models added to any that were chosen by name."""
    if not (chosen := now.options.model):
        return together
    proposed = together.changed(model=None).read().proposal.model
    return together.changed(model=[*chosen, *(m for m in proposed if m not in now.read().models)])


def _names(documents: Sequence[Document]) -> str:
    return listed([document.file.short_name for document in documents])
