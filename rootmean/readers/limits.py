"""How much the reader takes on, and its refusal of more."""

from rootmean.findings import InputError, WayOut

MOST_BYTES = 2 * 1024**3
MOST_ROWS = 20_000_000
MOST_COLUMNS = 2_000
MOST_MODELS = 100
MOST_NESTING = 20
CELL_BYTES = 32
"""What a cell of a workbook, or a value of JSON, counts toward MOST_BYTES."""


def check_size(*, size: int = 0, rows: int = 0, columns: int = 0, nesting: int = 0) -> None:
    """Refuse a table that is over any of the limits."""
    if nesting > MOST_NESTING:
        raise InputError(
            f"The JSON is nested more than the limit of {MOST_NESTING} levels deep. "
            "Save it as a list of flat records."
        )
    if columns > MOST_COLUMNS:
        raise InputError(
            f"The table has more than the limit of {MOST_COLUMNS:,} columns. "
            "Keep only the actual values, the predictions and the columns to split by."
        )
    if rows > MOST_ROWS:
        raise InputError(
            f"The table has more than the limit of {MOST_ROWS:,} rows. Compare a sample of them."
        )
    if size > MOST_BYTES:
        raise InputError(
            f"Unpacked, the file is larger than the limit of {MOST_BYTES / 1024**3:g} GB. "
            "Save it with fewer rows or columns."
        )


def check_models(count: int) -> None:
    if count > MOST_MODELS:
        raise InputError(
            f"There are {count:,} models, and the limit is {MOST_MODELS}.",
            WayOut("choose the models to compare", "model"),
        )
