"""Live tables, where the dealer says who is out and the director confirms the moves."""

from django.conf import settings

from tests.support.floor import PIN
from tests.support.tournaments import live, set_up

THREE_PAID = [{"entries": 2, "shares": [5000, 3000, 2000]}]


def confirm(event, **more):
    change = event.view["changes"][0]
    return event.direct("changes", table=change["table"], to_table=change["to_table"], **more)


def sizes(event):
    return {table["number"]: table["players"] for table in event.view["tables"]}


def test_a_full_one_draws_its_seats_and_waits_for_the_director(floor):
    event = set_up(floor, 2, "live")
    table = event.table()
    assert (event.view["started_at"], table.view()["steering"]["hold"]) == (None, "paused")
    assert (
        table.dealer.refused(table / "knockouts", out=[{"seat": min(table.kiosks)}])
        == "tournament_stage"
    )


def test_its_clock_runs_on_through_an_outage(floor, later):
    event = live(floor, 2)
    later(1250, served=False)
    assert (event.view["clock"]["now"]["stakes"], event.view["clock"]["seconds_left"]) == (
        "Break",
        250,
    )


def test_the_player_due_the_big_blind_goes_to_the_worst_seat(floor):
    event = live(floor, 8, seats=4)
    for number in (1, 2):
        table = event.table(number)
        table.dealer.post(table / "next-hand", button=4)
    event.knock_out(1)
    assert event.view["changes"] == []
    event.knock_out(1)
    (change,) = event.view["changes"]
    assert (change["table"], change["seat"], change["to_table"], change["to_seat"]) == (2, 2, 1, 1)
    mover = event.seats(2)[2]
    assert floor.supervisor.refused(event / "changes", table=2) == "tournament_stage"
    assert (
        floor.supervisor.refused(event / "changes", table=2, to_table=1, to_seat=3) == "seat_taken"
    )
    confirm(event)
    assert (event.seats(1)[1], event.entries[mover]["came_from"]) == (mover, "table 2, seat 2")


def test_tables_break_from_the_highest_and_the_final_table_is_drawn(floor):
    event = live(floor, 7, seats=3, prizes=[{"entries": 2, "shares": [10_000]}])
    third = event.table(3)
    event.knock_out(1)
    assert event.view["changes"][0]["says"].startswith("Break table 3")
    confirm(event)
    assert (sizes(event), third.view()["status"], third.view()["dealer"]) == (
        {1: 3, 2: 3},
        "closed",
        None,
    )
    for number in (1, 2, 1):
        event.knock_out(number)
    confirm(event)
    assert sizes(event) == {1: 3}


def test_in_one_hand_the_larger_stack_finishes_higher_and_a_bounty_is_shared(floor):
    event = live(floor, 4, seats=4, bounty=21, prizes=THREE_PAID)
    table, seats = event.table(), event.seats()
    out = [{"seat": 1, "by": [3, 4], "stack": 900}, {"seat": 2, "by": [3]}]
    assert table.dealer.refused(table / "knockouts", out=out) == "invalid_request"
    assert table.dealer.refused(table / "knockouts", out=[{"seat": 1}]) == "invalid_request"
    assert floor.hire("dealer").refused(table / "knockouts", out=out[:1]) == "not_your_table"
    table.dealer.post(table / "knockouts", out=[out[0], out[1] | {"stack": 400}])
    event.knock_out()
    entries = [event.entries[seats[seat]] for seat in (1, 2, 3, 4)]
    assert [(each["place"], each["prize"]) for each in entries] == [
        (3, 80),
        (4, 0),
        (2, 120),
        (1, 200),
    ]
    assert sorted(each["bounties"] for each in entries[2:]) in ([31, 53], [32, 52])


def test_those_out_at_different_tables_in_one_round_tie_and_share(floor):
    event = live(floor, 4, seats=3, prizes=THREE_PAID)
    first, _ = event.knock_out(1)
    assert (event.entries[first]["place"], event.view["changes"]) == (None, [])
    second, _ = event.knock_out(2)
    assert not event.direct("end-round")["hand_for_hand"]
    for number in (first, second):
        assert [event.entries[number][name] for name in ("place", "tied", "prize")] == [3, True, 40]


def test_a_prize_waits_for_a_supervisor_who_did_not_say_who_was_out(floor):
    event = live(floor, 2)
    table = event.table()
    floor.supervisor.post(table / "knockouts", out=[{"seat": min(table.kiosks)}])
    winner = table.kiosks[max(table.kiosks)]
    (request,) = floor.requests
    assert (request["amount"], winner.balance) == (200, 890)
    assert floor.supervisor.refused(f"requests/{request['number']}/sign/") == "not_independent"
    floor.refuse()
    (number,) = [n for n, payment in event.column("payment").items() if payment == "refused"]
    event.direct(f"entries/{number}/claim")
    floor.sign()
    assert (winner.balance, floor.requests) == (1090, [])


