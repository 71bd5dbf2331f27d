"""What a colleague would notice about a column of predictions before trusting its score."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    """Something seen in one model's predictions that is likelier a slip than a weakness."""

    kind: str
    """copy, twin, constant, scale, shift or unused."""
    model: str
    text: str
    """What was seen, and what the score would be without it."""
    headline: str | None = None
    """Where it could change the outcome, the words that take the place of a winner."""
