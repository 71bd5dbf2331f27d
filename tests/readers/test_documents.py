"""A file is parsed once, whatever is chosen about it afterwards."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from rootmean.options import DEFAULTS
from rootmean.readers.file import File
from rootmean.readers.parse import document
from rootmean.readers.progress import silent

TEXT = b'id,size,actual,forest\n1,007,1.250,"$2.5"\n2,12,2.500,3.25\n'


@pytest.fixture
def parses(monkeypatch):
    """The sheet asked for at each parse."""
    sheets, read_grid = [], document.read_grid

    def counting(file, sheet, *others):
        sheets.append(sheet)
        return read_grid(file, sheet, *others)

    monkeypatch.setattr(document, "read_grid", counting)
    return sheets


def opened(data):
    return document.Document(File("results", data))


def table(source, **choices):
    return source.table(DEFAULTS.changed(**choices), silent)


def test_a_choice_changes_how_a_column_is_read_without_another_parse(parses):
    source = opened(TEXT)
    assert table(source).frame.iloc[0].tolist() == ["1", "007", 1.25, 2.5]
    assert table(source, decimal=",").frame.iloc[0].tolist() == ["1", "007", 1250, 2.5]
    assert table(source, weight="id", model="size").frame.iloc[0].tolist() == [1, 7, 1.25, 2.5]
    assert table(source, actual="forest", id="id", where="id=1") is table(source)
    assert len(parses) == 1


def test_whole_numbers_chosen_as_labels_are_text():
    source = opened(b"floor,actual\n1,2.5\n2,3.5\n")
    assert table(source).numeric == ["floor", "actual"]
    assert table(source, group="floor").frame["floor"].tolist() == ["1", "2"]


def test_each_sheet_is_parsed_once(parses, workbook):
    source = opened(workbook(A=[["actual", "forest"], [1, 2]], B=[["actual", "forest"], [3, 4]]))
    actual = [table(source, sheet=name).numbers("actual")[0] for name in (None, "b", "A", "B")]
    assert (actual, parses) == ([1, 3, 1, 3], [None, "B"])


def test_threads_and_a_pickled_copy_share_one_parse(parses):
    source = opened(TEXT)
    with ThreadPoolExecutor(4) as pool:
        tables = set(pool.map(lambda _: table(source), range(8)))
    copy = pickle.loads(pickle.dumps(source))
    assert table(copy, decimal=",").numbers("actual").tolist() == [1250, 2500]
    assert (len(tables), len(parses)) == (1, 1)


def test_a_renamed_file_is_not_parsed_again(parses):
    table(source := opened(TEXT))
    renamed = replace(source, file=replace(source.file, name="other"))
    assert (table(renamed).file.name, len(parses)) == ("other", 1)


def test_a_sample_is_spread_over_the_rows_and_over_labels_that_take_turns(parse):
    sample = parse(
        "step,actual\n" + "".join(f"{row % 5},{row}.5\n" for row in range(10_000))
    ).sample
    assert (sample.numbers("actual") // 5).tolist() == list(range(2000))
    assert np.bincount(sample.numbers("step").astype(int)).min() > 300
