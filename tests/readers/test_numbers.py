"""Numbers and dates, as people write them."""

import pandas as pd
import pytest


def column(cells, separator="\t", beside="7"):
    return separator.join(["actual", "forest\n"]) + "".join(
        f"{beside}{separator}{cell}\n" for cell in cells
    )


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1,234,567", 1234567),
        ("1.234.567", 1234567),
        ("1 234,5", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("1’234.5", 1234.5),
        ("12,34,567.5", 1234567.5),
        ("0,125", 0.125),
        ("1,5E+03", 1500),
        ("$1,234.50", 1234.5),
        ("-$12.50", -12.5),
        ("$-12.50", -12.5),
        ("($1,234.50)", -1234.5),
        (" $(12.50) ", -12.5),
        (" $-   ", 0),
        ("12.5-", -12.5),
        ("−12.5", -12.5),
        ("+12.5", 12.5),
        ("-1.234,50 €", -1234.5),
        ("R$ 12,5", 12.5),
        ("12,5 zł", 12.5),
        ("EUR 12.5", 12.5),
        ("12.5%", 0.125),
        ("-12,5 %", -0.125),
        ("１２．５", 12.5),
        ("'12.5", 12.5),
        ('="12.5"', 12.5),
        ("[12.5]", 12.5),
        ("[[-12.]]", -12),
        ("[ 1.5e-02]", 0.015),
        ("tensor(12.5)", 12.5),
        ("tensor([-12.5], device='cuda:0', grad_fn=<AddBackward0>)", -12.5),
        ("tf.Tensor(12.5, shape=(), dtype=float32)", 12.5),
        ("array([12.5], dtype=float32)", 12.5),
        ("np.float32(12.5)", 12.5),
        ("[np.float64(12.5)]", 12.5),
        ("Decimal('12.5')", 12.5),
    ],
)
def test_a_number_is_read_in_any_common_spelling(numbers, cell, value):
    assert numbers(column([cell, "3"]))[1] == {"forest": [value, 3]}


@pytest.mark.parametrize(
    "cell",
    [
        "about 12",
        "12k",
        "1-2",
        "<5",
        "[1, 2]",
        "[1,2]",
        "[1 234]",
        "1,23,4",
        "12¹",
        "#DIV/0!",
        "(5",
    ],
)
def test_what_is_not_one_number_is_left_out_and_shown_as_written(read, cell):
    dataset = read(column(["1.5", cell, "3"]))
    (item,) = dataset.left_out
    assert (item.reason, item.first_rows) == ("forest is not a number", (3,))
    assert dataset.left_out_rows["forest"].tolist() == [cell]


@pytest.mark.parametrize(
    "cell", ["", " ", "NA", "n/a", "nan", "None", "null", "#N/A", "-", "[nan]"]
)
def test_words_for_missing_count_as_empty(read, cell):
    assert read(column(["1.5", cell])).left_out[0].reason == "forest is empty"


def test_one_clear_number_settles_the_mark_for_the_whole_file(numbers):
    assert numbers(column(["1.250", "980"], ";", beside="7,5"))[1] == {"forest": [1250, 980]}
    assert numbers(column(["1.250", "980"], ";", beside="7.5"))[1] == {"forest": [1.25, 980]}
    assert numbers(column(['"1,250"', "980"], ",", beside='"7,5"'))[1] == {"forest": [1.25, 980]}


def test_the_clear_number_may_lie_deep_in_the_file(numbers):
    cells = ["1.250"] * 5000
    cells[1000] = "2,5"
    assert numbers(column(cells, ";"))[1]["forest"][0] == 1250


@pytest.mark.parametrize(
    ("cells", "separator"),
    [(["1.250", "2.500"], ";"), (["1,250", "2,500"], "\t"), (["1,250", "980"], ";")],
)
def test_numbers_that_could_be_read_either_way_are_asked_about(refusal, numbers, cells, separator):
    assert f"In forest, row 2, {cells[0]} could have" in refusal(column(cells, separator))
    readings = {numbers(column(cells, separator), decimal=mark)[1]["forest"][0] for mark in ".,"}
    assert readings == {1.25, 1250}


def test_a_mark_taken_from_the_separator_is_stated(read):
    dataset = read(column(['"1,250"', "980"], ","))
    assert dataset.predictions.models["forest"].tolist() == [1250, 980]
    assert "read with a decimal point" in dataset.notes[0].text


def test_three_decimals_between_commas_need_no_remark(read):
    dataset = read(column(["1.250", "980"], ","))
    assert (dataset.predictions.models["forest"].tolist(), dataset.notes) == ([1.25, 980], ())


def test_a_column_with_both_marks_is_refused(refusal):
    message = refusal(column(["1.5", "2.5", "3,5"]))
    assert "forest mixes decimal marks" in message
    assert "row 4 has 3,5" in message


def test_columns_may_each_have_their_own_mark(numbers):
    assert numbers(column(["1.5", "2"], ";", beside="7,5")) == ([7.5, 7.5], {"forest": [1.5, 2]})


def test_a_model_that_is_mostly_words_is_named(refusal, read):
    assert "row 2 has low" in refusal("actual,predicted\n1,low\n2,high\n")
    dataset = read("actual,forest,linear\n1,2,1.2k\n2,3,2.5k\n")
    assert "linear" in " ".join(note.text for note in dataset.notes)


