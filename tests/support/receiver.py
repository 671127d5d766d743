"""A webhook's receiver on loopback, which checks each request with the standard's own library."""

import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    accepted: bool


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        receiver = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answer = receiver.answers.pop(0) if receiver.answers else 204
        receiver.requests.append(Received(self.path, dict(self.headers), body, answer == 204))
        if callable(answer):
            self.close_connection = True
            answer(self)
        else:
            self.reply(answer)

    def reply(self, status, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": 0} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """It holds its port from the start, and refuses connections until `come_up`.

    Its next `answers` are statuses, or functions of the handler. After those it accepts everything.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.socket.bind(self.server_address)
        self.port = self.socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/events"
        self.requests, self.answers = [], []
        self.id = self.secret = None
        self.is_up = False

    def come_up(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        self.is_up = True
        return self

    def subscribe(self, supervisor, **fields):
        fields = {"name": f"Receiver {self.port}", "url": self.url} | fields
        added = supervisor.post("webhooks/", **fields)
        self.id, self.secret = added["webhook"]["id"], added["secret"]
        return self

    @property
    def events(self):
        """What it has accepted. A bad signature, on any request at all, raises."""
        verify = Webhook(self.secret).verify
        checked = [(verify(each.body, each.headers), each.accepted) for each in self.requests]
        return [event for event, accepted in checked if accepted]

    def handle_error(self, *_):
        """A sender that hangs up is no fault of the receiver's."""

    def __exit__(self, *_):
        if self.is_up:
            self.shutdown()
        self.server_close()
