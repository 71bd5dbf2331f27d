"""The samples: real models' predictions, read like any other file."""

from dataclasses import dataclass
from functools import cache

from rootmean import HOME
from rootmean.readers.file import File
from rootmean.readers.reading import Files

FOLDER = HOME / "sample_data"


@dataclass(frozen=True)
class Sample:
    file: str
    unit: str
    story: str


SAMPLES = {
    "Diamond prices": Sample(
        "diamond_prices.csv",
        "$",
        "Training on log price wins RMSLE but not RMSE, and a straight line predicts "
        "negative prices.",
    ),
    "Texas home sales": Sample(
        "home_sales.csv",
        "homes",
        "Sales in 34 cities, one to three months ahead: a trained model against two rules of "
        "thumb, each with an 80% interval.",
    ),
    "Diabetes progression": Sample(
        "diabetes_progression.csv",
        "points",
        "Three models and 133 patients: too few to tell which model is best.",
    ),
}


@cache
def sample_files(title: str) -> Files:
    sample = SAMPLES[title]
    file = File(f"sample_data/{sample.file}", (FOLDER / sample.file).read_bytes())
    return Files.of([file], title=title, story=sample.story, unit=sample.unit)
