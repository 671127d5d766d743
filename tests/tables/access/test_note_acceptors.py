import pytest

from audit.log import sealing
from casino.operations.verification import verify
from payouts.models import Drawer
from tables.models import Device
from tests.support.console import Console
from tests.support.floor import PIN, Caller


def device_of(kiosk):
    return kiosk.get("me/")["device"]


@pytest.fixture
def kiosk(floor):
    """A kiosk that takes notes, with a new player signed in."""
    kiosk = floor.player(deposit=0)
    floor.supervisor.post(f"devices/{device_of(kiosk)['id']}/note-acceptor/")
    floor.sign()
    return kiosk


def insert(kiosk, amount, key=None):
    return kiosk.send("post", "kiosk/deposits/", {"player": kiosk.id, "amount": amount}, key=key)


def drawers_of(floor, kiosk):
    return floor.auditor.get(f"drawers/?kiosk={device_of(kiosk)['id']}")["results"]


def test_a_kiosk_takes_notes_only_while_two_supervisors_have_marked_it(floor):
    kiosk = floor.player(deposit=0)
    path = f"devices/{device_of(kiosk)['id']}/note-acceptor/"
    number = floor.supervisor.post(path)["request"]
    assert device_of(kiosk)["acceptor_request"] == number
    assert floor.supervisor.refused(path) == "wrong_stage"
    assert floor.supervisor.refused(f"requests/{number}/sign/") == "not_independent"
    assert insert(kiosk, 500).body["code"] == "no_note_acceptor"
    floor.sign()
    assert insert(kiosk, 500).ok()["amount"] == kiosk.balance == 500
    floor.supervisor.post(f"{path}remove/")
    assert insert(kiosk, 500).body["code"] == "no_note_acceptor"


def test_the_signature_is_for_one_enrolment_of_a_kiosk(floor):
    added = floor.supervisor.post("devices/", name="Bar")
    path = f"devices/{added['device']['id']}/note-acceptor/"

    def enrol():
        return floor.anonymous.send("post", "devices/enrol/", {"code": added["code"]}, key="k")

    assert floor.supervisor.refused(path) == "wrong_stage"
    board = floor.device(kind="board")
    assert floor.supervisor.refused(f"devices/{board.id}/note-acceptor/") == "wrong_stage"
    kiosk = Caller(floor.transport, enrol().ok()["token"])
    number = floor.supervisor.post(path)["request"]
    assert enrol().body["code"] == "bad_enrolment_code"
    assert device_of(kiosk)["name"] == "Bar"
    floor.supervisor.post(f"devices/{added['device']['id']}/revoke/")
    assert floor.manager.refused(f"requests/{number}/sign/") == "wrong_stage"


def test_a_retry_learns_its_fate_and_never_credits_the_next_player(floor, kiosk):
    first, other = insert(kiosk, 500, key="note-1").ok(), floor.player(deposit=0)
    assert kiosk.get("kiosk/deposits/")["results"] == [first]
    kiosk.post("kiosk/sign-out/")
    assert insert(kiosk, 500, key="note-1").ok() == first
    assert insert(kiosk, 500).body["code"] == "player_required"
    kiosk.post("kiosk/sign-in/", card=other.card, pin=PIN)
    assert insert(kiosk, 500, key="note-1").ok() == first
    assert insert(kiosk, 500).body["code"] == "player_required"
    assert kiosk.get("kiosk/deposits/")["results"] == []
    assert floor.books["player"] == floor.cashier.get(f"players/{kiosk.id}/")["balance"] == 500


@pytest.mark.slow
@pytest.mark.parametrize(
    ("route", "body", "code"),
    [
        ("exclusion", {"days": 1}, "self_excluded"),
        ("bar", {"days": 1, "reason": "Rude."}, "barred"),
        ("close", {}, "player_required"),  # Closing signs the player out.
    ],
)
def test_somebody_who_is_shut_out_cannot_pay_in(floor, kiosk, route, body, code):
    floor.supervisor.post(f"players/{kiosk.id}/{route}/", **body)
    assert insert(kiosk, 500).body["code"] == code
    assert drawers_of(floor, kiosk) == []


