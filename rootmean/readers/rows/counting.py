"""Count the rows left out before pairing once for each observation, not once for each model."""

import math
from collections import defaultdict

from rootmean.dataset import LeftOut
from rootmean.findings import Note
from rootmean.metrics.wording.rounding import counted

from .pairing import Pairing, Placed


def left_out_before_pairing(pairing: Pairing) -> tuple[list[LeftOut], list[Note]]:
    """For each kind, the rows of the part that lost most: a total in three files is one row."""
    by_kind: dict[str, dict[Placed, list[LeftOut]]] = defaultdict(lambda: defaultdict(list))
    notes = []
    for place in pairing.places:
        for item in place.part.table.left_out:
            sharers = _sharers(item, place, pairing)
            if item.kind != "missing":
                by_kind[item.kind][place].append(_of_one_model(item, place))
                continue
            # A row with no id or label may be one that its part is already counted as lacking.
            spare = max(item.count - sum(sharer.lacking for sharer in sharers), 0)
            if spare < item.count:
                text = f"{counted(item.count, 'row')} could not be paired: {item.reason}."
                notes.append(Note("unpaired", text))
            rows = item.rows.iloc[: math.ceil(spare / len(sharers))]
            by_kind[item.kind][place].append(LeftOut(item.kind, item.reason, rows))
    most = (max(own.values(), key=_count) for own in by_kind.values())
    return [item for items in most for item in items if item.count], notes


def _count(items: list[LeftOut]) -> int:
    return sum(item.count for item in items)


def _labels(item: LeftOut, place: Placed) -> list[str]:
    """The columns that name the models, if the rows left a long table before it was split."""
    return [str(name) for name in item.source if name not in place.part.table.frame]


def _sharers(item: LeftOut, place: Placed, pairing: Pairing) -> list[Placed]:
    if not _labels(item, place):
        return [place]
    return [other for other in pairing.places if other.part.table.file is place.part.table.file]


def _of_one_model(item: LeftOut, place: Placed) -> LeftOut:
    if not (labels := _labels(item, place)):
        return item
    groups = [rows for _, rows in item.rows.groupby(labels, dropna=False, sort=False)]
    return LeftOut(item.kind, item.reason, max(groups, key=len))
