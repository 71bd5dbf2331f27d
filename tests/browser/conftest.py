"""A real server and a real browser. Without Chromium these tests skip, except in CI."""

import os

import pytest
from playwright.sync_api import expect

from benchmarks.serving import find_chromium, serve
from benchmarks.visitor import chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def server(browser):
    """Each pytest-xdist worker has its own."""
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def context(browser, server):
    """Shared, so that Streamlit's scripts are fetched and compiled once."""
    viewport = {"width": 1280, "height": 720}
    with browser.new_context(base_url=server.url, viewport=viewport) as shared:
        yield shared


@pytest.fixture
def page(context, server):
    """A new visitor, at laptop size. Whatever the test does, no page may raise an exception."""
    visitor = context.new_page()
    yield visitor
    exceptions = visitor.get_by_test_id("stException").count()
    for tab in context.pages:
        if tab.url.startswith(server.url):
            tab.evaluate("localStorage.clear()")
        tab.close()
    assert exceptions == 0
