"""`rootmean compare`, from its arguments to what it prints."""

import json
import math

import pytest

from rootmean.cli.main import run

TABLE = "region,actual,near,far,w\nN,10,11,20,1\nn ,3,4,8,1\nS,6,7,-4,2\nS,5,,5,1\n"


@pytest.fixture
def compare(tmp_path, capsys):
    def call(*options, table=TABLE):
        (tmp_path / "file.csv").write_text(table, encoding="utf-8")
        try:
            status = run(["compare", str(tmp_path / "file.csv"), *options])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


def test_text_opens_with_the_verdict_and_accounts_for_everything(compare):
    status, output, errors = compare()
    assert (status, errors) == (0, "")
    assert output.startswith("Too few rows to tell\n\nnear has the lowest RMSE, 1.00.")
    assert "3 of 4 rows used" in output
    assert "RMSLE is undefined for far: 1 prediction is -1 or lower" in output


def test_json_has_the_documented_shape(compare):
    result = json.loads(compare("--json", "--model", "near", "--model", "far", "--by", "Region")[1])
    near, far = result["models"]
    assert (result["actual"], result["ranked_by"], result["verdict"]["best"]) == (
        "actual",
        "rmse",
        "near",
    )
    assert (result["rows"]["read"], result["rows"]["used"]) == (4, 3)
    assert result["rows"]["left_out"][0]["first_rows"] == [5]
    assert near["fit"] == pytest.approx({"slope": 1, "intercept": 1})
    assert (far["scores"]["rmse"], far["scores"]["rmsle"]) == (pytest.approx(math.sqrt(75)), None)
    assert result["pairs"][0]["difference"] == pytest.approx(1 - math.sqrt(75))
    assert [
        (each["segment"], each["rows"], each["scores"]["far"]["mae"]) for each in result["segments"]
    ] == [("N", 2, 7.5), ("S", 1, 10)]


def test_weights_ranking_and_clipping_reach_the_scores(compare):
    result = json.loads(
        compare("--json", "--weight", "w", "--rank-by", "MAE", "--clip-negative")[1]
    )
    scores = result["models"][1]["scores"]
    logs = math.log(21 / 11) ** 2 + math.log(9 / 4) ** 2 + 2 * math.log(7) ** 2
    assert (result["ranked_by"], scores["mae"]) == ("mae", 35 / 4)
    assert scores["rmsle"] == pytest.approx(math.sqrt(logs / 4))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rank-by", "f1"], "(--rank-by) from rmse"),
        (["--by", "shop"], "no column shop"),
        (["--actual", "price"], "price"),
        (["--colour"], "--colour"),
    ],
)
def test_bad_input_is_one_message_and_status_2(compare, options, cause):
    status, output, errors = compare(*options)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_a_header_cannot_drive_the_terminal(compare):
    status, output, _ = compare(table="actual,a\x1b[2Jb\n1,2\n2,3\n")
    assert status == 0
    assert "\x1b" not in output


def gate_table(new, old):
    rows = (f"{n * 10},{n * 10 + new * (-1) ** n},{n * 10 + old * (-1) ** n}" for n in range(1, 60))
    return "\n".join(["actual,pred_new,pred_old", *rows])


@pytest.mark.parametrize(
    ("new", "margin", "outcome", "status"),
    [
        (1, "10", "replace", 0),
        (1, "60", "keep", 1),
        (2.02, "-2", "replace", 0),
        (3, "0", "keep", 1),
    ],
)
def test_the_gate_opens_only_to_replace_the_champion(compare, new, margin, outcome, status):
    options = ["--champion", "pred_old", "--margin", margin, "--gate", "--json"]
    found, output, _ = compare(*options, table=gate_table(new, 2))
    assert (found, json.loads(output)["decision"]["outcome"]) == (status, outcome)


def test_a_challenger_that_copies_the_answers_fails_the_gate(compare):
    status, output, _ = compare("--champion", "pred_old", "--gate", table=gate_table(0, 2))
    assert status == 1
    assert output.startswith("pred_new looks like a copy")
    assert "--drop pred_new" in output


def test_a_gate_needs_a_champion(compare):
    assert compare("--gate") == (
        2,
        "",
        "rootmean: --gate needs the model in use. Add --champion NAME.\n",
    )
