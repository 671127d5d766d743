"""The witness against C2SP tlog-witness, and the commands by which a regulator runs it."""

import hashlib
import json
import os
import uuid
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from audit.log.proof.notes import Signer
from audit.log.proof.witness_protocol import MOST_BYTES
from casino.cli import main
from casino.witness import judging, store
from tests.support.witness import NAME


def leaf(text):
    return hashlib.sha256(b"\0" + text.encode()).digest()


def node(left, right):
    return hashlib.sha256(b"\1" + left + right).digest()


A, B, C = map(leaf, "abc")


def request(old, checkpoint, *proof):
    lines = "".join(f"{b64encode(each).decode()}\n" for each in proof)
    return f"old {old}\n{lines}\n{checkpoint.note}".encode()


@pytest.fixture
def log(witness):
    signer = Signer("a key", f"example.com/{uuid.uuid4()}")
    witness.follow(signer.public)
    return signer


@pytest.fixture
def add(witness):
    return lambda body: witness.http.post("/add-checkpoint", content=body)


def test_a_cosignature_and_its_key_are_written_as_tlog_cosignature_has_them(witness, log, add):
    """Checked from the specification's words, with none of the product's code."""
    dash, name, encoded = add(request(0, log.sign(1, A))).text.removesuffix("\n").split(" ")
    _, key_id, material = str(witness.key).split("+", 2)
    key, signed = b64decode(material), b64decode(encoded)
    assert (dash, name, key[0], len(signed)) == ("—", NAME, 4, 76)
    assert signed[:4].hex() == key_id == hashlib.sha256(f"{NAME}\n".encode() + key).hexdigest()[:8]
    time = int.from_bytes(signed[4:12], "big")
    message = f"cosignature/v1\ntime {time}\n{log.public.name}\n1\n{b64encode(A).decode()}\n"
    Ed25519PublicKey.from_public_bytes(key[1:]).verify(signed[12:], message.encode())


def test_each_refusal_has_its_status_and_changes_nothing_that_was_cosigned(witness, log, add):
    one, two, forked = log.sign(1, A), log.sign(2, node(A, B)), log.sign(2, node(C, B))
    assert add(request(0, one, B)).status_code == 422
    assert add(request(0, one)).status_code == 200
    for body, status in [
        (request(0, Signer("a key", "example.com/unknown").sign(1, A)), 404),
        (request(1, Signer("another key", log.public.name).sign(2, two.root), B), 403),
        (request(1, two, B).replace(b"\n2\n", b"\n3\n"), 403),
        (request(3, two), 400),
        (request(0, two), 409),
        (request(1, log.sign(1, C)), 409),
        (request(1, two), 422),
        (request(1, forked, B), 422),
        (request("01", two, B), 400),
        (request(1, two, *[B] * 64), 400),
        (request(1, two, B)[:-1], 400),
        (b"\xff", 400),
        (b"", 400),
        (b"x" * (MOST_BYTES + 1), 413),
    ]:
        assert add(body).status_code == status, body[:200]
    held = witness.log(log.public.name)
    assert (held.latest.root, held.refused_note) == (A, forked.note)

    conflict = add(request(0, two))
    assert (conflict.text, conflict.headers["Content-Type"]) == ("1\n", "text/x.tlog.size")
    unknown_signature = f"— somebody {b64encode(bytes(68)).decode()}\n".encode()
    assert add(request(1, two, B) + unknown_signature).status_code == 200
    assert "somebody" not in witness.log(log.public.name).latest.note
    assert add(request(2, two)).status_code == 200
    assert witness.http.get("/add-checkpoint").status_code == 405


def test_of_forks_that_are_sent_together_one_is_cosigned(log, add):
    add(request(0, log.sign(1, A)))
    leaves = [leaf(str(number)) for number in range(6)]
    forks = [request(1, log.sign(2, node(A, each)), each) for each in leaves]
    with ThreadPoolExecutor(len(forks)) as pool:
        assert sorted(each.status_code for each in pool.map(add, forks)) == [200] + [409] * 5


def test_a_regulator_sets_a_witness_up_and_is_warned_of_a_log_under_a_new_name(
    tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(os, "environ", dict(os.environ))  # The command sets its data directory.

    def run(*arguments, status=0):
        assert main(["witness", *map(str, arguments), "--data-dir", str(tmp_path)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    first, rotated = Signer("first", "example.com/log"), Signer("second", "example.com/log")
    assert "There is no witness in" in run("show", status=2)
    assert "no space" in run("init", "two words", status=2)
    key = json.loads(run("init", NAME, "--json"))["witness_key"]
    assert (tmp_path / store.FILE).stat().st_mode & 0o077 == 0
    assert "has a witness already" in run("init", NAME, status=2)
    assert "That is a witness's key" in run("follow", key, status=2)
    run("follow", first.public)
    assert "Nothing is cosigned" in run("latest", "example.com/log", status=2)
    assert judging.add_checkpoint(tmp_path, request(0, first.sign(1, A))).status == 200
    assert run("latest", "example.com/log").startswith(first.sign(1, A).note + f"— {NAME} ")

    assert "is a new log to this witness" in run("follow", Signer("third").public, status=2)
    run("follow", Signer("third").public, "--another-log")
    run("drop", first.public)
    assert "not trusted here" in run("drop", first.public, status=2)
    run("follow", rotated.public)
    for signer, root, status in [(first, A, 403), (rotated, C, 422), (rotated, A, 200)]:
        body = request(1, signer.sign(2, node(root, B)), B)
        assert judging.add_checkpoint(tmp_path, body).status == status
    shown = run("show")
    assert key in shown
    assert "at 2 entries" in shown
    assert "last REFUSED" in shown
