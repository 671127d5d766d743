"""The base of the routes that change a table."""

import re
from collections.abc import Callable, Collection
from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema

from audit.actors import Role
from audit.api import countersigning
from audit.api.endpoint import Call, Endpoint, operation
from audit.presenters.answers import Answer
from audit.problems import BAD_BADGE, NOT_FOUND, Problem, Refusal
from payouts.currency import amounts_of

from ..gameplay.advance import advance
from ..presenters.table_view import MinimalView, TableView, minimal_view, open_turns, table_view
from ..problems import IN_TOURNAMENT, NEWER_VERSION, NOT_YOUR_TABLE, WRONG_KIND
from ..state.table_state import lock_table, lock_table_if_free

# Set in a request's environment by a front that waits for a locked table without a thread.
FRONT_WAITS = "casino.front_waits"
_MINIMAL = re.compile(r'(^|,)\s*return\s*=\s*"?minimal"?\s*($|[,;])', re.IGNORECASE)
_OF_ANY_COMMAND = (NOT_FOUND, NOT_YOUR_TABLE, WRONG_KIND, IN_TOURNAMENT, NEWER_VERSION, BAD_BADGE)
_PREFER = OpenApiParameter(
    "Prefer",
    location=OpenApiParameter.HEADER,
    description="`return=minimal`, from a client that follows the stream, for a `MinimalView`.",
)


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
        asked = self.request.META
        lock = lock_table_if_free if FRONT_WAITS in asked else lock_table
        state = lock(path.pop("table_id"), call.actor)

        def act() -> Answer:
            before = state.turns.copy()
            try:
                with amounts_of(state.table.tournament):
                    handler(self, call, state, **path)
            except Refusal as refusal:
                if not refusal.problem.recorded:
                    state.turns = before  # As the rollback leaves them.
                refusal.members["turns"] = open_turns(state)
                raise
            advance(state)
            # What a command held is in no stream, so its sender is told in full.
            if _MINIMAL.search(asked.get("HTTP_PREFER", "")) and not state.held:
                return minimal_view(state)
            return table_view(state)

        return act


def table_operation(
    name: str, *, roles: Collection[Role] = (), refuses: Collection[Problem] = (), **details: Any
) -> Callable[[Callable[..., Any]], Callable[..., HttpResponseBase]]:
    """Declare a ``TableCommand``'s handler: ``operation`` with the shared answer and refusals."""
    refuses = (*_OF_ANY_COMMAND, *refuses)
    declare = operation(
        name, roles=roles, gives=TableView, minimal=MinimalView, refuses=refuses, **details
    )
    permission = details.get("permission")
    is_for_supervisors = Role.SUPERVISOR in (permission.roles if permission else roles)
    add_headers = extend_schema(
        parameters=[_PREFER, *(countersigning.HEADERS if is_for_supervisors else ())]
    )
    return lambda handler: add_headers(declare(handler))
