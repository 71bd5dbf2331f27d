"""Say why observations have no number to score: which column lacks one, and in what way."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from rootmean.dataset import LeftOut
from rootmean.findings import AmbiguityError, InputError, Note, WayOut
from rootmean.metrics.scoring.arrays import Mask
from rootmean.metrics.scoring.labels import TEXT
from rootmean.metrics.wording.rounding import counted, listed, shortened
from rootmean.readers.parse.table import with_unread

from .pairing import Pairing
from .scored import Scored

_PATCHY_SHARE = 0.1


def gap_rows(
    pairing: Pairing, frame: pd.DataFrame, scored: list[Scored], wanted: Mask
) -> Iterator[LeftOut]:
    """Each of the wanted rows that has a gap, under the first of its faults."""
    for column in scored:
        if len(gaps := np.flatnonzero(wanted & ~column.known)):
            yield from _by_fault(column, frame, gaps, several=not pairing.in_one_file)
            wanted = wanted & column.known


def _by_fault(
    column: Scored, frame: pd.DataFrame, gaps: np.ndarray, *, several: bool
) -> Iterator[LeftOut]:
    part, values = column.place.part, column.numbers[gaps]
    numbers = column.place.row_numbers(gaps)
    unread = part.table.unread.get(column.column, pd.Series(dtype=TEXT)).reindex(numbers)
    rows = frame.take(gaps)
    rows = rows.set_axis(np.where(numbers > 0, numbers, rows.index))
    where = f" in {part.name}" if several else ""
    faults = {
        ("missing", f"{part.name if several else column.name} has no matching row"): numbers == 0,
        ("missing", f"{column.name} is not a number{where}"): unread.notna().to_numpy(),
        ("missing", f"{column.name} is infinite{where}"): np.isinf(values),
        ("placeholders", f"{column.name} is a code for a missing value{where}"): np.isfinite(
            values
        ),
        ("missing", f"{column.name} is empty{where}"): np.isnan(values),
    }
    unexplained = np.ones(len(gaps), dtype=bool)
    for (kind, reason), fault in faults.items():
        if (found := fault & unexplained).any():
            shown = rows[found].copy(deep=False)
            shown[column.name] = with_unread(shown[column.name], unread[found])
            yield LeftOut(kind, reason, shown)
            unexplained &= ~found


def patchy_notes(actual: Scored, models: list[Scored], wanted: Mask) -> list[Note]:
    """Name the models that cost the others many rows."""
    possible = wanted & actual.known & np.logical_or.reduce([model.known for model in models])
    costs = {model.name: int((possible & ~model.known).sum()) for model in models}
    many = max(_PATCHY_SHARE * possible.sum(), 2)
    worst = sorted(costs, key=costs.__getitem__, reverse=True)[: min(3, len(models) - 1)]
    return [
        Note(
            "patchy",
            f"{name} has no prediction for {counted(costs[name], 'row')} that other models "
            "predict.",
            WayOut(f"set {name} aside", "drop", name),
        )
        for name in worst
        if costs[name] >= many
    ]


def nothing_to_score(
    pairing: Pairing, actual: Scored, models: list[Scored], weights: list[Scored]
) -> InputError:
    for column in (actual, *models, *weights):
        if not column.known.any():
            return InputError(
                f"{column.name} has no numbers, so no row can be scored. "
                "Fill it in, or choose another column."
            )
    names = tuple(model.name for model in models)
    for one, other in combinations((actual, *models, *weights), 2):
        if (one.known & other.known).any():
            continue
        if pairing.ids and one is actual and one.place is not other.place:
            return InputError(
                f"{one.place.part.name} and {other.place.part.name} share no {listed(pairing.ids)} "
                f"with numbers to score; the first has {_an_id(pairing)}.",
                "check that they are for the same rows",
                WayOut("choose the id columns", "id"),
            )
        return AmbiguityError(
            f"{one.name} and {other.name} share no row, as with predictions for training and "
            "test rows.",
            WayOut("choose models that predict the same rows", "model", among=names),
        )
    return AmbiguityError(
        "No row has a prediction from every model.",
        WayOut("choose fewer models", "model", among=names),
    )


def _an_id(pairing: Pairing) -> str:
    ids = pairing.places[0].part.table.frame[list(pairing.ids)].iloc[:1].astype(TEXT)
    return shortened(", ".join(map(str, ids.to_numpy().ravel())))
