"""What a restore, or a lost card key, does to the hands in play."""

import json
from types import SimpleNamespace

import pytest

from audit.actors import SYSTEM, Actor, Role
from audit.crypto import WrongKey
from audit.identity import staff
from audit.log import sealing
from audit.log.kinds import EntryKind
from audit.models import Alarm, Entry
from audit.problems import Refusal
from casino.operations.verification import verify
from tables.history.verification import check_hand
from tables.models import Table
from tables.monitoring import heartbeat
from tables.pit import recovery
from tests.support.console import Console

DAY = 24 * 3600


@pytest.fixture
def room(floor, wait, settings):
    """A raised pot, a live hand that awaits payment, and a betting window that is open."""
    settings.STAFF_IDLE_MINUTES = 10**6
    pair = [staff.add_staff(SYSTEM, name, Role.SUPERVISOR, "a password") for name in ("a", "b")]
    wait(2 * DAY, served=False)
    raised, live, window = floor.electronic(), floor.live(2), floor.electronic(1, "caribbean")
    raised.act("raise", amount=50)
    live.all_in_for_a_flush(all_in=200)
    return SimpleNamespace(
        raised=raised,
        live=live,
        window=window,
        hands=[table.view()["hand"]["number"] for table in (raised, live)],
        supervisors=[member.actor for member in pair],
    )


def chips(table):
    view = table.view()
    return sum(seat["stack"] for seat in view["seats"]) + view["hand"]["pot"]


def test_a_restore_voids_the_hands_and_uses_no_id_or_shuffle_again(floor, room, wait):
    table = room.raised
    before, window_turn = table.view(), room.window.turn
    floor.supervisor.post(room.live / "floor-call", reason="A question.")
    books = floor.books
    recovery.note_restore(keep_hands=False)
    assert recovery.finish_restore() == room.hands
    assert (recovery.finish_restore(), Alarm.objects.exists()) == ([], False)

    assert floor.books == books
    assert (room.live.stacks, room.live.view()["floor_call"]) == ({1: 200, 2: 200}, None)
    after = table.view()
    assert floor.auditor.get(f"ledger/{room.hands[0]}/")["replaced_by"] == after["hand"]["number"]
    assert after["hand"]["commitment"] != before["next_shuffle"]["commitment"]
    assert room.window.turn["id"] != window_turn["id"]
    assert after["version"] > 10**9  # A kiosk ignores a view that is older than one it has had.
    first = int(table.turn["id"].partition("-")[2])
    assert first > 10**9
    assert table.play_hand("fold")["last_hand"] == after["hand"]["number"]
    assert any("Hands made void" in note for note in verify().notes)

    Table.objects.update(serial=9)  # As the same backup has it, restored again a second later.
    wait(1)
    recovery.note_restore(keep_hands=False)
    recovery.finish_restore()
    assert int(table.turn["id"].partition("-")[2]) > first + 100


def test_hands_whose_key_is_lost_are_void_and_every_chip_stays_its_owners(settings, floor, room):
    books = floor.books
    settings.CARD_KEY = "another key"
    recovery.note_restore(keep_hands=False)
    with pytest.raises(WrongKey):
        recovery.finish_restore()
    assert recovery.void_every_hand(*room.supervisors, "The safe burnt.") == room.hands

    assert (floor.books, room.live.stacks) == (books, {1: 200, 2: 200})
    assert (chips(room.raised), Alarm.objects.exists()) == (600, False)
    assert room.raised.play_hand("fold")["last_hand"] > max(room.hands)
    logged = Entry.objects.get(kind=EntryKind.RECORD_RECOVERED).data
    assert logged["supervisors"] == [each.staff for each in room.supervisors]
    sealing.seal_backlog()
    assert any("with their key lost" in note for note in verify().notes)

    number = room.hands[0]
    opened = floor.auditor.get(f"ledger/{number}/")
    assert [each["passed"] for each in opened["findings"]] == [True, None, None, True]
    page = Console(floor.auditor).read(f"ledger/{number}/")
    assert "Every hand in play is made void: The safe burnt." in page
    assert "raises to $0.50" in page
    assert "Its hidden cards cannot be known" in page
    assert floor.auditor.send("get", f"hands/{number}/receipt/?seat=1").status == 404

    own = list(Entry.objects.filter(hand=number).order_by("seq"))
    forged = own[-1].content
    forged["data"]["status"] = "settled"
    closed = Entry(kind=EntryKind.HAND_CLOSED, hand=number, body=json.dumps(forged).encode())
    assert "paid without being opened" in check_hand(closed, own[:-1])["payout"].what


def test_one_employee_cannot_void_the_hands(floor, room):
    def refusal(first, second):
        with pytest.raises(Refusal) as refused:
            recovery.void_every_hand(first, second, "I am losing.")
        return refused.value.detail

    def supervisor(made_by, name):
        member = staff.add_staff(made_by, name, Role.SUPERVISOR, "a password")
        return member.actor

    one, other = room.supervisors
    assert "somebody else must sign" in refusal(one, one)
    assert "must be supervisors" in refusal(one, Actor(Role.CASHIER, staff=floor.cashier.id))
    assert "could be behind both" in refusal(one, supervisor(one, "hired"))
    assert "came from `casino staff`" in refusal(one, supervisor(SYSTEM, "made"))
    heartbeat.beat(heartbeat.WEB)
    assert "The service is running" in refusal(one, other)
    assert room.raised.view()["hand"]["number"] == room.hands[0]
