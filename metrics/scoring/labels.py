"""Number the labels of a column, counting different spellings of a label as one."""

import unicodedata
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .arrays import Codes

BLANK = "(blank)"

TEXT: Any = (
    "string[pyarrow_numpy]"
    if pd.__version__.startswith("2.2.")
    else pd.StringDtype("pyarrow", np.nan)
)
"""The type of a column of text: held by Arrow, with NaN for a gap. pandas 2.2 has its own name."""


def fold(label: str) -> str:
    """What is left of a label without its letter case, extra spaces and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def label_codes(column: pd.Series) -> tuple[Codes, list[str]]:
    """Each row's label as a number, and each number's most common spelling.

    Labels are numbered in order of first appearance. Missing ones share the label BLANK.
    """
    codes, values = pd.factorize(column, use_na_sentinel=False)
    spellings = [_spell(value) for value in values.tolist()]
    merged, _ = pd.factorize(np.array([fold(text) for text in spellings], dtype=object))
    commonest_first = np.argsort(-np.bincount(codes), kind="stable")
    _, chosen = np.unique(merged[commonest_first], return_index=True)
    return merged[codes], [spellings[index] for index in commonest_first[chosen]]


def has_label(column: pd.Series, label: str) -> NDArray[np.bool_]:
    """Whether each row has this label, in any spelling that `label_codes` counts as the same."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    wanted, same = fold(label), np.zeros(len(values), dtype=bool)
    plain = same.copy()
    if values.dtype == TEXT:
        # A million ids are too many to fold one by one, and most have only a case to lose.
        plain = np.asarray(values.str.fullmatch("[!-~]+", na=False))
        same = np.array(values.str.lower() == wanted)
    same[~plain] = [fold(_spell(value)) == wanted for value in values[~plain].tolist()]
    return same[codes]


def _spell(value: object) -> str:
    if isinstance(value, str):
        return value.strip() or BLANK
    if value is None or value is pd.NA or value != value:
        return BLANK
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
