"""A table's progressive side bet, and its prizes that have not been paid."""

from dataclasses import asdict

from audit.log import entries
from audit.log.kinds import EntryKind
from audit.presenters.answers import Answer
from payouts import jackpots

from ..gameplay.hand_log import FinishedHand
from ..state.table_state import TableState
from ..wagers import side_bets
from .last_hand import last_hand


class HitView(Answer):
    """A jackpot prize that a seat's side bet wins."""

    seat: int
    hand_class: str
    amount: int
    held: bool = False
    """It is not paid at the table: it goes to a supervisor for approval."""
    shown: bool = True
    """False if only a shoe knew the cards when the hand was paid, so that no pay list had it."""


class SideBetView(Answer):
    """A table's progressive side bet."""

    stake: int
    meter: int
    """As of this view. Other tables feed it too, and that does not change this table's version."""
    bettors: list[int]
    """The seats that made it in the hand in play, or between hands in the last one."""
    hits: list[HitView]
    """What the hand pays as it awaits payment, or paid if it is the last one."""


def side_bet_view(state: TableState) -> SideBetView | None:
    """Show the side bet of the hand in play, or between hands of the last one."""
    jackpot = side_bets.jackpot_of(state)
    if jackpot is None:
        return None
    meter = jackpots.meter(jackpot.pk)
    if state.in_play:
        bettors = list(state.in_play.side_bets)
        hits = [
            HitView(**asdict(hit), held=side_bets.is_held(jackpot, hit))
            for hit in side_bets.foreseen(state, state.in_play, meter)
        ]
    else:
        last = last_hand(state)
        bettors = [bet["seat"] for bet in last.started.data["side_bets"]] if last else []
        unshown = _unshown_seats(last) if state.table.is_live else set()
        hits = _hits_of(state.table.last_hand or 0, unshown)
    return SideBetView(stake=jackpot.stake, meter=meter, bettors=bettors, hits=hits)


def _unshown_seats(finished: FinishedHand | None) -> set[int]:
    """Return the seats whose cards were never turned up."""
    if finished is None:
        return set()
    players = zip(finished.terms.seats, finished.replayed.players, strict=True)
    return {seat for seat, player in players if not player.tabled}


def _hits_of(hand: int, unshown: set[int]) -> list[HitView]:
    """Read a finished hand's prizes from the log."""
    logged = entries.of_hand(hand, EntryKind.JACKPOT_HIT, EntryKind.JACKPOT_HELD)
    held = {entry.data["seat"] for entry in logged if entry.kind == EntryKind.JACKPOT_HELD}
    return [
        HitView(**hit, held=hit["seat"] in held, shown=hit["seat"] not in unshown)
        for entry in logged
        if entry.kind == EntryKind.JACKPOT_HIT
        for hit in entry.data["hits"]
    ]


class UnpaidPrize(Answer):
    """A jackpot prize that a seat has won, and that is not to be paid in chips."""

    hand: int
    amount: int
    approved: bool
    """If so, it waits for the guest to come to the cashier. If not, for a supervisor."""


def unpaid_prizes(state: TableState) -> dict[str, list[UnpaidPrize]]:
    """List the prizes of a live banked table that still wait, by the account of the sitting."""
    if not (state.table.is_live and state.game.banked):
        return {}
    payouts = list(jackpots.waiting_payouts().filter(table=state.table.pk).order_by("pk"))
    if not payouts:
        return {}
    accounts = {
        (entry.hand, seat["seat"]): seat["account"]
        for entry in entries.of_hands({each.hand for each in payouts}, EntryKind.HAND_STARTED)
        for seat in entry.data["seats"]
    }
    prizes: dict[str, list[UnpaidPrize]] = {}
    for payout in payouts:
        approved = payout.approved_by is not None
        prize = UnpaidPrize(hand=payout.hand, amount=payout.amount, approved=approved)
        prizes.setdefault(accounts.get((payout.hand, payout.seat), ""), []).append(prize)
    return prizes
