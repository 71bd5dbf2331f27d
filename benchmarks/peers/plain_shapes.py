"""RMSE and RMSLE with pandas alone, by someone who knows the file: the peer for each shape."""

import sys
from collections.abc import Callable

import numpy as np
import pandas as pd

SCORED = ["actual", "model_0", "model_1", "model_2"]


def long(path: str) -> pd.DataFrame:
    rows = pd.read_csv(path)
    return rows.pivot(index=["id", "actual"], columns="model", values="predicted").reset_index()


def joined(first: str, *others: str) -> pd.DataFrame:
    table = pd.read_csv(first)
    for path in others:
        table = table.merge(pd.read_csv(path), on="id")
    return table


def currency(path: str) -> pd.DataFrame:
    table = pd.read_csv(path)
    for name in SCORED:
        table[name] = table[name].str.removeprefix("$").str.replace(",", "").astype(float)
    return table


READERS: dict[str, Callable[..., pd.DataFrame]] = {
    "long": long,
    "joined": joined,
    "currency": currency,
    "day_first": lambda path: pd.read_csv(path, parse_dates=["date"], date_format="%d/%m/%Y %H:%M"),
    "twelve_hours": lambda path: pd.read_csv(
        path, parse_dates=["date"], date_format="%m/%d/%Y %I:%M %p"
    ),
    "short_rows": pd.read_csv,
    "spaced": lambda path: pd.read_csv(path, skipinitialspace=True),
    "wide": pd.read_csv,
    "wide_usecols": lambda path: pd.read_csv(path, usecols=SCORED),
}

table = READERS[sys.argv[1]](*sys.argv[2:])
actual = table["actual"].to_numpy()
log_actual = np.log1p(actual)
for name in SCORED[1:]:
    predicted = table[name].to_numpy()
    rmse = np.sqrt(np.mean((actual - predicted) ** 2))
    print(rmse, np.sqrt(np.mean((log_actual - np.log1p(predicted)) ** 2)))
