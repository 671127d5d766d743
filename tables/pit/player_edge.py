"""The second signature on a banked table whose set-up gives the player the edge."""

from audit import signatures
from audit.log.journal import Journal
from audit.policy import controls
from audit.problems import DECIDED
from payouts.currency import show

from ..gameplay.advance import at_table
from ..models import Table
from ..state.table_state import find_table

UNSIGNED = "The table deals only once a second supervisor has signed for that."


def favours_player(table: Table) -> bool:
    call_antes: int | None = table.house.get("call_antes")
    return call_antes == 1


def review(journal: Journal, table: Table, *, has_new_terms: bool) -> None:
    """Ask for a second signature on a set-up that was just saved, if it needs one.

    Saving one that was refused asks again.
    """
    if not favours_player(table):
        table.setup_request = None
        return
    asked = table.setup_request
    was_refused = asked and not signatures.waiting().filter(pk=asked).exists()
    needs_signing = asked or (journal.actor.staff and controls.are_strict(journal.actor))
    if needs_signing and (has_new_terms or was_refused):
        antes = {name: table.stakes[name] for name in ("min_ante", "max_ante")}
        request = PlayerEdge.ask(journal, f"table:{table.pk}", table=table.pk, **antes)
        table.setup_request = request.pk


class PlayerEdge(signatures.Act):
    """Letting a table deal with a call of one ante."""

    kind = "player_edge"

    def summary(self) -> signatures.Summary:
        antes = f"{show(self.details['min_ante'])} to {show(self.details['max_ante'])}"
        return signatures.Summary(
            f"A call of one ante at {find_table(self.details['table']).name}",
            "The table does not deal.",
            f"It deals for antes of {antes}, and the player has the edge.",
        )

    def carry_out(self, journal: Journal) -> None:
        with at_table(self.details["table"], journal.actor) as state:
            if state.table.setup_request != self.request.pk:
                raise DECIDED("The table's set-up has changed since. Refuse this request.")
            state.table.setup_request = None
