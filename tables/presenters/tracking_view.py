"""What a table shows when its hands are not followed."""

from audit.presenters.answers import Answer

from ..state.table_state import TableState


class UnfollowedView(Answer):
    """A live table at the level `seats` or `results`, or a rated one."""


def unfollowed_view(state: TableState) -> UnfollowedView | None:
    return None
