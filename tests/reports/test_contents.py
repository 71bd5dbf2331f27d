"""What a brief says, in both formats."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from rootmean.analysis import Analysis
from rootmean.charts.style import Style
from rootmean.dataset import LeftOut
from rootmean.metrics import METRICS, ColumnNames, Predictions, __version__
from rootmean.readers.file import File
from rootmean.readers.reading import Files
from rootmean.reports.brief.outline import Gallery, Spread
from rootmean.reports.scope import scope_notes
from rootmean.reports.weak_spots import searched_line
from rootmean.samples import sample_files


@pytest.fixture(scope="module")
def dataset(make_dataset):
    return replace(
        make_dataset(),
        left_out=(LeftOut("missing", "Linear is empty", pd.DataFrame(index=[17, 240])),),
    )


@pytest.fixture(scope="module")
def brief(dataset, make_brief):
    return make_brief(dataset, title="Spring prices", note="Ship it.\nSoon.", unit="$")


def pictures(brief):
    blocks = [*brief.outline.first_page, *(b for s in brief.outline.sections for b in s.blocks)]
    beside = [block.picture for block in blocks if isinstance(block, Spread)]
    return beside + [each for b in blocks if isinstance(b, Gallery) for each in b.pictures]


def colours(picture):
    return np.asarray(Image.open(io.BytesIO(picture.png)).convert("RGB")).reshape(-1, 3)


def test_the_first_page_stands_alone(brief, dataset, extension):
    page, verdict = brief.first_page(extension), brief.comparison.verdict_in("$")
    errors = dataset.table["price"] - dataset.table["Forest"]
    for phrase in ("Spring prices", "Ship it. Soon.", verdict.headline, verdict.summary):
        assert phrase in page
    assert f"${np.sqrt(np.square(errors).mean()):.2f}" in page
    assert all(words in page for words in ("on 400 rows", "2 rows left out"))
    assert verdict.text not in page


def test_the_first_page_has_the_bars_and_the_gaps(brief):
    alts = [image["alt"] for image in brief.soup().section.find_all("img")]
    assert [alt.split(",")[0] for alt in alts] == [
        "The lead of Forest",
        "RMSE Comparison",
        "RMSLE Comparison",
    ]
    rows = brief.soup().section.find_all(class_="gallery")
    cells = [[cell.name for cell in row.find_all(recursive=False)] for row in rows]
    assert cells == [["p", "img"], ["img", "img"]]
    assert len(brief.pages()[0].images) >= 3


def test_it_accounts_for_the_rows_and_says_how_to_reproduce_it(brief, extension):
    text = brief.text(extension)
    for phrase in ("Linear is empty", "prices.csv", "5e" * 32, "rootmean compare", __version__):
        assert phrase in text


def test_it_explains_each_metric_shown_and_no_other(brief, extension):
    text = brief.text(extension)
    explained = {key for key, metric in METRICS.items() if metric.reading in text}
    assert explained == {"rmse", "rmsle", "mae", "r2"}


def test_it_names_the_segment_where_the_winner_loses(brief, extension):
    assert "South (40 rows)" in brief.text(extension)


def test_a_chosen_column_joins_the_usual_ones(dataset, make_brief):
    sided = replace(dataset, table=dataset.table.assign(side="left"))
    text = make_brief(sided, by="side").text(".html")
    assert "every segment by side" in text
    assert "South (40 rows)" in text


def test_it_owns_up_to_clipping_and_weights_on_the_first_page(dataset, make_brief):
    names = ColumnNames("price", weight="volume")
    weighted = replace(dataset.predictions, weights=np.linspace(1, 2, 400), names=names)
    page = make_brief(replace(dataset, predictions=weighted), clip=True).first_page(".html")
    assert "weighted by volume" in page
    assert "clipped to 0" in page


def test_it_follows_the_ranking_metric_and_the_chart_choices(dataset, make_brief):
    bars, annotated = (*Style().bars, METRICS["mape"]), (METRICS["wape"],)
    style = Style("Tol vibrant", bars=bars, annotated=annotated, overlay=True, log_axes=True)
    brief = make_brief(dataset, metric="mae", style=style)
    alts = [picture.alt for picture in pictures(brief)]
    assert [alt.split()[0] for alt in alts] == [
        "The",
        "MAE",
        "RMSE",
        "RMSLE",
        "Scatterplot",
        "MAPE",
    ]
    assert "WAPE" in alts[4]
    assert METRICS["wape"].reading in brief.text(".html")
    assert "log axes" in brief.text(".html")
    orange = np.abs(colours(pictures(brief)[1]) - np.array([0xEE, 0x77, 0x33])).max(axis=1) < 8
    assert orange.mean() > 0.005


def test_charts_are_on_pure_white_even_in_the_dark_theme(dataset, make_brief):
    for picture in pictures(make_brief(dataset, style=Style(dark=True))):
        assert (colours(picture) == 255).all(axis=1).mean() > 0.5


def test_it_holds_no_id_and_no_row(brief, dataset, extension):
    text = brief.text(extension).replace(",", "")
    assert "7310" not in text
    assert not [value for value in dataset.table["Forest"] if f"{value:.3f}" in text]


@pytest.mark.parametrize("by", [None, "Customer"])
def test_an_id_is_never_a_segment(dataset, make_brief, by):
    # The winner loses on a run of ids, which a split by size would name.
    customers = dataset.table["customer"] + np.where(dataset.table["region"] == "South", 0, 400)
    table = dataset.table.assign(customer=customers)
    dataset = replace(dataset, table=table, segment_columns=("customer",))
    assert "7310" not in make_brief(dataset, by=by).text(".html").replace(",", "")


def test_part_of_an_id_that_many_rows_share_is_a_segment(dataset, make_brief):
    dataset = replace(dataset, id_columns=("region", "customer"))
    assert "South" in make_brief(dataset, by="region").text(".html")


def test_a_segment_of_one_row_is_never_named(dataset, make_brief):
    table = dataset.table.assign(buyer=pd.Series(["Only one", *["Many"] * 399]))
    assert "Only one" not in make_brief(replace(dataset, table=table), by="buyer").text(".html")


@pytest.mark.parametrize(
    ("actual", "models", "metric"),
    [
        ([3.0], {"only": [4.0]}, "rmse"),
        ([-5.0, -6.0, -7.0], {"a": [1, 2, 3], "b": [2, 2, 2]}, "rmsle"),
        ([2.0, 2.0, 2.0], {"a": [2, 2, 2], "b": [2, 2, 2]}, "max_error"),
    ],
    ids=["one row of one model", "no score", "no test"],
)
def test_thin_data_still_makes_a_brief(dataset, make_brief, actual, models, metric):
    predictions, table = Predictions.of(actual, models), dataset.table[: len(actual)]
    brief = make_brief(replace(dataset, predictions=predictions, table=table), metric=metric)
    assert brief.comparison.verdict.summary in brief.first_page(".pdf")
    assert brief.comparison.verdict.summary in brief.first_page(".html")


def test_a_forecasts_first_page_says_whether_its_intervals_hold(make_brief):
    page = make_brief(sample_files("Texas home sales")).first_page(".html")
    assert "80% interval holds 67% of the actual values" in page


def test_a_check_that_the_verdict_omits_and_a_model_set_aside_stand_beside_it():
    random = np.random.default_rng(0)
    actual = random.uniform(100, 200, 60)
    spreads = {"xgb_pred": 9, "old_pred": 12, "ours": 2}
    table = pd.DataFrame({name: random.normal(actual, sd) for name, sd in spreads.items()})
    file = File("sales.csv", table.assign(actual=actual).to_csv(index=False).encode())
    analysis = Analysis(Files.of([file])).changed(drop="old_pred")
    assert [note.text for note in scope_notes(analysis)][-1] == "old_pred is set aside."
    card = [analysis.verdict.caution, *(note.text for note in scope_notes(analysis))]
    assert sum("ours was not scored" in text for text in card) == 1


def test_a_filter_that_leaves_one_region_does_not_deny_that_there_is_such_a_column(dataset):
    table = dataset.table[["region", "price", "Forest"]].rename(columns={"price": "actual"})
    file = File("sales.csv", table.to_csv(index=False).encode())
    analysis = Analysis(Files.of([file])).changed(where="region=North")
    assert searched_line(analysis).startswith("No column splits these rows")
