"""The formats of a brief. Each one's libraries are slow to import, and so wait to be used."""

from .outline import Outline

MEDIA_TYPES = {".pdf": "application/pdf", ".html": "text/html"}
"""By file extension."""


def render(outline: Outline, extension: str) -> bytes:
    if extension == ".pdf":
        from .pdf import to_pdf

        return to_pdf(outline)
    from .html import to_html

    return to_html(outline)
