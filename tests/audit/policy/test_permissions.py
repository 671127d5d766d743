"""The API, the console and the services agree on what each role may do."""

import re

import pytest
from django.db import transaction
from django.urls import reverse

from audit import signatures
from audit.actors import EVERYONE, STAFF, Actor, Role
from audit.identity import administration, badges, second_factor, service_accounts, staff
from audit.policy.permissions import Permission, Scope, scopes_for
from audit.problems import Refusal
from payouts import cage, jackpots, pay_tables, players
from payouts.cash import drawers, reversals
from tables.access import devices, note_acceptors
from tables.console.urls import site
from tables.gameplay import actions, clocks, table_status
from tables.history import disputes
from tables.live import amendments, chips, irregularities, new_hand
from tables.models import Tournament
from tables.pit import (
    accounts,
    counts,
    dealers,
    drop_boxes,
    exclusion,
    merging,
    must_move_tables,
    overrides,
    prizes,
    promotions,
    rotations,
    slips,
    table_changes,
    table_setup,
)
from tables.promotions import entering, transfers, withdrawing
from tables.promotions import prizes as promotion_prizes
from tables.seats import interest_lists, leaving, rated_time, seating, waiting_lists
from tables.state.table_state import lock_table
from tables.tournaments import changes, clock, deals, entries, knockouts, setup, signed, undoing
from tables.tournaments.checks import complete_terms
from tables.tournaments.state import TournamentState
from tables.tracking import restating
from tables.webhooks import setup as webhooks
from tests.support import contract
from tests.support.console import Console

