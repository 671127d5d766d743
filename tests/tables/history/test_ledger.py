import csv
import io
import json
import random
import threading
import warnings
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.utils import timezone
from pokerkit import HandHistory

from audit import days
from audit.log import sealing
from audit.models import HandRecord
from tables.rules.games import GAMES
from tables.rules.notation.reading import read_hands
from tables.rules.replay import replay
from tests.support.estate import seat_players
from tests.support.floor import client, stakes_of
from tests.support.history import play_hands

FOLDED = [f"p{number} timeout" for number in (1, 2, 3)]


def download(floor, **query):
    headers = {"Authorization": f"Bearer {floor.auditor.token}"}
    sealing.seal_backlog()
    response = client().get(f"/api/v1/ledger/export/?{urlencode(query)}", headers=headers)
    assert response.streaming, response.content
    return b"".join(response.streaming_content)


def live_flush(floor, **setup):
    """Seat 1's flush beats seat 2's kings."""
    table = floor.live(2, **setup)
    table.all_in_for_a_flush(all_in=200, flop="2h7h9h")
    return table, table.act("pay")["last_hand"]


def test_each_filter_finds_just_its_hands(floor, wait):
    began, auditor = timezone.now(), floor.auditor
    live, flush = live_flush(floor)
    misdealt = floor.live(3, "draw")
    void = misdealt.dealer.post(misdealt / "hands")["hand"]["number"]
    misdealt.dealer.post(misdealt / "reports", hand=void, kind="misdealt")
    misdealt.act("pay")
    table = floor.electronic(2, time_bank_seconds=0)
    floor.supervisor.post(table / "pause")
    wait(31)
    late = table.view()["last_hand"]
    table.kiosks[1].post("disputes/", hand=late, statement="My kiosk froze.")
    sealing.seal_backlog()
    between, everything = (began + timedelta(seconds=5)).isoformat(), [flush, void, late]
    for query, hands in [
        ({"hand": void}, [void]),
        ({"since": between}, [late]),
        ({"until": between}, [flush, void]),
        ({"since": "2999-01-01T00:00"}, []),
        ({"day": days.day_of(began), "until": between}, [flush, void]),
        ({"day": days.day_of(began) - timedelta(days=1)}, []),
        ({"table": live.id}, [flush]),
        ({"seat": 3}, [void]),
        ({"game": "NT"}, [flush, late]),
        ({"player": table.kiosks[2].id}, [late]),
        ({"dealer": misdealt.dealer.id}, [void]),
        ({"hand_class": "flush", "outcome": "won"}, [flush]),
        ({"hand_class": "flush", "seat": 2}, []),
        ({"outcome": "even"}, [void]),
        ({"status": "void"}, [void]),
        ({"min_pot": 400}, [flush]),
        ({"max_pot": 399}, [void, late]),
        ({"irregularity": "any"}, [void]),
        ({"irregularity": "misdealt"}, [void]),
        ({"irregularity": "exposed"}, []),
        ({"timeout": "true"}, [late]),
        ({"disputed": "true"}, [late]),
        ({"disputed": "false"}, [flush, void]),
        ({}, everything),
    ]:
        found = auditor.get(f"ledger/?{urlencode(query)}")["results"]
        assert [row["hand"] for row in found] == hands, query


def test_paging_through_the_ledger_during_play_skips_and_repeats_nothing(floor):
    tables, auditor, seen = seat_players(3, 2), floor.auditor, []

    def play(table):
        for turn in range(12):
            play_hands(table, 1 + turn % 3, random.Random(turn))
        connection.close()

    players = [threading.Thread(target=play, args=[table]) for table in tables]
    for player in players:
        player.start()
    cursor, playing = "", True
    while playing:
        playing = any(player.is_alive() for player in players)
        page = auditor.get(f"ledger/?limit=4{cursor}")
        seen += [row["hand"] for row in page["results"]]
        if page["results"]:
            cursor, playing = f"&cursor={page['results'][-1]['position']}", True
    assert len(seen) == 72
    assert seen == list(HandRecord.objects.order_by("position").values_list("hand", flat=True))


@pytest.mark.slow
@pytest.mark.parametrize("code", GAMES)
def test_exported_hands_replay_to_the_same_stacks_and_those_of_phh_load_in_pokerkit(floor, code):
    (table,) = seat_players(1, 3, code, **stakes_of(GAMES[code]))
    play_hands(table, 12, random.Random(code), timeouts=0.1)
    notation = download(floor, form="phhs")
    rows = [json.loads(line) for line in download(floor, form="jsonl").splitlines()]
    assert len(rows) == 12
    for record, row in zip(read_hands(notation, "export"), rows, strict=True):
        stacks = [seat["stack"] + seat["net"] for seat in row["seats"]]
        assert sorted(replay(record).stacks) == sorted(stacks)
        assert replay(record).stacks == record.recorded.stacks
    if GAMES[code].phh:
        with warnings.catch_warnings(action="ignore"):
            loaded = list(HandHistory.loads_all(notation.decode()))
            # PHH has no way to fold in place of bringing it in.
            plain = [h for h in loaded if not any(a.endswith(tuple(FOLDED)) for a in h.actions)]
            assert (len(loaded), len(plain) > 8) == (12, True)
            assert not any(list(history)[-1].status for history in plain)


def test_csv_has_a_row_a_seat_and_runs_no_formula(floor):
    download(floor, player=1, dealer=1)  # Its entry names them, and must still verify.
    _, hand = live_flush(floor, name='=HYPERLINK("x"), é')
    content = download(floor, hand=hand)
    winner, loser = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert winner["table_name"] == '\'=HYPERLINK("x"), é'
    assert (winner["cards"], winner["hand_class"], loser["net"]) == ("Ah 4h", "flush", "-2.00")
    sealing.seal_backlog()
    _, logged = floor.auditor.get(f"log/search/?kind=record&staff={floor.auditor.id}")["results"]
    assert logged["entry"]["data"] == {"hand": str(hand), "form": "csv"}


def test_the_log_is_searched_by_kind_person_and_time(floor):
    table, cashier, auditor = floor.electronic(), floor.cashier, floor.auditor
    floor.anonymous.refused("staff/sign-in/", username=cashier.username, password="guess")
    floor.supervisor.post(table / "void", hand=table.view()["hand"]["number"], reason="A fault.")
    sealing.seal_backlog()

    def kinds(query):
        return [each["entry"]["kind"] for each in auditor.get(f"log/search/?{query}")["results"]]

    assert kinds(f"kind=staff&staff={cashier.id}") == [
        "staff.added",
        "staff.signed_in",
        "staff.sign_in_failed",
    ]
    assert kinds("kind=floor") == ["floor.voided"]
    assert kinds(f"player={table.kiosks[1].id}&chain=cage") == ["posting"]
    assert kinds("since=2999-01-01T00:00") == kinds("kind=hand") == []
