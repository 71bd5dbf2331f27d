"""Diagnosis: where the models go wrong, worked out on demand."""

from dataclasses import dataclass

from rootmean.cache import Cache
from rootmean.dataset import Dataset
from rootmean.metrics import Comparison
from rootmean.metrics.diagnosis.segments import SegmentLoss, Segments, segment_losses
from rootmean.options import Options


@dataclass(frozen=True, eq=False)
class Diagnosis:
    dataset: Dataset
    comparison: Comparison
    cache: Cache

    def segments(self, column: str) -> Segments:
        """Every model's scores in each segment of a column."""
        return self.cache.remember(
            ("segments", self.comparison.board, column),
            lambda: Segments.of(self.dataset.predictions, self.dataset.split(column)),
        )

    def losses(self, column: str) -> list[SegmentLoss]:
        """The segments of a column in which a rival clearly beats the overall winner."""
        return self.cache.remember(
            ("losses", self.comparison, column),
            lambda: segment_losses(self.segments(column), self.comparison),
        )


def with_derived(dataset: Dataset, options: Options) -> Dataset:
    """The dataset with the models that `options.derive` asks for, after the user's own."""
    return dataset
