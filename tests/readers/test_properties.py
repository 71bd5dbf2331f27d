"""Any table reads back as it was written, and any bytes end in a result or a message."""

import csv
import gzip
import io
from contextlib import suppress
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import root_mean_squared_error

from rootmean.findings import InputError
from rootmean.metrics import rmse

AMOUNTS = st.decimals(-(10**7), 10**7, places=2)
ROWS = st.lists(st.tuples(AMOUNTS, AMOUNTS, AMOUNTS), min_size=1, max_size=12)
EVERY_ROW = ("totals", "placeholders")
SPELLINGS = {
    "plain": lambda value: f"{value:f}",
    "exponent": lambda value: f"{value:.10E}",
    "thousands": lambda value: f"{value:,f}",
    "decimal comma": lambda value: f"{value:f}".replace(".", ","),
    "German": lambda value: f"{value:,f} €".translate(str.maketrans(",.", ".,")),
    "French": lambda value: f"{value:,f}".replace(",", "\xa0").replace(".", ","),
    "accounting": lambda value: f"(${-value:,f})" if value < 0 else f"${value:,f}",
    "array": lambda value: f"[{value:f}]",
    "tensor": lambda value: f"tensor({value:f}, dtype=torch.float64)",
}


def expected(rows):
    actual, forest, linear = (list(map(float, column)) for column in zip(*rows, strict=True))
    return actual, {"prédit forêt": forest, "linear forecast": linear}


def laid_out(rows, long):
    if not long:
        return [
            ["id", "actual", "prédit forêt", "linear forecast"],
            *([n, *row] for n, row in enumerate(rows)),
        ]
    models = enumerate(["prédit forêt", "linear forecast"], 1)
    body = [[n, name, row[0], row[place]] for place, name in models for n, row in enumerate(rows)]
    return [["id", "model", "actual", "prediction"], *body]


@settings(max_examples=150)
@given(
    rows=ROWS,
    long=st.booleans(),
    spelling=st.sampled_from(list(SPELLINGS)),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16"]),
    above=st.sampled_from([[], [["Results, 2024"], []], [["Rows", "12"], ["By", "Ann"]]]),
    trailing=st.sampled_from([[], [""]]),
    packed=st.booleans(),
)
def test_text_in_any_style_reads_back_as_the_same_numbers(
    numbers, rows, long, spelling, separator, quoting, line_end, encoding, above, trailing, packed
):
    writer = csv.writer(
        text := io.StringIO(), delimiter=separator, quoting=quoting, lineterminator=line_end
    )
    writer.writerows(above)
    for row in laid_out(rows, long):
        cells = [SPELLINGS[spelling](cell) if isinstance(cell, Decimal) else cell for cell in row]
        writer.writerow(cells + trailing)
    data = text.getvalue().encode(encoding)
    assert numbers(gzip.compress(data) if packed else data, keep=EVERY_ROW) == expected(rows)


@settings(max_examples=20)
@given(rows=ROWS, long=st.booleans())
def test_workbooks_and_parquet_read_back_as_the_same_numbers(numbers, workbook, rows, long):
    header, *body = laid_out([tuple(map(float, row)) for row in rows], long)
    assert numbers(workbook(Sheet=[header, *body]), keep=EVERY_ROW) == expected(rows)
    assert numbers(pd.DataFrame(body, columns=header).to_parquet(), keep=EVERY_ROW) == expected(
        rows
    )


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8))
def test_floats_from_pandas_come_back_to_the_last_bit(numbers, values):
    text = pd.DataFrame({"actual": values, "forest": values[::-1]}).to_csv()
    assert numbers(text) == (values, {"forest": values[::-1]})


HEADERS = [
    *("id", "actual", "y", "pred", "forest", "model", "date", "region", "w", "", "0", "fold"),
    *("price", "Label", ".pred", "unique_id", "year", "rowIndex", "mtry", "value", "cutoff"),
]
CELLS = [
    *("1", "2", "3", "2.5", "-4", "0", "1e400", "1,234", "1.234", "007", "", " ", "NA", "inf"),
    *("Total", "Mean", "actual", "rf", "lm", "a", '"', "é", "\0", "2024-01-31", "1/2/24", "5%"),
    *("45000", "99/99/9999", "0001-01-01", "[1]", "\n", ";"),
]


@st.composite
def tables(draw):
    header = draw(st.lists(st.sampled_from(HEADERS), max_size=4, unique=True))
    header += draw(st.sampled_from([[], ["actual", "pred"], ["price"]]))
    pools = [
        draw(
            st.lists(
                st.sampled_from(CELLS[: draw(st.sampled_from([5, 99]))]), min_size=1, max_size=4
            )
        )
        for _ in header
    ]
    rows = draw(st.lists(st.tuples(*map(st.sampled_from, pools)), max_size=7))
    separator = draw(st.sampled_from(",;\t "))
    return "\n".join(separator.join(row) for row in [header, *rows]).encode()


