"""Several targets at a glance: one row per target, with its verdict and each model's score."""

import pandas as pd

from rootmean.results import Results

from .tables import VERDICT, ShadedTable, unused

MOST_MODELS = 5


def overview_title(results: Results) -> str:
    label = results.comparison.metric.label_for(results.dataset.predictions)
    return f"{len(results.targets)} targets, each scored on its own by {label}"


def overview_omissions(results: Results) -> list[str]:
    """A sentence on the targets that the overview lacks, if there are any."""
    return [note.text for note in results.dataset.notes if note.kind == "no_actuals"]


def overview_table(results: Results) -> ShadedTable:
    """One row per target, with a column for each of the models that rank best across them."""
    comparisons = {name: each.comparison for name, each in results.targets.items()}
    metric = results.comparison.metric
    values, texts, best = {}, {}, {}
    for name, comparison in comparisons.items():
        values[name] = {model.name: model.scores[metric.key] for model in comparison.models}
        texts[name] = comparison.formatted(metric)
        best[name] = {model.name: True for model in comparison.starred(metric)}
    scores = pd.DataFrame.from_dict(values, orient="index").rename_axis("Target")
    places = pd.DataFrame(metric.badness(scores.to_numpy()), columns=scores.columns).rank(axis=1)
    scores = scores[places.mean().sort_values(kind="stable").index[:MOST_MODELS]]

    def like_scores(cells: dict[str, dict[str, str]] | dict[str, dict[str, bool]]) -> pd.DataFrame:
        return pd.DataFrame.from_dict(cells, orient="index").reindex_like(scores)

    table = ShadedTable(scores, like_scores(texts).fillna(""), like_scores(best).notna())
    heading = unused(VERDICT, scores.columns)
    headlines = [comparison.verdict.headline for comparison in comparisons.values()]
    table.values.insert(0, heading, headlines)
    table.texts.insert(0, heading, headlines)
    table.best.insert(0, heading, False)
    return table
