"""A seat that is named by card, without the player's PIN."""

from importlib import import_module

import pytest

from audit.db import sql
from audit.log import sealing
from tables.models import Seat
from tests.support.floor import PIN


@pytest.fixture
def owner(floor):
    """The kiosk of the player whose card names seat 2."""
    return floor.player()


@pytest.fixture
def table(floor, owner):
    table = floor.live(1, house={"straddle": "either", "bomb_ante": 2})
    table.dealer.post(table / "seats", seat=2, card=owner.card, amount=100, paid_in="cash")
    return table


def deal_aces(table):
    number = table.dealer.post(table / "hands", button=2)["hand"]["number"]
    table.act("deal", seat=2, cards="AsAd")
    table.act("deal_unseen")
    return number


def sees_aces(owner, path):
    return '"As"' in str(owner.send("get", path).body).replace("'", '"')


def test_no_kiosk_sees_its_cards_in_play_or_afterwards(table, owner):
    hand = deal_aces(table)
    paths = [f"tables/{table.id}/", table / "events", "me/"]
    assert [path for path in paths if sees_aces(owner, path)] == []
    assert (table.view(owner)["your_seat"], table.view(owner)["turns"][0]["actions"]) == (None, [])
    table.play_hand("fold", "pay")
    table.dealer.post(table / "seats/2/vouch", pin=PIN)
    assert [path for path in [*paths, f"hands/{hand}/"] if sees_aces(owner, path)] == []


def test_a_pin_given_later_shows_the_cards_and_lets_the_kiosk_play(table, owner):
    hand = deal_aces(table)
    table.dealer.post(table / "seats/2/vouch", pin=PIN)
    assert all(sees_aces(owner, path) for path in (f"tables/{table.id}/", table / "events", "me/"))
    owner.post(table / "actions", turn=table.turn["id"], action="fold")
    table.act("pay")
    assert sees_aces(owner, f"hands/{hand}/")


def test_no_kiosk_acts_for_it(table, owner):
    deal_aces(table)
    commands = {
        "actions": {"turn": table.turn["id"], "action": "fold"},
        "seats/2/sit-out": {},
        "seats/2/come-back": {},
        "seats/2/straddle": {},
        "bomb-pot": {},
        "floor-call": {"reason": "Stop."},
    }
    codes = {owner.refused(table / route, **body) for route, body in commands.items()}
    assert codes == {"not_your_seat"}
    assert owner.refused(table / "seats/2/leave") == "not_your_table"


def test_it_is_still_rated(floor, table, owner):
    deal_aces(table)
    table.play_hand("fold", "pay")
    sealing.seal_backlog()
    assert [hand["net"] for hand in floor.auditor.get(f"players/{owner.id}/hands/")["results"]] == [
        -1
    ]


def test_only_the_dealer_takes_the_pin_and_it_must_be_right(table, owner):
    assert owner.refused(table / "seats/2/vouch", pin=PIN) == "not_your_table"
    assert table.dealer.refused(table / "seats/2/vouch", pin="9999") == "wrong_pin"
    assert table.dealer.refused(table / "seats/1/vouch", pin=PIN) == "invalid_request"
    assert not table.seat(2)["vouched"]


def test_a_pin_sent_with_cash_is_checked_and_vouches(floor, table):
    buying = {"amount": 100, "paid_in": "cash"}
    sitting = buying | {"seat": 3, "card": floor.player().card}
    for route, body, seat in (("seats", sitting, 3), ("seats/2/add-on", buying, 2)):
        assert table.dealer.refused(table / route, pin="9999", **body) == "wrong_pin"
        table.dealer.post(table / route, pin=PIN, **body)
        assert table.seat(seat)["vouched"]


@pytest.mark.parametrize("vouched", [True, False])
def test_it_stays_as_it_was_through_a_change_of_tables(floor, table, owner, vouched):
    if vouched:
        table.dealer.post(table / "seats/2/vouch", pin=PIN)
    other = floor.live(0)
    floor.supervisor.post("table-changes/", table=table.id, seat=2, to_table=other.id)
    assert other.view(owner)["your_seat"] == (1 if vouched else None)


def test_the_upgrade_vouches_for_seats_whose_players_gave_their_pin(floor, table):
    electronic = floor.electronic(1)
    table.dealer.post(table / "seats", seat=3, card=floor.player().card, amount=70, pin=PIN)
    table.dealer.post(table / "seats/3/add-on", amount=30, paid_in="chips")
    logged = list(Seat.objects.all())
    Seat.objects.update(vouched=False, drawn=0)
    sql.run(import_module("tables.migrations.0006_controls").Migration.operations[-1].sql)
    seats = [(seat["vouched"], seat["drawn"]) for seat in table.view()["seats"]]
    assert seats == [(False, None), (False, 0), (True, 70)]
    assert electronic.seat(1)["vouched"]
    for seat in logged:  # As the log has them.
        seat.save()
