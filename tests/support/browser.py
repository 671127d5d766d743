"""A person at a browser, who counts their taps."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

TABLET, DESKTOP = {"width": 1024, "height": 768}, {"width": 1920, "height": 1080}
LEAST_TARGET = 44
_SMALL_TARGETS = """least => [...document.querySelectorAll('a, button, input, select, summary')]
    .filter(each => each.checkVisibility())
    .map(each => each.matches('[type=checkbox], [type=radio]') ? each.closest('label') : each)
    .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < least)
    .map(each => each.outerHTML)"""
# Everything that a page is sent passes through fetch, streams included.
_WIRETAP = """window.received = [];
const real = window.fetch;
window.fetch = async (...given) => {
    const response = await real(...given);
    const place = window.received.push('') - 1;
    const sink = new WritableStream({write: text => { window.received[place] += text }});
    response.clone().body?.pipeThrough(new TextDecoderStream()).pipeTo(sink).catch(() => {});
    return response;
};"""


class Visitor:
    def __init__(self, browser, service):
        self.service, self.errors, self.taps = service, [], 0
        context = browser.new_context(base_url=service.url, viewport=TABLET, has_touch=True)
        context.add_init_script(_WIRETAP)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", self._note)
        context.on("request", self._check_address)
        self.page = context.new_page()

    def _note(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def _check_address(self, request):
        if not request.url.startswith(self.service.url):
            self.errors.append(f"{request.url} is not served locally.")

    def enter_as(self, entry):
        """By the demo's link."""
        self.page.goto(self.service.access.link)
        with self.page.context.expect_page() as opened:
            self.page.get_by_role("button", name=re.compile(f"^{entry}")).click()
        self.page.close()
        self.page = opened.value
        self.page.wait_for_load_state()
        return self

    def sign_in(self, username, password=None):
        self.page.goto("/admin/")
        password = password or self.service.access.passwords[username]
        self.fill({"User name": username, "Password": password}, "Sign in")
        self.sees("Sign out")
        return self

    def at_kiosk(self, token):
        self.page.goto(f"/kiosk/#{token}")
        return self

    @property
    def front(self):
        dialog = self.page.locator("dialog[open]")
        return dialog if dialog.count() else self.page

    def control(self, name):
        exact = {"name": name, "exact": True}
        return self.front.get_by_role("button", **exact).or_(
            self.front.get_by_role("link", **exact)
        )

    def tap(self, *names):
        for name in names:
            self._click(self.control(name).first)

    def _click(self, control):
        """Click, and let any page that it opens load. Chromium can refuse a reload before then."""
        self.taps += 1
        control.click()
        self.page.wait_for_load_state()

    def tap_seat(self, number):
        self.taps += 1
        self.page.locator(f"[data-seat='{number}'] button").click()

    def pick(self, cards):
        for card in cards.split():
            self.taps += 1
            self.front.locator(f"button[data-key='{card}']").click()

    def fill(self, fields, submit=None):
        for label, value in fields.items():
            control = self.front.get_by_label(label, exact=True).first
            if value is True:
                control.check()
            elif control.evaluate("each => each.tagName") == "SELECT":
                control.select_option(label=value)
            else:
                control.fill(value)
        if submit:
            self._click(self.front.get_by_role("button", name=submit, exact=True).last)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    @property
    def received(self):
        """The text of each answer so far. One that is still arriving is cut short, or empty."""
        return self.page.evaluate("window.received")

    def look(self, name):
        """Check that every control can be touched, and that nothing runs off the side."""
        for size in (DESKTOP, TABLET):
            self.page.set_viewport_size(size)
            if directory := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(directory) / f"{name}-{size['width']}.png")
            assert self.page.evaluate(_SMALL_TARGETS, LEAST_TARGET) == []
            assert self.page.evaluate("document.documentElement.scrollWidth") <= size["width"]
