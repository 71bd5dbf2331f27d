from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

PAGE = Path(__file__).parents[2] / "pages" / "learn.py"


@pytest.fixture
def learn():
    """Open the Learn page with these query parameters."""

    def open_page(**query):
        page = AppTest.from_file(PAGE, default_timeout=30)
        page.query_params.update(query)
        return page.run()

    return open_page