def test_kiosks_take_only_so_much_a_day_for_an_account(floor, kiosk, settings):
    settings.KIOSK_DAILY_AMOUNT = 1000
    receipt = insert(kiosk, 600).ok()["receipt"]
    floor.cashier.post(f"players/{kiosk.id}/deposits/", amount=5000)
    assert insert(kiosk, 401).body["code"] == "kiosk_limit"
    insert(kiosk, 400).ok()
    floor.cashier.post(f"transactions/{receipt}/reversal/", reason="The note was given back.")
    floor.sign()
    insert(kiosk, 600).ok()
    assert kiosk.balance == 6000


def test_notes_count_towards_large_cash(floor, kiosk, settings):
    settings.CASH_NOTE_AMOUNT, settings.CASH_FLAG_AMOUNT = 500, 1000
    floor.cashier.post(f"players/{kiosk.id}/deposits/", amount=400)
    insert(kiosk, 600).ok()
    assert insert(kiosk, 1).body["code"] == "identity_required"
    floor.cashier.post(f"players/{kiosk.id}/details/", document="P1234567")
    insert(kiosk, 1).ok()
    rows = floor.report("cash_notes")["rows"]
    name = device_of(kiosk)["name"]
    assert [(row["where"], row["cash_in"]) for row in rows] == [(name, 600), (name, 1)]
    assert floor.cashier.get(f"players/{kiosk.id}/")["cash_flagged"]


def test_a_drawer_is_emptied_counted_blind_and_signed_by_somebody_else(floor, kiosk):
    insert(kiosk, 500).ok()
    insert(kiosk, 2000).ok()
    path = f"drawers/{drawers_of(floor, kiosk)[0]['id']}/"
    assert floor.cashier.refused(f"{path}count/", cash=2500, chips=0) == "wrong_stage"
    assert floor.cashier.refused(f"{path}transfers/", amount=1, to_vault=True) == "wrong_stage"
    floor.supervisor.post(f"{path}empty/")
    assert floor.cashier.refused(f"{path}empty/") == "wrong_stage"
    insert(kiosk, 100).ok()
    assert floor.cashier.refused(f"{path}count/", cash=2000, chips=500) == "invalid_request"
    number = floor.cashier.post(f"{path}count/", cash=2000, chips=0)["request"]
    assert floor.supervisor.refused(f"requests/{number}/sign/") == "not_independent"
    floor.sign()
    counted, present = drawers_of(floor, kiosk)
    assert (counted["cash_variance"], present["status"]) == (-500, "open")
    (row,) = floor.report("drawers")["rows"]
    assert row["name"].startswith(device_of(kiosk)["name"])
    assert (row["cash_in"], row["cash"], floor.books["shortage"]) == (2500, 2000, -500)


def test_the_console_marks_a_kiosk_and_empties_and_counts_its_drawer(floor):
    kiosk = floor.player(deposit=0)
    page = f"tables/device/{device_of(kiosk)['id']}/change/"
    supervisor, cashier = Console(floor.supervisor), Console(floor.cashier)
    assert "A supervisor must sign" in supervisor.send(page, name="Bar", has_note_acceptor="on")
    floor.sign()
    receipt = insert(kiosk, 500).ok()["receipt"]
    drawer = drawers_of(floor, kiosk)[0]["id"]
    assert f"Kiosk Bar, drawer {drawer}" in cashier.read(f"receipts/{receipt}/")
    assert "Count the notes" in cashier.send(f"drawers/{drawer}/empty/")
    assert "$5.00 in notes" in cashier.send(f"drawers/{drawer}/count/", cash="5")
    supervisor.send(page, name="Bar")
    assert not device_of(kiosk)["has_note_acceptor"]


def test_verify_finds_a_kiosk_that_was_marked_behind_the_logs_back(unchecked_floor):
    kiosk = unchecked_floor.player(deposit=0)
    Device.objects.update(has_note_acceptor=True)
    insert(kiosk, 500).ok()
    Drawer.objects.update(kiosk=99)
    sealing.seal_backlog()
    found = " ".join(f"{fault.where}: {fault.what}" for fault in verify().faults)
    assert "took cash, and had no note acceptor" in found
    assert "Its note acceptor is not as the log has it" in found
    assert f"drawer {Drawer.objects.get().pk}: It is not as" in found