COLUMN = st.sampled_from([*HEADERS, "2"])
CHOICES = st.dictionaries(
    st.sampled_from(["actual", "weight", "group", "time", "model_column"]), COLUMN, max_size=1
) | st.fixed_dictionaries(
    {},
    optional={
        "model": st.tuples(COLUMN),
        "ids": st.tuples(COLUMN),
        "by_position": st.booleans(),
        "undo_log1p": st.booleans(),
        "decimal": st.sampled_from(".,"),
    },
)


def check_outcome(read, content, **choices):
    with suppress(InputError):
        dataset = read(content, **choices)
        predictions = dataset.predictions
        assert np.isfinite([predictions.actual, *predictions.models.values()]).all()
        assert len(dataset.table) == dataset.rows_used > 0
        assert len(dataset.left_out_rows) == dataset.rows_read - dataset.rows_used
        assert {*dataset.id_columns, *dataset.segment_columns} <= set(dataset.table)


@settings(max_examples=250)
@given(st.lists(tables(), min_size=1, max_size=3), CHOICES)
def test_any_tables_give_a_result_or_a_message(read, contents, choices):
    check_outcome(
        read, dict(zip(["solution.csv", "a.csv", "b.csv"], contents, strict=False)), **choices
    )


@settings(max_examples=100)
@given(st.binary(max_size=60))
def test_any_bytes_give_a_result_or_a_message(read, data):
    check_outcome(read, data)


@settings(max_examples=100)
@given(st.sampled_from(["csv", "gzip", "xlsx", "parquet"]), st.floats(0, 1), st.binary(max_size=4))
def test_a_damaged_file_gives_a_result_or_a_message(read, workbook, form, where, damage):
    frame = pd.DataFrame({"id": ["a", "b"], "actual": [1.5, 2], "forest": [2, 3.5]})
    data = {
        "csv": lambda: frame.to_csv().encode(),
        "gzip": lambda: gzip.compress(frame.to_csv().encode(), mtime=0),
        "xlsx": lambda: workbook(Sheet=[list(frame), *frame.to_numpy().tolist()]),
        "parquet": frame.to_parquet,
    }[form]()
    start = int(where * len(data))
    check_outcome(read, data[:start] + damage + data[start + 2 :])


def clean_table(random):
    rows, size = random.integers(20, 200), 10.0 ** random.integers(2, 6)
    price = size * random.lognormal(0, random.uniform(0.1, 0.6), rows)
    misses = {"forest": 0.2, "linear": 0.5}
    models = {name: price + random.normal(0, k * price.std(), rows) for name, k in misses.items()}
    return pd.DataFrame({"id": [f"r{row}" for row in range(rows)], "price": price, **models})


def with_features(frame, random):
    rows = len(frame)
    return frame.assign(
        rooms=random.integers(1, 7, rows),
        share=(frame["price"] / frame["price"].max() * random.uniform(0.8, 1, rows)).round(3),
        turnover=frame["price"] * random.uniform(40, 60, rows),
        region=random.choice(["North", "South", "East"], rows),
    )


def with_training_rows(frame, random):
    training = frame.sample(frac=2, replace=True, random_state=random.integers(99))
    training = training.assign(id=[f"t{row}" for row in range(len(training))], split="train")
    training["price"] *= random.uniform(0.9, 1.1, len(training))
    return pd.concat([training.assign(linear=training["price"]), frame.assign(split="test")])


def with_second_target(frame, random):
    rent = frame["price"].mean() * random.choice([0.01, 1]) * random.lognormal(0, 0.3, len(frame))
    frame = frame.rename(columns={name: f"{name}_price" for name in ("forest", "linear")})
    return frame.assign(rent=rent, forest_rent=rent * random.uniform(0.9, 1.1, len(frame)))


def with_total(frame, _):
    return pd.concat([frame, pd.DataFrame([{"id": "Total", **frame.sum(numeric_only=True)}])])


@pytest.mark.parametrize("seed", range(32))
def test_features_training_rows_a_second_target_and_a_total_change_no_score(read, seed):
    random = np.random.default_rng(seed)
    frame = clean = clean_table(random)
    additions = with_features, with_training_rows, with_second_target, with_total
    for place, add in enumerate(additions):
        frame = add(frame, random) if seed >> place & 1 else frame
    predictions = read(frame.to_csv(index=False)).predictions
    scores = {name: rmse(predictions.actual, own) for name, own in predictions.models.items()}
    assert scores == pytest.approx(
        {name: root_mean_squared_error(clean["price"], clean[name]) for name in clean.columns[2:]}
    )
