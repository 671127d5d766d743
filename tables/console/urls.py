"""The console's pages, and its menu. A role lands on the first link that it may follow."""

from audit.actors import Role
from audit.models import Staff
from payouts.models import PayTable

from ..models import Device, Table
from . import account, cashier, floor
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

site.links = [
    Link("Floor", "floor", floor.WATCHERS),
    Link("Players", "players", (Role.CASHIER, *READERS)),
    Link("Redeem chips", "redeem", cashier.CASHIER),
    Link("Tables", "tables_table_changelist", READERS, "Set-up"),
    Link("Pay tables", "payouts_paytable_changelist", READERS, "Set-up"),
    Link("Staff", "audit_staff_changelist", READERS, "Set-up"),
    Link("Kiosks and shoes", "tables_device_changelist", READERS, "Set-up"),
]
