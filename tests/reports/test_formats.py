"""The two files: their size, their pages, and users' text in them."""

import re
from dataclasses import replace

import pytest

from rootmean.charts.theme import FONTS
from rootmean.reports.brief import sheet
from rootmean.reports.brief.outline import (
    Cell,
    Facts,
    Gallery,
    Heading,
    Paragraph,
    Section,
    TableBlock,
)

MARKUP = ["<script>alert(1)</script>", "=1+1", "$a$", "**b**", "<b>&amp;", '"{nb}" {{ 7*7 }}']
LONG_NAMES = [f"gradient_boosting_{'with_many_features_' * 5}{index:02}" for index in range(20)]


@pytest.fixture(scope="module")
def marked_up(make_dataset, make_brief):
    dataset = make_dataset(MARKUP, weak_region="<i>__south__")
    return make_brief(dataset, title="</title><u>--t--", note="[a](b) <img src=x>", unit="<br>")


@pytest.fixture(scope="module")
def crowded(make_dataset, make_brief):
    dataset = make_dataset(LONG_NAMES, rows=60)
    return make_brief(dataset, metric="mae", title="A long title " * 9, note="A long note. " * 46)


def with_block(brief, block):
    return replace(brief, outline=replace(brief.outline, sections=(Section("Extra", (block,)),)))


def titled(brief, title):
    return replace(brief, outline=replace(brief.outline, title=title))


@pytest.mark.parametrize("rows", [1_000, 4_000, 1_000_000])
def test_five_models_take_under_500_kb(make_dataset, make_brief, rows):
    brief = make_brief(make_dataset(list("ABCDE"), rows))
    assert len(brief.file(".pdf")) < 500_000
    assert len(brief.file(".html")) < 500_000


def test_users_text_is_shown_as_typed(marked_up, extension):
    text = marked_up.text(extension)
    for typed in (*MARKUP, "<i>__south__", "</title><u>--t--", "[a](b) <img src=x>", "<br>"):
        assert typed in text


def test_the_html_has_no_script_and_refers_to_nothing_outside_itself(marked_up):
    soup = marked_up.soup()
    assert not soup.find_all(["script", "iframe", "object", "a", "b", "i", "u", "br"])
    attributes = [item for tag in soup.find_all() for item in tag.attrs.items()]
    assert not [name for name, _ in attributes if name.startswith("on")]
    assert all(value.startswith("data:") for name, value in attributes if name in ("src", "href"))
    assert not re.search(r"url\(|@import|://", str(soup))


def test_every_picture_has_alt_text(marked_up):
    images = marked_up.soup().find_all("img")
    assert len(images) == 3 + len(MARKUP)
    assert all(image["alt"] for image in images)
    assert MARKUP[-1] in images[1]["alt"]


def test_the_pdf_has_accented_cyrillic_and_greek_text(marked_up):
    assert "Élevé Лес Δοκιμή" in titled(marked_up, "Élevé Лес Δοκιμή").first_page(".pdf")


@pytest.mark.skipif(len(FONTS) == 1, reason="no Chinese, Japanese or Korean font is installed")
def test_the_pdf_has_cjk_text_and_embeds_only_the_letters_used(marked_up):
    brief = titled(marked_up, "模型 モデル 모델")
    # pypdf reads a zero byte before each letter of an OpenType CJK font.
    assert "模型 モデル 모델" in brief.first_page(".pdf").replace("\0", "")
    assert len(brief.file(".pdf")) < 500_000


def test_a_letter_with_no_font_is_marked_and_not_dropped(marked_up, monkeypatch):
    monkeypatch.setattr(sheet, "FONTS", FONTS[:1])
    assert "v2 \ufffd\ufffd" in titled(marked_up, "v2 模型").first_page(".pdf")


def test_control_characters_and_undecodable_bytes_do_no_harm(marked_up, extension):
    assert "after" in titled(marked_up, "before\x00\x1b\udcff after").first_page(extension)


def test_a_crowded_first_page_stays_one_page(crowded):
    page = crowded.first_page(".pdf")
    assert crowded.comparison.verdict.summary in page
    assert "on 60 rows" in page
    assert len(crowded.pages()[0].images) == 4


def test_every_model_is_scored_somewhere(crowded, extension):
    text = crowded.text(extension)
    assert all(name in text for name in LONG_NAMES)
    assert "best 12 of 20 models" in text


def test_pages_are_numbered(crowded):
    pages = crowded.pages()
    for number, page in enumerate(pages, 1):
        assert re.search(rf"Page {number} of\s+{len(pages)}(?!\d)", page.extract_text())


def test_every_chart_lies_whole_above_the_footer(crowded):
    placed = r"([\d.]+) 0 0 ([\d.]+) (-?[\d.]+) (-?[\d.]+) cm /I\d+ Do"
    boxes = [
        [float(number) for number in box]
        for page in crowded.pages()
        for box in re.findall(placed, page.get_contents().get_data().decode("latin-1"))
    ]
    assert len(boxes) == 4 + 12
    for width, height, left, bottom in boxes:
        assert 40 < left < left + width < 595 - 40
        assert 45 < bottom < bottom + height < 842 - 40


def test_no_table_row_is_split_and_the_headings_repeat(marked_up):
    rows = tuple((Cell(f"start {'word ' * 36}end"), Cell("1")) for _ in range(60))
    grid = TableBlock((Heading("Names", numeric=False), Heading("Score", numeric=True)), rows)
    pages = [page.extract_text() for page in with_block(marked_up, grid).pages()]
    pages = [page for page in pages if "start" in page]
    assert len(pages) > 1
    assert all(page.count("start") == page.count("end") and "Names" in page for page in pages)


def test_text_longer_than_a_page_does_not_stop_the_pdf(marked_up):
    grid = TableBlock((Heading("Names", numeric=False),), ((Cell(f"{'word ' * 2000}tail"),),))
    assert "tail" in with_block(marked_up, grid).text(".pdf")
    facts = Facts((("Models", f"{'word ' * 2000}tail"),))
    assert "tail" in with_block(marked_up, facts).text(".pdf")


@pytest.mark.parametrize("lines", [44, 47, 50])
def test_a_page_break_never_parts_a_sentence_from_its_chart(marked_up, lines):
    chart = Gallery(marked_up.outline.first_page[-1].pictures[:1], 2)
    sections = (
        Section("First", (Paragraph("Short."),)),
        Section("Filler", (Paragraph("\n".join(["line"] * lines)),)),
        Section("Horizons", (Paragraph("It grows."), chart)),
    )
    pages = replace(marked_up, outline=replace(marked_up.outline, sections=sections)).pages()
    assert "It grows." in pages[-1].extract_text()
