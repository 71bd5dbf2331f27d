import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.serving import APP


@pytest.fixture
def learn():
    """Open the Learn page with these query parameters."""

    def open_page(**query):
        page = AppTest.from_file(APP.parent / "pages" / "learn.py", default_timeout=30)
        page.query_params.update(query)
        return page.run()

    return open_page
