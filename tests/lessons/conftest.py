import itertools
import re
import sys
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from rootmean.ui.lessons import controls, course, stage

PAGE = Path(__file__).parents[2] / "pages" / "learn.py"
NUMBER = r"(−?\d(?:[\d,]*\d)?(?:\.\d+)?)"


@pytest.fixture
def learn():
    """Open the Learn page with these query parameters."""

    def open_page(**query):
        page = AppTest.from_file(PAGE, default_timeout=30)
        page.query_params.update(query)
        return page.run()

    return open_page


class Screen:
    """Stands in for Streamlit and keeps the words, so that thousands of settings take seconds."""

    def __init__(self):
        self.text, self.chart = "", ()

    def __getattr__(self, name):
        return self._keep

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        return False

    def _keep(self, *given, **look):
        self.text += "".join(
            f"{each}\n".replace("*", "") for each in given if isinstance(each, str)
        )
        return self

    def columns(self, spec, **look):
        return [self] * (spec if isinstance(spec, int) else len(spec))

    def pills(self, *given, **look):
        return "Show me"

    def show_chart(self, draw, alt, name):
        self.chart = draw.args
        self._keep(*draw.args, alt)

    def numbers(self, sentence):
        """The numbers where the sentence has a #, each with the slack that its rounding allows."""
        found = re.search(re.escape(sentence).replace(r"\#", NUMBER), self.text)
        assert found, f"{sentence!r} is not in {self.text!r}"
        return [
            pytest.approx(
                float(text.replace(",", "").replace("−", "-")),
                abs=0.500001 / 10 ** len(text.partition(".")[2]),
            )
            for text in found.groups()
        ]


@pytest.fixture
def sweep(monkeypatch):
    """Show a part at every setting of its controls. Yields the screen, and then each position."""
    screen, positions = Screen(), {}
    for name, module in list(sys.modules.items()):
        if name.startswith(course.__package__) and hasattr(module, "st"):
            monkeypatch.setattr(module, "st", screen)
    monkeypatch.setattr(stage, "show_shared_chart", screen.show_chart)
    for kind in controls.Control.__subclasses__():
        monkeypatch.setattr(kind, "read", lambda control: positions[control.label])

    def each_setting(show, *moved):
        stops = [getattr(control, "stops", (0, 1)) for control in moved]
        for setting in itertools.product(*stops):
            positions.update(zip((control.label for control in moved), setting, strict=True))
            screen.text = ""
            show()
            yield screen, *setting

    return each_setting
