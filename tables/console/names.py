"""The names of the people, tables and accounts that the log knows only by id."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Model
from django.utils import timezone

from audit.db.lookups import MAX_ID
from audit.log.journal import table_chain
from audit.models import ServiceAccount, Staff
from payouts.books import CAGE, Kind
from payouts.models import DropBox, Jackpot, PayTable, Player

from ..models import Device, Entrant, Fund, Pool, Rotation, Sitting, Table, Tournament
from ..templatetags.floor import words

# For each kind of thing, its model and the column that names it.
_THINGS: dict[str, tuple[type[Model], str]] = {
    "box": (DropBox, "label"),
    "device": (Device, "name"),
    "fund": (Fund, "name"),
    "jackpot": (Jackpot, "name"),
    "player": (Player, "name"),
    "pool": (Pool, "name"),
    "rotation": (Rotation, "name"),
    "service": (ServiceAccount, "name"),
    "staff": (Staff, "username"),
    "table": (Table, "name"),
    "tournament": (Tournament, "name"),
}
_ID_IN_A_FAULT = re.compile(r"\b(staff account|player|device|table) (\d+)\b")
_TIME_IN_A_FAULT = re.compile(r"2\d{3}-\d\d-\d\dT[\d:.]{15}\+00:00")
# For each kind of account, what it is called and the kind of thing that owns it.
_ACCOUNTS: dict[str, tuple[str, str | None]] = {
    Kind.ADJUSTMENTS: ("the house's awards", None),
    Kind.CARRY: ("the carried pot at {}", "table"),
    Kind.CASH: ("the cash at {}", "table"),
    Kind.CHIPS: ("players' chips at {}", "table"),
    Kind.CLAIM: ("the held prizes", None),
    Kind.CONTRIBUTION: ("the meter of {}", "jackpot"),
    Kind.DUE: ("due in cash", None),
    Kind.FEES: ("the fees of {}", "tournament"),
    Kind.HELD: ("held for a signature", None),
    Kind.HOUSE: ("the house at {}", "table"),
    Kind.IMPORTED: ("imported balances", None),
    Kind.ISSUE: ("the chips of {}", "tournament"),
    Kind.METER: ("the meter of {}", "jackpot"),
    Kind.OWED: ("owed to the house", None),
    Kind.PAYOUT: ("the held prize", None),
    Kind.PLAYER: ("the account of {}", "player"),
    Kind.POOL: ("{}", "pool"),
    Kind.POOL_DROP: ("{}", "pool"),
    Kind.PRIZES: ("the prizes of {}", "tournament"),
    Kind.RAKE: ("the rake at {}", "table"),
    Kind.SEAT: ("a stack at {}", "table"),
    Kind.SHORTAGE: ("shortages at {}", "table"),
    Kind.STACK: ("a stack in {}", "tournament"),
    Kind.TIPS: ("tips at {}", "table"),
    Kind.TRAY: ("the tray at {}", "table"),
    Kind.UNCLAIMED: ("unclaimed chips at {}", "table"),
    Kind.VARIANCE: ("recounts at {}", "table"),
}


class Names:
    """Looks names up for one page, each once. An id from an altered row may be anything."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int], str | None] = {}

    def of(self, thing: str, number: object) -> str | None:
        """Return the name of a player, a table or the like, if there is one with that id."""
        if isinstance(number, str) and number.isdecimal() and len(number) < 20:
            number = int(number)
        if not isinstance(number, int) or not 0 < number <= MAX_ID:
            return None
        if thing == "pay_table":
            return self._pay_tables.get(number)
        if (thing, number) not in self._found:
            model, column = _THINGS[thing]
            rows = model._default_manager.filter(pk=number)
            self._found[thing, number] = rows.values_list(column, flat=True).first()
        return self._found[thing, number]

    def tournament_at(self, chain: str) -> int | None:
        """Return the tournament, if any, whose table a chain of the log is."""
        return self._tournaments_by_chain.get(chain)

    @cached_property
    def _tournaments_by_chain(self) -> dict[str, int | None]:
        tables = Table.objects.exclude(tournament=None).values_list("pk", "tournament")
        return {table_chain(table): tournament for table, tournament in tables}

    def fault(self, fault: Mapping[str, str]) -> str:
        """Tell one of a check's faults with names, and with times by the casino's clock."""

        def named(found: re.Match[str]) -> str:
            name = self.of(found[1].removesuffix(" account"), found[2])
            return f"{found[0]} ({name})" if name else found[0]

        where = _ID_IN_A_FAULT.sub(named, fault["where"])
        return f"{where}: {_TIME_IN_A_FAULT.sub(_local_time, fault['what'])}"

    @cached_property
    def _pay_tables(self) -> dict[int, str]:
        return {each.pk: str(each) for each in PayTable.objects.only("name", "version")}

    def actor(self, actor: Any) -> str:
        """Return the name of whoever acted, or their role if they have none."""
        if not isinstance(actor, dict) or not actor:
            return "Not known"
        if service := self.of("service", actor.get("service")):
            return f"{service} (service account)"
        named = self.of("staff", actor.get("staff")) or self.of("player", actor.get("player"))
        return named or words(str(actor.get("role", "guest")))

    def account(self, name: str) -> str:
        """Return what to call an account of the books, such as ``player:7``."""
        kind, _, owner = name.partition(":")
        called, thing = _ACCOUNTS.get(kind, (kind, None))
        if thing is None:
            return called
        if owner == CAGE:
            return "the vault's chips" if kind == Kind.TRAY else called.format("the cage")
        first, _, rest = owner.partition("-")
        if first == "box":
            return f"the cash in drop box {self.of('box', rest)}"
        if first in ("fund", "jackpot"):
            return f"the house, for {self.of(first, rest)}"
        if kind == Kind.STACK and first.isdecimal() and rest.isdecimal() and len(owner) < 18:
            entries = Entrant.objects.filter(tournament=int(first), number=int(rest))
            if player := self.of("player", entries.values_list("player", flat=True).first()):
                return f"the stack of {player}"
        if kind == Kind.SEAT:
            sitting = Sitting.objects.filter(account=name).values_list("player", flat=True)
            if player := self.of("player", sitting.first()):
                return f"the stack of {player} at {self.of('table', first)}"
        return called.format(self.of(thing, first) or f"an unknown {thing}")


def _local_time(found: re.Match[str]) -> str:
    try:
        return f"{timezone.localtime(datetime.fromisoformat(found[0])):%-d %B %Y, %H:%M:%S}"
    except ValueError:  # An altered text may only look like a time.
        return found[0]
