"""The console's pages, and its menu. A role is offered each page whose permission it holds."""

from audit.models import Staff
from audit.policy.permissions import Permission
from payouts.models import Jackpot, PayTable

from ..models import Device, Table
from . import (
    account,
    arranging,
    cashier,
    comps,
    count_room,
    disputes,
    drawers,
    floor,
    imports,
    ledger,
    lists,
    players,
    promotions,
    record,
    records,
    reports,
    review,
    rotations,
    to_sign,
    tournament_entries,
    tournaments,
    tray,
)
from .setup import (
    devices,
    jackpots,
    pay_tables,
    rated_tables,
    service_accounts,
    staff,
    tables,
    webhooks,
)
from .setup import promotions as promotions_setup
from .setup import tournaments as tournaments_setup
from .site import Link, site

__all__ = ["site"]

site.register(Table, tables.TableList)
site.register(PayTable, pay_tables.PayTableList)
site.register(Jackpot, jackpots.JackpotList)
site.register(Staff, staff.StaffList)
site.register(Device, devices.DeviceList)

site.add_page("account/", account.Account, "account")
site.add_page("account/codes/", account.OneTimeCodes, "codes")
site.add_page("floor/", floor.Floor, "floor")
site.add_page("floor/<int:table_id>/", floor.TablePage, "table")
site.add_page("floor/<int:table_id>/relief/", floor.Relief, "relief")
site.add_page("floor/<int:table_id>/tray/", tray.TrayPage, "tray")
site.add_page("floor/<int:table_id>/tray/count/", tray.EnterCount, "enter_count")
site.add_page("floor/<int:table_id>/tray/count/<int:count>/", tray.SignCount, "sign_count")
site.add_page("floor/<int:table_id>/tray/slip/", tray.RequestSlip, "request_slip")
site.add_page("rated-tables/add/", rated_tables.AddRatedTable, "add_rated_table")
site.add_page("rated-tables/<int:table_id>/", rated_tables.ChangeRatedTable, "change_rated_table")
site.add_page("to-sign/", to_sign.ToSign, "to_sign")
site.add_page("to-sign/<int:number>/sign/", to_sign.SignRequest, "sign_request")
site.add_page("to-sign/<int:number>/badge/", to_sign.SignByBadge, "sign_by_badge")
site.add_page("to-sign/<int:number>/cancel/", to_sign.CancelRequest, "cancel_request")
site.add_page("to-sign/<int:number>/pay/", cashier.PaySigned, "payment")
site.add_page("to-sign/<int:number>/refuse/", to_sign.RefuseRequest, "refuse_request")
site.add_page("payouts/paytable/<int:paytable>/refuse/", to_sign.RefusePayTable, "refuse_pay_table")
site.add_page("slips/<int:slip>/sign/", tray.SignSlip, "sign_slip")
site.add_page("slips/<int:slip>/void/", tray.VoidSlip, "void_slip")
site.add_page("payouts/<int:payout>/sign/", to_sign.SignPayout, "sign_payout")
site.add_page("payouts/<int:payout>/refuse/", to_sign.RefusePrize, "refuse_payout")
site.add_page("counts/<int:table_id>/<int:count>/refuse/", to_sign.RefuseCount, "refuse_count")
site.add_page("waiting/", lists.Waiting, "waiting")
site.add_page("waiting/<int:wait>/leave/", lists.LeaveList, "leave_list")
site.add_page("waiting/<int:wait>/move/", lists.MoveToHeldSeat, "move_to_held_seat")
site.add_page("waiting/interest/", arranging.OpenInterest, "open_interest")
site.add_page("waiting/interest/<int:interest>/close/", arranging.CloseInterest, "close_interest")
site.add_page("must-move/", arranging.MustMoves, "must_move")
site.add_page("rotations/", rotations.Rotations, "rotations")
site.add_page("rotations/<int:rotation>/push/", rotations.Push, "push")
site.add_page("promotions/", promotions.Promotions, "promotions")
site.add_page("promotions/funds/add/", promotions_setup.AddFund, "add_fund")
site.add_page("promotions/funds/<int:fund>/", promotions_setup.ChangeFund, "change_fund")
site.add_page("promotions/funds/<int:fund>/bad-beat/", promotions_setup.AddBadBeat, "add_bad_beat")
site.add_page(
    "promotions/funds/<int:fund>/high-hand/", promotions_setup.AddHighHand, "add_high_hand"
)
site.add_page("promotions/<int:pool>/", promotions_setup.ChangePromotion, "change_promotion")
site.add_page("promotions/<int:pool>/end/", promotions_setup.EndPromotion, "end_promotion")
site.add_page("promotions/money/", promotions_setup.MoveMoney, "move_pool_money")
site.add_page("promotions/hits/<int:hit>/withdraw/", promotions.WithdrawHit, "withdraw_hit")
site.add_page("promotions/prizes/<int:prize>/pay/", promotions.PayPrize, "pay_promotion_prize")
site.add_page(
    "promotions/prizes/<int:prize>/refuse/", promotions.RefusePrize, "refuse_promotion_prize"
)
site.add_page("tournaments/", tournaments.TournamentList, "tournaments")
site.add_page("tournaments/add/", tournaments_setup.AddTournament, "add_tournament")
site.add_page(
    "tournaments/templates/<int:template>/remove/",
    tournaments_setup.RemoveTemplate,
    "remove_template",
)
_TOURNAMENT = "tournaments/<int:tournament>/"
site.add_page(_TOURNAMENT, tournaments.TournamentPage, "tournament")
site.add_page(f"{_TOURNAMENT}draw/", tournaments.DrawSeats, "draw_seats")
site.add_page(f"{_TOURNAMENT}start/", tournaments.StartClock, "start_clock")
site.add_page(f"{_TOURNAMENT}stop/", tournaments.StopClock, "stop_clock")
site.add_page(f"{_TOURNAMENT}clock/", tournaments.AdjustClock, "adjust_clock")
site.add_page(f"{_TOURNAMENT}break/<int:giving>/", tournaments.ConfirmChange, "break_table")
site.add_page(f"{_TOURNAMENT}move/<int:giving>/<int:taking>/", tournaments.ConfirmChange, "balance")
site.add_page(f"{_TOURNAMENT}end-round/", tournaments.EndRound, "end_round")
site.add_page(f"{_TOURNAMENT}deal/", tournaments.ProposeDeal, "propose_deal")
site.add_page(f"{_TOURNAMENT}deal/withdraw/", tournaments.WithdrawDeal, "withdraw_deal")
site.add_page(f"{_TOURNAMENT}cancel/", tournaments.Cancel, "cancel_tournament")
site.add_page(f"{_TOURNAMENT}enter/", tournament_entries.Enter, "enter_tournament")
_ENTRY = f"{_TOURNAMENT}entries/<int:entry>/"
site.add_page(_ENTRY, tournament_entries.Ticket, "entrant")
site.add_page(f"{_ENTRY}rebuy/", tournament_entries.Rebuy, "rebuy")
site.add_page(f"{_ENTRY}add-on/", tournament_entries.AddOn, "tournament_add_on")
site.add_page(f"{_ENTRY}refund/", tournament_entries.Refund, "refund_entry")
site.add_page(f"{_ENTRY}refund-purchase/", tournament_entries.RefundPurchase, "refund_purchase")
site.add_page(f"{_ENTRY}pay/", tournament_entries.PayPrize, "pay_tournament_prize")
site.add_page(f"{_ENTRY}claim/", tournament_entries.ClaimAgain, "claim_prize")
site.add_page(f"{_ENTRY}put-back/", tournament_entries.PutBack, "put_back")
site.add_page(f"{_ENTRY}remove/", tournament_entries.Remove, "remove_entry")
site.add_page(f"{_ENTRY}agree/<int:deal>/", tournament_entries.AgreeToDeal, "agree_to_deal")
site.add_page("reports/", reports.Reports, "reports")
site.add_page("payouts/paytable/<int:paytable>/odds/", pay_tables.OddsPage, "odds")
site.add_page("payouts/paytable/<int:paytable>/approve/", pay_tables.Approve, "approve_pay_table")
site.add_page("players/", players.FindPlayer, "players")
site.add_page("players/add/", records.Register, "register")
site.add_page("players/import/", imports.UploadFile, "import_players")
site.add_page("players/import/<int:number>/", imports.PreviewImport, "import")
site.add_page("players/<int:player_id>/", players.PlayerPage, "player")
site.add_page("players/<int:player_id>/statement/", players.Statement, "statement")
site.add_page("players/<int:player_id>/deposit/", cashier.Deposit, "deposit")
site.add_page("players/<int:player_id>/withdraw/", cashier.Withdraw, "withdraw")
site.add_page("players/<int:player_id>/limit/", players.SetLimit, "set_limit")
site.add_page("players/<int:player_id>/limit/remove/", players.RemoveLimit, "remove_limit")
site.add_page("players/<int:player_id>/exclude/", players.Exclude, "exclude")
site.add_page("players/<int:player_id>/bar/", players.Bar, "bar")
site.add_page("players/<int:player_id>/bar/lift/", players.LiftBar, "lift_bar")
site.add_page("players/<int:player_id>/details/", records.ChangeDetails, "change_details")
site.add_page("players/<int:player_id>/card/", records.ReplaceCard, "replace_card")
site.add_page("players/<int:player_id>/pin/", records.ResetPin, "reset_pin")
site.add_page("players/<int:player_id>/unlock/", records.Unlock, "unlock")
site.add_page("players/<int:player_id>/close/", records.Close, "close_account")
site.add_page("players/<int:player_id>/reopen/", records.Reopen, "reopen_account")
site.add_page("players/<int:player_id>/merge/", records.Merge, "merge")
site.add_page("players/<int:player_id>/erase/", records.Erase, "erase")
site.add_page("players/<int:player_id>/comps/", comps.PlayersComps, "comps")
site.add_page("players/<int:player_id>/comps/redeem/", comps.Redeem, "redeem_comps")
site.add_page("comps/<int:line>/", comps.Voucher, "comp_voucher")
site.add_page("comps/<int:line>/reverse/", comps.Reverse, "reverse_comps")
site.add_page("comp-rates/", comps.Rates, "comp_rates")
site.add_page("comp-rates/<int:rate>/withdraw/", comps.WithdrawRate, "withdraw_comp_rate")
site.add_page("drawers/", drawers.Drawers, "drawer")
site.add_page("drawers/open/", drawers.OpenDrawer, "open_drawer")
site.add_page("drawers/<int:drawer>/", drawers.OneDrawer, "one_drawer")
site.add_page("drawers/<int:drawer>/transfer/", drawers.Transfer, "transfer_cash")
site.add_page("drawers/<int:drawer>/empty/", drawers.EmptyDrawer, "empty_drawer")
site.add_page("drawers/<int:drawer>/count/", drawers.CountDrawer, "count_drawer")
site.add_page("receipts/<int:transaction>/", drawers.Receipt, "receipt")
site.add_page("receipts/<int:transaction>/reverse/", drawers.Reverse, "reverse")
site.add_page("count-room/", count_room.CountRoom, "count_room")
site.add_page("count-room/<int:box>/", count_room.CountBox, "count_box")
site.add_page("redeem/unclaimed/", cashier.PayUnclaimed, "unclaimed")
site.add_page("redeem/", cashier.Redeem, "redeem")
site.add_page("ledger/", ledger.Ledger, "ledger")
site.add_page("ledger/<int:hand>/", ledger.HandPage, "hand")
site.add_page("ledger/<int:hand>/replay/", ledger.Replay, "replay")
site.add_page("ledger/<int:hand>/replay/<int:case>/", ledger.Replay, "case_replay")
site.add_page("log/", record.Log, "log")
site.add_page("proof/", record.Proof, "proof")
site.add_page("disputes/", disputes.Cases, "cases")
site.add_page("disputes/open/", disputes.OpenCase, "open_case")
site.add_page("disputes/<int:case>/", disputes.CasePage, "case")
site.add_page("disputes/<int:case>/report/", disputes.Report, "case_report")
site.add_page("disputes/<int:case>/add/", disputes.AddWords, "add_to_case")
site.add_page("disputes/<int:case>/reject/", disputes.Reject, "reject_case")
site.add_page("disputes/<int:case>/uphold/", disputes.Uphold, "uphold_case")
site.add_page("disputes/<int:case>/approve/<int:decision>/", disputes.Approve, "approve_case")
site.add_page("disputes/<int:case>/send-back/<int:decision>/", disputes.SendBack, "send_back_case")
site.add_page("disputes/<int:case>/pay/", disputes.PayCash, "pay_case")
site.add_page("disputes/<int:case>/collect/", disputes.Collect, "collect_case")
site.add_page("review/", review.ReviewList, "review")
site.add_page("review/<int:item>/", review.ItemPage, "review_item")
site.add_page("review/<int:item>/dismiss/", review.Dismiss, "dismiss_item")
site.add_page("review/<int:item>/case/", review.OpenCase, "open_item_case")
site.add_page("service-accounts/", service_accounts.ServiceAccounts, "service_accounts")
site.add_page(
    "service-accounts/<int:account_id>/revoke/", service_accounts.Revoke, "revoke_service_account"
)
site.add_page("webhooks/", webhooks.Webhooks, "webhooks")
site.add_page("webhooks/add/", webhooks.AddWebhook, "add_webhook")
site.add_page("webhooks/<int:webhook_id>/", webhooks.Deliveries, "webhook")
site.add_page("webhooks/<int:webhook_id>/pause/", webhooks.Pause, "pause_webhook")
site.add_page("webhooks/<int:webhook_id>/resume/", webhooks.Resume, "resume_webhook")
site.add_page("webhooks/<int:webhook_id>/remove/", webhooks.Remove, "remove_webhook")

