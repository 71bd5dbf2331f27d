"""Diagnosis: where the models go wrong, why, and what would help, each worked out on demand."""

from dataclasses import dataclass, replace

import numpy as np

from rootmean.cache import Cache
from rootmean.dataset import Dataset
from rootmean.findings import InputError
from rootmean.metrics import Comparison, Metric
from rootmean.metrics.diagnosis.disagreement import Disagreement, disagreement_of
from rootmean.metrics.diagnosis.errors import (
    Box,
    Histograms,
    biggest_misses,
    rows_in,
    rows_to_plot,
)
from rootmean.metrics.diagnosis.remedies import Remedy, remedies_of
from rootmean.metrics.diagnosis.segments import SegmentLoss, Segments, segment_losses
from rootmean.metrics.diagnosis.shares import Shares
from rootmean.metrics.diagnosis.spots.weak import Spot, WeakSpots
from rootmean.metrics.inference.scoreboard import ModelScores
from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.sums import sum_terms
from rootmean.metrics.wording.rounding import some_of
from rootmean.options import DEFAULTS, Options
from rootmean.readers.lookup import find, named

from .derived import own_comparison, with_derived
from .spots import rows_of, search, where_of

__all__ = ["Diagnosis", "with_derived"]

MOST_MISSES = 200
MOST_POINTS = 4000


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """The findings about one comparison. Each is cached under all that it depends on."""

    dataset: Dataset
    comparison: Comparison
    cache: Cache
    options: Options = DEFAULTS

    @property
    def weak_spots(self) -> WeakSpots:
        """Where the leader is unusually far off or clearly loses, from a search of every column."""
        return self.cache.remember(
            ("weak spots", self.comparison), lambda: search(self.dataset, self.comparison)
        )

    def where(self, spot: Spot) -> tuple[str, ...]:
        """The `where` option that selects exactly a spot's rows, with any filter now in force."""
        return where_of(spot, self.dataset, self.options.where)

    @property
    def own_comparison(self) -> Comparison:
        """The comparison without the derived models, which is what remedies are made from."""
        if not self.options.derive:
            return self.comparison
        return self.cache.remember(
            ("own", self.comparison),
            lambda: own_comparison(self.dataset, self.options, len(self.options.derive)),
        )

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """A blend and a straight-line correction, each tested against the best model."""
        own = self.own_comparison
        return self.cache.remember(("remedies", own), lambda: remedies_of(own))

    @property
    def disagreement(self) -> Disagreement | None:
        """Why RMSE and RMSLE put different models first, if they do."""
        return self.cache.remember(
            ("disagreement", self.comparison), lambda: disagreement_of(self.comparison)
        )

    def scores_of(self, wanted: str | None) -> ModelScores:
        """The model of this name, in any letter case. Without a name, the leader."""
        models = {model.name: model for model in self.comparison.models}
        if (name := named(wanted or next(iter(models)), list(models))) is None:
            raise InputError(f"There is no model {wanted}.", f"choose from {some_of(list(models))}")
        return models[name]

    def misses(self, model: str, within: Box | Spot | None = None) -> tuple[Codes, int]:
        """The positions of a model's biggest misses, and how many rows they were chosen from."""
        predictions = self.dataset.predictions

        def choose() -> tuple[Codes, int]:
            among = None
            if isinstance(within, Box):
                among = rows_in(predictions, model, within)
            elif within is not None:
                among = np.flatnonzero(rows_of(within.clauses, self.dataset.table))
            return biggest_misses(predictions, model, MOST_MISSES, among)

        return self.cache.remember(("misses", self.dataset, model, within), choose)

    def plotted(self, model: str) -> Codes:
        """The positions of the rows to draw in a chart of the model's errors."""
        return self.cache.remember(
            ("plotted", self.dataset, model),
            lambda: rows_to_plot(self.dataset.predictions, model, MOST_POINTS),
        )

    @property
    def training_scores(self) -> dict[str, float]:
        """Each model's score on the rows that were left out as training rows, if there are any."""
        training, metric = self.dataset.training, self.comparison.metric
        if training is None or not len(rows := training.without_zero_weights()):
            return {}
        rows = replace(rows, clip_negative=self.dataset.predictions.clip_negative)
        scores = self.cache.remember(
            ("training", self.dataset, metric), lambda: metric.values(sum_terms(rows, metric.terms))
        )
        return dict(zip(rows.models, scores[:, 0].tolist(), strict=True))

    @property
    def split_columns(self) -> list[str]:
        """The columns to offer for segments: `by`, those with something to show, and the rest."""
        found, actual = self.weak_spots, self.dataset.predictions.names.actual
        asked = [self.column_named(self.options.by)] if self.options.by else []
        telling = [name for spot in found.spots for name, _ in spot.clauses]
        telling += [actual] if not telling and self.losses(actual) else []
        usual = (*found.columns, *self.dataset.segment_columns, actual)
        return list(dict.fromkeys((*asked, *telling, *usual)))

    def column_named(self, column: str) -> str:
        """The header of a column that was given in any letter case, or by its position from 1."""
        actual = self.dataset.predictions.names.actual
        return find(column, [*map(str, self.dataset.table)]) or named(column, [actual]) or column

    def segments(self, column: str) -> Segments:
        """Every model's scores in each segment of a column."""
        name = self.column_named(column)
        return self.cache.remember(
            ("segments", self.comparison.board, name),
            lambda: Segments.of(self.dataset.predictions, self.dataset.split(name)),
        )

    def losses(self, column: str) -> list[SegmentLoss]:
        """The segments of a column in which a rival clearly beats the overall winner."""
        segments = self.segments(column)
        return self.cache.remember(
            ("losses", self.comparison, segments), lambda: segment_losses(segments, self.comparison)
        )

    @property
    def sizes(self) -> Segments:
        """The segments by the size of the actual value."""
        return self.segments(self.dataset.predictions.names.actual)

    def shares(self, metric: Metric) -> Shares:
        """How the loss behind RMSE or RMSLE is shared among those sizes."""
        sizes = self.sizes
        return self.cache.remember(("shares", sizes, metric), lambda: Shares.of(sizes, metric))

    @property
    def histograms(self) -> Histograms:
        board = self.comparison.board
        return self.cache.remember(("histograms", board), lambda: Histograms.of(board))
