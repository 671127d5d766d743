"""Who may call what. A route that is missing here fails the test."""

import re

from tests.support import contract

STAFF = "dealer supervisor cashier auditor"
EVERYONE = f"{STAFF} kiosk player shoe"
ALLOWED = {
    f"{EVERYONE} board nobody": "staff_sign_in enrol_device get_room",
    EVERYONE: "get_me list_games list_pay_tables list_tables get_table stream_table "
    "preview_rows list_funds get_table_promotions list_comp_rates "
    "list_checkpoints export_public_key prove_consistency list_jackpots",
    f"{EVERYONE} board": "list_tournaments get_tournament list_tournament_entries "
    "get_tournament_entry",
    "cashier player": "enter_tournament refund_tournament_entry rebuy buy_tournament_add_on",
    f"{STAFF} board": "get_board",
    STAFF: "change_own_credentials turn_on_codes sign_request_by_badge "
    "staff_sign_out get_tray list_slips list_rotations list_must_move",
    f"{STAFF} player": "get_hand open_dispute add_to_dispute list_waiting list_interest",
    "kiosk player": "deposit_at_kiosk player_sign_in player_sign_out note_activity",
    "player": "list_kiosk_deposits add_randomness change_own_pin decline_rebuy",
    "cashier": "register_player reset_pin deposit withdraw redeem_chips "
    "settle_dispute pay_unclaimed change_details replace_card open_drawer transfer_cash "
    "reverse_transaction pay_request pay_promotion_prize redeem_comps "
    "pay_tournament_prize refund_tournament_purchase",
    "cashier supervisor": "empty_drawer reverse_comps "
    "unlock_player sign_payout count_drawer count_box close_account "
    "reopen_account merge_players erase_player list_imports upload_import get_import "
    "confirm_import discard_import",
    "cashier supervisor player": "exclude_player set_loss_limit",
    "cashier dealer": "sign_slip",
    "supervisor player": "change_tables move_to_held_seat answer_deal",
    "cashier supervisor auditor": "list_player_seats list_promotion_hits "
    "list_players list_payouts list_to_sign get_details "
    "list_drawers list_transactions get_transaction list_boxes cancel_request",
    "cashier supervisor auditor player": "get_comps "
    "get_player get_statement list_disputes get_dispute",
    "auditor player": "get_hand_receipt",
    "auditor supervisor player": "list_player_hands",
    "auditor": "list_verifications ask_for_verification "
    "list_log list_ledger open_hand search_log prove_inclusion export_checkpoints replay_hand "
    "list_review_items get_review_item dismiss_review_item open_review_case "
    "export_ledger attach_replay",
    "auditor supervisor": "list_staff get_staff list_alarms list_witnesses get_rating "
    "get_books list_devices decide_dispute price_pay_table "
    "get_report export_report read_feed list_service_accounts list_webhooks list_deliveries",
    "supervisor": "mark_note_acceptor unmark_note_acceptor "
    "add_staff change_staff change_table change_jackpot rename_device "
    "add_fund change_fund add_promotion change_promotion end_promotion move_pool_money "
    "withdraw_promotion_hit refuse_promotion_prize "
    "create_tournament draw_tournament_seats start_tournament_clock stop_tournament_clock "
    "adjust_tournament_clock confirm_tournament_change end_tournament_round cancel_tournament "
    "propose_deal withdraw_deal remove_tournament_entry put_back_tournament_entry "
    "claim_tournament_prize list_tournament_templates save_tournament_template "
    "remove_tournament_template "
    "open_interest close_interest set_must_move set_comp_rate "
    "add_service_account revoke_service_account "
    "add_webhook pause_webhook resume_webhook remove_webhook "
    "set_tracking restate_hand create_rated_table change_rated_table "
    "add_device revoke_device create_table resume_table void_hand overrule "
    "kill_hands correct_hand record_gap review_dispute add_jackpot propose_pay_table "
    "approve_pay_table sign_count request_slip void_slip set_rotation push_rotation "
    "sign_request refuse_request refuse_pay_table refuse_payout refuse_count bar_player lift_bar",
    "supervisor dealer": "open_table pause_table close_table sign_on sign_off "
    "strike_hand set_average_bet record_knockouts",
    "dealer": "relieve_dealer enter_promotion_hands "
    "start_hand call_clock tip take_away recount "
    "enter_round enter_cards undo_tip "
    "tally_hand prepare_hand preview_answered_ruling make_answered_ruling "
    "call_clock_on_seat stop_clock "
    "report preview_ruling undo record_result enter_count",
    "dealer player": "sit_down add_on come_back straddle vouch",
    "dealer player supervisor": "join_interest "
    "sit_out leave call_floor join_list leave_list request_bomb_pot",
    "dealer player shoe": "act",
}


def test_every_route_admits_its_roles_and_no_other(floor):
    expected = {
        name: set(roles.split()) for roles, names in ALLOWED.items() for name in names.split()
    }
    table = floor.table(kind="live")
    callers = {role: floor.hire(role) for role in STAFF.split()} | {
        "kiosk": floor.device(),
        "player": floor.player(),
        "shoe": floor.device(kind="shoe", table=table.id),
        "board": floor.device(kind="board"),
        "nobody": floor.anonymous,
    }
    # The unknown field stops each request just after its role is checked.
    admitted = {
        operation["operationId"]: {
            role
            for role, caller in callers.items()
            if caller.send(method, re.sub(r"\{\w+\}", "1", path[8:]) + "?x=1", {"x": 1}).status
            == 400
        }
        for path, operations in contract.schema()["paths"].items()
        for method, operation in operations.items()
    }
    assert admitted == expected


def test_the_demos_routes_exist_only_in_the_demo(floor):
    assert floor.anonymous.send("get", "demo/").status == 404
