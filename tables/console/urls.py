"""The console's pages, and its menu. A role lands on the first link that it may follow."""

from audit.actors import Role
from audit.models import Staff
from payouts.models import PayTable

from ..models import Device, Table
from . import account, cashier, disputes, floor, ledger, record
from .setup import devices, pay_tables, staff, tables
from .setup.lists import READERS
from .site import Link, site

__all__ = ["site"]

site.register(Table, tables.TableList)
site.register(PayTable, pay_tables.PayTableList)
site.register(Staff, staff.StaffList)
site.register(Device, devices.DeviceList)

site.add_page("account/", account.Account, "account")
site.add_page("floor/", floor.Floor, "floor")
site.add_page("floor/<int:table_id>/", floor.TablePage, "table")
site.add_page("floor/<int:table_id>/relief/", floor.Relief, "relief")
site.add_page("players/", cashier.FindPlayer, "players")
site.add_page("players/add/", cashier.Register, "register")
site.add_page("players/<int:player_id>/", cashier.PlayerPage, "player")
site.add_page("players/<int:player_id>/deposit/", cashier.Deposit, "deposit")
site.add_page("players/<int:player_id>/withdraw/", cashier.Withdraw, "withdraw")
site.add_page("players/<int:player_id>/pin/", cashier.ResetPin, "reset_pin")
site.add_page("players/<int:player_id>/unlock/", cashier.Unlock, "unlock")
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
site.add_page("disputes/<int:case>/approve/", disputes.Approve, "approve_case")
site.add_page("disputes/<int:case>/send-back/", disputes.SendBack, "send_back_case")
site.add_page("disputes/<int:case>/pay/", disputes.PayCash, "pay_case")
site.add_page("disputes/<int:case>/collect/", disputes.Collect, "collect_case")

site.links = [
    Link("Hand ledger", "ledger", ledger.AUDITOR, "Record"),
    Link("Log", "log", ledger.AUDITOR, "Record"),
    Link("Proof", "proof", ledger.AUDITOR, "Record"),
    Link("Floor", "floor", floor.WATCHERS),
    Link("Players", "players", (Role.CASHIER, *READERS)),
    Link("Redeem chips", "redeem", cashier.CASHIER),
    Link("Disputes", "cases", disputes.READERS),
    Link("Tables", "tables_table_changelist", READERS, "Set-up"),
    Link("Pay tables", "payouts_paytable_changelist", READERS, "Set-up"),
    Link("Staff", "audit_staff_changelist", READERS, "Set-up"),
    Link("Kiosks and shoes", "tables_device_changelist", READERS, "Set-up"),
]
