"""Give models the names that the user wants in the verdict and the brief."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rootmean.dataset import Dataset
from rootmean.findings import InputError, WayOut
from rootmean.metrics import Predictions
from rootmean.metrics.scoring.labels import fold
from rootmean.metrics.wording.rounding import some_of


def new_names(dataset: Dataset, renames: Sequence[str]) -> dict[str, str]:
    """Read each `OLD=NEW`. A model's own name may hold an equals sign, as `mtry=2` does."""
    if not renames:
        return {}
    models = list(dataset.predictions.models)
    names = dict(_parsed(text, models) for text in renames)
    taken = [fold(names.get(name, name)) for name in dict.fromkeys([*dataset.table, *models])]
    for name in names.values():
        if taken.count(fold(name)) > 1:
            raise InputError(f"The name {name} is taken.", WayOut("choose another", "rename"))
    return names


def renamed(dataset: Dataset, names: Mapping[str, str]) -> Dataset:
    if not names:
        return dataset

    def with_names(predictions: Predictions) -> Predictions:
        models = {names.get(name, name): values for name, values in predictions.models.items()}
        return replace(predictions, models=models)

    table = dataset.table.copy(deep=False)
    table.columns = table.columns.map(lambda name: names.get(name, name))
    return replace(
        dataset,
        predictions=with_names(dataset.predictions),
        training=with_names(dataset.training) if dataset.training else None,
        table=table,
    )


def _parsed(text: str, models: Sequence[str]) -> tuple[str, str]:
    by_fold = {fold(name): name for name in models}
    for place in reversed([place for place, letter in enumerate(text) if letter == "="]):
        old, new = text[:place], text[place + 1 :].strip()
        if new and fold(old) in by_fold:
            return old if old in models else by_fold[fold(old)], new
    raise InputError(
        f"{text} does not rename one of {some_of(models)}.", WayOut("write OLD=NEW", "rename")
    )
