"""The log of everything but play, and the state of the proof."""

from typing import Any

from django import forms
from django.urls import reverse_lazy

from audit.api.paging import page_of
from audit.api.witnesses import witness_views
from audit.log import checkpoints, entries, integrity, search
from audit.log.journal import SETUP
from audit.log.kinds import EntryKind
from audit.models import Entry, SignedCheckpoint, Staff
from audit.policy.permissions import Permission
from audit.verification.asking import ask_for_check
from audit.verification.past_checks import last_full_check

from .entry_details import details
from .fields import IdField
from .names import Names
from .pages import CommandPage
from .searches import PlayerField, Search, SearchPage, any_of, moment_field

_KINDS = {
    "staff": "Staff and their sign-ins",
    EntryKind.STAFF_SIGN_IN_FAILED: "Failed sign-ins",
    "player": "Players and their PINs",
    "device": "Kiosks and shoes",
    "service_account": "Service accounts",
    "webhook": "Webhooks",
    "floor": "Calls and overrides",
    "table": "Tables and their set-up",
    "pay_table": "Pay tables",
    "seat": "Seats and recounts",
    "dealer": "Dealers' sign-ons",
    "posting": "Postings",
    "slip": "Fills and credits",
    "count": "Counts",
    "box": "Drop boxes",
    "drawer": "Cashiers' drawers",
    "jackpot": "Jackpots",
    "promotion": "Promotions",
    "comps": "Comps",
    "tournament": "Tournaments",
    "wait": "The waiting list",
    "signature": "Second signatures",
    "dispute": "Disputes",
    "review": "The review list",
    "record": "Exports and checks",
}


class LogSearch(Search):
    """The filters of the log."""

    kind = any_of(_KINDS)
    since = moment_field("From")
    until = moment_field("Until")
    staff = forms.ModelChoiceField(Staff.objects.order_by("username"), empty_label="Any")
    player = PlayerField()
    chain = forms.CharField(max_length=40, help_text="Such as table:3 or cage.")
    hand = IdField()


class Log(SearchPage):
    """The page that searches the log."""

    permission = Permission.AUDIT
    title = "Log"
    template_name = "console/log.html"
    search_class = LogSearch

    def results(self, query: dict[str, Any]) -> dict[str, Any]:
        found, cursor = page_of(search.events(query), query)
        altered = integrity.altered([row.seal.entry for row in found])
        names = Names()
        rows = []
        for row in found:
            entry = row.seal.entry
            rows.append(
                {
                    "index": row,
                    "who": names.actor(integrity.readable(entry).get("actor")),
                    "table": names.of("table", entry.chain.removeprefix("table:")),
                    "details": details(entry, names),
                    "altered": entry.pk in altered,
                }
            )
        return {"rows": rows, "cursor": cursor}


class Proof(CommandPage):
    """The page that shows the latest checkpoint, witnesses and checks, and asks for a check."""

    permission = Permission.AUDIT
    title = "Proof"
    template_name = "console/proof.html"
    submit = "Verify the record now"
    about = (
        "The record is checked once in each gaming day, and a failure shows on every page. "
        "A check that you ask for reads all of it."
    )
    success_url = reverse_lazy("admin:proof")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            **kwargs,
            keys=checkpoints.public_keys(),
            latest=SignedCheckpoint.objects.order_by("size").last(),
            witnesses=witness_views(),
            unsealed=entries.unsealed_count(),
            checks=_latest_checks(),
            last_full=last_full_check(),
        )

    def run(self, data: dict[str, Any]) -> str:
        ask_for_check(self.actor)
        return "The check starts within a minute."


def _latest_checks() -> list[tuple[Entry, list[str]]]:
    """Return the last week's checks of the record, each with its faults in words."""
    names = Names()
    return [
        (check, [names.fault(each) for each in check.data["faults"]])
        for check in entries.latest(SETUP, EntryKind.RECORD_VERIFIED, count=7)
    ]
