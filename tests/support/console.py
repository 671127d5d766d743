"""A member of staff at the console, without a browser. CSRF is checked as it is in earnest."""

import html
import re
import uuid

from django.test import Client


class Console:
    def __init__(self, caller=None):
        self.client = Client(enforce_csrf_checks=True)
        self.client.get("/admin/login/")
        if caller:
            self.send("login/", username=caller.username, password=caller.password)

    @property
    def csrf(self):
        return self.client.cookies["csrftoken"].value

    def get(self, path):
        return self.client.get(f"/admin/{path}", follow=True)

    def read(self, path):
        response = self.get(path)
        assert response.status_code == 200
        return text_of(response)

    def send(self, path, key=None, **fields):
        """Send a form, and give the words of the page that follows."""
        fields |= {"csrfmiddlewaretoken": self.csrf, "key": key or uuid.uuid4().hex}
        return text_of(self.client.post(f"/admin/{path}", fields, follow=True))

    def call(self, route, body=None, **headers):
        """A command, as the table's script sends it."""
        headers = {"Idempotency-Key": uuid.uuid4().hex, "X-CSRFToken": self.csrf} | headers
        return self.client.post(
            f"/admin/api/{route}", body or {}, "application/json", headers=headers
        )


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.content.decode())).split())