DAYS = pd.to_datetime(["2023-01-31", "2023-02-01", "2024-11-05"])


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"),
        *("%d-%m-%Y", "%m/%d/%y", "%d.%m.%y", "%d %b %Y", "%d-%b-%y", "%d%b%Y", "%B %d, %Y"),
        *("%A, %d %B %Y", "%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %H:%M:%S+00:00", "%m/%d/%Y %I:%M %p"),
        *("%d/%m/%Y %H:%M", "%Y年%m月%d日"),
    ],
)
def test_a_date_is_read_in_any_common_spelling(read, spelling):
    dataset = read("date\tactual\tforest\n" + "".join(f"{day:{spelling}}\t1\t2\n" for day in DAYS))
    assert dataset.table["date"].tolist() == DAYS.tolist()
    assert dataset.predictions.names.time == "date"


@pytest.mark.parametrize(
    "cells",
    [
        ("2023-10", "2024-01"),
        ("Oct-23", "Jan-24"),
        ("October 2023", "January 2024"),
        ("2023 Oct", "2024 Jan"),
        ("10/2023", "1/2024"),
        ("2023M10", "2024M01"),
        ("2023Q4", "2024 Q1"),
        ("Q4 2023", "Q1 2024"),
        ("45200", "45292"),
        ("1696118400", "1704067200"),
        ("2023-10-01", "1 Jan 2024"),
    ],
)
def test_periods_and_serial_numbers_are_dates(read, cells):
    dataset = read("date,actual,forest\n" + "".join(f"{cell},1,2\n" for cell in cells))
    assert dataset.table["date"].tolist() == pd.to_datetime(["2023-10-01", "2024-01-01"]).tolist()


@pytest.mark.parametrize(("spelling", "order"), [("%d/%m/%Y", "day"), ("%m/%d/%Y", "month")])
def test_dates_that_read_either_way_take_even_steps_and_say_so(read, spelling, order):
    months = pd.date_range("2022-10-01", periods=6, freq="MS")
    dataset = read("date,actual,forest\n" + "".join(f"{day:{spelling}},1,2\n" for day in months))
    assert dataset.table["date"].tolist() == months.tolist()
    assert tuple(note.text for note in dataset.notes) == (
        f"The dates in date were read {order} first.",
    )


@pytest.mark.parametrize("spelling", ["%d/%m/%Y", "%m/%d/%Y"])
@pytest.mark.parametrize(("step", "count"), [("MS", 12), ("h", 200), ("D", 45)])
def test_a_run_of_months_or_hours_or_days_is_known_in_any_order(parse, spelling, step, count):
    dates = (
        pd.date_range("2024-01-01", periods=count, freq=step)
        .to_series()
        .sample(frac=1, random_state=0)
    )
    text = "date,actual\n" + "".join(f"{date:{spelling} %H:%M},1\n" for date in dates)
    assert parse(text).frame["date"].tolist() == dates.tolist()


def test_each_date_is_read_by_its_own_spelling(parse):
    spellings = [
        "%m/%d/%Y %I:%M %p",
        "%Y-%m-%dT%H:%M:%S.%f",
        "%d %b %Y, %H:%M",
        "%m/%d/%y %H:%M:%S",
    ]
    dates = pd.date_range("2015-01-01", periods=2000, freq="67min")
    rows = (f"{date:{spellings[row % 4]}}\t1\n" for row, date in enumerate(dates))
    assert parse("date\tactual\n" + "".join(rows)).frame["date"].tolist() == dates.tolist()


@pytest.mark.parametrize("cell", ["30/02/2024 10:00", "13/02/2024 25:00", "soon: maybe"])
def test_an_impossible_date_is_unread(parse, cell):
    table = parse(f"date,actual\n31/01/2024 9:05,1\n{cell},2\n14/02/2024,3\n")
    assert table.frame["date"].dropna().astype(str).tolist() == [
        "2024-01-31 09:05:00",
        "2024-02-14 00:00:00",
    ]
    assert table.unread["date"].to_dict() == {3: cell}


@pytest.mark.parametrize("zone", ["Europe/Paris", "America/St_Johns", "UTC"])
@pytest.mark.parametrize("form", ["to_csv", "to_parquet"])
def test_dates_with_an_offset_keep_their_clock_and_their_instant(parse, zone, form):
    dates = pd.date_range("2024-10-26 23:00", periods=6, freq="h", tz=zone)
    table = parse(getattr(pd.DataFrame({"date": dates, "actual": 1.5}), form)(index=False))
    assert table.frame["date"].tolist() == dates.tz_localize(None).tolist()
    assert table.instants("date").tolist() == dates.tz_convert(None).tolist()


@pytest.mark.parametrize(
    "codes", [("1,2", "3,4", "5"), ("1,234", "5,678", "9,100"), ("1,2", "3.4", "5,6")]
)
def test_commas_in_an_unused_column_change_no_score(numbers, codes):
    text = 'codes,actual,pred\n"{}",1.234,1.151\n"{}",2.500,2.451\n"{}",3.125,3.101\n'
    assert numbers(text.format(*codes)) == ([1.234, 2.5, 3.125], {"pred": [1.151, 2.451, 3.101]})


def test_an_unused_column_that_contradicts_the_scored_ones_raises_a_question(refusal):
    text = "codes\tactual\tpred\n1,2\t1.234\t1.151\n3,4\t2.500\t2.451\n"
    assert "1.234 could have a decimal point" in refusal(text)
