"""The whole command on each awkward shape of file, against a plain pandas script."""

import io
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

import rootmean
from rootmean.reports.exports import errors_csv

from . import processes
from .data import make_table, save_csv
from .timing import RACE, print_heading, print_race, require_same, side_by_side

PEER = Path(__file__).parent / "peers" / "plain_shapes.py"
ROWS = 1_100_000
WIDE_ROWS = 20_000
"""At 2,000 columns, ROWS rows would be far over the limit on a file's size."""
ROUNDS = 3

type Writer = Callable[[pd.DataFrame, Path], list[Path]]


def main(folder: Path) -> None:
    print_heading("`rootmean compare`, against a pandas script", *RACE)
    for shape in SHAPES:
        race(shape, folder)
    print_heading("In Python", *RACE)
    _race_errors_csv(1_000_000)
    _race_frame(1_000_000)


def race(shape: str, folder: Path) -> None:
    name, write, rows = SHAPES[shape]
    files = write(_with_ids(make_table(rows, 3)), folder / f"{shape}.csv")
    turns = [
        (processes.rootmean(*files), processes.run(sys.executable, PEER, shape, *files))
        for _ in range(ROUNDS)
    ]
    ours, peer = turns[0]
    require_same(
        [ours.scores("rmse"), ours.scores("rmsle")], np.loadtxt(io.StringIO(peer.output)).T
    )
    seconds = [statistics.median(run.seconds for run in side) for side in zip(*turns, strict=True)]
    print_race(name, rows, seconds, 1.25)


def _with_ids(table: pd.DataFrame) -> pd.DataFrame:
    table.insert(0, "id", "customer-" + table.index.astype(str))
    return table


def _long(table: pd.DataFrame, path: Path) -> list[Path]:
    return [save_csv(table.melt(["id", "actual"], var_name="model", value_name="predicted"), path)]


def _joined(table: pd.DataFrame, path: Path) -> list[Path]:
    return [
        save_csv(table[["id", name]].sample(frac=1, random_state=seed), path.with_stem(name))
        for seed, name in enumerate(table.columns[1:])
    ]


def _currency(table: pd.DataFrame, path: Path) -> list[Path]:
    table.set_index("id").map("${:,.2f}".format).to_csv(path)
    return [path]


def _dated(spelling: str) -> Writer:
    def write(table: pd.DataFrame, path: Path) -> list[Path]:
        dates = pd.date_range("2015-01-01", periods=len(table), freq="5min").strftime(spelling)
        return [save_csv(table.assign(id=dates).rename(columns={"id": "date"}), path)]

    return write


def _short_rows(table: pd.DataFrame, path: Path) -> list[Path]:
    save_csv(table.assign(note=np.where(table.index % 10 == 3, "checked", "")), path)
    path.write_bytes(path.read_bytes().replace(b",\n", b"\n"))
    return [path]


def _spaced(table: pd.DataFrame, path: Path) -> list[Path]:
    path.write_bytes(save_csv(table, path).read_bytes().replace(b",", b", "))
    return [path]


def _wide(table: pd.DataFrame, path: Path) -> list[Path]:
    values = np.random.default_rng(0).normal(size=(len(table), 2000 - table.shape[1])).round(3)
    return [save_csv(table.join(pd.DataFrame(values).add_prefix("feature_")), path)]


SHAPES: dict[str, tuple[str, Writer, int]] = {
    "long": ("A long table with text ids", _long, ROWS),
    "joined": ("Four files joined on text ids", _joined, ROWS),
    "currency": ("Currency text", _currency, ROWS),
    "day_first": ("Dates like 31/01/2015 14:05", _dated("%d/%m/%Y %H:%M"), ROWS),
    "twelve_hours": ("Dates like 01/01/2015 12:00 AM", _dated("%m/%d/%Y %I:%M %p"), ROWS),
    "short_rows": ("Rows that omit a trailing empty field", _short_rows, ROWS),
    "spaced": ("A space after each comma", _spaced, ROWS),
    "wide": ("2,000 columns", _wide, WIDE_ROWS),
    "wide_usecols": ("2,000 columns, the script given `usecols`", _wide, WIDE_ROWS),
}


def _race_errors_csv(rows: int) -> None:
    dates = pd.date_range("2015-01-01", periods=rows, freq="5min")
    dataset = rootmean.compare(_with_ids(make_table(rows, 3)).assign(date=dates)).dataset
    written = io.BytesIO(errors_csv(dataset))
    errors = pd.read_csv(written, parse_dates=["date"])
    require_same(errors["model_0 error"], dataset.table["actual"] - dataset.table["model_0"])
    seconds = side_by_side(
        lambda: errors_csv(dataset), lambda: errors.to_csv(index=False).encode(), rounds=ROUNDS
    )
    print_race("The errors CSV, against `DataFrame.to_csv`", rows, seconds, 2)


def _race_frame(rows: int) -> None:
    frame = make_table(rows)
    models = {str(name): column.to_numpy() for name, column in frame.items()}
    actual = models.pop("actual")
    jobs = (
        lambda: rootmean.compare(frame).verdict,
        lambda: rootmean.metrics.compare(actual, models).verdict,
    )
    assert jobs[0]().headline == jobs[1]().headline
    print_race("`compare(frame)`, against `metrics.compare`", rows, side_by_side(*jobs), 0.5)
