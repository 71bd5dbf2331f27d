"""Set each row's miss beside those of its peers: the rows with predictions of the same size."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy

from ...scoring.arrays import Codes, Floats

PEERS = 40
"""Sets this small follow the errors' size closely, even in the tail of a skewed target."""


@dataclass(frozen=True, eq=False)
class Peers:
    """The rows, in sets of about PEERS by the size of some value."""

    codes: Codes
    """Each row's set, from that of the smallest values."""
    shuffled: Codes
    """The rows in a fixed random order. It breaks ties, which would otherwise follow the file."""

    @classmethod
    def by(cls, sizes: Floats) -> Self:
        rows = len(sizes)
        shuffled = np.random.default_rng(0).permutation(rows)
        codes = np.empty(rows, np.intp)
        order = shuffled[np.argsort(sizes[shuffled], kind="stable")]
        codes[order] = np.arange(rows) * max(rows // PEERS, 1) // rows
        return cls(codes, shuffled)

    def ranks(self, values: Floats) -> Floats:
        """Each value's rank among its peers, as a fraction between 0 and 1."""
        order, sizes = self._order(values), np.bincount(self.codes)
        places = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        ranks = np.empty(len(order))
        ranks[order] = (places + 0.5) / np.repeat(sizes, sizes)
        return ranks

    def medians(self, values: Floats) -> Floats:
        """The median of the values among each row's peers."""
        sizes = np.bincount(self.codes)
        return values[self._order(values)[np.cumsum(sizes) - sizes // 2 - 1]][self.codes]

    def means(self, values: Floats, weights: Floats) -> Floats:
        """The weighted mean of the values in each set, or NaN where it has no weight."""
        return np.bincount(self.codes, values * weights) / np.bincount(self.codes, weights)

    def _order(self, values: Floats) -> Codes:
        by_value = self.shuffled[np.argsort(values[self.shuffled], kind="stable")]
        # NumPy sorts 16-bit integers in linear time.
        codes = self.codes.astype(np.min_scalar_type(self.codes.max()))
        return np.asarray(by_value[np.argsort(codes[by_value], kind="stable")])


def miss_scores(peers: Peers, misses: Floats) -> Floats:
    """How large each miss is among its peers, as a standard normal score."""
    scores: Floats = scipy.special.ndtri(peers.ranks(misses))
    return scores


def loss_scores(peers: Peers, misses: Floats, rival_misses: Floats) -> Floats:
    """How much closer the rival is in each row, as a score that is standard normal if they tie."""
    gaps = misses - rival_misses
    scores: Floats = np.sign(gaps) * scipy.special.ndtri((1 + peers.ranks(np.abs(gaps))) / 2)
    return scores
