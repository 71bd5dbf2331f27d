"""Which files and choices stay as others come and go."""

import numpy as np
import pytest

from rootmean.analysis import Analysis
from rootmean.findings import AmbiguityError, WayOut
from rootmean.options import DEFAULTS
from rootmean.readers.file import File
from rootmean.readers.parse import document
from rootmean.readers.reading import Files
from rootmean.ui.upload.opened import without_folders
from rootmean.ui.upload.state import Upload

ACTUAL = np.array([10, 25, 30, 45, 52, 61, 78, 90])
SIGNS = np.array([1, -1] * 4)
WEIGHTS = np.array([3, 1, 1, 2, 1, 3, 2, 1])


def table(**columns):
    rows = zip(range(1, 9), *columns.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [("id", *columns), *rows])


def off_by(miss, actual=ACTUAL):
    return actual + miss * SIGNS


WIDE = table(actual=ACTUAL, a=off_by(1), b=off_by(2), weight=WEIGHTS)


def add(upload, **texts):
    upload.add([File(f"{name}.csv", text.encode()) for name, text in texts.items()])
    upload.checked()
    return upload


def started(**texts):
    return add(Upload(Analysis(Files(()))), **texts)


def choose(upload, **changes):
    upload.choose(**changes)
    upload.checked()


def rmse(upload):
    return {model.name: model.scores["rmse"] for model in upload.checked().comparison.models}


def given(upload):
    return dict(upload.checked().options.given())


def lost(upload):
    return [choice.words for choice in upload.lost]


def names(upload):
    return [each.file.name for each in upload.documents]


@pytest.mark.parametrize("target", ["actual", "target", "price", "Umsatz"])
@pytest.mark.parametrize("models", [["c", "d"], ["prediction"]])
def test_a_file_with_other_actual_values_is_never_scored_against_the_old(target, models):
    other = ACTUAL[::-1] * 1.5
    second = table(**{target: other}, **{name: off_by(3, other) for name in models})
    upload = add(started(first=WIDE), second=second)
    assert names(upload) == ["second.csv"]
    assert upload.news.text == "Showing second.csv in place of first.csv."
    upload.undo()
    assert rmse(upload) == {"a": 1, "b": 2}


@pytest.mark.parametrize("own", [{}, {"actual": ACTUAL}, {"y_true": ACTUAL}])
def test_another_model_of_the_same_rows_joins_in(own):
    upload = started(first=table(actual=ACTUAL, pred_a=off_by(1)))
    add(upload, second=table(**own, pred_b=off_by(2)))
    assert sorted(rmse(upload).values()) == [1, 2]


@pytest.mark.parametrize("name", ["solution", "solution_2025"])
def test_another_competition_does_not_inherit_the_submissions_of_the_last(name):
    upload = started(solution=table(price=ACTUAL), old=table(price=off_by(1)))
    add(upload, **{name: table(price=ACTUAL * 2)}, new=table(price=off_by(3, ACTUAL * 2)))
    assert rmse(upload) == {"new": 3}


def test_files_of_one_name_that_arrive_together_are_all_kept():
    upload = started(solution=table(price=ACTUAL))
    upload.add([File("submission.csv", table(price=off_by(miss)).encode()) for miss in (1, 2)])
    assert rmse(upload) == {"submission": 1, "submission (2)": 2}


def test_a_corrected_file_keeps_what_applies_and_names_the_rest():
    upload = started(results=WIDE)
    choose(upload, weight="weight", champion="b", margin=5, rename=["a=A", "b=B"], rank_by="mae")
    add(upload, results=table(actual=ACTUAL, a=off_by(4), weight=WEIGHTS))
    assert given(upload) == {"weight": "weight", "rank_by": "mae", "rename": ("a=A",)}
    assert lost(upload) == ["Rename: b=B", "Model in use: b"]
    upload.undo()
    assert rmse(upload) == {"A": 1, "B": 2}
    assert given(upload)["margin"] == 5


@pytest.mark.parametrize("removed_first", [False, True])
def test_data_on_another_scale_starts_afresh_but_for_the_metric(removed_first):
    upload = started(results=WIDE)
    choose(upload, drop="b", rank_by="mae")
    if removed_first:
        upload.remove(upload.documents[0])
        upload.checked()
    add(upload, results=table(actual=ACTUAL * 100, a=ACTUAL * 101, b=ACTUAL * 102))
    assert given(upload) == {"rank_by": "mae"}
    assert lost(upload) == ["Set aside: b"]


def test_a_broken_file_costs_no_choice():
    upload = started(solution=table(price=ACTUAL, w=WEIGHTS), one=table(price=off_by(1)))
    choose(upload, weight="w", actual="price")
    add(upload, two="id,price\n1,5\n1,6\n1,7\n")
    assert upload.analysis.problem
    add(upload, two=table(price=off_by(2)))
    assert given(upload) == {"actual": "price", "weight": "w"}
    assert rmse(upload) == {"one": 1, "two": 2}


