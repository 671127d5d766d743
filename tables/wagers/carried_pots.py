"""A pot that is carried from one hand to the next. It has an account, like any other money."""

from payouts import books, players
from payouts.books import Kind
from payouts.models import PostingKind

from ..rules.chips import round_down
from ..rules.house import MAX_AMOUNT
from ..rules.pots import divide
from ..state.table_state import TableState
from .held_chips import CarriedShare


def carried_pot(state: TableState) -> int:
    """Return the amount carried into the next hand, or 0 if there is none."""
    return books.balance_of(state.account(Kind.CARRY)) if state.table.carried_by else 0


def pot_to_play_for(state: TableState) -> int:
    """Return as much of the carried pot as one hand can hold. Any more waits for later hands."""
    pot = carried_pot(state)
    return pot if pot <= MAX_AMOUNT else round_down(MAX_AMOUNT, state.chip)


def carry_on(state: TableState, seats: tuple[int, ...], carry: int) -> None:
    """Note whether a pot is carried after a hand of these seats, once that has been posted."""
    is_carried = carry or carried_pot(state)
    note_carriers(state, seats if is_carried else ())


def note_carriers(state: TableState, seats: tuple[int, ...]) -> None:
    """Remember who was dealt into the hand that carried the pot, from the dealer's left."""
    sitters = [state.seats[number] for number in seats]
    state.table.carried_by = [
        {"account": seat.account_id, "player": seat.player_id} for seat in sitters
    ]


def break_table(state: TableState) -> None:
    """Divide a carried pot among those who last played for it, when too few are left to play.

    At a live table, the share of a player who has left waits for a supervisor's signature.
    """
    carriers = state.table.carried_by
    amount = carried_pot(state)
    state.table.carried_by = []
    state.table.carryover = {}
    if not amount:
        return
    seated = {seat.account_id for seat in state.seats.values()}
    # Cash-outs follow, so take every lock that they and this need now, in order.
    everyone = [carrier["player"] for carrier in carriers]
    everyone += [seat.player_id for seat in state.seats.values()]
    books.lock_accounts([players.payee_account(player) for player in everyone if player])
    legs = {state.account(Kind.CARRY): -amount}
    for place, share in divide(amount, range(len(carriers)), state.chip).items():
        account = carriers[place]["account"]
        player = carriers[place]["player"]
        if share and account not in seated:
            account = _account_of_absentee(state, player, share, amount)
        legs[account] = legs.get(account, 0) + share
    state.post(PostingKind.CARRY_RETURNED, legs)


def _account_of_absentee(state: TableState, player: int | None, share: int, pot: int) -> str:
    """Return the account for the share of somebody who has left."""
    if player is None:
        return state.account(Kind.UNCLAIMED)
    if state.table.is_live:
        return CarriedShare.hold(state, player, share, pot=pot)
    return players.payee_account(player)
