"""Decide whether new files join those on the page, or take their place."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from rootmean.analysis import Analysis
from rootmean.findings import AmbiguityError
from rootmean.metrics.wording.rounding import listed
from rootmean.readers.file import File
from rootmean.readers.parse.document import Document
from rootmean.readers.progress import Progress
from rootmean.readers.reading import Files
from rootmean.ui.view import Alternative, News

Documents = tuple[Document, ...]


def documents_of(analysis: Analysis) -> Documents:
    return analysis.source.documents if isinstance(analysis.source, Files) else ()


def as_documents(files: Iterable[File], known: Sequence[Document] = ()) -> Documents:
    """Each under a name of its own. A file that is known already is not parsed again."""
    parsed = {document.file: document for document in known}
    return tuple(parsed.get(file) or Document(file) for file in named_apart(files))


def named_apart(files: Iterable[File], taken: Iterable[str] = ()) -> list[File]:
    """The second submission.csv becomes "submission (2).csv"."""
    names, apart = set(taken), []
    for file in files:
        end = len(file.name) - len(file.short_name) + len(file.stem)
        numbered = (f"{file.name[:end]} ({copy}){file.name[end:]}" for copy in count(2))
        name = next(name for name in chain([file.name], numbered) if name not in names)
        names.add(name)
        apart.append(file if name == file.name else replace(file, name=name))
    return apart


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
        new = (each.file for each in arriving if each not in present)
        beside = as_documents(named_apart(new, (each.file.name for each in present)), arriving)
        both = Alternative("Keep both", Files((*present, *beside)))
        return together, News(f"The new {_names(replaced)} replaced the earlier.", both)
    only = Alternative(f"Use only {_names(arriving)}", Files(arriving))
    return together, News(alternative=only if others else None)


def _stands_apart(alone: Analysis, now: Analysis, together: Analysis) -> bool:
    """Whether the new files have, or may have, actual values other than those on the page."""
    if alone.problem is None:
        return not _share_actual_values(alone, together)
    may_have = isinstance(alone.problem, AmbiguityError) and _widest(alone) > 1
    return may_have and now.problem is None


def _widest(analysis: Analysis) -> int:
    """The most columns of numbers in one file. A submission has a single one."""
    reading = analysis.read()
    return max(
        (sum(name in rows for name in reading.numeric) for _, rows in reading.previews), default=0
    )


def _share_actual_values(alone: Analysis, together: Analysis) -> bool:
    dataset = together.read().dataset
    if dataset is None or any(note.kind == "solution" for note in dataset.notes):
        return False
    own, joint = alone.dataset.predictions, dataset.predictions
    # The reader has checked columns of one name against each other, row by row.
    if own.names.actual == joint.names.actual:
        return True
    return len(own) == len(joint) and np.allclose(
        np.sort(own.actual), np.sort(joint.actual), atol=0
    )


def _names(documents: Sequence[Document]) -> str:
    return listed([document.file.short_name for document in documents])
