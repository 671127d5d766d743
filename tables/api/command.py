"""The base of the routes that change a table."""

from collections.abc import Callable, Collection
from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema

from audit.actors import Role
from audit.api import countersigning
from audit.api.endpoint import Call, Endpoint, operation
from audit.presenters.answers import Answer
from audit.problems import BAD_BADGE, NOT_FOUND, Problem, Refusal

from ..gameplay.advance import advance
from ..presenters.table_view import TableView, open_turns, table_view
from ..problems import NEWER_VERSION, NOT_YOUR_TABLE, WRONG_KIND
from ..state.table_state import lock_table


class TableCommand(Endpoint):
    """A route that changes one table.

    It locks the table, hands its ``TableState`` to the handler, and answers with the table as it is
    then.
    """

    takes_countersignature = True

    def prepare(self, handler: Callable[..., Any], call: Call, **path: Any) -> Callable[[], Answer]:
        """Lock the table, and return the function that runs the handler and advances play.

        A refusal from the handler is given the turns that are open.
        """
        state = lock_table(path.pop("table_id"), call.actor)

        def act() -> TableView:
            before = state.turns.copy()
            try:
                handler(self, call, state, **path)
            except Refusal as refusal:
                if not refusal.problem.recorded:
                    state.turns = before  # As the rollback leaves them.
                refusal.members["turns"] = open_turns(state)
                raise
            advance(state)
            return table_view(state)

        return act


def table_operation(
    name: str, *, roles: Collection[Role] = (), refuses: Collection[Problem] = (), **details: Any
) -> Callable[[Callable[..., Any]], Callable[..., HttpResponseBase]]:
    """Declare a ``TableCommand``'s handler: ``operation`` with the shared answer and refusals."""
    refuses = (NOT_FOUND, NOT_YOUR_TABLE, WRONG_KIND, NEWER_VERSION, BAD_BADGE, *refuses)
    declare = operation(name, roles=roles, gives=TableView, refuses=refuses, **details)
    permission = details.get("permission")
    if Role.SUPERVISOR not in (permission.roles if permission else roles):
        return declare
    add_headers = extend_schema(parameters=countersigning.HEADERS)
    return lambda handler: add_headers(declare(handler))
