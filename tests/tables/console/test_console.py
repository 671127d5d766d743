import re
import time

import pytest
from django.test import Client
from django.urls import reverse

from audit.actors import SYSTEM
from audit.identity import badges
from audit.models import Entry
from audit.problems import one_transaction
from payouts.models import Payout, PayTable
from tables.comps.crediting import credit_ended_sittings
from tables.console.setup.table_form import TableForm
from tables.console.site import site
from tables.models import CompRate, PoolHit, Prize, Table
from tables.review.patterns.evidence import Pattern
from tables.rules.games import GAMES
from tests.support.console import Console, text_of
from tests.support.floor import JACKPOT, PIN, stakes_of
from tests.support.promotions import fund_for, show_down
from tests.support.review import listed
from tests.support.tournaments import live
from tests.tables.tracking.support import rated, seat_player

CLOCKS = {"clock_seconds": 30, "time_bank_seconds": 60, "pause_seconds": 0, "abandon_seconds": 600}
HOLDEM = {"NT-rulebook": "modern", "NT-limit": "no-limit", "NT-raise_cap": 4} | CLOCKS
HOLDEM |= {"NT-rake_basis_points": 0}
PAGES = {
    "dealer supervisor cashier auditor": "account codes open_case add_to_case tray floor table "
    "waiting rotations must_move tournaments tournament entrant",
    "dealer": "relief enter_count",
    "dealer supervisor": "sign_count leave_list",
    "dealer cashier": "sign_slip",
    "cashier supervisor auditor": "players player cases case to_sign statement drawer "
    "one_drawer receipt count_room cancel_request promotions comps comp_voucher",
    "cashier": "register deposit withdraw reset_pin redeem unclaimed pay_case collect_case "
    "change_details replace_card open_drawer transfer_cash reverse sign_by_badge payment "
    "pay_promotion_prize redeem_comps "
    "enter_tournament rebuy tournament_add_on refund_entry refund_purchase pay_tournament_prize",
    "cashier supervisor": "unlock set_limit remove_limit exclude sign_payout count_drawer "
    "empty_drawer reverse_comps "
    "count_box close_account reopen_account merge erase import_players",
    "auditor": "ledger hand replay case_replay log proof review review_item dismiss_item "
    "open_item_case",
    "supervisor auditor": "tables_table_changelist payouts_paytable_changelist "
    "audit_staff_changelist tables_device_changelist case_report "
    "reject_case uphold_case reports odds usual_odds payouts_jackpot_changelist "
    "service_accounts webhooks webhook comp_rates",
    "supervisor": "add_rated_table change_rated_table "
    "add_fund change_fund add_bad_beat add_high_hand change_promotion end_promotion "
    "move_pool_money withdraw_hit refuse_promotion_prize withdraw_comp_rate "
    "add_tournament remove_template draw_seats start_clock stop_clock adjust_clock break_table "
    "balance end_round propose_deal withdraw_deal cancel_tournament claim_prize put_back "
    "remove_entry agree_to_deal "
    "open_interest close_interest move_to_held_seat "
    "revoke_service_account add_webhook pause_webhook resume_webhook remove_webhook "
    "tables_table_add tables_table_change payouts_paytable_add "
    "payouts_paytable_change audit_staff_add audit_staff_change tables_device_add "
    "tables_device_change approve_case send_back_case request_slip void_slip push "
    "approve_pay_table payouts_jackpot_add payouts_jackpot_change sign_request "
    "refuse_request refuse_pay_table refuse_payout refuse_count bar lift_bar",
}


def logged(kind):
    return Entry.objects.filter(kind=kind).latest("pk").data


def with_badge(floor, role, badge):
    member = floor.hire(role)
    badges.set_badge(SYSTEM, member.id, badge, "1357")
    return member


def every_page():
    for pattern in site.get_urls():
        yield from getattr(pattern, "url_patterns", [pattern])


def promotions_and_comps(floor):
    """The ids of a fund, a pool, a hit and its prize, and of a comp rate and a voucher."""
    table = floor.live(2)
    fund = fund_for(table, high_hand=None)
    show_down(table)
    floor.supervisor.post("comp-rates/", per_hour=10**9)
    floor.sign()
    pit = rated(floor, name="Pit 2")
    player = seat_player(pit, 1, 0)
    time.sleep(1.1)  # Comps are earned by the second.
    pit.dealer.post(pit / "seats/1/leave")
    credit_ended_sittings()
    voucher = floor.cashier.post(
        f"players/{player.id}/comps/redeem/", amount=1, given="Tea", pin=PIN
    )
    return {
        "fund": fund.id,
        "pool": fund.bad_beat,
        "hit": PoolHit.objects.get().pk,
        "prize": Prize.objects.earliest("pk").pk,
        "rate": CompRate.objects.get().pk,
        "line": voucher["id"],
    }


