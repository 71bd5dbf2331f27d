"""Style: what a user can change about the charts, and the colours that follow from it."""

from dataclasses import dataclass

from rootmean.metrics import Metric
from rootmean.metrics.scoring.registry import RMSE, RMSLE

# Each is safe for the common kinds of colour blindness.
PALETTES = {
    "Okabe–Ito": ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8C8C8C"),
    "Tol bright": ("#4477AA", "#EE6677", "#228833", "#CCBB44", "#66CCEE", "#AA3377", "#999999"),
    "Tol vibrant": ("#EE7733", "#0077BB", "#33BBEE", "#EE3377", "#CC3311", "#009988", "#999999"),
    "Greys, for print": ("#6B6B6B", "#9A9A9A", "#808080"),
}
MARKERS = {"Circle": "o", "Square": "s", "Triangle": "^", "Diamond": "D", "Cross": "X", "Plus": "P"}


@dataclass(frozen=True)
class Style:
    palette: str = "Okabe–Ito"
    marker: str = "Circle"
    point_size: float = 4.0
    """The width of a marker, in points."""
    opacity: float = 0.5
    bars: tuple[Metric, ...] = (RMSE, RMSLE)
    annotated: tuple[Metric, ...] = (RMSE, RMSLE)
    decimals: int | None = None
    """The decimals in the annotations. None gives as many as tell the models apart."""
    overlay: bool = False
    log_axes: bool = False
    full_range: bool = False
    """Whether the scatterplots' axes reach every point, however wild."""
    added: tuple[str, ...] = ()
    """The names of models to chart beside the best few."""
    dark: bool = False

    def colour(self, position: int) -> str:
        colours = PALETTES[self.palette]
        return colours[position % len(colours)]

    def shape(self, position: int) -> str:
        """Models that share a panel differ in shape too, so colour never stands alone."""
        step = position if self.overlay else 0
        return list(MARKERS.values())[(list(MARKERS).index(self.marker) + step) % len(MARKERS)]

    @property
    def paper(self) -> str:
        return "#0E1117" if self.dark else "#FFFFFF"

    @property
    def ink(self) -> str:
        return "#ECEFF4" if self.dark else "#1F2933"

    @property
    def soft_ink(self) -> str:
        return "#A3ACB9" if self.dark else "#5B6675"

    @property
    def rule(self) -> str:
        return "#2E3542" if self.dark else "#DFE3E8"
