"""Every route with somebody else's ids, and with whatever input its schema can be made to give."""

from urllib.parse import urlencode

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.core.control import SkipTest

from audit.log import sealing
from audit.models import Entry
from tables.access import tokens
from tests.casino.web.test_roles import ALLOWED
from tests.support import contract
from tests.support.database import dump
from tests.support.feed import service_account
from tests.support.floor import JACKPOT, PIN
from tests.support.tournaments import set_up

ROLES = {name: roles.split() for roles, names in ALLOWED.items() for name in names.split()}
OPERATIONS = {
    operation["operationId"]: (method, path.removeprefix("/api/v1/"))
    for path, operations in contract.schema()["paths"].items()
    for method, operation in operations.items()
}
# What any role that may call them may do with any id. Every other route with an id must refuse.
WATCHING = {"get_table", "stream_table", "get_table_promotions"}
WATCHING |= {"get_tournament", "get_tournament_entry", "list_tournament_entries"}
OPEN_TO_STRANGERS = {
    "player": WATCHING | {"sit_down", "join_interest", "enter_tournament"},
    "dealer": WATCHING | {"get_hand", "get_tray", "add_to_dispute", "leave_list", "join_interest"},
    "shoe": WATCHING,
}
LOG_AND_TOKENS = ("audit_entry", "audit_unsealed", "audit_chain", "audit_stafftoken")


@pytest.fixture
def scene(floor):
    """A live hand in play, with something of every kind that a route can name."""
    table, player = floor.table(kind="live"), floor.player()
    table.count({5: 100})
    table.dealer.post(table / "seats", seat=1, amount=200, card=player.card, pin=PIN)
    table.dealer.post(table / "seats", seat=2, amount=200, paid_in="cash")
    table.dealer.post(table / "hands")
    finished = table.play_hand("pay", "deal_unseen", "fold")["last_hand"]
    table.dealer.post(table / "hands")
    view = table.act("deal_unseen")
    floor.supervisor.post("jackpots/", **JACKPOT)
    ids = {"table_id": table.id, "seat": 1, "player_id": player.id, "device_id": floor.device().id}
    ids["case"] = player.post("disputes/", hand=finished, statement="A complaint.")["id"]
    ids["account_id"] = service_account(floor, "feed").id
    added = floor.supervisor.post("webhooks/", name="Signs", url="https://receiver.invalid/")
    ids["webhook_id"] = added["webhook"]["id"]
    ids["staff_id"] = floor.hire("dealer").id
    numbers = {"hands": finished, "ledger": finished, "requests": floor.requests[-1]["number"]}
    event = set_up(floor, 0, most_players=9)
    numbers["tournaments"], ids["entry"] = event.id, event.enter(player)["number"]
    numbers["slips"] = table.slip("credit", {5: 1})["number"]
    numbers["waiting"] = player.post("waiting/", table=floor.live(10).id)["number"]
    sealing.seal_backlog()
    floor.callers = {"dealer": table.dealer, "player": player}
    floor.path = lambda path: path.format(**ids, number=numbers.get(path.partition("/")[0], 1))
    floor.known = {
        "table": table.id,
        "turn": view["turns"][0]["id"],
        "hand": view["hand"]["number"],
    }
    return floor


