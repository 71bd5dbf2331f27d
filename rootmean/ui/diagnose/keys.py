"""Widget keys for choices that belong to one set of data."""

from rootmean.ui.view import View


def key_for(view: View, choice: str) -> str:
    """A key that changes with the data, so that a new file does not inherit the choice."""
    return f"{choice} in {hash((view.analysis.source.origin, view.analysis.target))}"
