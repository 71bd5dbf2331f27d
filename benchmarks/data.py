"""The data that both sides of every benchmark are given."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

MODELS = 5


def make_table(rows: int, models: int = MODELS, seed: int = 0) -> pd.DataFrame:
    """A skewed, positive target at three decimals, and ever noisier models of it."""
    random = np.random.default_rng([seed, rows])
    actual = random.lognormal(5, 0.8, rows)
    noisy = {
        f"model_{n}": actual * random.lognormal(0, 0.1 + 0.01 * n, rows) for n in range(models)
    }
    return pd.DataFrame({"actual": actual, **noisy}).round(3)


def save_csv(table: pd.DataFrame, path: Path) -> Path:
    options = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
    pyarrow.csv.write_csv(pa.Table.from_pandas(table, preserve_index=False), path, options)
    return path


def true_rmse(table: pd.DataFrame) -> list[float]:
    """Worked out apart from the product, in the order of the models' names."""
    errors = table.filter(like="model_").sub(table["actual"], axis=0)
    return [float(np.sqrt(np.mean(errors[name] ** 2))) for name in sorted(errors.columns)]