# Each page of the console, and the operation that does the same by the API. A second operation is
# the twin of sending the page's form.
TWINS = {
    "account": "change_own_credentials",
    "codes": "turn_on_codes",
    "floor": "list_tables",
    "table": "get_table",
    "relief": "relieve_dealer",
    "add_rated_table": "create_rated_table",
    "change_rated_table": "change_rated_table",
    "tray": "get_tray",
    "enter_count": "enter_count",
    "request_slip": "request_slip",
    "to_sign": "list_to_sign",
    "sign_slip": "sign_slip",
    "void_slip": "void_slip",
    "sign_payout": "sign_payout",
    "waiting": "list_waiting join_list",
    "leave_list": "leave_list",
    "move_to_held_seat": "move_to_held_seat",
    "open_interest": "open_interest",
    "close_interest": "close_interest",
    "must_move": "list_must_move set_must_move",
    "rotations": "list_rotations set_rotation",
    "push": "push_rotation",
    "promotions": "list_promotion_hits",
    "add_fund": "add_fund",
    "change_fund": "change_fund",
    "add_bad_beat": "add_promotion",
    "add_high_hand": "add_promotion",
    "change_promotion": "change_promotion",
    "end_promotion": "end_promotion",
    "move_pool_money": "move_pool_money",
    "withdraw_hit": "withdraw_promotion_hit",
    "pay_promotion_prize": "pay_promotion_prize",
    "refuse_promotion_prize": "refuse_promotion_prize",
    "reports": "get_report",
    "review": "list_review_items",
    "review_item": "get_review_item",
    "dismiss_item": "dismiss_review_item",
    "open_item_case": "open_review_case",
    "odds": "price_pay_table",
    "approve_pay_table": "approve_pay_table",
    "players": "list_players",
    "register": "register_player",
    "player": "get_player",
    "deposit": "deposit",
    "withdraw": "withdraw",
    "reset_pin": "reset_pin",
    "unlock": "unlock_player",
    "set_limit": "set_loss_limit",
    "exclude": "exclude_player",
    "unclaimed": "pay_unclaimed",
    "redeem": "redeem_chips",
    "sign_request": "sign_request",
    "refuse_request": "refuse_request",
    "refuse_pay_table": "refuse_pay_table",
    "refuse_payout": "refuse_payout",
    "refuse_count": "refuse_count",
    "sign_by_badge": "sign_request_by_badge",
    "statement": "get_statement",
    "remove_limit": "set_loss_limit",
    "bar": "bar_player",
    "lift_bar": "lift_bar",
    "change_details": "change_details",
    "replace_card": "replace_card",
    "close_account": "close_account",
    "reopen_account": "reopen_account",
    "merge": "merge_players",
    "erase": "erase_player",
    "tournaments": "list_tournaments",
    "tournament": "get_tournament",
    "entrant": "get_tournament_entry",
    "add_tournament": "create_tournament",
    "remove_template": "remove_tournament_template",
    "draw_seats": "draw_tournament_seats",
    "start_clock": "start_tournament_clock",
    "stop_clock": "stop_tournament_clock",
    "adjust_clock": "adjust_tournament_clock",
    "break_table": "confirm_tournament_change",
    "balance": "confirm_tournament_change",
    "end_round": "end_tournament_round",
    "propose_deal": "propose_deal",
    "withdraw_deal": "withdraw_deal",
    "cancel_tournament": "cancel_tournament",
    "enter_tournament": "enter_tournament",
    "rebuy": "rebuy",
    "tournament_add_on": "buy_tournament_add_on",
    "refund_purchase": "refund_tournament_purchase",
    "refund_entry": "refund_tournament_entry",
    "pay_tournament_prize": "pay_tournament_prize",
    "claim_prize": "claim_tournament_prize",
    "put_back": "put_back_tournament_entry",
    "remove_entry": "remove_tournament_entry",
    "agree_to_deal": "answer_deal",
    "comps": "get_comps",
    "redeem_comps": "redeem_comps",
    "comp_voucher": "get_comps",
    "reverse_comps": "reverse_comps",
    "comp_rates": "list_devices set_comp_rate",  # The rates are public, but not the page's form.
    "withdraw_comp_rate": "set_comp_rate",
    "drawer": "list_drawers",
    "one_drawer": "list_transactions",
    "open_drawer": "open_drawer",
    "transfer_cash": "transfer_cash",
    "empty_drawer": "empty_drawer",
    "count_drawer": "count_drawer",
    "receipt": "get_transaction",
    "reverse": "reverse_transaction",
    "count_room": "list_boxes",
    "count_box": "count_box",
    "import_players": "list_imports",
    "import": "get_import",
    "payment": "pay_request",
    "cancel_request": "cancel_request",
    "service_accounts": "list_service_accounts add_service_account",
    "revoke_service_account": "revoke_service_account",
    "webhooks": "list_webhooks",
    "add_webhook": "add_webhook",
    "webhook": "list_deliveries",
    "pause_webhook": "pause_webhook",
    "resume_webhook": "resume_webhook",
    "remove_webhook": "remove_webhook",
    "ledger": "list_ledger",
    "hand": "open_hand",
    "replay": "replay_hand",
    "case_replay": "attach_replay",
    "log": "search_log",
    "proof": "list_verifications",
    "cases": "list_disputes",
    "open_case": "open_dispute",
    "case": "get_dispute",
    "case_report": "decide_dispute",
    "add_to_case": "add_to_dispute",
    "reject_case": "decide_dispute",
    "uphold_case": "decide_dispute",
    "approve_case": "review_dispute",
    "send_back_case": "review_dispute",
    "pay_case": "settle_dispute",
    "collect_case": "settle_dispute",
}
SET_UP_TWINS = {
    "tables_table": "create_table change_table",
    "payouts_paytable": "propose_pay_table propose_pay_table",
    "payouts_jackpot": "add_jackpot change_jackpot",
    "tables_device": "add_device rename_device",
    "audit_staff": "add_staff change_staff",
}
OPERATIONS = {
    operation["operationId"]: (method, re.sub(r"\{\w+\}", "1", path.removeprefix("/api/v1/")))
    for path, operations in contract.schema()["paths"].items()
    for method, operation in operations.items()
}


def api_admits(caller, operation):
    """The unknown field stops a request just after its permission is checked."""
    method, path = OPERATIONS[operation]
    status = caller.send(method, f"{path}?x=1", {"x": 1}).status
    assert status in (400, 403)
    return status == 400


def console_admits(console, url, method="get"):
    fields = {"csrfmiddlewaretoken": console.csrf} if method == "post" else {}
    status = getattr(console.client, method)(url, fields).status_code
    assert status in (200, 403, 404), url
    return status != 403


