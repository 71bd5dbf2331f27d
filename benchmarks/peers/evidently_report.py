"""Save Evidently's regression report for each model of a CSV, and print the RMSEs."""

import sys
from pathlib import Path

import pandas as pd
from evidently import DataDefinition, Dataset, Regression, Report
from evidently.presets import RegressionPreset

path = Path(sys.argv[1])
table = pd.read_csv(path)
for name in table.columns[1:]:
    definition = DataDefinition(regression=[Regression(target="actual", prediction=name)])
    data = Dataset.from_pandas(table[["actual", name]], definition)
    snapshot = Report([RegressionPreset()]).run(data)
    snapshot.save_html(str(path.with_name(f"{name}.html")))
    results = snapshot.dict()["metrics"]
    print(next(each["value"] for each in results if each["metric_name"].startswith("RMSE")))
