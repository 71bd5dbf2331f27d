"""What a visitor does, in the words of the browser tests."""

import re

from playwright.sync_api import expect

from benchmarks.serving import settle

PHONE = {"width": 390, "height": 844}
# Forest misses every row by 3, and linear by 7.
WIDE = "id,actual,forest,linear\n1,10,13,17\n2,20,17,13\n3,30,33,37\n4,45,42,38\n"


def upload(page, files):
    settle(page)
    page.locator("input[type=file]").set_input_files(
        [
            {
                "name": name,
                "mimeType": "",
                "buffer": data.encode() if isinstance(data, str) else data,
            }
            for name, data in files.items()
        ]
    )


def paste(page, text):
    press(page, re.compile(r"^Paste\b"))
    page.get_by_role("textbox", name="Cells copied").fill(text.replace(",", "\t"))
    page.get_by_role("button", name="Compare this table").click()


def press(page, name, role="button"):
    settle(page)
    page.get_by_role(role, name=name).first.click()


def go_to(page, name):
    """Follow a page's link. Until the old page has gone, it would pass for a settled new one."""
    press(page, name, "link")
    expect(page).to_have_url(re.compile(rf"/{name.lower() * (name != 'Compare')}(\?|$)"))
    settle(page)


def download(page, label):
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    return started.value


def pick(page, label, option):
    # A list closes when the page scrolls, so the scrolling must be over before the click.
    settle(page)
    page.get_by_role("combobox", name=label).first.scroll_into_view_if_needed()
    press(page, label, "combobox")
    page.get_by_role("option", name=option, exact=True).click()


def enter(page, label, text, role="textbox"):
    settle(page)
    field = page.get_by_role(role, name=label, exact=True)
    field.fill(text)
    field.press("Enter")


def shows(page, text):
    expect(page.get_by_test_id("stMain")).to_contain_text(text)


def scores(page, *expected):
    """The bars' alt text has each of these, such as "forest 3.00"."""
    for text in expected:
        expect(
            page.get_by_alt_text("RMSE Comparison").and_(page.get_by_alt_text(text))
        ).to_be_attached()
