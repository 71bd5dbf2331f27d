import io
import textwrap

import openpyxl
import pytest

from rootmean.dataset import InputError
from rootmean.readers.choices import Choices
from rootmean.readers.file import File
from rootmean.readers.reading import load


def _file(name, content):
    if isinstance(content, str):
        content = textwrap.dedent(content).removeprefix("\n").encode()
    return File(name, content)


@pytest.fixture(scope="session")
def read():
    """Load one file's text or bytes, or several as {name: content}, with any choices."""

    def read(content, **choices):
        contents = content if isinstance(content, dict) else {"results.csv": content}
        return load([_file(*item) for item in contents.items()], Choices(**choices))

    return read


@pytest.fixture(scope="session")
def refusal(read):
    """The message with which the reader refuses."""

    def refusal(content, **choices):
        with pytest.raises(InputError) as caught:
            read(content, **choices)
        return str(caught.value)

    return refusal


@pytest.fixture(scope="session")
def numbers(read):
    """What gets scored: the actual values, and each model's predictions."""

    def numbers(content, **choices):
        predictions = read(content, **choices).predictions
        models = {name: values.tolist() for name, values in predictions.models.items()}
        return predictions.actual.tolist(), models

    return numbers


@pytest.fixture(scope="session")
def workbook():
    """The bytes of a workbook with these sheets, each a list of rows."""

    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(data := io.BytesIO())
        return data.getvalue()

    return workbook
