"""The same rows are scored whether the models come side by side, stacked, or in files."""

import pickle

import numpy as np
import pandas as pd
import pytest

from rootmean.findings import InputError

MODELS = ["forest", "linear"]
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905


def clean(rows=40, seed=0):
    random = np.random.default_rng(seed)
    actual = random.normal(500, 120, rows)
    noisy = {name: actual + random.normal(0, 10 * n, rows) for n, name in enumerate(MODELS, 1)}
    ids = [f"r{row}" for row in range(rows)]
    return pd.DataFrame({"id": ids, "actual": actual, **noisy}).round(2)


def saved(table, shape):
    others = [name for name in table if name not in MODELS]
    if shape == "wide":
        return table.to_csv(index=False)
    if shape == "files":
        key = table.columns[0]
        return {"solution.csv": table[others].to_csv(index=False)} | {
            f"{name}.csv": table[[key, name]].to_csv(index=False) for name in MODELS
        }
    long = table.melt(others, var_name="model", value_name="prediction", ignore_index=False)
    return long.sort_index(kind="stable").to_csv(index=False)


@pytest.fixture(params=["wide", "long", "files"])
def load(request, read):
    return lambda table, **options: read(
        saved(table.reset_index(drop=True), request.param), **options
    )


def assert_scores(predictions, table):
    assert predictions.actual.tolist() == table["actual"].tolist()
    assert {name: list(own) for name, own in predictions.models.items()} == {
        name: table[name].tolist() for name in MODELS
    }


def counts(dataset):
    return [(item.kind, item.count) for item in dataset.left_out]


def notes(dataset, kind):
    return [note.text for note in dataset.notes if note.kind == kind]


@pytest.mark.parametrize(
    ("name", "training", "held_out"),
    [
        ("split", "train", "test"),
        ("phase", "Training set", "Hold-out"),
        ("stage", "TRAIN", "val"),
        ("window", "in-sample", "out_of_sample"),
        ("period_kind", "calibration", "validation"),
        ("split", "train_2019", "test_ood"),
        ("split", "train", None),
        ("subset", "other", "test"),
        ("is_train", 1, 0),
        ("train", "TRUE", "FALSE"),
        ("isTest", "no", "yes"),
        ("is_valid", False, True),
    ],
)
def test_only_held_out_rows_are_scored(load, name, training, held_out):
    table = clean().assign(**{name: [training] * 30 + [held_out] * 10})
    dataset = load(table)
    assert_scores(dataset.predictions, table[30:])
    assert_scores(dataset.training, table[:30])
    assert counts(dataset) == [("training", 30)]
    assert name in notes(dataset, "split")[0]
    assert name not in dataset.segment_columns
    assert_scores(load(table, keep="training").predictions, table)


@pytest.mark.parametrize(
    "columns",
    [
        {"vehicle": ["car", "train", "bus", "train"]},
        {"mode": ["car", "train"] * 2},
        {"usage": ["car", "train", "bus", "tram"]},
        {"arm": ["test", "control"] * 2},
        {"server": ["dev", "test", "prod", "test"]},
        {"server": ["dev", "test"] * 2},
        {"course": ["Driver training", "Eye test"] * 2},
        {"school": ["Public", "Private"] * 2},
        {"ticket": ["Ignored", "Open", "Closed", "Open"]},
        {"car": [1, 0, 0, 0], "train": [0, 1, 1, 0], "bus": [0, 0, 0, 1]},
        {"is_valid": [1, 1, 1, 0]},
        {"test": [3, 1, 0, 2]},
    ],
)
def test_a_column_that_only_sounds_like_a_split_is_data(load, columns):
    table = clean().assign(**{name: cells * 10 for name, cells in columns.items()})
    dataset = load(table)
    assert (dataset.rows_used, notes(dataset, "split")) == (40, [])


