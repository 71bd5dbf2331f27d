"""The reader's pipeline, and a record of how far it got, so that a user can correct it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import pandas as pd
import pyarrow as pa

from rootmean.dataset import Dataset
from rootmean.findings import InputError
from rootmean.metrics.wording.rounding import listed
from rootmean.options import DEFAULTS, NO_COLUMN, Options

from .file import File
from .lookup import named
from .parse.document import Document
from .parse.table import Table
from .progress import Progress, between, silent
from .roles.layout import Layout, find_layout
from .roles.part import model_names
from .rows.assembly import dataset_of
from .rows.filters import filtered
from .rows.screens import screened

_LONG_READ_BYTES = 1_000_000
_PREVIEW_ROWS = 5


@dataclass(frozen=True, eq=False)
class Reading:
    """What the reader made of some files. Each step fills in more, until one fails."""

    proposal: Options
    """The user's choices, with the reader's own wherever the user made none."""
    sheets: tuple[str, ...] = ()
    previews: tuple[tuple[str, pd.DataFrame], ...] = ()
    columns: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    """Whatever could be chosen as a model."""
    paired: bool = False
    """Whether the rows come from several files, or from a long table."""
    targets: tuple[str, ...] = ()
    """Where there are several. The dataset is of the chosen one, or else the first."""
    dataset: Dataset | None = None
    problem: InputError | None = None

    def result(self) -> Dataset:
        """The dataset. Raises the problem if there is none."""
        if self.dataset is None:
            raise self.problem or InputError("The files have not been read.")
        return self.dataset


@dataclass(frozen=True, eq=False)
class Files:
    """The files of one comparison, which can be read under any options."""

    documents: tuple[Document, ...]
    title: str = ""
    story: str = ""
    unit: str = ""

    @classmethod
    def of(cls, files: Iterable[File], **about: str) -> Self:
        return cls(tuple(map(Document, files)), **about)

    @property
    def files(self) -> list[File]:
        return [document.file for document in self.documents]

    @property
    def origin(self) -> tuple[tuple[str, str], ...]:
        """Each file's name and digest, as (label, value)."""
        saved = (file for file in self.files if file.table is None)
        return tuple(
            fact for file in saved for fact in (("File", file.short_name), ("SHA-256", file.digest))
        )

    def read(self, options: Options = DEFAULTS, progress: Progress = silent) -> Reading:
        if sum(len(file.data) for file in self.files) < _LONG_READ_BYTES:
            progress = silent
        reading = Reading(options)
        try:
            for reading in _steps(self.documents, options, progress):  # noqa: B007
                pass
        except InputError as problem:
            # A fresh one, since a traceback would keep every step's tables alive.
            return replace(reading, problem=type(problem)(*problem.args))
        except MemoryError:
            shortage = InputError("There is not enough memory. Give fewer rows or columns.")
            return replace(reading, problem=shortage)
        finally:
            pa.default_memory_pool().release_unused()
        dataset = reading.result()
        title = self.title or dataset.title
        return replace(
            reading, dataset=replace(dataset, title=title, story=self.story, unit=self.unit)
        )


def _steps(
    documents: Sequence[Document], options: Options, progress: Progress
) -> Iterator[Reading]:
    files = [document.file for document in documents]
    if not files:
        raise InputError("There is no file to read. Give at least one.")
    sheets = [document.sheets for document in documents]
    reading = Reading(options, tuple(dict.fromkeys(name for own in sheets for name in own)))
    yield reading

    tables = []
    for place, (document, own) in enumerate(zip(documents, sheets, strict=True)):
        elsewhere = named(options.sheet, reading.sheets) and not named(options.sheet, own)
        stage = between(0.8 * place / len(files), 0.8 * (place + 1) / len(files), progress)
        tables.append(
            _table(document, replace(options, sheet=None) if elsewhere else options, stage)
        )
    yield (reading := _with_tables(reading, tables))

    progress(0.8, "Choosing columns")
    layout = find_layout(tables, options)
    yield (reading := _with_layout(reading, layout))

    progress(0.85, "Pairing rows")
    notes = [note for table in tables for note in table.notes]
    dataset = dataset_of(listed([file.short_name for file in files]), layout, options, notes)
    yield (reading := _with_rows(reading, dataset))
    yield replace(reading, dataset=filtered(dataset, options.where))


def _table(document: Document, options: Options, progress: Progress) -> Table:
    return screened(document.table(options, progress), options)


def _with_tables(reading: Reading, tables: list[Table]) -> Reading:
    numeric = tuple(dict.fromkeys(name for table in tables for name in table.numeric))
    sheet = next((table.sheet for table in tables if table.sheet), None)
    return replace(
        reading,
        proposal=replace(
            reading.proposal, sheet=named(reading.proposal.sheet, reading.sheets) or sheet
        ),
        previews=tuple((t.file.short_name, t.frame.head(_PREVIEW_ROWS).copy()) for t in tables),
        columns=tuple(dict.fromkeys(name for table in tables for name in table.columns)),
        numeric=numeric,
        models=numeric if len(tables) == 1 else (),
        paired=len(tables) > 1,
    )


def _with_layout(reading: Reading, layout: Layout) -> Reading:
    first = layout.parts[0]
    proposal = replace(
        reading.proposal,
        actual=first.actual,
        model=tuple(model_names(layout.parts)),
        target=layout.target,
        solution=first.table.file.name,
        model_column=layout.labels[0] if layout.labels else NO_COLUMN,
    )
    return replace(
        reading,
        proposal=proposal,
        models=layout.offered,
        paired=layout.paired,
        targets=layout.targets,
    )


def _with_rows(reading: Reading, dataset: Dataset) -> Reading:
    names = dataset.predictions.names
    proposal = replace(
        reading.proposal,
        model=tuple(dataset.predictions.models),
        id=dataset.id_columns,
        weight=names.weight,
        group=names.group or NO_COLUMN,
        time=names.time or NO_COLUMN,
    )
    # A group or a time made of several columns is one more column to choose.
    columns = tuple(dict.fromkeys(filter(None, [*reading.columns, names.group, names.time])))
    return replace(reading, proposal=proposal, columns=columns)
