"""Finding a row, or refusing in words."""

from typing import TypeVar

from django.db.models import Model, QuerySet

from .problems import NAME_TAKEN, NOT_FOUND

M = TypeVar("M", bound=Model)


def find(rows: QuerySet[M], number: int, what: str, *, lock: bool = False) -> M:
    if found := (rows.select_for_update(no_key=True) if lock else rows).filter(pk=number).first():
        return found
    raise NOT_FOUND(f"There is no {what} {number}.")


def require_free_name(rows: QuerySet[M], name: str, what: str) -> None:
    """The caller holds a lock that keeps anybody else from taking it meanwhile."""
    if rows.filter(name=name).exists():
        raise NAME_TAKEN(f"There is a {what} named {name!r} already.")
