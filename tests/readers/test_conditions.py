"""A condition selects the rows that plain pandas would, and can be written back exactly."""

import numpy as np
import pandas as pd
import pytest

from rootmean.findings import InputError
from rootmean.metrics.scoring.labels import TEXT
from rootmean.readers.rows.conditions import OPERATORS, Condition, in_words, meeting

TABLE = pd.DataFrame(
    {
        "region": pd.array(["North", " north", "South", None], dtype=TEXT),
        "income": pd.array(["<=50K", ">50K", "=1+1", "a=b"], dtype=TEXT),
        "store": pd.array(["2", "10", "7", None], dtype=TEXT),
        "age": [39.5, 40, 68, np.nan],
        "mtry=2": [1.0, 2, 3, 4],
        "date": pd.to_datetime(["2024-06-30 23:00", "2024-07-01 00:00", "2024-07-01 09:30", None]),
    }
)


def parsed(*texts, table=TABLE):
    return [Condition.parse(text, table) for text in texts]


@pytest.mark.parametrize(
    ("texts", "rows"),
    [
        (["REGION = NORTH"], [0, 1]),
        (["region==South"], [2]),
        (["region!=North"], [2, 3]),
        (["region="], [3]),
        (["region!="], [0, 1, 2]),
        (["region=South", "region="], [2, 3]),
        (["region=North", "region=South", "age>=40"], [1, 2]),
        (["region!=North", "region!=South"], [3]),
        (["income=<=50K"], [0]),
        (["income=a=b"], [3]),
        (["store<10"], [0, 2]),
        (["age>39.5", "age<68"], [1]),
        (["age="], [3]),
        (["age!=40"], [0, 2, 3]),
        (["mtry=2>=3"], [2, 3]),
        (["date<2024-07-01"], [0]),
        (["date=2024-07-01"], [1, 2]),
        (["date<=2024-07-01"], [0, 1, 2]),
        (["date<=2024-07-01 00:00"], [0, 1]),
        (["date>2024-06"], [1, 2]),
        (["date=2024"], [0, 1, 2]),
    ],
)
def test_conditions_select_these_rows(texts, rows):
    assert np.flatnonzero(meeting(parsed(*texts), TABLE)).tolist() == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("North", "is not a condition"),
        ("area=North", "no column area"),
        ("age>old", "a number"),
        ("age>", "a number"),
        ("age=nan", "a number"),
        ("age>__import__('os')", "a number"),
        ("date<01/07/2024", "a date such as"),
        ("date<now", "a date such as"),
        ("date<", "a date such as"),
        ("region>3", "no order"),
    ],
)
def test_a_faulty_condition_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        meeting(parsed(text), TABLE)


def test_conditions_read_as_plain_words():
    conditions = parsed("region=North", "age>=40.0", "region=", "date<2024-07-01")
    assert in_words(conditions) == (
        "region is North or missing and age is at least 40 and date is before 2024-07-01"
    )
    assert in_words(parsed("age>17000.5", "age<=2020", "age!=94110")) == (
        "age is above 17,000.5 and age is at most 2020 and age is not 94110"
    )


@pytest.mark.parametrize("operator", OPERATORS)
def test_a_condition_on_any_value_is_written_back_exactly(operator):
    random = np.random.default_rng(0)
    start = pd.Timestamp("2024-01-01")
    table = pd.DataFrame(
        {
            "size": random.normal(size=20) * 10.0 ** random.integers(-20, 20, 20),
            "moment": start + pd.to_timedelta(random.integers(0, 10**15, 20)),
            "day": start + pd.to_timedelta(random.integers(0, 9, 20), "D"),
            "zoned": pd.date_range(start, periods=20, freq="6h", tz="Europe/Paris"),
        }
    )
    for name, column in table.items():
        for value in column:
            condition = Condition.on(column, operator, value)
            assert parsed(condition.text, table=table) == [condition]
            expected = table.eval(f"{name} {'==' if operator == '=' else operator} @value")
            assert condition.mask(table).tolist() == expected.tolist()


def test_any_label_is_written_back_exactly():
    for row, label in enumerate(TABLE["income"]):
        text = Condition.on(TABLE["income"], "=", label).text
        assert np.flatnonzero(meeting(parsed(text), TABLE)).tolist() == [row]