@pytest.mark.slow
def test_every_page_admits_its_roles_and_no_other(floor):
    table, player = floor.live(), floor.player()
    hand = floor.electronic().play_hand("fold")["last_hand"]
    case = floor.cashier.post("disputes/", hand=hand, statement="A complaint.")["id"]
    ids = {
        "hand": hand,
        "case": case,
        "table": table.id,
        "player": player.id,
        "staff": table.dealer.id,
    }
    ids |= {"paytable": PayTable.objects.get().pk, "device": floor.device().id}
    count, slip = table.count({5: 100}), table.slip("fill", {5: 1})["number"]
    jackpot = floor.supervisor.post("jackpots/", **JACKPOT)["id"]
    prize = {"hand": hand, "table": table.id, "seat": 1, "hand_class": "flush", "amount": 1}
    with one_transaction():
        payout = Payout.objects.create(jackpot_id=jackpot, **prize).pk
    table.count({5: 100}, box="7")
    (receipt,) = floor.cashier.get("transactions/?limit=1")["results"]
    floor.cashier.post(f"players/{player.id}/withdrawals/", amount=1, document="Not on record")
    ids |= {
        "box": floor.cashier.get("boxes/")["results"][0]["id"],
        "drawer": receipt["drawer"],
        "transaction": receipt["number"],
        "number": floor.requests[-1]["number"],
        "count": count,
        "slip": slip,
        "jackpot": jackpot,
        "payout": payout,
        "decision": 1,
        "wait": 1,
        "interest": 1,
        "rotation": 1,
    }
    account = floor.supervisor.post("service-accounts/", name="Signs", scopes=["feed"])["account"]
    webhook = floor.supervisor.post("webhooks/", name="Signs", url="https://a.invalid/")["webhook"]
    ids |= {"account": account["id"], "webhook": webhook["id"]}
    ids["item"] = listed(Pattern.UNDOS, [hand], dealer=table.dealer.id)
    ids |= promotions_and_comps(floor)
    offer = {"cost": 1, "chips": 1000, "until": 1}
    event = live(floor, 2, rebuy=offer, add_on=offer)
    template = floor.supervisor.post("tournament-templates/", name="Daily", **event.view["terms"])
    ids |= {"tournament": event.id, "template": template["id"]}
    ids |= dict.fromkeys(("entry", "giving", "taking", "deal"), 1)
    roles = {role: Console(floor.hire(role)) for role in ("dealer", "supervisor", "auditor")}
    roles["cashier"] = Console(floor.cashier)  # Only the one who asked is offered the badge page.
    blackjack = rated(floor).id
    stranger, admitted = Console(), {}
    for page in every_page():
        if page.name in ("index", "login", "logout", "import"):  # That has tests of its own.
            continue
        names = [
            page.name.split("_")[1] if n == "pk" else n.removesuffix("_id")
            for n in page.pattern.converters
        ]
        args = [blackjack] if page.name == "change_rated_table" else [ids[name] for name in names]
        url = reverse(f"admin:{page.name}", args=args)
        statuses = {role: console.client.get(url).status_code for role, console in roles.items()}
        assert set(statuses.values()) <= {200, 403}, url
        admitted[page.name] = {role for role, status in statuses.items() if status == 200}
        assert stranger.client.get(url)["Location"].startswith("/admin/login/")
        for role in admitted[page.name]:
            without_csrf_token = roles[role].client.post(url)
            assert without_csrf_token.status_code == 403, url
            assert "The form is out of date" in text_of(without_csrf_token), url
    assert admitted == {n: set(who.split()) for who, names in PAGES.items() for n in names.split()}


def test_a_list_takes_its_own_filters_and_no_other_test_of_a_column(floor):
    console = Console(floor.auditor)
    asked = {
        "audit/staff/?role__exact=auditor&is_active__exact=1": 200,
        "audit/staff/?password__startswith=a": 400,
        "audit/staff/?pin_hash__startswith=a": 400,
        "audit/staff/?role__exact=%00": 400,
        "tables/table/?name=%00": 400,
        "tables/device/?name__regex=(": 400,
    }
    assert {query: console.client.get(f"/admin/{query}").status_code for query in asked} == asked


def test_each_role_lands_on_its_own_work(floor):
    table = floor.live()
    callers = (table.dealer, floor.hire("dealer"), floor.supervisor, floor.cashier, floor.auditor)
    landed = [Console(caller).get("").request["PATH_INFO"] for caller in callers]
    assert landed == [
        f"/admin/floor/{table.id}/",
        *["/admin/floor/"] * 2,
        "/admin/players/",
        "/admin/ledger/",
    ]


