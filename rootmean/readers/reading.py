"""The reader's pipeline, and a record of how far it got, so that a user can correct it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd
import pyarrow as pa

from rootmean.dataset import Dataset, InputError

from .choices import NO_COLUMN, Choices, UndecidedError, named
from .file import File, naming
from .names import said_to_be_models
from .parse.columns import read_columns
from .parse.decimals import DECIMAL_NOTE
from .parse.formats.dispatch import read_grid, sheets_of
from .parse.table import Table
from .parse.tidy import tidy
from .progress import Progress, between, silent
from .roles.labels import doubted_labels, label_columns
from .roles.long import long_parts
from .roles.models import wordy_models
from .roles.part import Part, only_chosen, wide_part
from .roles.submissions import file_parts
from .rows.assembly import assemble
from .rows.context import find_context
from .rows.observations import observe
from .rows.pairing import pair
from .rows.totals import without_totals

_LONG_READ_BYTES = 1_000_000
_PREVIEW_ROWS = 5
_FEWEST_FEATURES = 3


@dataclass(frozen=True, eq=False)
class Reading:
    """What the reader made of some files. Each step fills in more, until one fails."""

    proposal: Choices
    """The user's choices, with the reader's own wherever the user made none."""
    sheets: tuple[str, ...] = ()
    previews: tuple[tuple[str, pd.DataFrame], ...] = ()
    columns: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    """Whatever could be chosen as a model."""
    paired: bool = False
    """Whether the rows come from several files, or from a long table."""
    doubts_decimal: bool = False
    unused: tuple[str, ...] = ()
    patchy: Mapping[str, int] = field(default_factory=dict)
    dataset: Dataset | None = None
    problem: str = ""
    question: str = ""
    """The field of Choices that would settle the problem, where one would."""

    @property
    def likelier_models(self) -> tuple[str, ...]:
        """Those named like models, where several other columns look like features beside them."""
        likely = tuple(said_to_be_models(self.proposal.models))
        others = len(self.proposal.models) - len(likely)
        return likely if likely and others >= _FEWEST_FEATURES and not self.paired else ()


def load(
    files: Sequence[File],
    choices: Choices = Choices(),  # noqa: B008
    progress: Progress | None = None,
) -> Dataset:
    """The files as one Dataset, or an InputError that names the cause and the way out."""
    reading = read(files, choices, progress)
    if reading.dataset is None:
        raise InputError(reading.problem)
    return reading.dataset


def read(files: Sequence[File], choices: Choices, progress: Progress | None = None) -> Reading:
    if progress is None or sum(len(file.data) for file in files) < _LONG_READ_BYTES:
        progress = silent
    reading = Reading(choices)
    try:
        for reading in _steps(files, choices, progress):  # noqa: B007
            pass
    except InputError as problem:
        question = problem.choice if isinstance(problem, UndecidedError) else ""
        return replace(reading, problem=str(problem), question=question)
    except MemoryError:
        return replace(reading, problem="There is not enough memory. Give fewer rows or columns.")
    finally:
        pa.default_memory_pool().release_unused()
    return reading


def _steps(files: Sequence[File], choices: Choices, progress: Progress) -> Iterator[Reading]:
    if not files:
        raise InputError("There is no file to read. Give at least one.")
    sheets = [sheets_of(file) for file in files]
    reading = Reading(choices, tuple(dict.fromkeys(name for own in sheets for name in own)))
    yield reading

    tables = []
    for place, (file, own) in enumerate(zip(files, sheets, strict=True)):
        elsewhere = named(choices.sheet, reading.sheets) and not named(choices.sheet, own)
        stage = between(0.8 * place / len(files), 0.8 * (place + 1) / len(files), progress)
        tables.append(_table(file, replace(choices, sheet=None) if elsewhere else choices, stage))
    yield (reading := _with_tables(reading, tables))

    progress(0.8, "Choosing columns")
    labels = label_columns(tables[0], choices) if len(tables) == 1 else []
    parts = _parts(tables, labels, choices)
    paired = len(tables) > 1 or bool(labels)
    reading = _with_parts(reading, parts, labels, paired=paired)
    yield reading

    progress(0.85, "Pairing rows")
    pairing = pair(only_chosen(parts, choices.models) if paired else parts, choices)
    rows = observe(pairing, choices)
    progress(0.95, "Finding groups and times")
    context = find_context(rows, pairing.places[0].part.table, pairing.ids, choices)
    notes = [*(note for table in tables for note in table.notes), *pairing.notes]
    if not paired:
        notes += [*doubted_labels(tables[0], choices), *wordy_models(tables[0])]
    proposal = replace(
        reading.proposal,
        models=rows.models,
        ids=context.ids,
        weight=rows.weight,
        group=context.group or NO_COLUMN,
        time=context.time or NO_COLUMN,
    )
    dataset = assemble(files, choices, rows, context, notes)
    yield replace(
        reading, proposal=proposal, unused=context.unused, patchy=rows.patchy, dataset=dataset
    )


def _table(file: File, choices: Choices, progress: Progress) -> Table:
    with naming(file.short_name):
        grid = tidy(read_grid(file, choices.sheet, between(0, 0.6, progress)))
        table = read_columns(file, grid, choices, between(0.6, 1, progress))
    # The cells as text took more memory than any later step will.
    del grid
    pa.default_memory_pool().release_unused()
    return without_totals(table, named(choices.model_column, table.columns))


def _parts(tables: list[Table], labels: list[str], choices: Choices) -> list[Part]:
    if len(tables) > 1:
        return file_parts(tables, choices)
    return long_parts(tables[0], labels, choices) if labels else [wide_part(tables[0], choices)]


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
        doubts_decimal=any(note.startswith(DECIMAL_NOTE) for t in tables for note in t.notes),
    )


def _with_parts(reading: Reading, parts: list[Part], labels: list[str], *, paired: bool) -> Reading:
    first, models = parts[0], tuple(name for part in parts for name in part.models)
    proposal = replace(
        reading.proposal,
        actual=first.actual,
        models=reading.proposal.models or models,
        solution=first.table.file.name,
        model_column=labels[0] if labels else NO_COLUMN,
    )
    offered = models if paired else tuple(name for name in reading.numeric if name != first.actual)
    return replace(reading, proposal=proposal, models=offered, paired=paired)
