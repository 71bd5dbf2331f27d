"""Train real models on public data and save their predictions. Run it with `make samples`."""

from pathlib import Path

import numpy as np
import pandas as pd
from plotnine.data import diamonds, txhousing
from sklearn.compose import TransformedTargetRegressor
from sklearn.datasets import load_diabetes
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import LassoCV, LinearRegression, RidgeCV
from sklearn.model_selection import train_test_split

HERE = Path(__file__).parent
SEED = 0
FIRST_CUTOFF = "2012-10-01"
ENDS = {"lo-80": 0.1, "hi-80": 0.9}


def diamond_prices() -> pd.DataFrame:
    features = pd.get_dummies(diamonds.drop(columns="price"), dtype=float)
    train, test = train_test_split(diamonds.index, test_size=3000, random_state=SEED)
    boosted = HistGradientBoostingRegressor(random_state=SEED)
    models = {
        "Boosted": boosted,
        "Boosted (log)": TransformedTargetRegressor(boosted, func=np.log1p, inverse_func=np.expm1),
        "Linear": LinearRegression(),
    }
    table: pd.DataFrame = diamonds.loc[test, ["carat", "cut", "color", "clarity", "price"]]
    for name, model in models.items():
        model.fit(features.loc[train], diamonds.price[train])
        table[name] = model.predict(features.loc[test]).round(2)
    return table.rename(columns={"color": "colour", "price": "actual price"})


def home_sales() -> pd.DataFrame:
    """Forecasts from 2013 on, made every three months, for the cities with no gap since 2005.

    The cities take turns, or else each horizon would always fall in the same months of the year.
    """
    rows = txhousing[txhousing.year >= 2005].sort_values(["city", "year", "month"])
    rows = rows[rows.groupby("city").sales.transform(lambda sales: sales.notna().all())]
    rows["date"] = pd.to_datetime(rows[["year", "month"]].assign(day=1))
    rows["horizon"] = (rows.month - 1 + pd.factorize(rows.city)[0]) % 3 + 1
    backtest = pd.concat([_months_ahead(rows, horizon) for horizon in (1, 2, 3)])
    return backtest.sort_index()


def _months_ahead(rows: pd.DataFrame, horizon: int) -> pd.DataFrame:
    """Three forecasts, each with an 80% interval, of the months that lie this far ahead."""
    logs = np.log1p(rows.sales)
    past = logs.groupby(rows.city, observed=True)
    last = past.shift(horizon)
    lags = (horizon + 1, horizon + 2, horizon + 5, 11, 12, 12 + horizon)
    features = pd.DataFrame({f"lag {lag}": past.shift(lag) - last for lag in lags})
    features = features.assign(level=last, month=rows.month)
    train = features.notna().all(axis=1) & (rows.date <= FIRST_CUTOFF)
    test = (rows.year >= 2013) & (rows.horizon == horizon)

    def boosted(**loss: str | float) -> pd.Series:
        model = HistGradientBoostingRegressor(random_state=SEED, **loss)
        model.fit(features[train], (logs - last)[train])
        return pd.Series(last[test] + model.predict(features[test]))

    forecasts = {"Boosted": boosted()}
    for end, share in ENDS.items():
        forecasts[f"Boosted-{end}"] = boosted(loss="quantile", quantile=share)
    for name, rule in {"Last month": last, "Same month last year": past.shift(12)}.items():
        forecasts[name] = rule[test]
        misses = (logs - rule)[train].groupby(rows.city, observed=True)
        for end, share in ENDS.items():
            forecasts[f"{name}-{end}"] = rule[test] + rows.city[test].map(
                dict(misses.quantile(share))
            )
    return pd.DataFrame(
        {
            "city": rows.city[test],
            "date": rows.date[test],
            "cutoff": rows.date[test] - pd.DateOffset(months=horizon),
            "actual sales": rows.sales[test].astype(int),
            **{name: np.expm1(values).round(1) for name, values in forecasts.items()},
        }
    )


def diabetes_progression() -> pd.DataFrame:
    features, target = load_diabetes(return_X_y=True, as_frame=True)
    train, test = train_test_split(features.index, test_size=0.3, random_state=SEED)
    models = {
        "Ridge": RidgeCV(),
        "Lasso": LassoCV(random_state=SEED),
        "Forest": RandomForestRegressor(300, min_samples_leaf=5, random_state=SEED),
    }
    ages = load_diabetes(scaled=False, as_frame=True).data.age[test]
    bands = pd.cut(ages, [0, 44, 59, 120], labels=["under 45", "45 to 59", "60 and over"])
    table = pd.DataFrame({"age band": bands, "actual progression": target[test].astype(int)})
    for name, model in models.items():
        table[name] = model.fit(features.loc[train], target[train]).predict(features.loc[test])
    return table.round(2)


if __name__ == "__main__":
    for make in (diamond_prices, home_sales, diabetes_progression):
        make().to_csv(HERE / f"{make.__name__}.csv", index=False, lineterminator="\n")