def test_a_choice_that_is_itself_at_fault_is_reported_and_costs_no_other():
    upload = started(results=table(actual=ACTUAL, a=off_by(1), b=off_by(2), sign=SIGNS))
    choose(upload, champion="a")
    choose(upload, weight="sign")
    assert "negative" in str(upload.analysis.problem)
    assert lost(upload) == []
    upload.undo()
    assert given(upload) == {"champion": "a"}


def test_an_answer_that_no_longer_fits_is_asked_for_again():
    upload = started(raw="13,10,17\n17,20,13\n")
    choose(upload, actual="3")
    add(upload, raw="13,10\n17,20\n")
    assert isinstance(upload.analysis.problem, AmbiguityError)
    assert lost(upload) == ["Actual values: 3"]


def test_setting_a_renamed_model_in_use_aside_clears_its_choices():
    upload = started(results=WIDE)
    choose(upload, rename="a=Old", champion="a")
    upload.take(WayOut("set it aside", "drop", "a"))
    assert rmse(upload) == {"b": 2}
    assert lost(upload) == ["Rename: a=Old", "Model in use: a"]


def test_a_submission_joins_models_that_were_chosen_by_name():
    upload = started(
        solution=table(price=ACTUAL), a=table(price=off_by(1)), b=table(price=off_by(2))
    )
    choose(upload, model="a")
    add(upload, c=table(price=off_by(3)))
    assert rmse(upload) == {"a": 1, "c": 3}


def test_no_file_is_parsed_twice(monkeypatch):
    parsed, read_grid = [], document.read_grid

    def counting(file, *others):
        parsed.append(file.digest)
        return read_grid(file, *others)

    monkeypatch.setattr(document, "read_grid", counting)
    solution = table(price=ACTUAL, w=WEIGHTS)
    upload = started(solution=solution, submission=table(price=off_by(1)))
    choose(upload, weight="w")
    add(upload, solution=solution, submission=table(price=off_by(2)))
    upload.load(upload.news.alternative.source)
    assert rmse(upload) == {"submission": 1, "submission (2)": 2}
    upload.remove(upload.documents[1])
    upload.checked()
    upload.undo()
    assert len(rmse(upload)) == 2
    assert len(parsed) == len(set(parsed)) == 3


def test_opened_files_lose_their_folders_but_for_one_that_names_a_model():
    texts = {"truth/key.csv": ACTUAL, "red/out.csv": off_by(1), "blue/out.csv": off_by(2)}
    files = [File(f"/srv/x/{name}", table(price=each).encode()) for name, each in texts.items()]
    upload = Upload(without_folders(files, DEFAULTS.changed(solution="/srv/x/truth/key.csv")))
    assert names(upload) == ["key.csv", "red/out.csv", "blue/out.csv"]
    assert given(upload) == {"solution": "key.csv"}
    assert rmse(upload) == {"red/out": 1, "blue/out": 2}


@pytest.mark.parametrize("named", [{}, {"actual": "fat"}, {"model": ["pls"]}])
def test_another_target_keeps_the_choices_that_apply_to_it(named):
    water = 200 - ACTUAL[[3, 0, 6, 1, 7, 2, 5, 4]]
    fat_models = {"fat_pls": off_by(1), "fat_forest": off_by(2)}
    water_models = {"water_pls": off_by(3, water), "water_forest": off_by(4, water)}
    upload = started(meat=table(fat=ACTUAL, water=water, **fat_models, **water_models, w=WEIGHTS))
    choose(upload, weight="w", champion="pls", where="w>1", **named)
    choose(upload, target="water")
    assert rmse(upload)["pls"] == 3
    assert given(upload).items() >= {"weight": "w", "champion": "pls", "where": ("w>1",)}.items()


def test_a_way_out_says_what_it_changed_and_can_be_undone():
    upload = started(results=WIDE)
    upload.take(WayOut("take a instead", "actual", "a"))
    assert rmse(upload)["b"] == 1
    assert upload.news.text == "Actual values: a."
    upload.undo()
    assert rmse(upload) == {"a": 1, "b": 2}


def test_the_right_model_is_set_aside_when_two_have_swapped_names():
    upload = started(results=WIDE)
    choose(upload, rename=["a=b", "b=a"])
    upload.take(WayOut("set b aside", "drop", "a"))
    assert list(rmse(upload).values()) == [2]


@pytest.mark.parametrize(
    ("header", "follows", "joins"),
    [("age", False, False), ("age", True, True), ("pred", False, True)],
)
def test_one_column_of_numbers_joins_only_if_its_name_or_its_values_say_so(header, follows, joins):
    values = off_by(3) if follows else ACTUAL[[3, 7, 0, 5, 6, 1, 4, 2]] + 1
    upload = add(started(first=WIDE), second=table(**{header: values}))
    assert names(upload) == ["first.csv"] * joins + ["second.csv"]
    if not joins:
        upload.load(upload.news.alternative.source)
        assert names(upload) == ["first.csv", "second.csv"]