def test_test_rows_come_before_validation_rows_if_they_can_be_scored(load):
    table = clean().assign(split=["train"] * 20 + ["valid"] * 12 + ["test"] * 8)
    assert_scores(load(table).predictions, table[32:])
    table.loc[32:, "actual"] = np.nan
    dataset = load(table)
    assert_scores(dataset.predictions, table[20:32])
    assert counts(dataset) == [("training", 20), ("missing", 8)]
    table.loc[20:, "actual"] = np.nan
    assert "only training rows" in notes(load(table), "split")[0]


def test_a_model_need_not_predict_the_training_rows(load):
    table = clean().assign(split=["train"] * 30 + ["test"] * 10)
    table.loc[:29, "linear"] = np.nan
    dataset = load(table)
    assert (counts(dataset), dataset.training) == ([("training", 30)], None)
    assert notes(dataset, "patchy") == []


def test_a_row_that_trained_any_model_is_left_out(read):
    table = clean()
    files = {
        f"{name}.csv": table[["id", "actual", name]]
        .assign(split=np.where(table.index < end, "train", "test"))
        .to_csv(index=False)
        for name, end in zip(MODELS, (20, 30), strict=True)
    }
    assert_scores(read(files).predictions, table[30:])


def test_a_split_that_only_a_submission_states_counts(read):
    table = clean().assign(split=["train"] * 30 + ["test"] * 10)
    files = saved(table.drop(columns="split"), "files")
    files["forest.csv"] = table[["id", "split", "forest"]][::-1].to_csv(index=False)
    assert_scores(read(files).predictions, table[30:])
    assert_scores(read(files, where="split=train").predictions, table[:30])


def test_ignored_rows_are_never_scored(load):
    table = clean().assign(Usage=["Public", "Private", "Ignored", "Private"] * 10)
    table.loc[table["Usage"] == "Ignored", "actual"] = 0
    dataset = load(table, keep=["training", "placeholders"])
    assert_scores(dataset.predictions, table[table["Usage"] != "Ignored"])
    assert (counts(dataset), dataset.left_out[0].way_out) == ([("ignored", 10)], None)


def test_a_filter_chooses_rows_and_says_so(load):
    table = clean().assign(region=["North", "South", "East", "north"] * 10)
    dataset = load(table, where=["region=NORTH", "region=East", "forest>400"])
    expected = table[(table["region"] != "South") & (table["forest"] > 400)]
    assert_scores(dataset.predictions, expected)
    assert (counts(dataset), len(dataset.unfiltered)) == ([("filter", 40 - len(expected))], 40)
    assert notes(dataset, "filter") == [
        "Only rows where region is NORTH or East and forest is above 400 are scored."
    ]
    assert len(pickle.loads(pickle.dumps(dataset)).left_out_rows) == 40 - len(expected)


def test_a_filter_applies_to_training_rows_and_can_choose_them(load):
    table = clean().assign(split=["train"] * 30 + ["test"] * 10, region=["North", "South"] * 20)
    dataset = load(table, where="region=South")
    assert_scores(dataset.predictions, table[31::2])
    assert_scores(dataset.training, table[1:30:2])
    assert_scores(load(table, where="split=train").predictions, table[:30])


def test_a_filter_that_leaves_no_row_names_the_labels(load):
    with pytest.raises(InputError, match="labels of region are North and South") as caught:
        load(clean().assign(region=["North", "South"] * 20), where="region=Nrth")
    assert caught.value.ways_out[0].value == ()


@pytest.mark.parametrize(
    ("column", "code"),
    [
        ("actual", -9999),
        ("actual", -99),
        ("actual", 9.96921e36),
        ("linear", -999.25),
        ("linear", 99999),
    ],
)
def test_a_code_far_outside_the_data_is_a_missing_value(load, column, code):
    table = clean()
    table.loc[[3, 17], column] = code
    dataset = load(table)
    assert_scores(dataset.predictions, table.drop([3, 17]))
    assert counts(dataset) == [("placeholders", 2)]
    assert_scores(load(table, keep="placeholders").predictions, table)


