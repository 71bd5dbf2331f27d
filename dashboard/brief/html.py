"""An outline as one HTML file that runs no script and fetches nothing."""

from base64 import b64encode
from pathlib import Path

import jinja2

from . import colours
from .outline import Outline

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["kind"] = lambda block: type(block).__name__
_TEMPLATES.filters["base64"] = lambda data: b64encode(data).decode()


def to_html(outline: Outline) -> bytes:
    page = _TEMPLATES.get_template("page.html.jinja").render(outline=outline, colours=colours)
    return page.encode(errors="replace")