@pytest.mark.slow
@pytest.mark.parametrize("role", STAFF)
def test_the_console_admits_a_role_to_just_what_the_api_does(floor, role):
    caller = floor.hire(role)
    console = Console(caller)
    urls = {
        page.name: reverse(f"admin:{page.name}", args=[10**6] * len(page.pattern.converters))
        for page in site.pages
    }
    # A dealer opens it too, for a supervisor to sign with a badge. The service checks that one.
    del urls["sign_count"]
    assert urls.keys() == TWINS.keys()
    in_console, by_api = {}, {}
    for page, twins in TWINS.items():
        for method, operation in zip(("get", "post"), twins.split(), strict=False):
            in_console[page, method] = console_admits(console, urls[page], method)
            by_api[page, method] = api_admits(caller, operation)
    for model, twins in SET_UP_TWINS.items():
        adds, changes = twins.split()
        for page, args, twin in (
            ("changelist", [], "list_devices"),
            ("add", [], adds),
            ("change", [10**6], changes),
        ):
            url = reverse(f"admin:{model}_{page}", args=args)
            in_console[model, page] = console_admits(console, url)
            by_api[model, page] = api_admits(caller, twin)
    assert in_console == by_api
    assert set(by_api.values()) == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("role", STAFF)
def test_the_menu_offers_a_role_just_the_pages_that_open_for_it(floor, role):
    console = Console(floor.hire(role))
    menu = console.get("account/").content.decode()
    assert site.links
    for link in site.links:
        url = reverse(f"admin:{link.route}")
        assert (f'href="{url}"' in menu) == console_admits(console, url), link.label


def at_table(service, *args):
    return lambda actor, table: service(lock_table(table, actor), *args)


def by(service, *args):
    return lambda actor, table: service(actor, *args)


def in_tournament(service, *args, **more):
    def run(actor, table):
        terms = complete_terms({"game": "NT", "kind": "live", "most_players": 2})
        unsaved = Tournament(pk=1, stored_terms=terms.as_data())
        service(TournamentState(unsaved, actor), *args, **more)

    return run


