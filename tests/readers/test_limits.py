"""Input beyond the limits is refused before memory is spent on it."""

import gzip
import io
import json
import tracemalloc

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest

from rootmean.findings import InputError
from rootmean.readers import limits
from rootmean.readers.file import File
from rootmean.readers.reading import Files

MB = 1024**2


def parquet(columns, **options):
    pq.write_table(pa.table(columns), data := io.BytesIO(), **options)
    return data.getvalue()


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in tmp_path / "missing.csv", tmp_path:
        with pytest.raises(InputError, match=f"{path.name}: .* Check the path"):
            File.open(path)


def test_an_oversize_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(2048 * MB + 1)
    with pytest.raises(InputError, match="limit of 2 GB"):
        File.open(tmp_path / "big.csv")


def test_a_gzip_that_unpacks_too_far_is_refused_in_little_memory(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 256 * MB)
    packed = gzip.compress(b"1" * MB) * 300
    tracemalloc.start()
    message = refusal(packed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "larger than the limit" in message
    assert peak < 100 * MB


def test_too_many_rows_are_refused(refusal):
    assert "20,000,000 rows" in refusal(gzip.compress(b"1,2\n" * 1_000_000) * 21)
    assert "20,000,000 rows" in refusal(parquet({"actual": pa.nulls(20_000_001, pa.int8())}))


def test_too_many_columns_are_refused(refusal):
    assert "2,000 columns" in refusal("1," * 2000 + "1\n")


def test_a_hundred_models_are_read_and_one_more_is_refused(read, refusal):
    def models(count):
        return "actual," + ",".join(f"m{n}" for n in range(count)) + "\n" + "1," * count + "1\n"

    assert len(read(models(100)).predictions.models) == 100
    assert "There are 101 models, and the limit is 100" in refusal(models(101))


def test_a_long_table_with_too_many_models_is_refused(refusal):
    rows = "".join(f"{row},xgb_{n},{row},2\n" for n in range(150) for row in (1, 2))
    assert "the limit is 100" in refusal("id,model,actual,pred\n" + rows)


@pytest.mark.parametrize("cell", ["XFD1048576", "BAA1000000"])
def test_a_stray_cell_far_from_the_table_is_refused(refusal, cell):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[cell] = "actual", 1
    book.save(data := io.BytesIO())
    assert "Delete any stray cells" in refusal(data.getvalue())


def test_text_stored_once_counts_each_time_it_is_shown(refusal):
    notes = pa.DictionaryArray.from_arrays(np.zeros(5000, np.int32), ["x" * (MB // 2)])
    assert "limit of 2 GB" in refusal(parquet({"note": notes}, store_schema=False))


@pytest.mark.parametrize("codec", ["lz4", "zstd"])
def test_a_feather_file_is_measured_before_it_is_unpacked(refusal, monkeypatch, codec):
    monkeypatch.setattr(limits, "MOST_BYTES", MB)
    monkeypatch.setattr(
        pa.ipc.RecordBatchFileReader, "get_batch", lambda *_: pytest.fail("unpacked")
    )
    table = pa.table({"actual": np.zeros(100_000), "forest": np.ones(100_000)})
    pyarrow.feather.write_feather(table, data := io.BytesIO(), compression=codec)
    assert "larger than the limit" in refusal(data.getvalue())


def test_zstd_and_json_obey_the_limits(refusal, monkeypatch):
    assert "2,000 columns" in refusal(json.dumps([dict.fromkeys(map(str, range(2001)), 1)]))
    monkeypatch.setattr(limits, "MOST_ROWS", 10)
    assert "10 rows" in refusal('{"actual": 1, "forest": 2}\n' * 11)
    monkeypatch.setattr(limits, "MOST_BYTES", MB)
    assert "larger than the limit" in refusal(pa.compress(b"1" * 2 * MB, "zstd", asbytes=True))


def test_json_may_be_nested_only_so_deep(read, refusal):
    def nested(depth):
        note = "[" * depth + '"[[[ \\" [[["' + "]" * depth
        return f'[{{"actual": 1, "forest": 2, "note": {note}}}]'

    assert read(nested(18)).rows_used == 1
    assert "20 levels" in refusal(nested(19))
    assert "20 levels" in refusal(nested(5000))


def test_a_long_read_reports_its_progress():
    steps = []
    file = File("big.csv", b"actual,forest\n" + b"1.5,2.5\n3.5,4.5\n" * 600_000)
    Files.of([file]).read(progress=lambda done, step: steps.append(done))
    assert len(steps) > 3
    assert steps == sorted(steps)
    assert 0 <= steps[0] < steps[-1] <= 1
