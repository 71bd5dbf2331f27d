"""JSON and Feather in their usual layouts, and damage to a file of any format."""

import bz2
import contextlib
import gzip
import io
import json

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from rootmean.findings import InputError

FRAME = pd.DataFrame(
    {
        "shop": ["Café", "Deli", "Café"],
        "actual": [1200.5, 80, 2310],
        "forest": [1100, 95.5, 2250.75],
        "linear": [1300.25, 70, 2020],
    }
)
NUMBERS = FRAME["actual"].tolist(), FRAME[["forest", "linear"]].to_dict("list")
RECORDS = FRAME.to_dict("records")
LINES = FRAME.to_json(orient="records", lines=True, force_ascii=False)


def saved(write, **options):
    write(data := io.BytesIO(), **options)
    return data.getvalue()


def arrow_stream(sink):
    table = pa.table(FRAME)
    with pa.ipc.new_stream(sink, table.schema) as stream:
        stream.write_table(table)


SAME_TABLE = {
    **{
        f"pandas {orient}": FRAME.to_json(orient=orient, indent=1)
        for orient in ("records", "columns", "index", "split", "table")
    },
    "lines": LINES,
    "lines from Windows": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "lines in UTF-16": LINES.encode("utf-16"),
    "lines from an old Mac": LINES.replace("\n", "\r"),
    "lines in a code fence": f"# run 7\n```json\n{LINES}```\n",
    "packed lines": gzip.compress(LINES.encode()),
    "lists": json.dumps(FRAME.to_dict("list")),
    "lists beside details": json.dumps({"seed": 1, "features": ["age"], **FRAME.to_dict("list")}),
    "nested lists": json.dumps({"actual": NUMBERS[0], "predictions": NUMBERS[1]}),
    "lists of one": json.dumps({name: [[cell] for cell in FRAME[name]] for name in FRAME}),
    "rows under a header": json.dumps([list(FRAME), *FRAME.to_numpy().tolist()]),
    "wrapped records": json.dumps({"run": {"seed": 1}, "scores": [{"rmse": 1}], "rows": RECORDS}),
    "nested records": json.dumps(
        [{"actual": a, "pred": {"forest": f, "linear": n}} for _, a, f, n in FRAME.to_numpy()]
    ),
    "numbers as text": FRAME.astype(str).to_json(orient="records"),
    **{
        f"Feather {codec}": saved(FRAME.to_feather, compression=codec)
        for codec in ("lz4", "zstd", "uncompressed")
    },
    "Arrow stream": saved(arrow_stream),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_table_reads_the_same_in_any_layout(read, numbers, form):
    assert numbers(SAME_TABLE[form]) == NUMBERS
    assert read(SAME_TABLE[form]).rows_read == 3


def test_periods_in_a_file_are_their_first_moments(parse):
    days = pd.period_range("2025-01-01", periods=3, freq="D")
    read = parse(FRAME.assign(date=days).to_parquet()).frame["date"]
    assert read.tolist() == days.to_timestamp().tolist()


def test_a_record_with_a_gap_or_a_word_is_counted(read):
    odd = [{"actual": 1}, {**RECORDS[0], "forest": float("nan")}, {**RECORDS[0], "linear": "oom"}]
    left_out = read(json.dumps(RECORDS + odd)).left_out
    assert [item.first_rows for item in left_out] == [(4, 5), (6,)]


def test_long_ids_in_json_keep_every_digit(parse):
    ids = [2**53 + 1, 2**53 + 2, 2**70]
    for some in ids[:2], ids:
        table = parse(json.dumps([{"id": each, "actual": 1.5} for each in some]))
        assert table.frame["id"].tolist() == list(map(str, some))


def test_lists_of_like_records_are_stacked_under_their_names(parse):
    table = parse(json.dumps({"train": RECORDS, "test": RECORDS[:1]}))
    assert table.frame["section"].tolist() == ["train"] * 3 + ["test"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINES[:-9], "cut short at line 3"),
        (LINES.encode("cp1252"), "damaged"),
        ('{"actual": [1, 2, 3], "forest": [1, 2]}', "forest has 2 values, but actual has 3"),
        ('[{"actual": 1}, [2]]', "not all of one kind"),
        ("[]", "no rows"),
        ("{}", "no rows"),
    ],
)
def test_broken_json_is_refused_with_its_cause(refusal, text, cause):
    assert cause in refusal(text)


TYPED = FRAME.assign(
    day=pd.date_range("2024-01-01", periods=3, tz="Europe/Paris"),
    kind=pd.Categorical(["a", "b", "a"]),
)
WHOLE = {
    "Parquet": TYPED.to_parquet(compression=None),
    "Feather": saved(TYPED.to_feather, compression="uncompressed"),
    "packed Feather": saved(TYPED.to_feather),
    "workbook": saved(FRAME.to_excel, engine="openpyxl"),
    "JSON": FRAME.to_json(orient="split", force_ascii=False).encode(),
    "zstd": pa.compress(FRAME.to_csv().encode(), "zstd", asbytes=True),
    "bzip2": bz2.compress(FRAME.to_csv().encode()),
}


@pytest.mark.parametrize("form", WHOLE)
def test_a_file_cut_short_is_refused(refusal, form):
    data = WHOLE[form]
    for share in 0.3, 0.7, 0.97:
        assert "damaged" in refusal(data[: int(share * len(data))])


@pytest.mark.parametrize("form", ["Parquet", "Feather", "JSON"])
def test_text_that_is_not_utf_8_is_damage(refusal, form):
    assert "damaged" in refusal(WHOLE[form].replace(b"Deli", b"De\xff\xfe"))


@pytest.mark.parametrize("form", WHOLE)
def test_changed_bytes_raise_nothing_but_an_input_error(parse, form):
    random, read = np.random.default_rng(0), 0
    for _ in range(40):
        data = np.frombuffer(WHOLE[form], np.uint8).copy()
        data[random.integers(len(data), size=3)] = random.integers(256, size=3)
        with contextlib.suppress(InputError):
            read += bool(parse(data.tobytes()).frame.to_csv())
    assert read < 40
