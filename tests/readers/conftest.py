import io
import textwrap

import openpyxl
import pytest

from rootmean.findings import InputError, as_flag
from rootmean.options import DEFAULTS
from rootmean.readers.file import File
from rootmean.readers.parse.document import Document
from rootmean.readers.progress import silent
from rootmean.readers.reading import Files


def _file(name, content):
    if isinstance(content, str):
        content = textwrap.dedent(content).removeprefix("\n").encode()
    return File(name, content)


@pytest.fixture(scope="session")
def read():
    """Load one file's text or bytes, or several as {name: content}, with any choices."""

    def read(content, **choices):
        contents = content if isinstance(content, dict) else {"results.csv": content}
        files = Files.of(_file(*item) for item in contents.items())
        return files.read(DEFAULTS.changed(**choices)).result()

    return read


@pytest.fixture(scope="session")
def refusal(read):
    """The message with which the reader refuses."""

    def refusal(content, **choices):
        with pytest.raises(InputError) as caught:
            read(content, **choices)
        return caught.value.worded(as_flag)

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


@pytest.fixture(scope="session")
def parse():
    """One file's text or bytes as a Table, before any column is given a role."""

    def parse(content):
        data = content.encode() if isinstance(content, str) else content
        return Document(File("results.csv", data)).table(DEFAULTS, silent)

    return parse
