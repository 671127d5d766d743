"""The demo's one link: a page that lets its holder in as any role, with one click."""

import secrets
from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView

from audit.actors import Actor, Role
from audit.models import Staff
from audit.problems import FORBIDDEN, INVALID, Refusal, one_transaction
from tables.access import devices
from tables.console import session
from tables.gameplay.advance import at_table
from tables.models import Table
from tables.seats import seating

from ..embedded.data_dir import DataDir
from ..embedded.demo_access import DemoAccess
from . import lobby, seed, table_bots, tournaments

ROLES = {
    "dealer": "Deal a live table of seven guests, and report a misdeal.",
    "supervisor": "Watch the floor, answer its calls, set up tables, and read the reports.",
    "cashier": "Register players, and take deposits.",
    "auditor": "Search a week of hands, work a dispute, and check the proof.",
}
_BOARDS = {"board": "/board/", "clock": "/board/clock/"}


@method_decorator(never_cache, "dispatch")
class Entrance(TemplateView):
    """The page that offers the demo's roles, and signs the visitor in as the one chosen."""

    template_name = "demo/entrance.html"

    def dispatch(self, request: HttpRequest, *args: Any, **path: Any) -> HttpResponseBase:
        """Answer 404, unless the link has the demo's secret and the database is the demo's."""
        self.access = DemoAccess.load(DataDir.from_environment())
        if not (constant_time_compare(path["secret"], self.access.secret) and seed.is_demo()):
            raise Http404
        return super().dispatch(request)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            "title": "Demo",
            "roles": ROLES,
            "access": self.access,
            "entrants_pin": tournaments.ENTRANTS_PIN,
        }

    def post(self, request: HttpRequest) -> HttpResponse:
        """Open a new kiosk or lobby board, or else the console, signed in."""
        role = request.POST.get("role")
        if role == "player":
            # A fragment never reaches a server or its logs.
            return redirect(f"/kiosk/#{_seat_a_visitor(self.access.tables[seed.FIRST_TABLE])}")
        if role in _BOARDS:
            supervisor = Staff.objects.get(username="demo-supervisor").actor
            return redirect(f"{_BOARDS[role]}#{lobby.add_board(supervisor)}")
        if role not in ROLES:
            raise INVALID("Choose one of the demo's roles.")
        member = Staff.objects.get(username=f"demo-{role}")
        if not member.is_active:
            raise FORBIDDEN(f"The account {member.username} has been shut.")
        session.begin(request, member)
        return redirect("admin:index")


def _seat_a_visitor(table_id: int) -> str:
    """Seat a new player at a new kiosk, among bots, and return `token/card/PIN`.

    Each visitor is new, so that two browsers can play each other. The card and PIN let the
    kiosk offer them a way back in.
    """
    with one_transaction():
        visitor = seed.add_player(f"visitor {secrets.token_hex(2)}")
        unmanned = Actor(Role.KIOSK, device=visitor.device)
        actor = devices.sign_in(unmanned, visitor.card, visitor.pin, secrets.token_hex())
    # If the table is full or shut, the visitor starts in the lobby.
    with suppress(Refusal), at_table(table_id, actor) as state:
        if state.table.status == Table.Status.OPEN:
            seating.sit_down(state, seating.Payment(table_bots.buy_in(state.table)))
            table_bots.fill(state)
    return f"{visitor.token}/{visitor.card}/{visitor.pin}"