def test_a_cash_entrys_prize_is_paid_once_at_the_cage_with_its_tax_flag(floor, monkeypatch):
    monkeypatch.setattr(settings, "TAX_FORM_TOURNAMENT", 89)
    event = set_up(floor, 0, "live", most_players=2)
    teller = floor.hire("cashier")
    floor.open_drawer(teller)
    for number in (1, 2):
        event.kiosks[number] = floor.player()
        teller.post(event / "entries", player=event.kiosks[number].id, in_cash=True)
    event.direct("clock/start")
    _, winner = event.knock_out()
    pay = event / f"entries/{winner}/pay"
    assert teller.refused(pay, in_cash=True, pin=PIN) == "tournament_stage"
    floor.sign()
    assert teller.refused(pay, in_cash=True) == "identity_required"
    floor.cashier.post(f"players/{event.kiosks[winner].id}/pin/", pin=PIN)
    assert floor.cashier.refused(pay, in_cash=True, pin=PIN) == "not_independent"
    assert teller.post(pay, in_cash=True, pin=PIN)["payment"] == "paid"
    assert teller.refused(pay) == "tournament_stage"
    assert (floor.books["prizes"], event.kiosks[winner].balance) == (0, 1000)
    (flag,) = floor.report("tax_forms")["rows"]
    assert (flag["prize"], flag["wager"], flag["where"]) == (200, 110, event.view["name"])


def test_a_wrong_elimination_is_undone_until_a_prize_that_it_would_change_is_paid(floor):
    event = live(floor, 5, prizes=THREE_PAID)
    fifth, fourth, third = (event.knock_out()[0] for _ in range(3))
    event.direct(f"entries/{fifth}/put-back", reason="The wrong seat.")
    assert (event.entries[fourth]["place"], event.entries[third]["place"]) == (5, 4)
    assert (floor.requests, event.entries[fifth]["status"]) == ([], "playing")
    paid, _ = event.knock_out()
    floor.sign()
    for number in (paid, third):
        refused = floor.supervisor.refused(event / f"entries/{number}/put-back", reason="Wrong.")
        assert refused == "tournament_stage"
    assert event.view["players_left"] == 2


def test_the_last_elimination_is_undone_too(floor):
    event = live(floor, 2)
    loser, winner = event.knock_out()
    event.direct(f"entries/{loser}/put-back", reason="The wrong seat.")
    assert (event.view["status"], event.view["players_left"], floor.requests) == ("running", 2, [])
    table = event.table()
    floor.supervisor.post(table / "knockouts", out=[{"seat": event.entries[winner]["seat"]}])
    floor.sign()
    assert (event.kiosks[loser].balance, event.kiosks[winner].balance) == (1090, 890)


def test_entry_opens_again_when_a_wrong_finish_had_closed_it(floor):
    event = live(
        floor, 2, most_players=3, guarantee=500, late_entry_until=1, re_entry_until=1, re_entries=1
    )
    loser, _ = event.knock_out()
    assert (event.view["status"], floor.books["prizes"]) == ("finished", 500)
    event.direct(f"entries/{loser}/put-back", reason="The wrong seat.")
    assert (event.view["pool_is_fixed"], floor.books["prizes"]) == (False, 200)
    event.enter()
    event.knock_out()
    event.knock_out()
    event.sign_all()
    assert sorted(event.column("prize").values()) == [0, 0, 500]
    assert floor.books["prizes"] == 0


def test_removing_a_player_takes_a_second_supervisor(floor):
    event = live(floor, 3)
    event.direct("entries/2/remove", reason="Abuse.")
    assert event.entries[2]["status"] == "playing"
    floor.sign()
    assert event.entries[2]["place"] == 3


def test_a_deal_goes_by_the_directors_count_and_each_players_pin(floor):
    event = live(floor, 3, prizes=THREE_PAID)
    stacks = [{"entry": n, "stack": stack} for n, stack in ((1, 1500), (2, 1000), (3, 500))]
    assert (
        floor.supervisor.refused(event / "deal", method="chips", stacks=stacks[:2])
        == "invalid_request"
    )
    for slip in (150, 15_000):
        mistyped = [{"entry": 1, "stack": slip}, *stacks[1:]]
        refused = floor.supervisor.refused(event / "deal", method="chips", stacks=mistyped)
        assert refused == "invalid_request"
    deal = event.direct("deal", method="chips", stacks=stacks)["deal"]["number"]
    for number in (1, 2, 3):
        event.direct(f"entries/{number}/answer", deal=deal, agrees=True, pin=PIN)
    assert event.column("prize") == {1: 120, 2: 100, 3: 80}
    assert (
        floor.supervisor.refused(f"requests/{floor.requests[0]['number']}/sign/")
        == "not_independent"
    )
    event.sign_all()
    assert floor.books["prizes"] == 0


def all_in(floor):
    """A tournament of two that is tracked in full, just after seat 2 has won all with kings."""
    event = live(floor, 2, seats=2, tracking="full")
    table = event.table()
    table.all_in_for_a_flush(1000)
    return event, table, table.act("pay")


def test_full_tracking_puts_a_player_out_by_the_hand(floor):
    event, table, view = all_in(floor)
    seats = {each["seat"]: each["number"] for each in event.entries.values()}
    assert view["steering"]["hold"] == "knockout"
    assert table.dealer.refused(table / "hands") == "table_on_hold"
    event.tick()
    assert event.column("place") == {seats[1]: 2, seats[2]: 1}
    path = event / f"entries/{seats[1]}/put-back"
    assert floor.supervisor.refused(path, reason="A misread.") == "invalid_request"
    assert floor.supervisor.refused(path, reason="A misread.", chips=10_000) == "invalid_request"
    assert floor.supervisor.post(path, reason="A misread.", chips=1000)["chips"] == 1000
