"""Each model's score on its training rows, beside its score on the held-out rows."""

import numpy as np
import pandas as pd

from rootmean.results import Results


def training_texts(results: Results) -> pd.DataFrame:
    """One row per model that has training rows, best held-out score first."""
    comparison, training = results.comparison, results.diagnosis.training_scores
    metric, label = comparison.metric, comparison.metric.label_for(comparison.predictions)
    rows = {
        model.name: metric.format([training[model.name], model.scores[metric.key]])
        for model in comparison.models
        if model.name in training
    }
    headings = [f"Training {label}", f"Held-out {label}"]
    return pd.DataFrame(list(rows.values()), pd.Index(rows, name="Model"), headings)


def training_line(results: Results) -> str:
    """Whether the training rows would have crowned another model."""
    comparison, training = results.comparison, results.diagnosis.training_scores
    metric = comparison.metric
    models = [model for model in comparison.models if model.name in training]
    trained = metric.badness(np.array([training[model.name] for model in models]))
    held_out = metric.badness(np.array([model.scores[metric.key] for model in models]))
    first, best = int(trained.argmin()), int(held_out.argmin())
    own, later = metric.format([training[models[first].name], models[first].scores[metric.key]])
    scores = (
        f"{metric.label_for(comparison.predictions)} {own} on the training rows and {later} on the "
        "held-out rows"
    )
    if held_out[first] > held_out[best]:
        return (
            f"{models[first].name} looks best on the rows it was trained on, but "
            f"{models[best].name} "
            f"does better on new ones. {models[first].name} has {scores}."
        )
    return f"{models[first].name} has {scores}."
