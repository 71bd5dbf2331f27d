"""Delimited text, as people and programs save it."""

import bz2
import csv
import gzip
import io
import lzma
import zipfile

import numpy as np
import pyarrow as pa
import pytest

from rootmean.readers.parse.formats import delimited, ragged

HEADER = "id,shop type,actual,forest,linear\n"
BODY = "1,Café,1200.5,1100,1300.25\n2,Deli,80,95.5,70\n3,Café,2310,2250.75,2020\n"
CLEAN = HEADER + BODY
NUMBERS = [1200.5, 80, 2310], {"forest": [1100, 95.5, 2250.75], "linear": [1300.25, 70, 2020]}
ROWS = BODY.splitlines(keepends=True)


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


SAME_TABLE = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "sep line with a rare separator": "sep=^\r\n" + CLEAN.replace(",", "^"),
    "German Excel": CLEAN.replace(",", ";").replace(".", ",").encode("cp1252"),
    "paste from French Excel": CLEAN.replace(",", "\t").replace(".", ","),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows line ends": CLEAN.replace("\n", "\r\n").encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n").encode(),
    "no last line end": CLEAN.rstrip(),
    "end-of-file mark": CLEAN + "\x1a",
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "bzip2 at its lowest level": bz2.compress(CLEAN.encode(), 1),
    "zstd": pa.compress(CLEAN.encode(), "zstd", asbytes=True),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped(results=CLEAN),
    "spaces after separators": CLEAN.replace(",", ", ").replace("Deli", '"Deli, large"'),
    "every field quoted": '"' + CLEAN.replace(",", '","').replace("\n", '"\n"')[:-1],
    "line break in a cell": CLEAN.replace("Deli", '"Deli\nand bar"'),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator below the header": HEADER + BODY.replace("\n", ",\n"),
    "trailing separator in the header": HEADER.replace("\n", ",\n") + BODY,
    "trailing separator in one row": CLEAN.replace(",70\n", ",70,\n"),
    "empty columns": "".join(",," + line for line in CLEAN.splitlines(keepends=True)),
    "empty rows": HEADER + "\n" + ROWS[0] + ",,,,\n   \n" + ROWS[1] + ROWS[2] + "\n,,,,\n",
    "title": "Sales models, by shop, 2024\n\n" + CLEAN,
    "padded title": "Sales models,,,,\n,,,,\n" + CLEAN,
    "export details": "Exported,2024-03-01\nRows,3\nBy,Ann Lee\n\n" + CLEAN,
    "comments": "# seed: 42, folds: 5\n# run 7\n" + CLEAN + "# end\n",
    "units": HEADER + ",,EUR,EUR,EUR\n" + BODY,
    "units in every column": HEADER + "#,text,[EUR],[kEUR],(USD)\n" + BODY,
    "group names": "Shop,,Sales,Predictions,\n" + CLEAN,
    "group names in every column": "Shop,Shop,Sales,Models,Models\n" + CLEAN,
    "merged header cells": "id,shop type,actual,Predictions,\n,,,forest,linear\n" + BODY,
    "header repeated": HEADER + ROWS[0] + HEADER + ROWS[1] + "\ufeff" + HEADER.upper() + ROWS[2],
    "header twice at the top": HEADER + CLEAN,
    "code fence": "```csv\n" + CLEAN + "```\n",
    "Markdown": "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in [HEADER.strip(), "---,:---,---:,---:,---:", *BODY.split()]
    ),
    "R's write.csv": '"","actual","forest","linear"\n"4",1200.5,1100,1300.25\n'
    '"9",80,95.5,70\n"12",2310,2250.75,2020\n',
    "R's write.table": '"actual" "forest" "linear"\n"4" 1200.5 1100 1300.25\n'
    '"9" 80 95.5 70\n"12" 2310 2250.75 2020\n',
    "NumPy's savetxt": "# actual forest linear\n1.2005e+03 1.1e+03 1.30025e+03\n"
    "8.0e+01 9.55e+01 7.0e+01\n2.31e+03 2.25075e+03 2.02e+03\n",
    "printed DataFrame": "   actual   forest   linear\n0  1200.5  1100.00  1300.25\n"
    "1    80.0    95.50    70.00\n2  2310.0  2250.75  2020.00\n",
    "pandas with two header rows": ",truth,models,models\n,actual,forest,linear\nid,,,\n"
    "1,1200.5,1100,1300.25\n2,80,95.5,70\n3,2310,2250.75,2020\n",
    "scores beside the table": HEADER.replace("\n", ",,Best,RMSE\n")
    + ROWS[0].replace("\n", ",,forest,68.1\n")
    + "".join(ROWS[1:]).replace("\n", ",,,\n"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_table_reads_the_same_however_it_was_saved(read, numbers, form):
    assert numbers(SAME_TABLE[form]) == NUMBERS
    assert read(SAME_TABLE[form]).rows_read == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_accents_survive_each_encoding(read, encoding):
    dataset = read(CLEAN.replace("forest", "forêt").encode(encoding))
    assert list(dataset.predictions.models) == ["forêt", "linear"]
    assert dataset.table["shop type"].tolist() == ["Café", "Deli", "Café"]


def test_rows_are_numbered_as_an_editor_shows_them(read):
    dataset = read("Title\n\n" + HEADER + ROWS[0] + "\n" + HEADER + ROWS[1] + "  \n" + ROWS[2])
    assert dataset.table.index.tolist() == [4, 7, 9]


def test_export_details_above_two_columns_are_not_data(numbers):
    assert numbers("Rows,2\nSeed,42\nactual,predicted\n1,2\n3,5\n") == (
        [1, 3],
        {"predicted": [2, 5]},
    )


def test_a_first_row_of_missing_values_is_accounted_for(read):
    dataset = read("actual,predicted\nNA,NA\n1,2\n3,5\n")
    assert (dataset.rows_read, dataset.rows_used) == (3, 2)


def test_group_names_tell_repeated_headers_apart(numbers):
    text = "forest,,linear,\nactual,pred,actual,pred\n1,2,1,3\n4,5,4,6\n"
    assert numbers(text) == ([1, 4], {"forest pred": [2, 5], "linear pred": [3, 6]})


def test_numbers_can_be_headers(numbers):
    assert numbers("actual,1,2\n5,6,7\n8,9,9\n") == ([5, 8], {"1": [6, 9], "2": [7, 9]})


def test_a_file_with_no_header_asks_for_a_position(refusal, numbers):
    text = "a1,1.5,2\na2,3,4.5\n"
    assert "no header" in refusal(text)
    assert "from 2 and 3" in refusal(text)
    assert numbers(text, actual="3") == ([2, 4.5], {"2": [1.5, 3]})


@pytest.mark.parametrize("text", ["0,1\n1.5,2.5\n3.0,4.5\n", ",0,1\n0,1.5,2.5\n1,3.0,4.5\n"])
def test_the_column_numbers_that_pandas_writes_are_headers(numbers, text):
    assert numbers(text, actual="0") == ([1.5, 3], {"1": [2.5, 4.5]})


@pytest.mark.parametrize("first", ["1.5,oops,2", "1.5,# 1,2"])
def test_a_bad_cell_in_the_first_row_does_not_make_it_a_header(read, first):
    dataset = read(first + "\n3,4,5\n6,7,8\n", actual="1")
    assert (dataset.rows_read, dataset.rows_used) == (3, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("2250.75", "2,250.75"), "Row 4 has 6 fields where 5"),
        (CLEAN.replace("1100", "1,100"), "Row 2 has 6 fields where 5"),
        (CLEAN.replace("\n", ",\n").replace("1100", "1,100"), "Row 2 has 7 fields"),
        ("actual,predicted\n1,5,2,5\n3,25,4,75\n", "Row 2 has 4 fields where 2"),
        ("actual,predicted\n7,2,5\n3,4,75\n", "Row 2 has 3 fields where 2"),
        (CLEAN.replace("Deli", '"Deli'), "Row 3 has a quote that is never closed"),
        ('actual,pred,note\n1,2,"big\n3,4,x\n5,6,y\n', "Row 2 has a quote that is never closed"),
        (CLEAN.replace("Deli", '"').replace("3,Café", '3,"'), "Row 3 has a quote"),
        ('a,b,actual,pred,age\nx,y,1,2,30\n",",3,4,31\nx,z,5,6,32\n', "Row 3 has a quote"),
        (CLEAN.replace("linear", "Forest"), "Forest is used twice, over columns 4 and 5"),
        (CLEAN + "id,shop type,actual,linear,forest\n" + BODY, "Row 5 starts another table"),
        (CLEAN + "id,shop type,actual,ridge,lasso\n" + BODY, "Row 5 starts another table"),
        (HEADER, "no rows"),
        (b"", "empty"),
        (b" \r\n\r\n", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        ("<html><table></table></html>", "not a table"),
        ("name,colour\nAnn,red\n", "No column holds numbers"),
        (gzip.compress(CLEAN.encode())[:-12], "damaged"),
        (zipped(a=CLEAN, b=CLEAN), "holds 2 files"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(refusal, text, cause):
    assert cause in refusal(text)


def test_a_column_copied_whole_is_read_once_and_named(read):
    dataset = read("actual,forest,actual,linear\n1,2,1,3\n4,5,4,6\n")
    assert list(dataset.predictions.models) == ["forest", "linear"]
    assert "read once: actual" in dataset.notes[0].text


def test_a_row_cut_short_is_left_out_and_named(read):
    dataset = read(CLEAN + "4,Deli,13")
    assert [(item.reason, item.first_rows) for item in dataset.left_out] == [
        ("forest is empty", (5,))
    ]
    assert "fewer fields than the header, from row 5" in dataset.notes[0].text


def test_a_footnote_is_not_scored(numbers):
    assert numbers(CLEAN + "\nSource: tills, web, phone, post, fairs, other\n") == NUMBERS


def test_headers_that_start_with_a_digit_are_still_known_when_appended(read, refusal):
    first = "2023 actual,2024 model\n1.5,2.5\n4.5,5.1\n"
    assert read(first + "2023 actual,2024 model\n7.5,8.5\n").rows_read == 3
    assert "Row 4 starts another table" in refusal(first + "2024 model,2023 actual\n7.5,8.5\n")


def test_swapped_headers_that_are_bare_numbers_are_refused(refusal):
    text = "1,actual,2\n1.5,2.5,3.5\n4.5,5.1,6.2\n2,actual,1\n7.5,8.5,9.9\n"
    assert "Row 4 starts another table" in refusal(text)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (HEADER + "S,Deli,pending,tbd,tbd\n" + BODY, 2),
        (HEADER + ",,(pending),(pending),(pending)\n" + BODY, 2),
        (HEADER + "S,Deli,in progress,not/known,50% done\n" + BODY, 2),
        (CLEAN + "# 4,Deli,13\n", 5),
        ("actual,forest,linear\n# 7.5,8,9\n1200.5,1100,1300.25\n80,95.5,70\n2310,2250.75,2020", 2),
        ("actual forest linear\n1200.5 1100 1300.25\n# 7.5 8 9\n80 95.5 70\n2310 2250.75 2020", 3),
    ],
)
def test_a_row_of_words_or_behind_a_hash_is_counted(read, numbers, text, row):
    assert numbers(text) == NUMBERS
    assert [item.first_rows for item in read(text).left_out] == [(row,)]


def test_an_odd_cell_far_down_a_column_of_plain_numbers_is_still_read(read):
    rows = [f"{row}.5,{row}.25\n" for row in range(300)]
    rows[250:252] = ["250.5,$250.25\n", "251.5,failed\n"]
    dataset = read("actual,forest\n" + "".join(rows))
    assert dataset.table["forest"].tolist() == [row + 0.25 for row in range(300) if row != 251]
    assert dataset.left_out_rows["forest"].to_dict() == {253: "failed"}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("note", ["ok", '"two\nlines"'])
def test_rows_keep_their_order_and_numbers_across_blocks(parse, monkeypatch, note, ending):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 1)
    rows = [row for row in range(6000) if row % 7]
    lines = [f"{row}.5,{row}.25,{note}" if row % 7 else "" for row in range(6000)]
    frame = parse(ending.join(["actual,forest,note", *lines])).frame
    assert frame.index.tolist() == [row + 2 for row in rows]
    assert frame["forest"].tolist() == [row + 0.25 for row in rows]
    assert set(frame["note"]) == {note.strip('"')}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("seed", range(4))
def test_uneven_rows_are_read_as_the_csv_module_reads_them(parse, monkeypatch, seed, ending):
    monkeypatch.setattr(ragged, "_BLOCK_BYTES", 97)
    random = np.random.default_rng(seed)
    notes = ["", "ok", '"a, b"', '"two\nlines"', '5" pipe', '"say ""hi"", ok"']
    lines = [
        ",".join(
            [f"{row}.5", f"{row}.25", *random.choice(notes, 2), "", ""][: random.integers(2, 7)]
        )
        for row in range(150)
    ]
    text = ending.join(["actual,forest,note,remark", lines[0].split(",")[0] + ",1,x,y", *lines])
    _, *rows = csv.reader(io.StringIO(text, newline=""))
    frame = parse(text).frame
    assert frame.index.tolist() == list(range(2, len(rows) + 2))
    assert frame["forest"].tolist() == [float(row[1]) for row in rows]
    assert frame["remark"].fillna("").tolist() == [[*row, "", ""][3] for row in rows]
