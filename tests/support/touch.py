"""A player at a kiosk that has no keyboard and no mouse, and the checks of each screen."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import _SMALL_TARGETS, LEAST_TARGET, TABLET

UPRIGHT = {"width": 1080, "height": 1920}
LEAST_TYPE = 16
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_AXE_OPTIONS = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"], "preload": False}
# A card's rank and suit are a picture, which scales with the table.
_SMALL_TYPE = """least => [...document.querySelectorAll('body :not(.card, .card *)')]
    .filter(each => each.checkVisibility())
    .filter(each => [...each.childNodes].some(node => node.data?.trim()))
    .filter(each => parseFloat(getComputedStyle(each).fontSize) < least)
    .map(each => each.outerHTML)"""


class Finger:
    """Works a visitor's page by taps alone."""

    def __init__(self, visitor):
        self.visitor, self.page, self.sees = visitor, visitor.page, visitor.sees
        self.dock = self.page.locator(".dock")
        self.checked = set()

    def tap(self, *names):
        for name in names:
            self.visitor.control(name).first.tap()

    def open_table(self, table):
        self.page.locator(f"[data-key='table {table.id}']").tap()

    def type(self, label, text):
        """Tap a field, and then spell the text on the keys. Return the field."""
        field = self.visitor.front.get_by_label(label, exact=True)
        field.tap()
        for character in text:
            self.press("Space" if character == " " else character)
        return field

    def press(self, key):
        self.page.locator(".keys").get_by_role("button", name=key, exact=True).tap()

    def is_offered(self, name):
        expect(self.visitor.control(name).first).to_be_visible()

    def check(self, name):
        """Check a screen, the first time that it is met: axe, and sizes either way up."""
        if name in self.checked:
            return
        self.checked.add(name)
        page = self.page
        for size in (UPRIGHT, TABLET):
            page.set_viewport_size(size)
            if directory := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(directory) / f"touch-{name}-{size['width']}.png")
            assert page.evaluate(_SMALL_TARGETS, LEAST_TARGET) == [], name
            assert page.evaluate(_SMALL_TYPE, LEAST_TYPE) == [], name
            assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], name
        assert self.violations() == [], name

    def violations(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate(
            "async options => (await axe.run(options)).violations", _AXE_OPTIONS
        )
        return [
            (rule["id"], node["html"], node["failureSummary"])
            for rule in found
            for node in rule["nodes"]
        ]
