"""A scenario's data: as a Dataset like any other, and as a CSV that uploads to the same scores."""

from contextlib import suppress

import numpy as np
import pandas as pd

from rootmean.dataset import Dataset
from rootmean.findings import InputError
from rootmean.readers.file import File
from rootmean.readers.reading import Files
from rootmean.spreadsheet import to_csv

from .link import Link, query_text
from .presets import preset_of
from .scenario import ACTUAL, Scenario

OWN_TITLE = "Your own scenario"


def generate(scenario: Scenario) -> Dataset:
    predictions, preset = scenario.draw(), preset_of(scenario)
    # Numbered as in the downloaded file, where the header is row 1.
    rows = pd.RangeIndex(2, scenario.rows + 2)
    return Dataset(
        title=preset.title if preset else OWN_TITLE,
        predictions=predictions,
        table=pd.DataFrame({ACTUAL: predictions.actual, **predictions.models}, rows),
        origin=(
            ("Scenario", str(scenario)),
            ("Seed", str(scenario.seed)),
            ("Link", f"/simulate?{query_text(Link(scenario))}"),
        ),
        story=preset.notice if preset else "",
    )


def as_csv(scenario: Scenario) -> bytes:
    """The data as a file, under the models' names unless the reader would mistake one of them."""
    table = generate(scenario).table
    names = list(table.columns[1:])
    for headers in (
        names,
        [f"predicted by {name}" for name in names],
        [f"prediction {model.number}" for model in scenario.models],
    ):
        data = to_csv(table.set_axis([ACTUAL, *headers], axis="columns"))
        if _reads_back(data, table, headers):
            break
    return data


def _reads_back(data: bytes, table: pd.DataFrame, headers: list[str]) -> bool:
    with suppress(InputError):
        read = Files.of([File("simulation.csv", data)]).read().result().predictions
        values = np.column_stack((read.actual, *read.models.values()))
        return (
            list(read.models) == headers and len(read) == len(table) and np.allclose(values, table)
        )
    return False
