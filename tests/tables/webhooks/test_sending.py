"""One turn of sending, to a receiver on loopback. Names are looked up in a mock."""

import socket
import ssl
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tables.feed.events import FeedNothing, FeedNotice
from tables.webhooks import sending

KEY = b"a key"
NOW = datetime.now(UTC)
NOTICE = {"type": "table.gap", "timestamp": NOW, "table": 1, "hand": None, "data": FeedNothing()}
EVENTS = [FeedNotice(id=f"evt_{n}", position=n, **NOTICE) for n in (1, 2)]


def errors(url):
    return [attempt.error for attempt in sending.send_in_order(url, KEY, EVENTS)]


def test_a_name_is_judged_by_what_it_stands_for_at_each_send(receivers, names, settings):
    receiver = receivers().come_up()
    url = f"http://receiver.test:{receiver.port}/in?room=1"
    names["receiver.test"] = ["127.0.0.1"]
    assert errors(url) == ["", ""]
    assert receiver.requests[0].path == "/in?room=1"
    assert receiver.requests[0].headers["Host"] == f"receiver.test:{receiver.port}"
    settings.WEBHOOK_PRIVATE_NETWORKS = []
    for address in ("127.0.0.1", "::ffff:127.0.0.1"):
        names["receiver.test"] = [address]
        (error,) = errors(url)
        assert error.startswith("127.0.0.1 is a private address")
    assert len(receiver.requests) == 2


def test_every_address_of_a_name_is_judged_and_then_each_is_tried(receivers, names, settings):
    receiver = receivers().come_up()
    url = f"http://receiver.test:{receiver.port}/"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.2", receiver.port))
        names["receiver.test"] = ["127.0.0.1", "127.0.0.2"]
        assert "127.0.0.2 is a private address" in errors(url)[0]
        assert receiver.requests == []
        settings.WEBHOOK_PRIVATE_NETWORKS = [ip_network("127.0.0.0/30")]
        names["receiver.test"].reverse()
        assert errors(url) == ["", ""]


def test_a_name_that_is_not_found_is_told_as_such(monkeypatch):
    def resolve(host):
        raise socket.gaierror

    monkeypatch.setattr(sending, "resolve", resolve)
    assert errors("https://receiver.test/") == ["Its host's name was not found."]


def test_neither_a_redirect_nor_the_environments_proxy_is_followed(receivers, monkeypatch):
    receiver, elsewhere = receivers().come_up(), receivers().come_up()
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{elsewhere.port}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    receiver.answers = [lambda handler: handler.reply(307, Location=elsewhere.url)]
    assert errors(receiver.url) == ["It answered 307. Redirects are not followed."]
    assert (len(receiver.requests), elsewhere.requests) == (1, [])


def test_an_answer_that_comes_a_byte_at_a_time_is_given_up(receivers, monkeypatch):
    def drip(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
        for _ in range(500):
            handler.wfile.write(b"z")
            time.sleep(0.01)

    monkeypatch.setattr(sending, "ATTEMPT_SECONDS", 0.2)
    receiver = receivers().come_up()
    receiver.answers = [drip]
    assert errors(receiver.url) == ["It did not answer within 0.2 seconds."]


def test_a_huge_answer_is_cut_off_and_still_counts(receivers):
    written = []

    def flood(handler):
        handler.reply(200, Content_Length=100 * 2**20)
        for _ in range(100):
            written.append(handler.wfile.write(bytes(2**20)))

    receiver = receivers().come_up()
    receiver.answers = [flood]
    assert errors(receiver.url)[0] == ""
    assert len(written) < 100


@pytest.mark.parametrize("answer", [b"", b"Not HTTP at all\r\n\r\n"])
def test_a_broken_answer_is_a_failure_that_quotes_none_of_it(receivers, answer):
    receiver = receivers().come_up()
    receiver.answers = [lambda handler: handler.wfile.write(answer)]
    assert errors(receiver.url) == ["It hung up, or did not answer in HTTP."]


def certificate_for(name, path):
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    day = timedelta(days=1)
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, NOW - day, NOW + day)
    names = x509.SubjectAlternativeName([x509.DNSName(name)])
    certificate = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(private + certificate.public_bytes(pem))
    return path


def test_a_certificate_must_be_trusted_and_for_the_name(receivers, names, monkeypatch, tmp_path):
    pem = certificate_for("receiver.test", tmp_path / "receiver.pem")
    served = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    served.load_cert_chain(pem)
    receiver = receivers()
    receiver.socket = served.wrap_socket(receiver.socket, server_side=True)
    receiver.come_up()
    names["receiver.test"] = names["another.test"] = ["127.0.0.1"]
    assert "TLS certificate" in errors(f"https://receiver.test:{receiver.port}/")[0]
    monkeypatch.setattr(sending, "_tls", lambda: ssl.create_default_context(cafile=pem))
    assert "TLS certificate" in errors(f"https://another.test:{receiver.port}/")[0]
    assert errors(f"https://receiver.test:{receiver.port}/") == ["", ""]
