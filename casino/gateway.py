"""What a request passes through before Django: its body is read here, whole and within bounds."""

import io
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


class Gateway:
    def __init__(self, application: WSGIApplication, threads: int, most_bytes: int) -> None:
        self.application = application
        self.threads = threads
        self.most_bytes = most_bytes
        self._reading: set[int] = set()

    def can_serve(self) -> bool:
        """False while stalled uploads hold every thread, which to a player is an outage."""
        return len(self._reading) < self.threads

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "*=" in environ.get("CONTENT_TYPE", ""):
            # Django fails on some encoded parameters, and no route has a use for one.
            environ["CONTENT_TYPE"] = environ["CONTENT_TYPE"].partition(";")[0]
        if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            body = self._read(environ)
            if len(body) < min(int(environ.get("CONTENT_LENGTH") or 0), self.most_bytes):
                start_response("400 Bad Request", [("Content-Length", "0")])
                return []  # The client has gone, and half a command must not run.
            # Without a length, as in a chunked upload, Django would take the body to be empty.
            environ["wsgi.input"], environ["CONTENT_LENGTH"] = io.BytesIO(body), str(len(body))
        return self.application(environ, start_response)

    def _read(self, environ: WSGIEnvironment) -> bytes:
        """One byte past the limit is enough for the parser to refuse the body."""
        self._reading.add(id(environ))
        try:
            body = b""
            while len(body) <= self.most_bytes:
                if not (more := environ["wsgi.input"].read(self.most_bytes + 1 - len(body))):
                    break
                body += more
            return body
        finally:
            self._reading.discard(id(environ))
