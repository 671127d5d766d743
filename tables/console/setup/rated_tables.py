"""Setting up a rated table."""

from typing import Any

from django import forms
from django.contrib import messages
from django.urls import reverse

from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import NOT_FOUND

from ...gameplay.advance import at_table
from ...pit import rated_tables
from ...pit.rated_tables import RatedSetup
from ...rules.rated import SEATS
from ...state.table_state import find_table
from ..fields import MoneyField, WholeField
from ..pages import CommandPage
from ..percent import PercentField


class RatedTableForm(forms.Form):
    """A rated table's game and limits, and the figures from which its players are rated."""

    name = forms.CharField(max_length=bounds.NAME_LENGTH)
    game = forms.CharField(
        max_length=bounds.GAME_NAME_LENGTH,
        help_text="Such as Blackjack. Reports and waiting lists go by this name.",
    )
    seat_count = WholeField(
        bounds.Range(SEATS[0], SEATS[-1]), label="Seats", initial=rated_tables.USUAL_SEATS
    )
    min_bet = MoneyField(label="Least bet")
    max_bet = MoneyField(label="Greatest bet")
    edge = PercentField(
        bounds.EDGE.most,
        label="House edge, in percent",
        help_text="What the house expects to win of each bet, as your players play.",
    )
    rounds_per_hour = WholeField(
        bounds.ROUNDS_PER_HOUR, label="Rounds an hour", help_text="How often each seat bets."
    )


class AddRatedTable(CommandPage):
    """The page that sets up a table for a game that the engine does not deal."""

    permission = Permission.SET_UP_TABLES
    title = "Add a rated table"
    about = (
        "For a game that the service does not deal. It keeps the tray, the drop, the dealers, "
        "and each player's time and average bet, and records no hands."
    )
    form_class = RatedTableForm

    def get_success_url(self) -> str:
        return str(self.success_url or reverse("admin:tables_table_changelist"))

    def run(self, data: dict[str, Any]) -> str:
        table = rated_tables.create(self.actor, RatedSetup(**data))
        self.success_url = reverse("admin:table", args=[table.pk])
        return f"{table.name} is set up. Open it when it is ready for play."


class ChangeRatedTable(AddRatedTable):
    """The page that changes a rated table's set-up."""

    about = "Time that has been played keeps the edge and the pace that it had."

    def load(self, **path: Any) -> None:
        table = find_table(path["table_id"])
        if not table.is_rated:
            raise NOT_FOUND(f"{table.name} is not a rated table.")
        self.title = f"Set-up of {table.name}"
        names = ("name", "game", "seat_count", "edge", "rounds_per_hour")
        self.initial = {name: getattr(table, name) for name in names} | table.stakes

    def run(self, data: dict[str, Any]) -> str:
        with at_table(self.kwargs["table_id"], self.actor) as state:
            rated_tables.change(state, RatedSetup(**data))
        if seats := [f"seat {seat.number}" for seat in state.seats.values() if seat.must_agree]:
            who = ", ".join(seats)
            messages.warning(self.request, f"Sitting out until they agree to the limits: {who}.")
        return f"The set-up of {state.table.name} is saved."
