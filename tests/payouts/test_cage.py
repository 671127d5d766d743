"""Who may take money out of an account."""

import pytest

from tests.support.console import Console
from tests.support.floor import PIN

DAY = 24 * 3600


@pytest.fixture
def player(floor):
    floor.open_drawer(float_cash=5000)
    return floor.player(1000, document="AB 123-456")


def withdraw(floor, player, cashier=None, **proof):
    """The proof on the receipt, or that the withdrawal waits, or why it is refused."""
    cashier = cashier or floor.cashier
    reply = cashier.send("post", f"players/{player.id}/withdrawals/", {"amount": 100} | proof)
    if reply.status != 200:
        return reply.body["code"]
    if reply.body["request"]:
        return "waits"
    return cashier.get(f"transactions/{reply.body['receipt']}/")["proof"]


def test_a_withdrawal_takes_the_pin_or_the_document_on_record(floor, player, strict):
    assert withdraw(floor, player) == "identity_required"
    assert withdraw(floor, player, pin="0000") == "wrong_pin"
    assert player.balance == 1000
    assert withdraw(floor, player, pin=PIN) == "pin"
    assert withdraw(floor, player, document="ab123456") == "document"
    assert player.balance == 800


def test_any_other_document_waits_for_a_supervisor(floor, player):
    assert (withdraw(floor, player, document="ZZ 9"), player.balance) == ("waits", 1000)
    assert "not the one on record" in floor.requests[0]["before"]
    path = f"requests/{floor.requests[0]['number']}/pay/"
    assert floor.cashier.refused(path) == "wrong_stage"
    floor.sign()
    assert (player.balance, floor.hire("cashier").refused(path)) == (1000, "forbidden")
    assert "Pay now" in Console(floor.cashier).read("to-sign/")
    assert floor.cashier.post(path)["amount"] == 100
    assert floor.cashier.refused(path) == "wrong_stage"
    paid = floor.cashier.get("transactions/")["results"][-1]
    assert (paid["proof"], paid["cashier"], player.balance) == ("supervisor", floor.cashier.id, 900)


def test_a_withdrawal_that_is_under_way_is_shown_and_stops_a_second_until_cancelled(floor, player):
    withdraw(floor, player, document="ZZ 9")
    assert "$1.00 is under way" in Console(floor.cashier).read(f"players/{player.id}/withdraw/")
    assert withdraw(floor, player, pin=PIN) == "wrong_stage"
    request = floor.requests[0]["number"]
    assert floor.hire("cashier").refused(f"requests/{request}/cancel/") == "forbidden"
    floor.cashier.post(f"requests/{request}/cancel/")
    assert withdraw(floor, player, pin=PIN) == "pin"
    assert floor.manager.refused(f"requests/{request}/sign/") == "already_decided"
    assert "Pay nothing" in Console(floor.cashier).read(f"to-sign/{request}/pay/")
    assert "Badge" not in Console(floor.cashier).read(f"to-sign/{request}/badge/")


def test_a_signature_for_a_payment_lapses(floor, player, wait):
    withdraw(floor, player, document="ZZ 9")
    request = floor.sign()["number"]
    wait(31 * 60)
    assert floor.cashier.refused(f"requests/{request}/pay/") == "wrong_stage"
    assert (floor.requests, player.balance) == ([], 1000)


def test_strict_controls_pay_no_more_than_the_drawer_should_hold(floor, player, strict):
    assert floor.cashier.refused("redemptions/", amount=6001) == "insufficient_funds"
    drawer = floor.cashier.get("drawers/")["results"][0]["id"]
    too_much = {"amount": 6001, "to_vault": True}
    assert floor.cashier.refused(f"drawers/{drawer}/transfers/", **too_much) == "insufficient_funds"
    assert floor.cashier.post("redemptions/", amount=6000)["receipt"]


def test_a_released_withdrawal_with_no_proof_is_paid_and_reported(floor, player):
    assert withdraw(floor, player) == "none"
    assert floor.report("exceptions")["totals"]["unchecked"] == 1
    told = Console(floor.cashier).send(f"players/{player.id}/withdraw/", amount="1")
    assert "takes the player's PIN, or an identity document" in told


@pytest.mark.parametrize(
    ("route", "proof"), [("pin", {"pin": "9999"}), ("details", {"document": "MINE"})]
)
def test_what_a_cashier_has_just_set_is_no_proof_at_their_own_window(
    floor, player, wait, route, proof
):
    floor.cashier.post(f"players/{player.id}/{route}/", **proof)
    assert withdraw(floor, player, **proof) == "waits"
    floor.refuse()
    assert withdraw(floor, player, floor.hire("cashier"), **proof) in proof
    wait(2 * DAY)
    again = floor.sign_in(floor.cashier.username, floor.cashier.password)
    assert withdraw(floor, player, again, **proof) in proof


def test_a_cashier_is_never_shown_the_whole_document(floor, player):
    console = Console(floor.cashier)
    seen = [
        console.get(f"players/{player.id}/{page}").content.decode() for page in ("", "details/")
    ]
    seen.append(floor.cashier.get(f"players/{player.id}/details/")["document"])
    assert all("…456" in each and "AB 123" not in each for each in seen)
    assert floor.auditor.get(f"players/{player.id}/details/")["document"] == "AB 123-456"


def test_an_unclaimed_share_waits_for_a_supervisor_under_strict_controls(floor, player, strict):
    table = floor.live(3, "guts", stack=100, stakes={"ante": 10})
    table.dealer.post(table / "hands")
    table.play_hand("pay", "deal_unseen", "out")
    for seat in (1, 2, 3):
        table.dealer.post(table / f"seats/{seat}/leave")
    assert floor.cashier.post("unclaimed/", table=table.id, amount=10)["amount"] == 0
    assert floor.books["unclaimed"] == 10
    floor.cashier.post(f"requests/{floor.sign()['number']}/pay/")
    assert floor.books["unclaimed"] == 0