PAYMENT = seating.Payment(1)
SERVICES = {
    Permission.ENTER_TOURNAMENTS: [
        in_tournament(entries.enter, 1, entries.Paying()),
        in_tournament(entries.rebuy, 1, entries.Paying()),
        in_tournament(entries.add_on, 1, entries.Paying()),
        in_tournament(signed.take_back, 1),
    ],
    Permission.DIRECT_TOURNAMENTS: [
        by(setup.remove_template, 1),
        *map(in_tournament, (clock.draw_seats, clock.start, clock.stop, deals.withdraw)),
        in_tournament(clock.adjust, 0, 1),
        in_tournament(changes.confirm, 1),
        in_tournament(deals.propose, "icm"),
        in_tournament(signed.ask_to_remove, 1, "Abuse."),
        in_tournament(signed.claim_again, 1),
        in_tournament(undoing.put_back, 1, "A slip."),
    ],
    Permission.RECORD_KNOCKOUTS: [in_tournament(knockouts.record, 1, [])],
    Permission.DECLINE_REBUYS: [in_tournament(knockouts.decline_rebuy, 1)],
    Permission.ANSWER_DEALS: [in_tournament(deals.answer, 1, 1, agrees=True)],
    Permission.RATE_PLAYERS: [at_table(rated_time.set_average_bet, 1, 1)],
    Permission.STRIKE_HANDS: [at_table(restating.strike, 1, "A slip.")],
    Permission.USE_KIOSK: [by(devices.sign_in, "1", "1", "1"), by(devices.sign_out)],
    Permission.RUN_TABLE: [
        at_table(table_status.open_table),
        at_table(table_status.pause_table),
        at_table(table_status.close_table),
        at_table(dealers.sign_on),
        at_table(dealers.sign_off),
    ],
    Permission.DEAL: [
        at_table(new_hand.start_hand, {}),
        at_table(clocks.call_clock, "1"),
        at_table(chips.tip, 1, 1),
        at_table(chips.take_away, 1, 1),
        at_table(chips.recount, 1, 1),
        at_table(irregularities.make_report, irregularities.Report(1, "misdealt")),
        at_table(irregularities.undo, "1"),
        at_table(amendments.record_result, {}),
        at_table(entering.enter, entering.Entered(1, {})),
        at_table(dealers.relieve, Actor(Role.DEALER)),
    ],
    Permission.ACT: [at_table(actions.act, actions.Action("1", "fold"))],
    Permission.BUY_IN: [
        at_table(seating.sit_down, PAYMENT),
        at_table(seating.add_on, 1, PAYMENT),
        at_table(seating.come_back, 1),
    ],
    Permission.LEAVE_SEAT: [at_table(seating.sit_out, 1), at_table(leaving.leave, 1)],
    Permission.CALL_FLOOR: [at_table(overrides.call_floor, "Why.")],
    Permission.OVERRIDE: [
        at_table(overrides.resume, "Why."),
        at_table(overrides.overrule, 1, "Why."),
        at_table(overrides.kill_hands, 1, [1], "Why."),
        at_table(overrides.void_hand, 1, "Why."),
    ],
    Permission.AMEND_RECORD: [
        at_table(amendments.correct_hand, 1, "Why.", {}),
        at_table(amendments.record_gap, None, None, "Why.", {}),
    ],
    Permission.KEEP_WAITING_LISTS: [
        by(waiting_lists.join, 1, 1),
        by(waiting_lists.join_interest, 1, 1),
        by(waiting_lists.withdraw, 1),
    ],
    Permission.MOVE_PLAYERS: [
        by(table_changes.move, 1, 1, 2),
        by(table_changes.move_to_held_seat, 1),
    ],
    Permission.ARRANGE_GAMES: [
        by(interest_lists.open_list, "live", "NT", {}),
        by(interest_lists.close_list, 1),
        by(must_move_tables.set_must_move, 1, 2),
    ],
    Permission.ROTATE_DEALERS: [by(rotations.set_rotation, "Pit", [], []), by(rotations.push, 1)],
    Permission.COUNT_TRAY: [at_table(counts.enter, {})],
    Permission.SIGN_COUNTS: [at_table(counts.sign, 1), at_table(counts.refuse, 1, "Why.")],
    Permission.TAKE_NOTES: [by(note_acceptors.deposit, 1, 1)],
    Permission.COUNT_CASH: [
        by(drawers.empty, 1),
        by(drop_boxes.count, 1, 1),
        by(drawers.count, 1, 1, 1),
    ],
    Permission.COUNTERSIGN: [by(signatures.sign, 1), by(signatures.refuse, 1, "Why.")],
    Permission.APPROVE_PRIZES: [
        by(prizes.refuse, 1, "Why."),
        by(withdrawing.withdraw, 1, "Why."),
        by(promotion_prizes.return_unclaimed, 1, "Why."),
    ],
    Permission.BAR_PLAYERS: [by(exclusion.bar, 1, None, "Why."), by(exclusion.lift_bar, 1)],
    Permission.CHANGE_OWN_PIN: [by(players.change_own_pin, "1", "2", "")],
    Permission.CLOSE_ACCOUNTS: [
        by(accounts.close, 1),
        by(accounts.reopen, 1),
        by(accounts.ask_to_erase, 1),
        by(merging.ask, 1, 2),
    ],
    Permission.REQUEST_SLIPS: [by(slips.request, 1, "fill", {1: 1}), by(slips.void, 1, "Why.")],
    Permission.SIGN_SLIPS: [by(slips.sign, 1)],
    Permission.SIGN_PAYOUTS: [by(jackpots.sign_payout, 1)],
    Permission.REGISTER_PLAYERS: [
        by(players.register, "A", "1234"),
        by(players.unlock, 1, "1234"),
        by(players.change_details, 1, "A", None),
        by(accounts.replace_card, 1),
    ],
    Permission.UNLOCK_PLAYERS: [by(players.unlock, 1)],
    Permission.PROTECT_PLAYERS: [
        by(exclusion.exclude, 1, None),
        by(exclusion.set_loss_limit, 1, 1),
    ],
    Permission.HANDLE_CASH: [
        by(cage.deposit, 1, 1),
        by(cage.withdraw, 1, 1),
        by(cage.redeem_chips, 1),
        by(drawers.open_drawer, 1),
        by(reversals.ask, 1, "Why."),
        lambda actor, table: drawers.transfer(actor, 1, 1, to_vault=True),
        by(cage.pay_unclaimed, 1, 1),
        by(promotion_prizes.pay_in_cash, 1),
        lambda actor, table: disputes.settle_in_cash(actor, 1, collect=False),
    ],
    Permission.COMPLAIN: [by(disputes.open_case, 1, "Why."), by(disputes.add_words, 1, "note", "")],
    Permission.WORK_CASES: [by(disputes.decide, 1, "Why.", None)],
    Permission.APPROVE_AWARDS: [lambda actor, table: disputes.review(actor, 1, 1, approved=True)],
    Permission.AUDIT: [by(disputes.attach_replay, 1, None, None)],
    Permission.SET_UP_TABLES: [by(table_setup.create_table), at_table(table_setup.change_table)],
    Permission.SET_UP_PAY_TABLES: [
        by(pay_tables.add_version, "A", []),
        by(pay_tables.approve, 1, "5%"),
    ],
    Permission.SET_UP_JACKPOTS: [by(jackpots.add_jackpot), by(jackpots.change_jackpot, 1)],
    Permission.SET_UP_PROMOTIONS: [
        by(promotions.add_fund),
        by(promotions.change_fund, 1),
        by(promotions.add_promotion, 1, "bad_beat"),
        by(promotions.change_promotion, 1),
        by(promotions.end_promotion, 1),
        by(transfers.ask, None, 1, 1, "Why."),
    ],
    Permission.SET_UP_DEVICES: [
        by(devices.add_device, "A", "kiosk"),
        by(devices.rename, 1, "A"),
        by(devices.revoke, 1),
        by(note_acceptors.ask_to_mark, 1),
        by(note_acceptors.unmark, 1),
    ],
    Permission.SET_UP_INTEGRATIONS: [
        by(service_accounts.add_account, "A", ["feed"]),
        by(service_accounts.revoke, 1),
        by(webhooks.add_webhook, "A", "https://receiver.invalid/"),
        by(webhooks.pause, 1),
        by(webhooks.resume, 1),
        by(webhooks.remove, 1),
    ],
    Permission.SET_UP_STAFF: [
        by(staff.add_staff, "demo-x", Role.DEALER, "a password"),
        by(staff.set_password, "demo-other", "a password"),
        by(badges.set_badge, 10**6, None, None),
        by(administration.hire, "demo-y", Role.DEALER),
        by(administration.change, 1, administration.Changes()),
        by(second_factor.turn_off, 10**6),
    ],
}


