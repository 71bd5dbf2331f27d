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
    with serve() as running:
        yield running


@pytest.fixture
def page(browser, server):
    """A new visitor, at laptop size. Whatever the test does, no page may raise an exception."""
    context = browser.new_context(base_url=server.url, viewport={"width": 1280, "height": 720})
    visitor = context.new_page()
    yield visitor
    exceptions = visitor.get_by_test_id("stException").count()
    context.close()
    assert exceptions == 0
