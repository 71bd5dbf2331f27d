"""Made-up data, and the briefs of it as a reader gets them."""

import io
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from rootmean.analysis import Analysis
from rootmean.charts.style import Style
from rootmean.dataset import Dataset
from rootmean.metrics import ColumnNames, Comparison, Predictions
from rootmean.reports.brief.contents import outline_of
from rootmean.reports.brief.cover import Cover
from rootmean.reports.brief.formats import render
from rootmean.reports.brief.outline import Outline


@dataclass(frozen=True)
class Brief:
    comparison: Comparison
    outline: Outline

    def file(self, extension):
        return render(self.outline, extension)

    def pages(self):
        return PdfReader(io.BytesIO(self.file(".pdf"))).pages

    def soup(self):
        return BeautifulSoup(self.file(".html"), "html.parser")

    def text(self, extension):
        if extension == ".pdf":
            return Text(" ".join(page.extract_text() for page in self.pages()))
        return Text(self.soup().body.get_text(" "))

    def first_page(self, extension):
        if extension == ".pdf":
            return Text(self.pages()[0].extract_text())
        return Text(self.soup().section.get_text(" "))


class Text(str):
    """Holds a phrase wherever its lines were broken."""

    def __contains__(self, phrase):
        return "".join(phrase.split()) in "".join(self.split())


def made_up(names=("Forest", "Linear"), rows=400, weak_region="South"):
    """Each model is noisier than the last, but the first is far worse in a tenth of the rows."""
    random = np.random.default_rng(1)
    actual = random.uniform(100, 200, rows)
    weak = np.arange(rows) % 10 == 0
    spreads = [np.where(weak, 6, 0.1), *(3 + np.arange(len(names) - 1))]
    table = pd.DataFrame(
        {
            "customer": np.arange(rows) + 7_310_000,
            "region": pd.Categorical.from_codes(weak.astype(int), ["North", weak_region]),
            "price": actual,
        }
    )
    for name, spread in zip(names, spreads, strict=True):
        table[name] = actual + spread * random.choice([-1, 1], rows) * random.uniform(
            0.5, 1.5, rows
        )
    predictions = Predictions.of(actual, table[list(names)], names=ColumnNames("price"))
    origin = (("File", "prices.csv"), ("SHA-256", "5e" * 32))
    return Dataset("prices.csv", predictions, table, ("customer",), ("region",), origin=origin)


def brief_of(dataset, *, style=None, metric="rmse", clip=False, by=None, **cover):
    analysis = Analysis(dataset).changed(rank_by=metric, clip_negative=clip, by=by)
    return Brief(
        analysis.comparison,
        outline_of(analysis, style or Style(), Cover(**cover)),
    )


@pytest.fixture(scope="session")
def make_dataset():
    return made_up


@pytest.fixture(scope="session")
def make_brief():
    return brief_of


@pytest.fixture(params=[".pdf", ".html"])
def extension(request):
    return request.param
