"""Real Chromium against a real `casino up --demo`. SCREENSHOTS=DIR keeps pictures of the pages."""

import os
import shutil
import uuid

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Visitor

OTHER_NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


# Django refuses queries while Playwright's event loop runs, so it must not outlive its module.
@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), *OTHER_NAMES)
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Chromium is missing. `deploy/test --all` installs it."
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, demo):
    """Makes a visitor with a browser of their own. Any script error or blocked content fails."""
    visitors = []

    def visit():
        visitors.append(Visitor(browser, demo))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def dealing(demo, visit):
    """A live table of guests, with its dealer at the console."""

    def dealing(game, players, stakes, name=None, **setup):
        name = name or f"Table {uuid.uuid4().int % 10**4}"
        table = demo.floor.live(players, game, 20_000, stakes=stakes, name=name, **setup)
        dealer = visit().sign_in(table.dealer.username, table.dealer.password)
        dealer.sees(name)
        dealer.taps = 0
        return dealer, table

    return dealing
