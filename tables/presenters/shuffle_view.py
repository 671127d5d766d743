"""The shuffle of a table's next hand, as anybody may see it."""

from audit.presenters.answers import Answer

from ..gameplay.next_shuffle import randomness_of
from ..models import Table


class NextShuffleView(Answer):
    """The shuffle to which seated players may still add randomness."""

    commitment: str
    """The SHA-256 of the table's secret for the next hand, in hex."""
    seats: list[int]
    """Those that have added theirs."""


def next_shuffle_view(table: Table) -> NextShuffleView | None:
    """Show the next hand's shuffle, if the table has committed to one."""
    pending = table.next_shuffle
    if not pending:
        return None
    return NextShuffleView(commitment=pending["commitment"], seats=sorted(randomness_of(pending)))
