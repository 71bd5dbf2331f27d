"""Which column is which, in tables too short for their values to overrule a header."""

from pathlib import Path

import pytest

from rootmean.options import NO_COLUMN

SAMPLES = Path(__file__).parents[2] / "sample_data"


def table(header):
    """Three rows of numbers, different in every column."""
    places = range(header.count(",") + 1)
    rows = [",".join(f"{7 * row + place}.5" for place in places) for row in (3, 1, 5)]
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("header", "actual", "models"),
    [
        ("y_true,alpha,beta", "y_true", "alpha,beta"),
        ("age,truth,yhat", "truth", "yhat"),
        ("target,oof_lgb,oof_xgb,income", "target", "oof_lgb,oof_xgb"),
        ("Actual Price,ARIMA_Forecast,Prophet,Volume", "Actual Price", "ARIMA_Forecast,Prophet"),
        ("actualPrice,predictedPrice", "actualPrice", "predictedPrice"),
        ("ACTUALPRICE,PREDICTEDPRICE", "ACTUALPRICE", "PREDICTEDPRICE"),
        ("Height,Weight,Predicted Weight", "Weight", "Predicted Weight"),
        ("rooms,price,price_pred_xgb", "price", "price_pred_xgb"),
        ("price,price_xgb,price_rf", "price", "price_xgb,price_rf"),
        ("x,y,z,price,pred_price", "price", "pred_price"),
        ("x,y,prediction", "y", "prediction"),
        ("Real Price,Predicted Price,Price", "Real Price", "Predicted Price"),
        ("actual,target,forecast", "actual", "forecast"),
        ("price,forest,linear", "price", "forest,linear"),
        ("price,predicted", "price", "predicted"),
        ("price,price_pred_1,price_pred_2", "price", "price_pred_1,price_pred_2"),
        ("label,prediction", "label", "prediction"),
        ("y_test,y_test_pred", "y_test", "y_test_pred"),
        ("loss,predicted_loss", "loss", "predicted_loss"),
        ("Open,High,Low,Predicted High", "High", "Predicted High"),
        ("actual_diff,pred_diff", "actual_diff", "pred_diff"),
        ("actual,actual_lag_1,forest", "actual", "forest"),
        ("Ist,Prognose,Abweichung", "Ist", "Prognose"),
        ("实际值,预测值,误差", "实际值", "预测值"),
        ("actual,pred,prediction_error,abs_pct_err,residuals,Diff", "actual", "pred"),
        ("actual,forest,Actual - forest,forest_rmse", "actual", "forest"),
        ("actual,lgb_mae,lgb_rmse", "actual", "lgb_mae,lgb_rmse"),
        ("actual,mean,median,naive", "actual", "mean,median,naive"),
        ("actual,pred_mean,pred_std,pred_q10,pred_p90,lower,ci_high", "actual", "pred_mean"),
        ("actual,fit,lwr,upr", "actual", "fit"),
        ("actual,p8,p9,p10", "actual", "p8,p9,p10"),
        ("actual,pred,forest_area,model_year,tree_cover", "actual", "pred"),
        ("actual,Unnamed: 0,feature_1,x2,sample_weight,a", "actual", "a"),
        ("actual,$x_1$,_base,**a**,![](x)", "actual", "$x_1$,_base,**a**,![](x)"),
        ("actual,Last month,7 day average,Model 1", "actual", "Last month,7 day average,Model 1"),
        ("y,trend,weekly,yhat_lower,yhat_upper,yhat", "y", "yhat"),
        ("y,MLForecast,Own,Own-lo-80,Own-hi-80,Own-median,price", "y", "MLForecast,Own"),
        ("y,NHITS-median,NHITS-lo-90,NHITS-hi-90", "y", "NHITS-median"),
        ("carat,target,price,prediction_label", "price", "prediction_label"),
        ("age,bmi,children,charges,Label", "charges", "Label"),
        (".pred,.pred_lower,.pred_upper,mpg", "mpg", ".pred"),
        ("mpg,wt,.fitted,.resid,.hat,.sigma,.cooksd,actual", "actual", ".fitted"),
        ("pred,obs,mtry", "obs", "pred"),
    ],
)
def test_headers_say_which_columns_to_score(read, header, actual, models):
    predictions = read(table(header)).predictions
    assert (predictions.names.actual, ",".join(predictions.models)) == (actual, models)


@pytest.mark.parametrize(
    ("header", "candidates"),
    [
        ("alpha,beta", "alpha and beta"),
        ("x,y,price,prediction", "y and price"),
        ("actual_a,actual_b,forest", "actual_a and actual_b"),
        ("actual price,temp,temp_forecast,xgb", "actual price and temp"),
        ("height,weight,Label", "height, weight and Label"),
    ],
)
def test_rival_actual_columns_are_put_to_the_user(refusal, header, candidates):
    assert f"(--actual) from {candidates}." in refusal(table(header))


