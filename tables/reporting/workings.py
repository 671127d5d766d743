"""How the figures lead to each other, line by line: from the chips that were counted to the win."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Sum

from payouts.books import Kind
from payouts.models import Leg, Shift

from . import wins
from .sheet import Line, Period, Working

# What a tray holds or pays for others, by the kind of account that it is owed through.
_FOR_OTHERS: dict[str, str] = {
    Kind.CONTRIBUTION: "The jackpots' share of side bets",
    Kind.POOL_DROP: "The promotional drop, which is the players'",
    Kind.METER: "Prizes paid from a meter, less new seeds",
    Kind.PAYOUT: "Prizes held, to be paid away from the table",
    Kind.UNCLAIMED: "Shares of pots owed to guests who left",
}


@dataclass(frozen=True)
class Counted:
    """A shift whose drop has been counted, with its win and what its tray kept for others."""

    shift: Shift
    parts: Counter[str]  # Of its win.
    for_others: Counter[str]  # By the kind of account.

    @property
    def win(self) -> int:
        return self.parts.total()


def counted(shifts: Collection[Shift], up_to: date) -> list[Counted]:
    """Return the shifts that have been counted out, with the awards made up to a gaming day."""
    done = [shift for shift in shifts if shift.recorded is not None]
    numbers = [shift.pk for shift in done]
    won = wins.of_shifts(numbers, up_to)
    legs = Leg.objects.filter(posting__shift__in=numbers, account__kind__in=_FOR_OTHERS)
    kept = defaultdict[int | None, Counter[str]](Counter)
    sums = legs.values_list("posting__shift", "account__kind").annotate(Sum("amount"))
    for number, kind, amount in sums:
        kept[number][kind] = amount
    return [Counted(shift, won[shift.pk], kept[shift.pk]) for shift in done]


def of_shift(each: Counted, title: str) -> Working:
    """Lead from one shift's count to its win."""
    return Working(title, [*_from_the_count([each]), Line("Win", each.win, is_sum=True)])


def of_period(period: Period, shifts: Sequence[Counted]) -> list[Working]:
    """Lead to a period's win twice: from the counts of its shifts, and from its parts."""
    by_shift = wins.during(period, "shift")
    parts = wins.overall(by_shift)
    win = Line("Win in these days", parts.total(), is_sum=True)
    won = [Line(label, parts[part]) for part, label in wins.PARTS.items() if parts[part]]
    from_parts = [Working("What the win is made of", [*won, win])] if won else []
    if not shifts:
        return from_parts
    earlier = sum(each.win - by_shift[each.shift.pk].total() for each in shifts)
    accounted_for = {None, *(each.shift.pk for each in shifts)}
    elsewhere = sum(own.total() for shift, own in by_shift.items() if shift not in accounted_for)
    lines = [
        *_from_the_count(shifts),
        Line("Win of the shifts counted", sum(each.win for each in shifts), is_sum=True),
        *_unless_nothing(
            Line("Won by those shifts on earlier days", -earlier),
            Line("Won or awarded for shifts not counted in these days", elsewhere),
            Line("Won with no shift open, as at electronic tables", by_shift[None].total()),
        ),
        win,
    ]
    return [Working("From the counts to the win", lines), *from_parts]


def _from_the_count(shifts: Sequence[Counted]) -> list[Line]:
    """List what leads from the closers to the shifts' win.

    The counts are as they were signed and the rest is from the books, so any gap is shown.
    """

    def total(figure: str) -> int:
        return sum(getattr(each.shift, figure) for each in shifts)

    to_win = [
        *(
            Line(label, -sum(each.for_others[kind] for each in shifts))
            for kind, label in _FOR_OTHERS.items()
        ),
        Line(wins.PARTS["awards"], sum(each.parts["awards"] for each in shifts)),
    ]
    reached = total("recorded") + sum(line.amount for line in to_win)
    gap = sum(each.win for each in shifts) - reached
    return [
        Line("Closer", total("closer")),
        Line("Opener", -total("opener")),
        *_unless_nothing(
            Line("Fills", -total("fills")),
            Line("Credits", total("credits")),
            Line("Cash in the drop", total("drop")),
            Line("Buy-ins from accounts", total("buy_ins")),
            Line("Cash-outs to accounts", -total("cash_outs")),
        ),
        Line("Takings, counted", total("win"), is_sum=True),
        Line("Variance: add what is short, take off what is over", -total("variance")),
        Line("Takings, recorded", total("recorded"), is_sum=True),
        *_unless_nothing(*to_win, Line("Not explained by the books: verify the record", gap)),
    ]


def _unless_nothing(*lines: Line) -> list[Line]:
    return [line for line in lines if line.amount]
