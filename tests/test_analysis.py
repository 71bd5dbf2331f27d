"""`rootmean.compare`, and its agreement with the other interfaces."""

import copy
import doctest
import io
import json
import pickle
import shlex
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from types import ModuleType

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import mean_absolute_error, root_mean_squared_error

import rootmean
import rootmean.analysis
from rootmean.cli.main import run
from rootmean.readers.parse import document
from rootmean.reports.recipe import command, python_call

ROOT = Path(__file__).parents[1]
AWKWARD = '-it\'s "$(new)" a=b'


@pytest.fixture
def frame():
    random = np.random.default_rng(5)
    price = random.uniform(100, 900, 200)
    return pd.DataFrame(
        {
            "region": random.choice(["North", "South side"], 200),
            "actual": price,
            "forest": price + random.normal(0, 20, 200),
            "linear": price + random.normal(5, 40, 200),
        }
    )


@pytest.fixture
def saved(frame, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame.to_csv("my prices.csv", index=False)
    return "my prices.csv"


def test_scores_come_best_first_and_agree_with_scikit_learn(frame):
    scores = rootmean.compare(frame[["actual", "linear", "forest"]]).scores
    assert list(scores.index) == ["forest", "linear"]
    expected = [root_mean_squared_error(frame["actual"], frame[name]) for name in scores.index]
    assert scores["rmse"].tolist() == pytest.approx(expected)


def test_segments_agree_with_a_group_by(frame):
    north = frame[frame["region"] == "North"]
    found = rootmean.compare(frame).segments("Region").loc["North", "linear"]
    assert found["rows"] == len(north)
    assert found["mae"] == pytest.approx(mean_absolute_error(north["actual"], north["linear"]))


@pytest.mark.parametrize(
    "converted",
    [pl.from_pandas, pa.Table.from_pandas, lambda frame: frame.set_index(["region", "actual"])],
    ids=["polars", "arrow", "index"],
)
def test_every_kind_of_table_gives_the_same_scores(frame, saved, converted):
    expected = rootmean.compare(saved).segments("region")
    pd.testing.assert_frame_equal(rootmean.compare(converted(frame)).segments("region"), expected)


def test_the_caller_and_the_analysis_never_change_each_others_data(frame):
    before = frame.copy()
    analysis = rootmean.compare(frame, clip_negative=True)
    pd.testing.assert_frame_equal(frame, before)
    frame.loc[:, "forest"] = 0.0
    expected = rootmean.compare(before, rank_by="mae", where="actual>200").scores
    pd.testing.assert_frame_equal(
        analysis.changed(rank_by="mae", where="actual>200", clip_negative=False).scores, expected
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rank_by": "f1"}, r"\(rank_by=\) from rmse"),
        ({"champion": "ridge"}, r"\(champion=\) from forest and linear"),
        ({"margin": 2}, "champion="),
        ({"rename": "forest=linear"}, "taken"),
        ({"by": "shop"}, "no column shop"),
        ({"colour": "red"}, "no option colour"),
        ({"actual": [1.0, 2.0]}, "takes a name"),
    ],
)
def test_bad_input_names_the_keyword_and_never_a_flag(frame, options, words):
    with pytest.raises(rootmean.InputError, match=words) as caught:
        rootmean.compare(frame, **options)
    assert "--" not in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_renamed_model_has_its_new_name_everywhere(frame):
    analysis = rootmean.compare(frame, rename="Forest=Plan A", champion="forest", by="region")
    assert "forest" not in json.dumps(analysis.to_dict())
    assert analysis.to_dict()["decision"]["champion"] == "Plan A"


def test_a_changed_choice_never_parses_the_file_again(saved, monkeypatch):
    analysis = rootmean.compare(saved)
    monkeypatch.setattr(document, "read_grid", lambda *_: pytest.fail("parsed again"))
    changed = analysis.changed(actual="linear", model="forest", where="region=North")
    assert changed.to_dict()["actual"] == "linear"


def test_it_can_be_copied_and_returned_from_another_process(frame, monkeypatch):
    # A new process first runs the main module, and Streamlit's tests leave a page there.
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    analysis = rootmean.compare(frame, diagnose=True)
    analysis.plot_scatter()
    expected = analysis.to_dict()
    assert (
        copy.deepcopy(analysis).to_dict()
        == pickle.loads(pickle.dumps(analysis)).to_dict()
        == expected
    )
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(rootmean.compare, frame, diagnose=True).result().to_dict() == expected


def test_the_command_and_the_call_that_it_gives_reproduce_it(saved, capsys):
    analysis = rootmean.compare(
        Path(saved).resolve(),
        where=["region=South side", "actual>=150.5"],
        rename=f"linear={AWKWARD}",
        champion=AWKWARD,
        margin=-2.5,
        group="",
        rank_by="mae",
        clip_negative=True,
    )
    assert run([*shlex.split(command(analysis))[1:], "--json"]) == 0
    expected = analysis.to_dict()
    assert json.loads(capsys.readouterr().out) == expected == eval(python_call(analysis)).to_dict()


def test_the_terminal_the_brief_and_the_notebook_give_the_same_verdict_and_numbers(
    saved, frame, capsys
):
    analysis = rootmean.compare(saved)
    assert run(["compare", saved, "--report", "brief.html"]) == 0
    pages = (Path("brief.html").read_text(encoding="utf-8"), analysis._repr_html_())
    texts = [
        capsys.readouterr().out,
        *(BeautifulSoup(page, "html.parser").get_text(" ") for page in pages),
    ]
    numbers = [
        f"{root_mean_squared_error(frame['actual'], frame[name]):.1f}"
        for name in ("forest", "linear")
    ]
    for text in texts:
        assert all(
            words in " ".join(text.split()) for words in (analysis.verdict.headline, *numbers)
        )


def test_the_notebook_display_keeps_names_as_text_and_runs_no_script(frame):
    name = "<script>$a$</script>"
    soup = BeautifulSoup(
        rootmean.compare(frame, rename=f"forest={name}")._repr_html_(), "html.parser"
    )
    assert not soup.find_all(["script", "link"])
    assert name in soup.get_text()


def test_importing_loads_nothing_heavy_and_a_users_own_metrics_module_does_no_harm(saved):
    Path("metrics.py").write_text("raise RuntimeError('the wrong metrics')")
    script = (
        f"import sys; sys.path.append({str(ROOT)!r}); import rootmean;"
        "assert not {'numpy', 'pandas'} & set(sys.modules);"
        f"rootmean.compare({saved!r}).plot_bars(); assert 'streamlit' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_every_chart_is_a_figure_that_can_be_saved(frame):
    days = pd.date_range("2024-01-01", periods=len(frame))
    analysis = rootmean.compare(frame.assign(date=days, horizon=np.arange(len(frame)) % 4 + 1))
    for name in (name for name in dir(analysis) if name.startswith("plot_")):
        figure = getattr(analysis, name)(*(["region"] if name == "plot_segments" else []))
        figure.savefig(picture := io.BytesIO(), format="png", dpi=20)
        assert picture.getvalue().startswith(b"\x89PNG"), name


def test_the_docstrings_examples_are_right():
    failed, tried = doctest.testmod(rootmean.analysis)
    assert (failed, tried > 0) == (0, True)


def test_many_targets_are_each_worked_out_once():
    rows = [(row, f"t{n}", row * n, row * n + 0.5) for n in range(1, 41) for row in range(6)]
    analysis = rootmean.compare(pd.DataFrame(rows, columns=["id", "target", "actual", "pred"]))
    first, second = ([each.comparison for each in analysis.covered] for _ in range(2))
    assert len(first) == 40
    assert first == second