def test_pages_carry_a_strict_policy_and_errors_are_pages(floor):
    console = Console(floor.supervisor)
    missing = [console.get(path) for path in ("floor/999999/", "nowhere/", "audit/staff/0/change/")]
    assert {(each.status_code, each["Content-Type"][:9]) for each in missing} == {
        (404, "text/html")
    }
    for response in (console.get("floor/"), Client().get("/kiosk/"), *missing):
        assert response["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in response["Content-Security-Policy"]


def test_a_session_works_only_under_admin_with_its_csrf_token_and_until_sign_out(floor):
    table = floor.live()
    console = Console(table.dealer)
    assert console.client.get("/api/v1/me/").status_code == 401
    assert console.call(table / "hands", **{"X-CSRFToken": "x" * 32}).status_code == 403
    assert console.call(table / "hands").status_code == 201
    copied = console.client.cookies["sessionid"].value
    console.send("logout/")
    console.client.cookies["sessionid"] = copied
    assert console.call(table / "pause").status_code == 401


def test_a_form_sent_twice_acts_once(floor):
    player, console = floor.player(0), Console(floor.cashier)
    floor.open_drawer()
    path, deposit = f"players/{player.id}/deposit/", {"key": "same", "paid_in": "cash"}
    for _ in range(2):
        assert "$1,000.00 in cash is deposited" in console.send(path, amount="$1,000", **deposit)
    assert "was sent before, with other values" in console.send(path, amount="5", **deposit)
    assert player.balance == 100_000


def test_a_badge_countersigns_one_command_at_a_table_and_is_logged_as_the_supervisor(floor):
    table, supervisor = floor.live(), with_badge(floor, "supervisor", "S-1")
    with_badge(floor, "dealer", "D-1")
    console, badge = Console(table.dealer), {"Badge": "S-1", "Pin": "1357"}
    void = {"hand": table.dealer.post(table / "hands")["hand"]["number"], "reason": "Fouled."}
    assert console.call(table / "void", void).status_code == 403
    assert console.call(table / "void", void, Badge="D-1", Pin="1357").status_code == 403
    assert console.call("devices/", {"name": "Kiosk"}, **badge).status_code == 403
    assert console.call(table / "void", void, **badge).status_code == 200
    assert Entry.objects.get(kind="floor.voided").content["actor"]["staff"] == supervisor.id


def test_five_wrong_pins_lock_a_badge_until_it_gets_a_new_one(floor):
    table, relief = floor.live(), with_badge(floor, "dealer", "D-2")
    console, path = Console(table.dealer), f"floor/{table.id}/relief/"
    for _ in range(4):
        assert "The badge or the PIN is wrong" in console.send(path, badge="D-2", pin="0000")
    for pin in ("0000", "1357"):
        assert "Too many wrong PINs" in console.send(path, badge="D-2", pin=pin)
    changes = {"badge": "D-2", "is_active": "on", "new_pin": "on"}
    told = Console(floor.supervisor).send(f"audit/staff/{relief.id}/change/", **changes)
    assert relief.username in console.send(path, badge="D-2", pin=re.search(r"PIN (\d+)", told)[1])
    assert logged("dealer.signed_on") == {"dealer": relief.id, "relieves": table.dealer.id}


def test_a_change_of_set_up_waits_for_the_hand_and_is_logged_with_before_and_after(floor):
    table, console = floor.electronic(3, name="Old"), Console(floor.supervisor)
    path = f"tables/table/{table.id}/change/"
    setup = HOLDEM | {"name": "New", "NT-small_blind": "0.02", "NT-big_blind": ".04"}
    setup |= {"min_buy_in": "0.20"}
    assert "let its hand finish" in console.send(path, **setup)
    floor.supervisor.post(table / "pause")
    table.play_hand("fold")
    assert "Seat 3 is taken" in console.send(path, **setup, seat_count=2)
    assert "The set-up of New is saved" in console.send(path, **setup)
    change = logged("table.changed")
    assert set(change["after"]) == {"name", "stakes", "games"}
    assert (change["before"]["name"], change["after"]["stakes"]["big_blind"]) == ("Old", 4)
    omaha = {name.replace("NT", "PO"): value for name, value in setup.items()}
    assert "only at an empty table" in console.send(f"{path}?game=PO", **omaha)
    for seat, kiosk in table.kiosks.items():
        kiosk.post(table / f"seats/{seat}/come-back")
    assert floor.supervisor.post(table / "open")["hand"]["pot"] == 6


def test_a_new_table_is_given_the_chip_that_its_stakes_suggest(floor):
    console = Console(floor.supervisor)
    setup = HOLDEM | {"kind": "live", "NT-small_blind": "5", "NT-big_blind": "10"}
    assert "smallest chip is $5" in console.send("tables/table/add/", **setup | {"name": "A"})
    typed = setup | {"name": "B", "NT-chip": "1"}
    assert "smallest chip is $1" in console.send("tables/table/add/", **typed)
    assert [table.house["chip"] for table in Table.objects.order_by("pk")] == [500, 100]


def test_set_up_warns_of_a_call_of_one_ante(floor):
    stakes = {"caribbean-min_ante": "5", "caribbean-max_ante": "50", "caribbean-call_antes": 1}
    general = {name: value for name, value in HOLDEM.items() if not name.startswith("NT-")}
    setup = general | stakes | {"name": "A", "kind": "live"}
    floor.table("caribbean")
    setup["pay_table"] = floor.auditor.get("pay-tables/")["results"][0]["id"]
    told = Console(floor.supervisor).send("tables/table/add/?game=caribbean", **setup)
    assert "the player has the edge: 1.431%" in told


def test_a_cases_report_keeps_the_packs_secret_from_a_supervisor(floor):
    table = floor.electronic(2)
    hand = table.play_hand("fold")["last_hand"]
    case = table.kiosks[1].post("disputes/", hand=hand, statement="A doubt.")["id"]
    secret = Entry.objects.get(hand=hand, kind="hand.closed").data["secret"]
    assert secret in Console(floor.auditor).read(f"disputes/{case}/report/")
    assert secret not in Console(floor.supervisor).read(f"disputes/{case}/report/")


@pytest.mark.parametrize("code", GAMES)
def test_saving_a_tables_form_untouched_changes_nothing(floor, code):
    game = GAMES[code]
    table = floor.table(code, **stakes_of(game))
    sent = {}
    for field in TableForm([game], Table.objects.get(pk=table.id)):
        if isinstance(value := field.value(), tuple):
            sent |= {f"{field.name}_{place}": each for place, each in enumerate(value)}
        elif value is not None:
            sent[field.name] = value
    assert "is saved" in Console(floor.supervisor).send(f"tables/table/{table.id}/change/", **sent)
    assert not Entry.objects.filter(kind="table.changed").exists()


def test_a_changed_pay_table_is_a_new_version(floor):
    pays = {f"pays_{place}": odds for place, odds in enumerate([1, 2, 3, 4, 5, 7, 20, 50, 200])}
    Console(floor.supervisor).send("payouts/paytable/add/", name="Standard", **pays)
    versions = floor.auditor.get("pay-tables/")["results"]
    assert [(each["version"], each["pays"][-1]) for each in versions] == [(1, 100), (2, 200)]
    assert [logged("pay_table.added")[side][-1] for side in ("before", "after")] == [100, 200]


def test_a_kiosk_is_added_renamed_and_revoked(floor):
    console = Console(floor.supervisor)
    told = console.send("tables/device/add/", name="By the bar", kind="kiosk")
    enrolled = floor.anonymous.post("devices/enrol/", code=re.search(r"once: (\S+)", told)[1])
    path = f"tables/device/{enrolled['device']['id']}/change/"
    assert "By the door Kiosk - Revoked" in console.send(path, name="By the door", revoke="on")
    assert logged("device.renamed")["before"] == "By the bar"


def test_changing_ones_password_ends_every_session(floor):
    console, cashier = Console(floor.cashier), floor.cashier
    change = {"password": cashier.password, "new_password": "a longer phrase"}
    assert "too short" in console.send("account/", **change | {"new_password": "abc"})
    assert "is wrong" in console.send("account/", **change | {"password": "guess"})
    assert "Sign in" in console.send("account/", **change)
    assert cashier.send("get", "me/").status == 401
    assert floor.sign_in(cashier.username, "a longer phrase").id == cashier.id


def test_a_dealer_is_offered_only_the_reports_that_could_apply(floor):
    table = floor.live(4)
    table.dealer.post(table / "hands", button=4)

    def offered(view):
        return {report["kind"]: report["seats"] for report in view["reports"]}

    assert (set(offered(table.view())), table.view()["can_undo"]) == (
        {"faced", "misdealt", "duplicate"},
        False,
    )
    dealt = offered(table.act("deal_unseen"))
    assert (dealt["exposed"], dealt["early"]) == ([1, 2, 3, 4], [1, 2, 4])
    table.act("call")
    late = table.act("call")
    assert set(offered(late)) == {"faced", "count", "duplicate", "premature", "early"}
    assert (late["can_undo"], table.view(floor.supervisor)["reports"]) == (True, [])
