import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def backtest():
    """Random walks as Nixtla saves a backtest. `near` is the better model at first, `far` later."""

    def backtest(series=6, windows=8, horizon=4, stride=4, freq="MS", seed=0):
        random, frames = np.random.default_rng(seed), []
        dates = pd.date_range("2019-01-01", periods=windows * stride + horizon + 1, freq=freq)
        cutoffs = np.arange(windows).repeat(horizon) * stride
        ahead = np.tile(np.arange(1, horizon + 1), windows)
        for number in range(series):
            y = (100 + 3 * random.normal(size=len(dates)).cumsum())[cutoffs + ahead]
            near = y + random.normal(size=len(y)) * 0.1 * ahead**2
            columns = {
                "unique_id": f"shop {number}",
                "ds": dates[cutoffs + ahead],
                "cutoff": dates[cutoffs],
                "y": y,
                "near": near,
                "near-lo-80": near - 0.3,
                "near-hi-80": near + 0.3,
                "far": y + random.normal(size=len(y)) * 0.65,
            }
            frames.append(pd.DataFrame(columns))
        return pd.concat(frames, ignore_index=True)

    return backtest


@pytest.fixture
def prices():
    """A random walk, and a model that knows only yesterday's price, and that badly."""
    random = np.random.default_rng(0)
    walk = 500 + random.normal(size=301).cumsum()
    dates = pd.bdate_range("2023-01-02", periods=300)
    predicted = walk[:-1] + random.normal(size=300) / 2
    return pd.DataFrame({"date": dates, "actual": walk[1:], "predicted": predicted})