def test_no_route_lets_a_stranger_use_another_players_or_tables_ids(scene):
    elsewhere = scene.live(0)
    strangers = {"player": scene.player(), "dealer": elsewhere.dealer}
    strangers["shoe"] = scene.device(kind="shoe", table=elsewhere.id)
    values = scene.known | {"amount": 100, "stack": 5, "action": "fold", "kind": "misdealt"}
    values |= {"reason": "Why.", "text": "Words.", "days": 1, "limit": 5, "chips": [], "pin": PIN}
    values |= {"commitment": "00" * 32, "randomness": "00" * 32}
    values |= {"badge": "1", "cards": "As", "facts": {}, "posting": 1}
    values |= {"out": [{"seat": 1}], "deal": 1, "agrees": True}
    values["shown"] = [{"seat": 1, "cards": "AsAd"}]
    values["seats"] = [{"seat": 1, "net": 1}, {"seat": 2, "net": -1}]
    last = Entry.objects.latest("pk").pk
    before, tried, otherwise = dump(without=LOG_AND_TOKENS), 0, {}
    for name, (method, path) in OPERATIONS.items():
        for role in strangers.keys() & ROLES[name] if "{" in path else ():
            if name in OPEN_TO_STRANGERS[role]:
                continue
            body = {field: values[field] for field in required_fields(method, path)}
            reply = strangers[role].send(method, scene.path(path), body)
            if reply.status != 403:
                otherwise[name] = reply.body.get("code")
            tried += 1
    assert tried > 35
    assert otherwise == {
        "add_randomness": "wrong_table_kind",
        "record_knockouts": "wrong_table_kind",
        "sign_on": "dealer_busy",
    }
    assert dump(without=LOG_AND_TOKENS) == before
    assert {entry.kind for entry in Entry.objects.filter(pk__gt=last)} == {"staff.badge_refused"}


def required_fields(method, path):
    operation = contract.schema()["paths"][f"/api/v1/{path}"][method]
    shape = operation.get("requestBody", {}).get("content", {}).get("application/json")
    name = shape and shape["schema"]["$ref"].rpartition("/")[2]
    return contract.schema()["components"]["schemas"][name].get("required", ()) if name else ()


@pytest.mark.slow
@pytest.mark.parametrize("part", range(4))
def test_schemathesis_signed_in_finds_no_5xx_and_no_answer_off_the_schema(scene, part):
    schema = schemathesis.openapi.from_dict(contract.plain_schema())
    for name, (method, path) in list(OPERATIONS.items())[part::4]:
        role = next(role for role in ("player", *ROLES[name]) if role in ROLES[name])
        caller = scene.callers.get(role) or getattr(scene, role)
        if name.endswith("sign_out") or name == "player_sign_in":
            caller = scene.player() if role == "player" else scene.hire(role)
        for mode in GenerationMode:
            fuzz(schema[f"/api/v1/{path}"][method.upper()], mode, caller, scene)


def fuzz(operation, mode, caller, scene):
    @given(operation.as_strategy(generation_mode=mode))
    @settings(
        max_examples=5,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def send(case):
        """Once as it was made, and once aimed at things that exist."""
        request = case.as_transport_kwargs(base_url="http://testserver")
        query, body = "?" + urlencode(request.get("params") or {}, doseq=True), request.get("json")
        made = request["url"].removeprefix("http://testserver/api/v1/")
        aimed = scene.path(operation.path.removeprefix("/api/v1/"))
        real = (
            {k: scene.known.get(k, v) for k, v in body.items()} if isinstance(body, dict) else body
        )
        for path, sent in ((made, body), (aimed, real)):
            assert caller.send(operation.method, path + query, sent).status < 500

    try:
        send()
    except (SkipTest, Unsatisfiable):  # It takes nothing that could be wrong.
        assert mode == GenerationMode.NEGATIVE


def test_a_token_that_goes_too_fast_is_told_to_wait(floor, settings, monkeypatch):
    kiosk, other = floor.device(), floor.device()
    settings.REQUESTS_PER_SECOND = 3
    monkeypatch.setattr(tokens, "time", type("Still", (), {"monotonic": lambda: 1}))
    replies = [kiosk.send("get", "me/") for _ in range(4)]
    assert [reply.status for reply in replies] == [200, 200, 200, 429]
    assert (replies[-1].headers["Retry-After"], other.send("get", "me/").status) == ("1", 200)


def test_an_action_takes_four_statements(floor, django_assert_num_queries):
    table = floor.electronic(6)
    turn = table.turn
    with django_assert_num_queries(4 + 2):  # With BEGIN and COMMIT.
        table.kiosks[turn["seat"]].post(table / "actions", turn=turn["id"], action="call")