@pytest.mark.parametrize(
    ("shift", "row"),
    [
        (-1500, [-999, -1010, -980]),
        (-1150, [-999, -700, -720]),
        (0, [999, 600, 610]),
        (0, [9999, 9500, 10400]),
        (0, [-1, 300, 320]),
    ],
)
def test_a_code_within_the_data_or_predicted_is_a_value(load, shift, row):
    table = clean()
    table[["actual", *MODELS]] = (table[["actual", *MODELS]] + shift).round(2)
    table.loc[5, ["actual", *MODELS]] = row
    assert_scores(load(table).predictions, table)


@pytest.mark.parametrize("key", ["id", "date"])
def test_a_row_repeated_with_its_id_counts_once(load, key):
    table = clean()
    if key == "date":
        table = table.rename(columns={"id": key}).assign(
            date=pd.date_range("2024-01-01", periods=40)
        )
    twice = pd.concat([table, table[:16]])
    dataset = load(twice)
    assert_scores(dataset.predictions, table)
    assert counts(dataset) == [("duplicates", 16)]
    assert_scores(load(twice, keep="duplicates").predictions, twice)


def test_a_fresh_index_does_not_hide_a_repeat(read):
    twice = pd.concat([clean(), clean()], ignore_index=True)
    assert counts(read(twice.to_csv())) == [("duplicates", 40)]


@pytest.mark.parametrize("labels", [{}, {"region": "North"}, {"store_id": ["a", "b"] * 22}])
def test_equal_rows_with_no_id_of_their_own_are_data(read, labels):
    table = pd.concat([clean(), clean()[:4]]).drop(columns="id").assign(**labels)
    assert_scores(read(table.to_csv(index=False)).predictions, table)


def summed(table, label, how="sum"):
    return table[["actual", *MODELS]].agg([how]).round(2).assign(**{table.columns[0]: label})


@pytest.mark.parametrize("label", ["Total", "YTD", "Sum of all", "Celkem"])
@pytest.mark.parametrize("key", ["id", "shop"])
def test_a_total_is_one_row_left_out(load, key, label):
    table = clean().rename(columns={"id": key})
    whole = pd.concat([table, summed(table, label)])
    dataset = load(whole)
    assert_scores(dataset.predictions, table)
    assert counts(dataset) == [("totals", 1)]
    assert load(whole, keep="totals").rows_used == 41


def test_quarters_and_half_years_are_not_months(load):
    table = clean(12).rename(columns={"id": "month"}).assign(month=MONTHS)
    pieces = []
    for quarter in range(4):
        pieces += [
            months := table[3 * quarter : 3 * quarter + 3],
            summed(months, f"Q{quarter + 1}"),
        ]
        if quarter % 2:
            pieces.append(summed(table[3 * quarter - 3 : 3 * quarter + 3], f"H{quarter}"))
    dataset = load(pd.concat([*pieces, summed(table, "Year")]))
    assert_scores(dataset.predictions, table)
    assert counts(dataset) == [("totals", 7)]


@pytest.mark.parametrize(
    "labels", [["Partial", "Partial", "Partial", "Total"], ["Win", "Spr", "Aut", "Sum"]]
)
def test_a_category_called_total_or_sum_is_data(load, labels):
    table = clean().assign(kind=labels * 10)
    assert_scores(load(table).predictions, table)
    last = table.sort_values("kind", kind="stable", key=lambda kind: kind == labels[-1])
    assert_scores(load(last).predictions, last)


def quantile_rows(table, levels, spell=float):
    long = table.melt(["id", "actual"], var_name="model", value_name="prediction")
    return pd.concat(
        long.assign(prediction=long["prediction"] + 100 * (level - 0.5), quantile=spell(level))
        for level in levels
    )


