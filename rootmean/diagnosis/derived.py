"""Add a blend or a rescaled model to a dataset, named as derived."""

from dataclasses import replace

import pandas as pd

from rootmean.dataset import Dataset
from rootmean.findings import InputError, Note, WayOut
from rootmean.metrics import METRICS, Comparison, Scoreboard
from rootmean.metrics.diagnosis.remedies import FEWEST_ROWS, derive, is_in_time
from rootmean.options import Options

NONE_DERIVED = WayOut("remove the derived models", "derive", ())


def with_derived(dataset: Dataset, options: Options) -> Dataset:
    """The dataset with the models that `options.derive` asks for, after the user's own."""
    if not options.derive:
        return dataset
    own, predictions = own_comparison(dataset, options), dataset.predictions
    if own.rows < FEWEST_ROWS:
        raise InputError(f"A derived model needs at least {FEWEST_ROWS} rows.", NONE_DERIVED)
    if "blend" in options.derive and len(own.models) == 1:
        raise InputError("A blend needs at least two models.", NONE_DERIVED)
    derived = {_name(kind, own, dataset): derive(own, kind)[0] for kind in options.derive}
    table = pd.concat([dataset.table, pd.DataFrame(derived, dataset.table.index)], axis=1)
    seen = "earlier rows only" if is_in_time(predictions) else "other rows only"
    text = f"A derived model is made from the others, and predicts each row from a fit to {seen}."
    return replace(
        dataset,
        predictions=replace(predictions, models={**predictions.models, **derived}),
        table=table,
        notes=(*dataset.notes, Note("derived", text, NONE_DERIVED)),
    )


def own_comparison(dataset: Dataset, options: Options, derived: int = 0) -> Comparison:
    """The user's own models in order, which are all but the last few that were `derived`."""
    models = list(dataset.predictions.models.items())
    own = replace(dataset.predictions, models=dict(models[: len(models) - derived]))
    return Comparison.of(Scoreboard(own), METRICS[options.rank_by], by_series=options.series_choice)


def _name(kind: str, own: Comparison, dataset: Dataset) -> str:
    """A name that is free. A file exported with a derived model in it holds the usual one."""
    name = "Blend (derived)" if kind == "blend" else f"{own.models[0].name} rescaled (derived)"
    while name in dataset.table or name in own.predictions.models:
        name = name.removesuffix(")") + " again)"
    return name
