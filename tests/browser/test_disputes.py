import pytest
from playwright.sync_api import expect

from tests.support.floor import PIN
from tests.support.service import eventually

pytestmark = pytest.mark.slow


def test_a_dispute_goes_from_the_kiosk_to_its_payment(demo, visit):
    stakes, player = {"small_blind": 100, "big_blind": 200}, demo.floor.player(50_000)
    table = demo.floor.table(kind="live", stakes=stakes, name="Table four")
    table.dealer.post(table / "seats", seat=1, amount=6000, card=player.card, pin=PIN)
    table.dealer.post(table / "seats", seat=2, amount=6000, paid_in="cash")
    table.all_in_for_a_flush(all_in=6000)
    hand = table.act("pay")["last_hand"]
    eventually(lambda: player.get(f"players/{player.id}/hands/")["results"])

    kiosk = visit().at_kiosk(player.token)
    kiosk.tap("Past hands")
    kiosk.sees("Your past hands")
    kiosk.tap(f"Hand {hand}", "Dispute this hand")
    claim = "What should you have had? Leave it empty if you do not know"
    kiosk.fill(
        {"What went wrong?": "I had the flush: that nine was a heart.", claim: "120"}, "Send"
    )
    kiosk.sees("as the dealer entered them")
    kiosk.look("kiosk-case")

    auditor = visit().enter_as("Auditor")
    auditor.fill({"Table": "Table four", "Player": player.card}, "Search")
    auditor.sees("Disputed")
    auditor.look("ledger")
    with auditor.page.expect_download() as download:
        auditor.tap("CSV")
    assert "Ah 4h" in download.value.path().read_text()
    auditor.tap(str(hand), "Back", "Back")
    auditor.sees("7. The board is dealt J♦.")
    expect(auditor.page.locator(".centre .card")).to_have_count(5)
    auditor.look("hand")
    case = f"Case {player.get('disputes/')['results'][0]['id']}"
    auditor.tap(case, "Add")
    auditor.fill({"Surveillance reference": True, "Text": "Camera 4, 21:02"}, "Add to the case")
    auditor.tap("Replay")
    auditor.fill({"Exchange two cards": "9d 9h"}, "Replay")
    auditor.sees("+$120.00")
    auditor.look("replay")
    auditor.tap("Keep this in the case", "Uphold")
    auditor.fill({"Amount": "100"}, "Show before and after")
    auditor.sees("+$40.00")
    auditor.fill({"Amount": "120", "Reason": "The tape shows the nine of hearts."}, "Uphold")
    auditor.sees("Awaiting approval")

    supervisor = visit().enter_as("Supervisor")
    supervisor.tap("Disputes", case, "Approve and pay")
    supervisor.sees("+$60.00")
    supervisor.look("approve")
    supervisor.fill({}, "Approve and pay $120.00")
    supervisor.sees("The award of $120.00 is posted")
    supervisor.look("case")
    assert player.balance == 56_000

    kiosk.tap("Close", "Past hands")
    kiosk.sees("Your past hands")
    kiosk.sees("Awards +$120")
    kiosk.look("kiosk-past-hands")
    kiosk.tap(f"Hand {hand}")
    kiosk.sees("Your net: +$60")
    kiosk.look("kiosk-past-hand")
    kiosk.tap(f"Your dispute: {case.lower()}")
    kiosk.sees("It was upheld")
    auditor.tap("Report")
    auditor.sees("Adjustment (posting")
    auditor.look("case-report")

    again = demo.floor.cashier.post("disputes/", hand=hand, seat=1, statement="More.", claimed=500)
    auditor.page.goto(f"/admin/disputes/{again['id']}/uphold/")
    auditor.fill({"Reason": "For the trouble."}, "Uphold")
    auditor.sees(f"already, by the award in {case.lower()}")
    auditor.look("further-award")
    auditor.fill(
        {f"This is on top of the award in {case.lower()} (seat 1 +$120.00)": True}, "Uphold"
    )
    auditor.sees("Awaiting approval")
    for page in ("log", "proof"):
        auditor.page.goto(f"/admin/{page}/")
        auditor.look(page)
