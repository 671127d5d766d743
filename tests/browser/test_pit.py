import pytest

pytestmark = pytest.mark.slow


def test_open_a_table_take_a_fill_close_it_and_read_the_days_report(demo, visit):
    stakes = {"min_ante": 500, "max_ante": 5000}
    table = demo.floor.table("caribbean", "live", stakes=stakes, name="Table nine")
    demo.floor.supervisor.post(table / "close")
    dealer = visit().sign_in(table.dealer.username, table.dealer.password)
    supervisor, cashier = visit().enter_as("Supervisor"), visit().enter_as("Cashier")
    badge = {"Badge": "demo-manager", "PIN": demo.access.pins["demo-manager"]}

    dealer.tap("Open the table", "Table…", "Chips and counts", "Count the opener")
    dealer.fill({"$5.00 chips": "200", "$25.00 chips": "40"})
    dealer.look("count")
    dealer.tap("Count", "Sign the count")
    dealer.fill(badge, "Sign the count")
    dealer.sees("The count is signed")
    table.dealer.post(table / "seats", amount=10_000, paid_in="cash")
    table.dealer.post(table / "hands", antes=[{"seat": 1, "amount": 2500}])
    table.act("deal_unseen")
    table.act("deal_bank", cards="As????????")
    table.play_hand("pay", "surrender")
    table.dealer.post(table / "seats/1/leave")

    supervisor.page.goto(f"/admin/floor/{table.id}/tray/")
    supervisor.tap("Ask for a fill or a credit")
    supervisor.fill({"$25.00 chips": "20"}, "Ask for a fill or a credit")
    supervisor.sees("for $500.00, waits for the cashier")
    cashier.tap("To sign")
    cashier.look("to-sign")
    row = cashier.page.get_by_role("row").filter(has_text=table.view()["name"])
    row.get_by_role("link", name="Sign for the chips").click()
    cashier.fill({}, "Sign for the chips")
    dealer.tap("Sign for the chips")
    dealer.fill({}, "Sign for the chips")
    dealer.sees("is complete")

    dealer.tap("Count the closer")
    last = {"Number on the drop box": "90", "The last count: open no further shift": True}
    dealer.fill({"$5.00 chips": "199", "$25.00 chips": "57"} | last, "Count")
    supervisor.tap("Sign the count")
    supervisor.fill({}, "Sign the count")
    supervisor.sees("In box 90")
    (box,) = [each for each in demo.floor.cashier.get("boxes/")["results"] if each["label"] == "90"]
    request = demo.floor.cashier.post(f"boxes/{box['id']}/count/", cash=10_000)["request"]
    demo.floor.manager.post(f"requests/{request}/sign/")
    supervisor.sees("-$5.00")
    supervisor.look("tray")
    dealer.tap("To the table", "Table…", "Close the table")
    dealer.sees("The table is closed")

    supervisor.tap("Reports")
    supervisor.look("report-days")
    supervisor.fill({"Report": "By table"}, "Show")
    assert "$100.00 $25.00 25.0%" in row_of(supervisor, "Table nine")
    supervisor.fill({"Report": "Counts and variances"}, "Show")
    assert "$500.00 $0.00 $100.00" in row_of(supervisor, "Table nine")
    assert "$20.00 $25.00 -$5.00" in row_of(supervisor, "Table nine")
    supervisor.look("report-counts")
    for page in ("waiting", "rotations", "payouts/paytable/1/odds", "payouts/jackpot", "players/1"):
        supervisor.page.goto(f"/admin/{page}/")
        supervisor.look(page.split("/")[-1] if "pay" in page else page.split("/")[0])


def row_of(visitor, name):
    return " ".join(visitor.page.locator("tbody tr", has_text=name).inner_text().split())


def test_a_player_makes_the_side_bet_sets_a_limit_and_excludes_themselves(demo, visit):
    table = demo.access.tables["Demo Caribbean Poker"]
    player = demo.floor.player(50_000)
    kiosk = visit().at_kiosk(player.token)
    kiosk.tap("Limits")
    kiosk.fill({"Daily loss limit": "100"})
    kiosk.look("kiosk-limits")
    kiosk.tap("Set the limit")
    kiosk.sees("Saved. You have a limit of $100")
    kiosk.page.locator(f"[data-key='table {table}']").click()
    kiosk.tap_seat(4)
    kiosk.fill({"Amount": "150"}, "Sit down")
    kiosk.sees("Your daily loss limit leaves room for $100 more")
    kiosk.fill({"Amount": "100"}, "Sit down")
    kiosk.sees("Place your ante")
    kiosk.fill({"Side bet of $1": True}, "Ante")
    kiosk.sees("Your turn")
    kiosk.look("kiosk-side-bet")
    kiosk.tap("Surrender", "Limits", "Exclude yourself", "A day")
    kiosk.fill({"I understand that this cannot be undone or shortened": True}, "Exclude me")
    kiosk.sees("You have excluded yourself until")
    assert player.balance == 49_400


def test_a_moved_player_is_told_the_stakes_and_a_void_takes_two_supervisors(demo, visit):
    floor = demo.floor
    old = floor.electronic(1, name="Low table")
    stakes = {"small_blind": 25, "big_blind": 50, "ante": 5}
    new = floor.electronic(1, name="High table", stakes=stakes, min_buy_in=100, time_charge=10)
    supervisor = visit().enter_as("Supervisor")
    supervisor.page.goto(f"/admin/floor/{old.id}/")
    supervisor.tap_seat(1)
    supervisor.tap("Change tables")
    supervisor.fill({"To": "High table"}, "Move")
    supervisor.sees("Sitting out until they agree to the stakes: seat 2.")
    supervisor.look("moved")

    kiosk = visit().at_kiosk(old.kiosks[1].token)
    kiosk.sees("You were moved to a table with other games or stakes")
    kiosk.sees("Blinds $0.25 / $0.50 · Ante $0.05 · Time $0.10 every 30 minutes")
    kiosk.look("kiosk-new-stakes")
    kiosk.tap("Agree and come back")

    supervisor.page.goto(f"/admin/floor/{new.id}/")
    supervisor.sees("Waiting for seat")
    supervisor.tap("Table…", "Void the deal")
    supervisor.fill(
        {"Reason. It goes into the log, so leave out names": "A fault"}, "Void the deal"
    )
    supervisor.sees("A second supervisor must sign to void the deal: A fault")
    supervisor.look("void-waits")
    supervisor.tap("A supervisor signs here")
    supervisor.sees("Voiding hand")
    supervisor.fill({"Badge": "demo-manager", "PIN": demo.access.pins["demo-manager"]}, "Sign")
    supervisor.sees("Signed: Voiding hand")
    assert new.view()["floor_call"] is None
    floor.supervisor.post(new / "close")
