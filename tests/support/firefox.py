"""The system's Firefox, driven through the Marionette port that is built into it.

Playwright drives only its own builds and the newest Firefox, and Debian has no geckodriver for
Selenium. Marionette's messages are WebDriver commands, each sent as `length:JSON`.
"""

import base64
import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.support.browser import TABLET
from tests.support.service import eventually

ENTER = "\ue007"
_PREFERENCES = {
    "marionette.port": 0,  # Any free one, which Firefox writes into the profile.
    "network.dns.disabled": True,  # The service has an address, and nothing else is to be reached.
    "app.normandy.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@contextmanager
def firefox(profile):
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Firefox is missing. `deploy/test --all` installs it."
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    process = subprocess.Popen(command, env=os.environ | {"HOME": str(profile)})
    try:
        port_file = profile / "MarionetteActivePort"
        port = eventually(lambda: port_file.exists() and port_file.read_text().strip())
        address = ("127.0.0.1", int(port))
        with socket.create_connection(address, 90) as link, link.makefile("rwb") as stream:
            yield Firefox(stream)
    finally:
        process.terminate()
        process.wait(60)


class Redrawn(AssertionError):
    """The page replaced an element between its being found and its being used."""


class Firefox:
    def __init__(self, stream):
        self.stream, self.sent = stream, 0
        self._read()  # Its greeting.
        self.send("NewSession", timeouts={"implicit": 30_000})
        self.send("SetWindowRect", width=TABLET["width"], height=TABLET["height"] + 90)

    def _read(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, "Firefox has gone."
            length += byte
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        self.sent += 1
        message = json.dumps([0, self.sent, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._read()
        if error:
            raise (Redrawn if error["error"] == "stale element reference" else AssertionError)(
                error
            )
        return result

    def find(self, xpath):
        (reference,) = self.send("FindElement", using="xpath", value=xpath)["value"].values()
        return reference

    def tap(self, *names):
        """Tap each button, once the page has stopped ignoring taps after the last command."""
        for name in names:
            button = f"button[normalize-space()='{name}' or @aria-label='{name}'][not(@disabled)]"
            eventually(partial(self._click, f"//body[not(contains(@class, 'busy'))]//{button}"))

    def _click(self, xpath):
        try:
            self.send("ElementClick", id=self.find(xpath))
        except Redrawn:
            return False
        return True

    def type(self, xpath, text):
        self.send("ElementSendKeys", id=self.find(xpath), text=text)

    def sees(self, text):
        self.find(f"//body[contains(., '{text}')]")

    def look(self, name):
        if directory := os.environ.get("SCREENSHOTS"):
            picture = self.send("TakeScreenshot", full=False)["value"]
            (Path(directory) / f"{name}.png").write_bytes(base64.b64decode(picture))
