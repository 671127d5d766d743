"""What comes out of the API goes back in as it is, and has the same type in the schema."""

import pytest
from rest_framework.fields import empty

from audit.api.shapes import Body
from tables.streams import subscriptions
from tests.support import contract
from tests.support.events import events_after, read_events

SAME_TYPE = [
    ("ChoiceView.action", "ActionBody.action"),
    ("RoundView.action", "RoundBody.action"),
    ("ReportOffer.kind", "ReportBody.kind"),
    ("UnfollowedReport.kind", "AnsweredReportBody.kind"),
    ("DeviceView.kind", "NewDevice.kind"),
    ("SlipView.kind", "NewSlip.kind"),
    ("InterestView.kind", "NewTable.kind"),
    ("InterestView.stakes", "NewTable.stakes"),
    ("WaitView.stakes", "InterestBody.stakes"),
    *((f"TableView.{name}", f"NewTable.{name}") for name in ("kind", "tracking", "mix", "stakes")),
    ("TableGame.house", "GameSetup.house"),
]


def type_of(field):
    component, name = field.split(".")
    found = contract.plain_schema()["components"]["schemas"][component]["properties"][name]
    return found.get("allOf", [found])[0]["$ref"]


@pytest.mark.parametrize(("given", "taken"), SAME_TYPE)
def test_an_answers_field_has_the_type_that_a_request_takes(given, taken):
    assert type_of(given) == type_of(taken)


def bodies(base=Body):
    for each in base.__subclasses__():
        yield each
        yield from bodies(each)


def test_every_field_takes_its_own_default_as_a_generated_client_sends_it():
    contract.schema()  # Loads every route.
    fields = [field for body in bodies() for field in body().fields.values()]
    with_defaults = [field for field in fields if field.default is not empty]
    assert len(with_defaults) > 20
    for field in with_defaults:
        default = field.default() if callable(field.default) else field.default
        assert field.run_validation(default) == default, field


def test_an_offer_goes_back_with_its_nulls_and_cards_go_in_as_an_array(floor):
    table = floor.live(2)
    table.dealer.post(table / "hands")
    table.act("deal_unseen")
    for name in ("call", "check"):
        offer = next(each for each in table.turn["actions"] if each["action"] == name)
        table.act(name, seat=offer["seat"], amount=offer["least"], game=offer["game"], cards=[])
    table.act("deal_board", seat=None, cards=["2h", "10s"])
    view = table.dealer.post(table / "cards", turn=table.turn["id"], cards=["Ad"])
    assert view["hand"]["board"] == ["2h", "Ts", "Ad"]


def test_chips_go_in_as_they_come_out(floor):
    table = floor.table(kind="live")
    table.count({500: 1})
    slip = table.slip("fill", {500: 20, 100: 3})
    again = floor.supervisor.post("slips/", table=table.id, kind=slip["kind"], chips=slip["chips"])
    assert (again["chips"], again["amount"]) == (slip["chips"], 10_300)
    for chips in ({"five": 1}, {"500": -1}, {"500": 1, "0500": 1}, {"9" * 5000: 1}, "500"):
        refusal = floor.supervisor.refused("slips/", table=table.id, kind="fill", chips=chips)
        assert refusal == "invalid_request"


def test_a_tables_set_up_makes_another_like_it(floor):
    first = floor.table(house={"chip": 1}).view()
    names = (
        "kind tracking game stakes house pay_table jackpot time_charge max_buy_in hands_per_game"
    )
    setup = {name: first[name] for name in names.split()}
    second = floor.supervisor.post("tables/", name="Another", **setup)
    assert {name: second[name] for name in setup} == setup


def test_each_event_of_the_stream_has_its_declared_type(floor):
    table = floor.electronic(2)
    table.play_hand("check", "call")
    fixed = (subscriptions.HEARTBEAT + subscriptions.END).decode().split("\n")
    events = [*events_after(table.kiosks[1], table, 0), *read_events(fixed)]
    assert {event.name for event in events} == set(subscriptions.TableEvents.model_fields)
    for event in events:
        contract.check_event("/api/v1/tables/1/events/", event.name, event.data)
    declared = contract.schema()["paths"]["/api/v1/tables/{table_id}/events/"]["get"]["parameters"]
    assert ("header", "Last-Event-ID") in [(each["in"], each["name"]) for each in declared]