def test_each_service_itself_refuses_every_role_without_its_permission(floor):
    table = floor.live(2)
    staff.add_staff(Actor(Role.SYSTEM), "demo-other", Role.CASHIER, "a password")
    for permission, services in SERVICES.items():
        without_it = set(EVERYONE) - set(permission.roles)
        assert without_it, permission
        if not scopes_for(permission):
            without_it.add(Role.SERVICE)
        for role in without_it:
            # With the id of the table's own dealer, so that only the role can be the reason.
            actor = Actor(role, staff=table.dealer.id, scopes=frozenset(Scope))
            for service in services:
                with pytest.raises(Refusal, match="This is for: "), transaction.atomic():
                    service(actor, table.id)


@pytest.mark.parametrize("amount", [0, -5, 10**12 + 1])
def test_the_cage_itself_refuses_an_amount_out_of_bounds(floor, amount):
    player, cashier = floor.player(), Actor(Role.CASHIER, staff=floor.cashier.id)
    for service in (cage.deposit, cage.withdraw):
        with pytest.raises(Refusal, match="An amount must be from 1"):
            service(cashier, player.id, amount)
    assert player.balance == 1000


def test_the_console_holds_a_rotation_to_the_apis_bounds(floor):
    chosen = [staff.add_staff(Actor(Role.SYSTEM), f"demo-{n}", Role.DEALER, "x") for n in range(41)]
    dealer_ids = [dealer.pk for dealer in chosen]
    sent = {"name": "Pit", "minutes": 20, "dealers": dealer_ids}
    assert floor.supervisor.refused("rotations/", tables=[], **sent) == "invalid_request"
    assert "dealers must be from 0 to 40" in Console(floor.supervisor).send("rotations/", **sent)
