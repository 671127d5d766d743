"""What the service makes of a witness that answers badly, or not at all."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from audit.log.proof.cosigning import Cosigner, Witness
from audit.log.proof.notes import Signer
from audit.log.proof.witness_protocol import MOST_BYTES, SIZE_TYPE, AddCheckpoint
from audit.witnessing import client

COSIGNER = Cosigner("witness", bytes(32))
REQUEST = AddCheckpoint(1, [bytes(32)], Signer("a key").sign(2, bytes(32)))
LINE = COSIGNER.cosign(REQUEST.checkpoint.note, 1)
FOR_ANOTHER = COSIGNER.cosign(Signer("a key").sign(3, bytes(32)).note, 1)


def ask(port):
    return client.add_checkpoint(Witness(COSIGNER.public, f"http://127.0.0.1:{port}"), REQUEST)


def ask_one_that_answers(status, body, content_type="text/plain"):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response_only(status)
            self.send_header("Content-Type", content_type)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        return ask(server.server_port)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 90)  # Only against hanging.


def test_cosignatures_by_unknown_keys_are_ignored():
    unknown = Cosigner("another", bytes(32)).cosign(REQUEST.checkpoint.note, 2)
    assert ask_one_that_answers(200, unknown + LINE).line == LINE


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ((200, "<html>"), "has no cosignature"),
        ((200, FOR_ANOTHER), "has no cosignature"),
        ((200, "x" * (MOST_BYTES + 1)), "too long"),
        ((409, "many", SIZE_TYPE), "does not say what size"),
        ((409, "A proxy's page"), "status 409"),
        ((503, ""), "status 503"),
    ],
    ids=lambda each: each if isinstance(each, str) else each[0],
)
def test_a_bad_answer_is_named_and_says_nothing_against_the_log(answer, said):
    with pytest.raises(client.NotCosigned, match=said):
        ask_one_that_answers(*answer)


def test_a_witness_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.05)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(client.NotCosigned, match="does not answer in time"),
    ):
        ask(silent.getsockname()[1])
