"""A fresh server, as `rootmean` starts it."""

from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.serving import serve, settle
from benchmarks.visitor import PICTURES, visit


def test_the_first_load_is_a_finished_comparison_and_contacts_nobody_else(page):
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page.goto("/")
    expect(page.get_by_role("heading", name="Boosted wins on RMSE")).to_be_in_viewport()
    expect(page.get_by_alt_text("RMSE Comparison")).to_be_in_viewport(ratio=1)
    expect(page.get_by_alt_text("Scatterplot")).to_have_count(3)
    settle(page)
    expect(page.get_by_text("Deploy")).to_have_count(0)
    assert hosts - {None} == {"127.0.0.1"}


def test_the_server_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process_id).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/diagnose", "Bias or noise?"),
        ("/simulate", "Draw again"),
        ("/learn?lesson=in-code", "In code"),
    ],
)
def test_a_deep_link_works_as_a_fresh_servers_first_visit(browser, path, words):
    with serve() as fresh, visit(browser, fresh, path) as page:
        expect(page.get_by_text(words).first).to_be_visible()
        expect(page.get_by_test_id("stException")).to_have_count(0)
        page.get_by_role("link", name="Compare", exact=False).first.click()
        expect(page.locator(PICTURES)).to_have_count(5)
