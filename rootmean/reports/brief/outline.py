"""Outline: a brief's content, with no layout. All of its text is plain, never markup."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Caption:
    """Small print about what is above it."""

    text: str


@dataclass(frozen=True)
class AuthorNote:
    """The author's own words."""

    text: str


@dataclass(frozen=True)
class Answer:
    """The verdict, set apart from the rest."""

    headline: str
    paragraphs: tuple[str, ...]
    clear: bool


@dataclass(frozen=True)
class Picture:
    png: bytes
    width: int
    height: int
    alt: str


@dataclass(frozen=True)
class Gallery:
    pictures: tuple[Picture, ...]
    across: float
    """How many fill the width of a page."""


@dataclass(frozen=True)
class Spread:
    """A titled paragraph beside a picture, each half a page wide."""

    title: str
    text: str
    picture: Picture


@dataclass(frozen=True)
class Cell:
    text: str
    best: bool = False


@dataclass(frozen=True)
class Heading:
    heading: str
    numeric: bool
    """Its cells are short and set to the right. Other columns hold names, of any length."""


@dataclass(frozen=True)
class TableBlock:
    """A table. The first cell of a row names it."""

    columns: tuple[Heading, ...]
    rows: tuple[tuple[Cell, ...], ...]


@dataclass(frozen=True)
class Facts:
    """Terms, each with its value or its meaning."""

    entries: tuple[tuple[str, str], ...]


type Block = Paragraph | Caption | AuthorNote | Answer | Gallery | Spread | TableBlock | Facts


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Outline:
    title: str
    subtitle: str
    first_page: tuple[Block, ...]
    sections: tuple[Section, ...]
    """The first shares the first page, where that has the room."""
    maker: str
    """The program and its version."""
