"""Large files and unusual shapes on the command line: time and memory against the input's size."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from .data import make_table, save_csv, true_rmse
from .processes import rootmean
from .timing import duration, print_heading, print_row, require_same

type Arguments = list[str | Path]


def main(folder: Path) -> None:
    print_heading(
        "`rootmean compare`", "Rows", "Time", "Peak memory", "A tenth of the rows", "Ratio"
    )
    shapes: list[tuple[str, Callable[[pd.DataFrame, Path], Arguments], int, int]] = [
        ("A plain CSV", _plain, 10_000_000, 5),
        ("100 models", _plain, 500_000, 100),
        ("A long table", _long, 1_000_000, 5),
        ("Six files joined on text ids", _joined, 1_000_000, 5),
        ("Decimal commas", _decimal_commas, 1_000_000, 5),
        ("A workbook", _workbook, 200_000, 5),
        ("A segment for every 200 rows", _segments, 1_000_000, 5),
    ]
    for name, write, rows, models in shapes:
        runs = []
        for size in (rows // 10, rows):
            table = make_table(size, models)
            runs.append(rootmean(*write(table, folder)))
            require_same(runs[-1].rmse(), true_rmse(table))
        tenth, whole = runs
        figures = (
            duration(whole.seconds),
            f"{whole.peak_bytes / 1e9:.2f} GB",
            duration(tenth.seconds),
        )
        print_row(name, f"{rows:,}", *figures, f"{whole.seconds / tenth.seconds:.1f}")


def _plain(table: pd.DataFrame, folder: Path) -> Arguments:
    return [save_csv(table, folder / "plain.csv")]


def _long(table: pd.DataFrame, folder: Path) -> Arguments:
    long = table.reset_index(names="id").melt(
        ["id", "actual"], var_name="model", value_name="predicted"
    )
    return [save_csv(long, folder / "long.csv")]


def _joined(table: pd.DataFrame, folder: Path) -> Arguments:
    with_ids = table.assign(id="customer-" + table.index.astype(str))
    return [
        save_csv(with_ids[["id", name]].sample(frac=1, random_state=seed), folder / f"{name}.csv")
        for seed, name in enumerate(table.columns)
    ]


def _decimal_commas(table: pd.DataFrame, folder: Path) -> Arguments:
    table.to_csv(folder / "commas.csv", sep=";", decimal=",", index=False)
    return [folder / "commas.csv"]


def _workbook(table: pd.DataFrame, folder: Path) -> Arguments:
    table.to_excel(folder / "book.xlsx", index=False)
    return [folder / "book.xlsx"]


def _segments(table: pd.DataFrame, folder: Path) -> Arguments:
    numbers = pd.Series(np.random.default_rng(0).integers(len(table) // 200, size=len(table)))
    return [*_plain(table.assign(region="area " + numbers.astype(str)), folder), "--by", "region"]
