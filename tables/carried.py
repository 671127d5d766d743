"""A pot that is carried from one hand to the next. It has an account, like any other money."""

from payouts import books, players
from payouts.books import Kind

from .desk import Desk
from .rules.pots import divide


def carried_pot(desk: Desk) -> int:
    return books.balance_of(desk.account(Kind.CARRY)) if desk.table.carried_by else 0


def note_carriers(desk: Desk, seats: tuple[int, ...]) -> None:
    """Remember who was dealt into the hand that carried the pot, from the dealer's left."""
    sitters = [desk.seats[number] for number in seats]
    desk.table.carried_by = [{"account": s.account_id, "player": s.player_id} for s in sitters]


def break_table(desk: Desk) -> None:
    """Too few are left to play: divide a carried pot among those who last played for it."""
    carriers, amount = desk.table.carried_by, carried_pot(desk)
    desk.table.carried_by, desk.table.carryover = [], {}
    if not amount:
        return
    seated = {seat.account_id for seat in desk.seats.values()}
    # Cash-outs follow, so take every lock that they and this need now, in order.
    everyone = [*(each["player"] for each in carriers), *(s.player_id for s in desk.seats.values())]
    books.lock_accounts(players.account_of(player) for player in everyone if player)
    legs = {desk.account(Kind.CARRY): -amount}
    for place, share in divide(amount, range(len(carriers))).items():
        account, player = carriers[place]["account"], carriers[place]["player"]
        if account not in seated:
            account = players.account_of(player) if player else desk.account(Kind.UNCLAIMED)
        legs[account] = legs.get(account, 0) + share
    desk.post("carry_returned", legs)
