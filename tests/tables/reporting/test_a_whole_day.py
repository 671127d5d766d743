"""A day at the cage and the tables, after which every report agrees with the books."""

from tables import reporting
from tests.support.floor import PIN


def test_every_report_agrees_with_the_books_after_a_day_with_mistakes(floor, strict):
    day, night = floor.cashier, floor.hire("cashier")
    first = floor.open_drawer(day, 2_000_000)
    second = floor.open_drawer(night, 1_000_000)
    regular = floor.player(1_200_000, document="DEMO-1")
    duplicate, leaver = floor.player(30_000), floor.player(7_777)
    mistake = night.post(f"players/{regular.id}/deposits/", amount=50_000)["receipt"]
    night.post(f"transactions/{mistake}/reversal/", reason="It was 50.")
    floor.sign()
    night.post(f"players/{regular.id}/deposits/", amount=5_000, paid_in="chips")

    table = floor.table(kind="live")
    table.count({100: 1000})
    table.dealer.post(table / "seats", amount=20_000, card=regular.card, pin=PIN)
    table.dealer.post(table / "seats", amount=40_000, paid_in="cash")
    table.slip("fill", {100: 300}, day, table.dealer)
    nets = [{"seat": 1, "net": 9_500}, {"seat": 2, "net": -10_000}]
    table.dealer.post(table / "results", seats=nets, rake=500)
    table.dealer.post(table / "seats/1/leave", handed_in=29_500)
    floor.sign()
    table.dealer.post(table / "seats/2/leave")
    # The tray should have 100,000 + 30,000 - 60,000 + 500 + 29,500, and lacks one chip.
    table.count({100: 999}, box="7", final=True)
    night.post(f"boxes/{night.get('boxes/')['results'][0]['id']}/count/", cash=39_000)
    floor.sign()

    night.post("redemptions/", amount=30_000)
    day.post(f"players/{duplicate.id}/merge/", into=regular.id)
    floor.sign()
    day.post(f"players/{leaver.id}/withdrawals/", amount=7_777, pin=PIN)
    for step in ("close", "erase"):
        day.post(f"players/{leaver.id}/{step}/")
    floor.sign()
    day.post(f"drawers/{first}/transfers/", amount=1_000_000, to_vault=True)
    floor.sign()
    floor.close_drawer(first, 2_230_000 - 25, cashier=day)
    floor.close_drawer(second, 970_000, 35_000 + 100, cashier=night)

    books = floor.books
    sheets = {name: floor.report(name) for name in reporting.REPORTS}
    totals = {name: sheet["totals"] for name, sheet in sheets.items()}
    assert regular.balance == books["player"] == 1_200_000 + 5_000 + 9_500 + 30_000
    assert (sum(books.values()), books["held"], books["seat"]) == (0, 0, 0)

    closing = {row["name"]: row["closing"] for row in sheets["trial_balance"]["rows"]}
    assert {kind: closing.get(kind, 0) for kind in books} == books
    owed = {r["name"]: r["amount"] for r in sheets["liabilities"]["rows"] if r["line"] == "closing"}
    assert owed["Players' accounts"] == books["player"]
    assert owed["Outstanding chips"] == books["chips"] == -5_000 - 100 + 100
    assert owed["Held for a signature"] == 0

    drawers, cashiers, boxes = totals["drawers"], totals["cashiers"], totals["drop_boxes"]
    assert (drawers["cash_in"], drawers["cash_out"]) == (cashiers["cash_in"], cashiers["cash_out"])
    taken = drawers["cash"] - drawers["float_cash"] - drawers["transfers"]
    assert taken == cashiers["net_cash"] + drawers["cash_variance"]
    assert taken + boxes["counted"] == -books["cash"] == 1_238_975
    assert drawers["chips"] == cashiers["chips_in"] + drawers["chips_variance"]
    variances = (drawers["cash_variance"], drawers["chips_variance"], totals["counts"]["variance"])
    assert (variances, sum(variances)) == ((-25, 100, -1_100), books["shortage"])
    assert (totals["counts"]["drop"], boxes["variance"]) == (boxes["counted"], -1_000)

    for by in ("day", "table", "game", "dealer", "shift"):
        assert (totals[by]["rake"], totals[by]["drop"]) == (books["rake"], 60_000)
    (flagged,) = sheets["cash_flags"]["rows"]
    assert (flagged["key"], flagged["cash_in"]) == (regular.id, 1_230_000)
    assert totals["cash_notes"]["cash_in"] == 1_200_000
    assert totals["exceptions"]["reversals"] == drawers["reversals"] == 1
