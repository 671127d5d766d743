"""Who is due to move from a must-move table to its main game."""

from payouts import protection

from ..models import MustMove, Seat, Table
from ..models.waits import games_of


def is_in_force(link: MustMove) -> bool:
    """Say whether the two tables still play the same games at the same stakes."""
    return games_of(link.table) == games_of(link.main)


def in_order(link: MustMove) -> list[Seat]:
    """List the seats that can move to the main game, the one that has sat longest first.

    Those who were passed over come after all who were seated at the time.
    """
    if not is_in_force(link):
        return []
    at_main = Seat.objects.filter(table=link.main_id, player__isnull=False).values("player")
    seats = Seat.objects.filter(table=link.table_id).exclude(player__in=at_main)
    admitted = [
        seat
        for seat in seats.select_related("player")
        if not (seat.player and protection.is_shut_out(seat.player))
    ]
    # Seats' ids rise in the order of sitting down.
    return sorted(admitted, key=lambda seat: link.passed_over.get(seat.account_id, [seat.pk, 0]))


def due_at(main: Table) -> list[Seat]:
    """List the seats that are due to move to a table, in order. Most tables have none."""
    if not main.is_live:
        return []
    link = MustMove.objects.select_related("table", "main").filter(main=main).first()
    return in_order(link) if link else []


def pass_over(main_id: int, account: str) -> None:
    """Send a seat to the back of the order for a main game."""
    link = MustMove.objects.select_for_update().filter(main=main_id).first()
    if link is None:
        return
    ids = dict(Seat.objects.filter(table=link.table_id).values_list("account", "pk"))
    if account in ids:
        kept = {name: place for name, place in link.passed_over.items() if name in ids}
        turn = 1 + max((turn for _, turn in kept.values()), default=0)
        link.passed_over = kept | {account: [max(ids.values()), turn]}
        link.save(update_fields=["passed_over"])
