"""The brief's colours, which both formats share with the charts on white paper."""

from dashboard.charts.style import Style

INK, SOFT_INK, RULE = Style().ink, Style().soft_ink, Style().rule
PANEL = "#F4F6F8"
BEST = "#D6EFE9"
CLEAR, UNCLEAR = "#009E73", "#E69F00"
"""The edge of the verdict. Its headline says the same in words."""
