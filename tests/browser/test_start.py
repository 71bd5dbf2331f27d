"""A fresh server, as `rootmean` starts it."""

import time
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.serving import serve, settle
from benchmarks.visitor import visit
from tests.browser.steps import WIDE, download, go_to, press, scores, shows, upload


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


def test_a_deep_link_opens_a_fresh_server_and_a_restart_is_reported(browser):
    with serve() as first:
        page = visit(browser, first, "/learn?lesson=in-code")
        shows(page, "In code")
        expect(page.get_by_text("The server restarted")).to_have_count(0)
        go_to(page, "Compare")
        press(page, "Upload", "radio")
        upload(page, {"results.csv": WIDE})
        scores(page, "forest 3.00")
    with serve(port=first.port), page:
        expect(page.get_by_text("The server restarted")).to_be_visible(timeout=90_000)
        shows(page, "Compare your own predictions")
        press(page, "Sample", "radio")
        file = download(page, "Scores CSV")
        assert "Boosted" in file.path().read_text("utf-8-sig")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("secret-project")


@pytest.fixture(scope="module")
def opened(folder):
    """A server that `rootmean open` started, which gives up on a closed tab after two seconds."""
    bodies = {
        "holdout": "id,price,w\n1,10,3\n2,20,1\n",
        "old": "id,price\n1,15\n2,21\n",
        "new": "id,price\n1,11\n2,25\n",
        "unopened": "id,price\n1,10\n2,21\n",
    }
    for name, body in bodies.items():
        (folder / f"{name}.csv").write_text(body)
    holdout, old, new, _ = (str(folder / f"{name}.csv") for name in bodies)
    options = "--actual price --weight w --rank-by mae --champion old --margin 5 --rename new=Next"
    arguments = ["open", holdout, old, new, "--solution", holdout, *options.split()]
    with serve(arguments=[*arguments, "--server.disconnectedSessionTTL=2"]) as running:
        yield running


def test_every_visit_starts_on_the_opened_comparison_and_sees_no_folder(browser, opened, folder):
    unopened = str(folder / "unopened.csv")
    with visit(browser, opened) as page:
        scores(page, "Next 2.65", "old 4.36")
        press(page, "Columns and rows")
        shown = {"Rank by": "MAE", "Model in use": "old", "Weight": "w"}
        for label, value in (shown | {"File with the actual values": "holdout.csv"}).items():
            expect(page.get_by_role("combobox", name=label)).to_have_value(value)
        expect(page.get_by_role("spinbutton", name="Margin")).to_have_value("5")
        file = download(page, "JSON")
        press(page, "3 files")
        expect(page.get_by_role("button", name="Remove")).not_to_have_count(0)
        assert "secret-project" not in page.content() + file.path().read_text()
        page.keyboard.press("Escape")

        press(page, "Weight: w")
        scores(page, "Next 3.61")
        # A path in the address, or as an upload's name, is only ever a name.
        with visit(browser, opened, f"/?file={unopened}&solution={unopened}") as other:
            scores(other, "Next 2.65")
            upload(other, {unopened: "id,price\n1,12\n2,22\n"})
            scores(other, "unopened 2.00")
        page.reload()
        scores(page, "Next 2.65; old 4.36.")


def test_the_last_visitors_upload_is_released_once_their_tab_is_closed(browser, opened, tmp_path):
    size, server = 64_000_000, psutil.Process(opened.process_id)
    (file := tmp_path / "large.parquet").write_bytes(b"PAR1" + bytes(size))
    with visit(browser, opened) as page:
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_role("alert")).to_contain_text("large.parquet")
        settle(page)
        held = server.memory_info().rss
    for _ in range(300):
        if (released := held - server.memory_info().rss) > 0.9 * size:
            break
        time.sleep(0.1)
    assert released > 0.9 * size
