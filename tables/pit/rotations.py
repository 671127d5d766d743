"""Dealers' rotations: each push moves every dealer on one place, through the tables and a break."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone

from audit.actors import Actor, Role
from audit.db.lookups import find
from audit.log.journal import SETUP, journal_of
from audit.log.kinds import EntryKind
from audit.models import Staff
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, NAME_TAKEN

from ..gameplay.advance import advance
from ..models import Rotation, Table
from ..state.table_state import lock_table
from . import dealers


class Absence(NamedTuple):
    """A dealer whom a push passes by."""

    dealer: int
    name: str
    reason: str


def set_rotation(
    actor: Actor, name: str, tables: Sequence[int], dealers: Sequence[int], minutes: int = 20
) -> Rotation:
    """Make a rotation, or replace the one of this name. With no tables, it ends."""
    require(actor, Permission.ROTATE_DEALERS)
    bounds.ROTATION_TABLES.check(len(tables), "The number of tables")
    bounds.ROTATION_DEALERS.check(len(dealers), "The number of dealers")
    bounds.ROTATION_MINUTES.check(minutes, "The minutes at a table")
    live = Table.objects.filter(pk__in=tables, kind=Table.Kind.LIVE)
    active = Staff.objects.filter(pk__in=dealers, role=Role.DEALER, is_active=True)
    all_found = live.count() == len(tables) and active.count() == len(dealers)
    if not all_found or len(dealers) < len(tables):
        raise INVALID(
            "Name live tables and active dealers, each once, and a dealer for each table."
        )
    with journal_of(SETUP, actor) as journal:
        old = Rotation.objects.select_for_update().filter(name=name).first()
        journal.lock()
        for other in Rotation.objects.exclude(name=name):
            if set(other.tables) & set(tables) or set(other.dealers) & set(dealers):
                raise NAME_TAKEN(f"Some of those are in the rotation {other.name!r}.")
        after = {"tables": list(tables), "dealers": list(dealers), "minutes": minutes}
        before = old and {field: getattr(old, field) for field in after}
        rotation, _ = Rotation.objects.update_or_create(
            name=name, defaults=after | {"pushed_at": None}
        )
        journal.write(EntryKind.ROTATION_SET, {"name": name, "before": before, "after": after})
    return rotation


def push(actor: Actor, number: int) -> Rotation:
    """Move every dealer of a rotation on one place.

    The first push seats the dealers as they are listed. A hand in play goes on. A dealer who is
    absent is skipped and goes to the end, and if too few are left the last tables get none.
    """
    require(actor, Permission.ROTATE_DEALERS)
    with journal_of(SETUP, actor) as journal:
        rotation = find(Rotation.objects.all(), number, "rotation", lock=True)
        states = {table: lock_table(table, actor) for table in sorted(rotation.tables)}
        # Locked, so that nobody signs on elsewhere or is disabled before they are seated.
        members = Staff.objects.filter(pk__in=rotation.dealers).order_by("pk")
        list(members.select_for_update(no_key=True))
        skipped = [absence.dealer for absence in absences(rotation)]
        present = [dealer for dealer in rotation.dealers if dealer not in skipped]
        if rotation.pushed_at:
            present = present[-1:] + present[:-1]
        places = dict(zip(rotation.tables, present, strict=False))
        rotation.dealers = present + skipped
        rotation.pushed_at = timezone.now()
        rotation.save()
        for table, state in states.items():
            # Somebody from outside the rotation stays at a table that it has no dealer for.
            if table in places or state.table.dealer_id in rotation.dealers:
                dealers.sign_off(state)
                state.save()
        for table, dealer in places.items():
            dealers.sign_on(states[table], dealer)
            advance(states[table])
        pushed = {"rotation": number, "dealers": rotation.dealers, "skipped": skipped}
        journal.write(EntryKind.ROTATION_PUSHED, pushed)
    return rotation


def absences(rotation: Rotation) -> list[Absence]:
    """List a rotation's dealers who cannot take a table now, and why."""
    members = Staff.objects.in_bulk(rotation.dealers)
    outside = Table.objects.filter(dealer__in=rotation.dealers).exclude(pk__in=rotation.tables)
    elsewhere = dict(outside.values_list("dealer", "name"))
    found = []
    for dealer in rotation.dealers:
        member = members[dealer]
        if not member.is_active or member.role != Role.DEALER:
            found.append(Absence(dealer, member.username, "is disabled"))
        elif dealer in elsewhere:
            found.append(Absence(dealer, member.username, f"is signed on at {elsewhere[dealer]}"))
    return found


def without_dealer(rotation: Rotation) -> list[Table]:
    """List a seated rotation's tables that have no dealer who can deal."""
    tables = Table.objects.filter(pk__in=rotation.tables if rotation.pushed_at else [])
    return list(tables.exclude(dealer__is_active=True).only("name").order_by("pk"))
