"""Another vendor's code, made from the published schema alone."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tables.rules.games import GAMES
from tests.support.service import environment

HERE = Path(__file__).parent


def start(directory, *arguments):
    """Start Python where it finds the generated client, and nothing of this project."""
    path = f"{Path(sys.executable).parent}:{environment()['PATH']}"  # The generator runs ruff.
    return subprocess.Popen(
        [sys.executable, *arguments],
        cwd=directory,
        env=environment(PATH=path, PYTHONPATH=str(directory), no_proxy="127.0.0.1"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def output_of(process, given=""):
    with process:
        try:
            output, _ = process.communicate(given, timeout=600)
        finally:
            process.kill()
    assert process.returncode == 0, output
    return output


@pytest.mark.long
def test_a_generated_client_plays_every_game_with_no_casts_and_follows_the_stream(demo, tmp_path):
    (tmp_path / "schema.json").write_text(demo.http.get("/api/v1/schema/?format=json").text)
    generate = "-m openapi_python_client generate --path schema.json --meta none --fail-on-warning"
    options = ("--output-path", "casino_client", "--config", HERE / "generator.yaml")
    assert "warning" not in output_of(start(tmp_path, *generate.split(), *options)).lower()

    source = (HERE / "driver.py").read_text()
    assert not any(escape in source for escape in ("cast(", "type: ignore", "Any"))
    (tmp_path / "driver.py").write_text(source)
    checking = start(tmp_path, "-m", "mypy", "--strict", "--follow-imports=silent", "driver.py")
    try:
        tokens = {"supervisor": demo.floor.supervisor.token, "cashier": demo.floor.cashier.token}
        played = output_of(start(tmp_path, "driver.py"), json.dumps({"url": demo.url} | tokens))
    finally:
        output_of(checking)

    hands = [json.loads(line) for line in played.splitlines()]
    assert [hand["game"] for hand in hands] == [*GAMES, "guts"]
    for hand in hands:
        recorded = demo.floor.auditor.get(f"hands/{hand['hand']}/")
        assert recorded["game"] == hand["game"]
        assert len(recorded["result"]["seats"]) == 2
        assert hand["entries"] == list(range(1, len(hand["entries"]) + 1))
        assert hand["connections"] == 2
    sent = {action for hand in hands for action in hand["actions"]}
    assert sent >= {"ante", "bet", "call", "choose_game", "discard", "in", "pass", "set"}
