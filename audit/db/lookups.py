"""Finding a row, or refusing in words."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from ..problems import NAME_TAKEN, NOT_FOUND

M = TypeVar("M", bound=Model)

MAX_ID = 2**53 - 1  # The largest whole number that JavaScript holds exactly.


def find(rows: QuerySet[M], number: int, what: str, *, lock: bool = False) -> M:
    """Return the row with this primary key, or refuse with "There is no ``what`` ..."."""
    if lock:
        rows = rows.select_for_update(no_key=True)
    if found := rows.filter(pk=number).first():
        return found
    raise NOT_FOUND(f"There is no {what} {number}.")


def require_free_name(rows: QuerySet[M], name: str, what: str) -> None:
    """Refuse a name that one of the rows has already.

    The caller holds a lock that keeps anybody else from taking it meanwhile.
    """
    if rows.filter(name=name).exists():
        raise NAME_TAKEN(f"There is a {what} named {name!r} already.")


def matching(rows: QuerySet[M], query: dict[str, Any], **lookups: str) -> QuerySet[M]:
    """Filter by each parameter that was given, as ``parameter="its__lookup"`` says."""
    return rows.filter(**{lookups[name]: query[name] for name in lookups if name in query})
