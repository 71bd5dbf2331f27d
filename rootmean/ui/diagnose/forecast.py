"""The Diagnose page's sections for forecasts."""

from rootmean.ui.view import View


def show_forecast(view: View) -> None:
    """Nothing, for data without times or prediction intervals."""