_SET_UP = Permission.SEE_SET_UP.roles
site.links = [
    Link("Hand ledger", "ledger", ledger.Ledger.permission.roles, "Record"),
    Link("Log", "log", record.Log.permission.roles, "Record"),
    Link("Proof", "proof", record.Proof.permission.roles, "Record"),
    Link("Review list", "review", review.ReviewList.permission.roles, "Record"),
    Link("Floor", "floor", floor.Floor.permission.roles, "Pit"),
    Link("Waiting lists", "waiting", lists.Waiting.permission.roles, "Pit"),
    Link("Must-move tables", "must_move", arranging.MustMoves.permission.roles, "Pit"),
    Link("Dealers' rotations", "rotations", rotations.Rotations.permission.roles, "Pit"),
    Link("Promotions", "promotions", promotions.Promotions.permission.roles, "Pit"),
    Link("Tournaments", "tournaments", tournaments.TournamentList.permission.roles, "Pit"),
    Link("Players", "players", players.FindPlayer.permission.roles, "Cage"),
    Link("Redeem chips", "redeem", cashier.Redeem.permission.roles, "Cage"),
    Link("Drawers", "drawer", drawers.Drawers.permission.roles, "Cage"),
    Link("Count room", "count_room", count_room.CountRoom.permission.roles, "Pit"),
    Link("To sign", "to_sign", to_sign.ToSign.permission.roles),
    Link("Disputes", "cases", disputes.Cases.permission.roles),
    Link("Reports", "reports", reports.Reports.permission.roles),
    Link("Tables", "tables_table_changelist", _SET_UP, "Set-up"),
    Link("Add a rated table", "add_rated_table", Permission.SET_UP_TABLES.roles, "Set-up"),
    Link("Pay tables", "payouts_paytable_changelist", _SET_UP, "Set-up"),
    Link("Jackpots", "payouts_jackpot_changelist", _SET_UP, "Set-up"),
    Link("Staff", "audit_staff_changelist", _SET_UP, "Set-up"),
    Link("Comp rates", "comp_rates", _SET_UP, "Set-up"),
    Link("Kiosks, shoes and boards", "tables_device_changelist", _SET_UP, "Set-up"),
    Link("Service accounts", "service_accounts", _SET_UP, "Set-up"),
    Link("Webhooks", "webhooks", _SET_UP, "Set-up"),
]
