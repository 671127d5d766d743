"""Trying out a hand of Chinese Poker before it is set."""

from audit.api.endpoint import Call, Endpoint, operation
from audit.api.shapes import Body
from audit.policy.permissions import Permission

from .. import problems
from ..presenters.rows_view import RowsView, rows_view
from ..rules.steps.rows import read_rows
from .fields import Cards


class RowsBody(Body):
    """A way to set a hand."""

    cards = Cards(max_length=200, help_text="As for `set`: the front, the middle, then the back.")


class PreviewRows(Endpoint):
    @operation(
        "preview_rows",
        permission=Permission.SEE_ROOM,
        takes=RowsBody,
        gives=RowsView,
        refuses=problems.CARD_PROBLEMS,
        example={"cards": "2c3d5h 9s9dJcQh4s AsAdAhKcKd"},
        acts=False,
    )
    def post(self, call: Call) -> RowsView:
        """See what each row of a Chinese Poker hand makes, and whether the hand is foul.

        It looks at no table, and nothing changes, so it needs no key.
        """
        with problems.by_the_rules():
            return rows_view(read_rows(call.data["cards"]))