def test_predictions_of_another_target_are_not_models(read):
    dataset = read(table("true_wind,pred_wind,true_rain,pred_rain"), actual="true_rain")
    assert list(dataset.predictions.models) == ["pred_rain"]


def test_unused_columns_of_numbers_are_listed(read):
    assert tuple(note.text for note in read(table("actual,pred,age,error")).notes) == (
        "Columns of numbers left unused: age and error.",
    )


def test_chosen_columns_go_by_name_in_any_case_or_by_position(read):
    predictions = read(
        table("Price,Error,w"), actual=" price", model=("2",), weight="W"
    ).predictions
    assert (predictions.names.actual, list(predictions.models)) == ("Price", ["Error"])
    assert predictions.weights.tolist() == [23.5, 9.5, 37.5]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"actual": "price"}, "no column price. Choose from shop, actual, forest and w"),
        ({"group": "town"}, "no column town"),
        ({"id": ("code",)}, "no column code"),
        ({"model": ("shop",)}, "shop does not hold numbers: row 2 has A"),
        ({"model": ("actual",)}, "both as the actual values and as a model"),
        ({"weight": "w"}, "w is negative in row 3"),
        ({"time": "shop"}, "shop cannot put rows in time order: row 2"),
        ({"undo_log1p": True}, "actual is 900 in row 3, too large"),
    ],
)
def test_a_choice_that_cannot_work_is_refused(refusal, choices, cause):
    assert cause in refusal("shop,actual,forest,w\nA,1,2,1\nB,900,4,-1\n", **choices)


@pytest.mark.parametrize(
    "name", ["", "index", "Unnamed: 0", "X", "No.", "Obs", "PassengerId", "S/N"]
)
def test_a_column_that_counts_rows_is_not_a_model(read, name):
    rows = "".join(f"{row},{row * 3.5},{row * 4}\n" for row in range(1, 7))
    dataset = read(f"{name},actual,mine\n{rows}")
    assert list(dataset.predictions.models) == ["mine"]
    assert dataset.segment_columns == ()


def test_calendar_columns_are_segments_and_not_models(read):
    dataset = read("year,month,fold,actual,mine\n2023,12,1,5,6\n2024,1,2,7,9\n2024,2,2,8,7\n")
    assert list(dataset.predictions.models) == ["mine"]
    assert set(dataset.segment_columns) == {"year", "month", "year + month", "fold"}


def test_ids_keep_their_spelling(read):
    dataset = read("id,zip,actual,mine\n007,02134,1,2\n12345678901234567891,10001,3,4\n")
    assert dataset.table["id"].tolist() == ["007", "12345678901234567891"]
    assert dataset.table["zip"].tolist() == ["02134", "10001"]


def test_the_label_na_is_a_label(read):
    assert read("region,actual,mine\nNA,1,2\nEU,3,4\n").table["region"].tolist() == ["NA", "EU"]


def test_a_label_that_identifies_rows_with_the_date_is_the_group(read):
    dataset = read((SAMPLES / "home_sales.csv").read_bytes())
    names = dataset.predictions.names
    assert (names.group, names.time, dataset.id_columns) == ("city", "date", ("city", "date"))
    assert dataset.segment_columns == ("city", "horizon", "date", "cutoff")


def test_mere_categories_are_segments_and_not_groups(read):
    dataset = read((SAMPLES / "diamond_prices.csv").read_bytes())
    assert (dataset.predictions.groups, dataset.predictions.times) == (None, None)
    assert dataset.segment_columns == ("cut", "colour", "clarity", "carat")


def test_a_repeated_id_is_a_group_unless_turned_down(read):
    text = "id,actual,mine\n7,1,2\n7,3,4\n9,5,7\n"
    assert read(text).predictions.groups.tolist() == [0, 0, 1]
    assert read(text, group=NO_COLUMN).predictions.groups is None


def test_a_missing_group_or_time_costs_no_row(read):
    text = "unique_id,ds,y,mine\na,2024-02-01,1,2\n,2024-01-01,3,4\nA ,,5,7\na,2024-03-01,2,2\n"
    predictions = read(text).predictions
    assert predictions.groups.tolist() == [0, 1, 0, 0]
    assert predictions.times.tolist() == [1, 0, 0, 2]


def test_the_folds_that_tidymodels_calls_id_are_not_groups(read):
    dataset = read("""
        id,.pred,.row,mpg,.config
        Fold1,20.5,3,21,Preprocessor1_Model1
        Fold1,18.5,1,19,Preprocessor1_Model1
        Fold2,30.5,2,33,Preprocessor1_Model1
    """)
    assert dataset.predictions.actual.tolist() == [21, 19, 33]
    assert (dataset.id_columns, dataset.predictions.groups) == ((".row",), None)


def test_the_question_offers_neither_predictions_nor_an_index_as_the_actual_values(refusal):
    message = refusal(",age,visits,pred_rf\n7,30,2,2.5\n3,41,0,0.5\n")
    assert message.endswith("from age and visits.")
