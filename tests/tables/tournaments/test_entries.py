"""Setting a tournament up, buying in, and getting money back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.floor import PIN
from tests.support.tournaments import LEVELS, TERMS, live, set_up


def soon(minutes=5):
    return (timezone.now() + timedelta(minutes=minutes)).isoformat()


def test_an_entry_is_split_into_pool_bounty_and_fee_and_its_chips_are_no_money(floor):
    event = set_up(floor, 2, bounty=25)
    assert event.kiosks[1].balance == 1000 - 135
    assert (floor.books["prizes"], floor.books["fees"]) == (250, 20)
    assert sum(floor.books.values()) == 0
    assert "stack" not in floor.books
    assert event.column("chips") == {1: 1000, 2: 1000}
    assert (event.view["status"], event.view["pool"]) == ("running", 200)


def test_a_template_gives_whatever_is_left_out(floor):
    terms = TERMS | {"kind": "live", "most_players": 9, "bounty": 5}
    kept = floor.supervisor.post("tournament-templates/", name="Daily", **terms)
    made = floor.supervisor.post("tournaments/", name="Monday", template=kept["id"], fee=20)
    assert made["terms"] == kept["terms"] | {"fee": 20}
    again = floor.supervisor.post("tournaments/", name="Tuesday", **made["terms"])
    assert again["terms"] == made["terms"]
    floor.supervisor.post(f"tournament-templates/{kept['id']}/remove/")
    assert floor.supervisor.get("tournament-templates/")["results"] == []


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"game": "caribbean"}, "game is one of"),
        ({"seats": 2}, "takes 3 to"),
        ({"least_players": 10}, "least players"),
        ({"tracking": "seats"}, "tracked in full"),
        ({"levels": [{"seconds": 60}]}, "begin or end with a break"),
        ({"levels": [*LEVELS, {"seconds": 60, "small": 300, "big": 200}]}, "Level 4"),
        ({"levels": [{"seconds": 60, "big": 200}]}, "Level 1"),
        ({"prizes": [{"entries": 2, "shares": [6000, 3000]}]}, "90%"),
        ({"prizes": [{"entries": 2, "shares": [4000, 6000]}]}, "lower place"),
        ({"starts_at": "2020-01-01T20:00"}, "future"),
    ],
)
def test_terms_that_could_not_be_played_are_refused_with_the_cause(floor, terms, cause):
    body = TERMS | {"name": "Event", "kind": "electronic", "most_players": 9} | terms
    assert cause in floor.supervisor.send("post", "tournaments/", body).body["detail"]
    assert floor.supervisor.get("tournaments/")["results"] == []


def test_nobody_enters_until_another_supervisor_has_signed_for_a_guarantee(floor):
    terms = TERMS | {"kind": "live", "most_players": 2, "guarantee": 500}
    made = floor.supervisor.post("tournaments/", name="Event", **terms)
    assert floor.player().refused(f"tournaments/{made['id']}/entries/") == "tournament_stage"
    assert floor.supervisor.refused(f"requests/{made['request']}/sign/") == "not_independent"
    floor.refuse()
    assert floor.supervisor.get(f"tournaments/{made['id']}/")["status"] == "cancelled"


def test_the_house_makes_up_its_guarantee_and_has_it_back_on_cancelling(floor):
    event = live(floor, 3, guarantee=500)
    assert (event.view["pool"], floor.books["prizes"], floor.books["fees"]) == (500, 500, -170)
    (row,) = floor.report("tournaments")["rows"]
    assert (row["entries"], row["guarantee"], row["closing"], row["fees"]) == (300, 200, 500, 30)
    event.knock_out()
    assert event.direct("cancel", reason="A fire alarm.")["status"] == "running"
    floor.sign()
    assert [kiosk.balance for kiosk in event.kiosks.values()] == [1000] * 3
    assert (floor.books["prizes"], floor.books["fees"], event.view["tables"]) == (0, 0, [])


def test_cancelling_voids_the_hand_in_play_and_refunds_rebuys(floor):
    event = set_up(floor, 3, rebuy={"cost": 50, "chips": 1000, "until": 1})
    event.kiosks[1].post(event / "entries/1/rebuy")
    table = event.table()
    event.direct("cancel", reason="A fault.")
    floor.sign()
    assert (table.view()["hand"]["status"], table.view()["status"]) == ("void", "closed")
    assert [kiosk.balance for kiosk in event.kiosks.values()] == [1000] * 3


def test_a_scheduled_one_starts_on_time_or_is_cancelled_with_too_few(floor, later):
    enough = set_up(floor, 3, most_players=9, least_players=3, starts_at=soon())
    too_few = set_up(floor, 2, most_players=9, least_players=3, starts_at=soon())
    later(299)
    assert enough.view["status"] == "registering"
    later(2)
    assert (enough.view["status"], too_few.view["status"]) == ("running", "cancelled")
    assert too_few.kiosks[1].balance == 1000


def test_alternates_are_seated_in_order_and_refunded_when_entry_closes(floor, later):
    event = set_up(floor, 5, "live", most_players=3, late_entry_until=1, starts_at=soon())
    assert event.column("alternate") == {1: None, 2: None, 3: None, 4: 1, 5: 2}
    later(301)
    event.knock_out()
    assert (event.entries[4]["status"], event.entries[5]["alternate"]) == ("playing", 1)
    later(600)
    assert (event.entries[5]["status"], event.kiosks[5].balance) == ("refunded", 1000)
    assert (event.view["entries"], event.view["pool"]) == (4, 400)
    assert floor.player().refused(event / "entries") == "tournament_stage"


def test_a_late_entry_opens_a_table_and_a_re_entry_is_a_new_entry(floor):
    event = live(floor, 3, seats=3, most_players=9, late_entry_until=1, re_entry_until=1)
    assert event.kiosks[1].refused(event / "entries") == "already_entered"
    assert event.enter()["table_number"] == 2
    out, _ = event.knock_out()
    assert event.entries[out]["place"] is None
    again = event.enter(event.kiosks[out])
    event.floor.supervisor.post(
        f"tables/{again['table']}/knockouts/", out=[{"seat": again["seat"]}]
    )
    assert "re-entries" in event.kiosks[out].send("post", event / "entries").body["detail"]
    assert event.view["entries"] == 5


def test_exclusions_and_loss_limits_apply(floor):
    event = set_up(floor, most_players=9)
    excluded, limited = floor.player(), floor.player()
    excluded.post(f"players/{excluded.id}/exclusion/", days=1)
    assert excluded.refused(event / "entries") == "self_excluded"
    limited.post(f"players/{limited.id}/loss-limit/", limit=200)
    ticket = event.enter(limited)
    other = set_up(floor, most_players=9)
    assert limited.refused(other / "entries") == "loss_limit"
    limited.post(event / f"entries/{ticket['number']}/refund")
    assert other.enter(limited)["status"] == "waiting"


def test_the_cage_takes_cash_or_a_pin_and_gives_cash_back_only_with_a_signature(floor):
    event = set_up(floor, most_players=9)
    first, second = floor.player(), floor.player()
    assert first.refused(event / "entries", in_cash=True) == "forbidden"
    assert first.refused(event / "entries", player=second.id) == "forbidden"
    assert floor.cashier.refused(event / "entries", player=first.id) == "invalid_request"
    assert floor.cashier.refused(event / "entries", player=first.id, pin="9999") == "wrong_pin"
    floor.cashier.post(event / "entries", player=first.id, pin=PIN)
    floor.cashier.post(event / "entries", player=second.id, in_cash=True)
    assert (first.balance, second.balance, floor.books["cash"]) == (890, 1000, -2110)
    assert floor.cashier.post(event / "entries/2/refund")["request"]
    assert floor.books["cash"] == -2110
    floor.sign()
    assert (floor.books["cash"], event.view["entries"]) == (-2000, 1)


def test_a_player_cannot_take_an_entry_back_once_play_has_started(floor):
    event = live(floor, 3, late_entry_until=1)
    assert event.kiosks[1].refused(event / "entries/1/refund") == "forbidden"
    assert event.kiosks[1].refused(event / "entries/2/refund") == "forbidden"
    floor.cashier.post(event / "entries/1/refund")
    floor.sign()
    assert (event.kiosks[1].balance, event.view["players_left"]) == (1000, 2)


def test_a_rebuy_that_was_sold_by_mistake_is_taken_back_once_with_a_signature(floor):
    event = live(floor, 2, rebuy={"cost": 50, "chips": 500, "until": 1})
    floor.cashier.post(event / "entries/1/rebuy", pin=PIN)
    assert (event.view["pool"], event.view["average_stack"]) == (250, 1250)
    floor.cashier.post(event / "entries/1/refund-purchase")
    floor.sign()
    assert floor.cashier.refused(event / "entries/1/refund-purchase") == "tournament_stage"
    assert (event.kiosks[1].balance, event.view["average_stack"]) == (890, 1000)
    event.knock_out()
    assert event.view["pool"] == floor.books["prizes"] == 200


def test_only_staff_and_its_player_are_told_who_an_entry_is(floor):
    event = set_up(floor, 2, most_players=9)
    for viewer, told in (
        (event.kiosks[1], [True, False]),
        (floor.device(kind="board"), [False] * 2),
    ):
        entries = viewer.get(event / "entries")["results"]
        assert [each["name"] is not None for each in entries] == told
        assert [each["player"] is not None for each in entries] == told


def test_an_account_is_not_closed_while_it_may_yet_be_paid(floor):
    event = set_up(floor, 1, most_players=9, entry=990)
    refusal = floor.cashier.send("post", f"players/{event.kiosks[1].id}/close/").body
    assert "Wait until that is paid out" in refusal["detail"]
