"""A hand is played under the versions that it records, and a newer one is refused in words."""

import orjson
import pytest

from audit import crypto
from casino.operations.verification import verify
from tables.models import Table
from tables.rules import RULES_VERSION
from tables.rules.notation.reading import read_hands
from tables.rules.replay import replay
from tests.support.console import Console
from tests.support.forgery import rewrite

HAND = """
variant = 'NT'
_rules = {}
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']
"""


def replayed(version):
    (record,) = read_hands(HAND.format(version).encode(), "hand")
    return replay(record)


def test_replay_plays_every_known_version_and_refuses_any_other():
    assert {replayed(version).status for version in range(1, RULES_VERSION + 1)} == {"settled"}
    newer = replayed(RULES_VERSION + 1)
    assert (newer.status, newer.refused) == ("refused", 0)
    assert f"version {RULES_VERSION + 1} of the rules" in newer.reason
    assert replayed(0).reason == "There is no version 0 of the rules."


@pytest.mark.parametrize("what", ["rules", "notation", "shuffle"])
def test_a_finished_hand_of_a_later_release_is_named_and_not_taken_for_tampering(
    unchecked_floor, what
):
    floor = unchecked_floor
    table = floor.electronic(2)
    floor.supervisor.post(table / "pause")
    hand = table.play_hand("fold")["last_hand"]
    rewrite(table, "hand.started", lambda data: data.update({what: 99}))
    words = f"version 99 of the {what}"

    (fault,) = verify().faults
    assert words in fault.what
    assert not fault.tampering
    findings = {each["check"]: each for each in floor.auditor.get(f"ledger/{hand}/")["findings"]}
    assert words in findings["replay"]["says"]
    assert [findings[check]["passed"] for check in ("replay", "pack", "record")] == [
        False,
        None,
        None,
    ]
    assert words in Console(floor.auditor).read(f"ledger/{hand}/")
    assert floor.auditor.send("get", f"hands/{hand}/").body["code"] == "newer_version"
    assert floor.auditor.get(f"ledger/{hand}/")["faults"] == []
    assert floor.auditor.refused(f"ledger/{hand}/replay/") == "newer_version"
    assert "a later release" in floor.auditor.get("ledger/export/?form=phhs")
    assert floor.supervisor.post(table / "open")["hand"]["status"] == "playing"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda stored: stored.update(v=99), "version 99 of the stored state"),
        (lambda stored: stored["terms"].update(rules=99), "version 99 of the rules"),
    ],
)
def test_a_hand_in_play_of_a_later_release_is_left_alone(floor, change, words):
    table = floor.electronic(2)
    turn = table.turn
    row = Table.objects.get(pk=table.id)
    stored = orjson.loads(crypto.decrypt(bytes(row.hand_state), f"hand {row.hand}"))
    change(stored)
    row.hand_state = crypto.encrypt(orjson.dumps(stored), f"hand {row.hand}")
    row.save()
    reply = table.kiosks[turn["seat"]].send(
        "post", table / "actions", {"turn": turn["id"], "action": "fold"}
    )
    assert (reply.status, reply.body["code"]) == (409, "newer_version")
    assert words in reply.body["detail"]
    assert Table.objects.get(pk=table.id).version == row.version