@pytest.mark.parametrize(
    "spell", [float, lambda level: 100 * level, lambda level: f"P{100 * level:g}"]
)
@pytest.mark.parametrize("files", [False, True])
def test_the_median_is_scored_where_each_quantile_has_a_row(read, spell, files):
    table = clean()
    rows = quantile_rows(table, [0.1, 0.5, 0.9], spell).sample(frac=1, random_state=0)
    content = rows.to_csv(index=False)
    if files:
        content = {"solution.csv": table[["id", "actual"]].to_csv(index=False)} | {
            f"{name}.csv": own[["id", "quantile", "prediction"]].to_csv(index=False)
            for name, own in rows.groupby("model")
        }
    dataset = read(content)
    found = dataset.table.set_index("id").loc[table["id"], MODELS]
    assert (dataset.rows_read, found.to_numpy().tolist()) == (40, table[MODELS].to_numpy().tolist())
    assert "The median is scored" in notes(dataset, "quantiles")[0]


def test_another_quantile_can_be_chosen_and_must_be_where_there_is_no_median(read, refusal):
    table = clean()
    text = quantile_rows(table, [0.25, 0.75]).to_csv(index=False)
    assert "(--where) from quantile=0.25 and quantile=0.75" in refusal(text)
    forest = read(text, where="quantile=0.75").predictions.models["forest"]
    assert forest == pytest.approx(table["forest"] + 25)


def test_an_observation_with_no_median_is_counted(read):
    rows = quantile_rows(clean(), [0.5, 0.1, 0.9]).query("id != 'r0' or quantile != 0.5")
    dataset = read(rows.to_csv(index=False))
    assert (dataset.rows_used, dataset.rows_read) == (39, 40)


def test_a_model_with_only_point_forecasts_stands_beside_those_with_quantiles(read):
    rows = quantile_rows(clean(), [0.1, 0.5, 0.9]).query("model == 'forest' or quantile == 0.5")
    rows.loc[(rows["model"] == "linear").to_numpy(), "quantile"] = np.nan
    assert_scores(read(rows.to_csv(index=False)).predictions, clean())


def test_a_feature_called_level_or_percentile_is_no_quantile(load):
    table = clean(42).assign(level=[0.25, 0.5, 0.75] * 14, percentile=[10, 50, 90] * 14)
    assert_scores(load(table).predictions, table)


@pytest.mark.parametrize("blank", ["id", "model"])
def test_a_long_table_is_counted_in_observations(read, blank):
    long = clean().melt(["id", "actual"], var_name="model", value_name="prediction")
    long.loc[[0, 1, 2, 40, 41], blank] = None
    dataset = read(long.to_csv(index=False))
    assert (dataset.rows_used, dataset.rows_read) == (37, 40)


@pytest.mark.parametrize("seed", range(8))
def test_rows_that_are_no_test_observations_never_change_the_scores(load, seed):
    random = np.random.default_rng(seed)
    everything = clean(int(random.integers(30, 300)), seed)
    everything["split"] = random.choice(["train", "valid", "test"], len(everything))
    coded = random.random(len(everything)) < 0.1
    everything.loc[coded, "actual"] = -9999
    table = everything[~coded & (everything["split"] == "test")]
    repeats = everything.sample(5, random_state=seed)
    messy = pd.concat([everything, repeats, summed(everything, "Total")])
    dataset = load(messy)
    assert_scores(dataset.predictions, table)
    assert dataset.rows_read == len(messy)


def test_repeats_among_rows_of_zeros_are_no_subtotals(read):
    actual = np.resize([0, 0, 1, 1, 0, 1, 0, 1], 40)
    table = pd.DataFrame({"id": range(40), "actual": actual, "forecast": actual * 0.87654})
    assert read(table.to_csv(index=False)).rows_used == 40


def test_test_rows_are_held_out_from_selection_and_calibration(load):
    table = clean().assign(phase=["selection"] * 10 + ["calibration"] * 20 + ["test"] * 10)
    assert_scores(load(table).predictions, table[30:])
