"""A player's statement: every movement of the account, each with the balance that it left."""

from collections.abc import Sequence

from django.db.models import QuerySet, Sum

from ..models import Leg
from ..players import account_of


def movements(player_id: int) -> QuerySet[Leg]:
    """Return the legs of a player's account. They commit in the order of their ids."""
    return Leg.objects.filter(account=account_of(player_id)).select_related("posting")


def balances_after(legs: Sequence[Leg]) -> dict[int, int]:
    """Return the balance after each of an unbroken run of one account's legs, by the leg's id."""
    if not legs:
        return {}
    in_order = sorted(legs, key=lambda leg: leg.pk)
    earlier = Leg.objects.filter(account=legs[0].account_id, pk__lt=in_order[0].pk)
    balance: int = earlier.aggregate(sum=Sum("amount", default=0))["sum"]
    balances = {}
    for leg in in_order:
        balance += leg.amount
        balances[leg.pk] = balance
    return balances
