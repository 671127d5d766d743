"""Bots that keep a person company at a demo table. They leave when the last person does."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from audit.actors import SYSTEM, Actor, Role
from audit.problems import one_transaction
from payouts import books, players
from payouts.models import Player
from tables.gameplay import actions
from tables.gameplay.advance import advance
from tables.gameplay.legal_actions import ANTE, DECLINE, SKIP, index_in, legal_actions
from tables.models import Seat, Table
from tables.problems import NOT_YOUR_SEAT, SEAT_TAKEN
from tables.seats import leaving, seating
from tables.state.table_state import Phase, TableState, lock_table
from tables.wagers import fixed_odds

from . import tactics

CARD_PREFIX = "DEMO-BOT-"
COUNT = 3
_BUY_INS = 10  # Of the table's least.
_SIDE_BET_CHANCE = 0.5


def buy_in(table: Table) -> int:
    """Return what a bot or a visitor buys in for at a table."""
    return min(_BUY_INS * table.min_buy_in, table.max_buy_in or books.MAX_AMOUNT)


def fill(state: TableState) -> None:
    """Seat the bots that are not yet at the table. The acting player must have a seat there."""
    state.require_kind(Table.Kind.ELECTRONIC, "Adding bots")
    state.require_cash_game("Adding bots")
    if state.seat_of(state.actor.player) is None:
        raise NOT_YOUR_SEAT("Take a seat first. The bots play only in company.")
    bots = Player.objects.filter(card__startswith=CARD_PREFIX).values_list("pk", flat=True)
    absent = [bot for bot in bots if state.seat_of(bot) is None]
    books.lock_accounts(map(players.account_of, absent))
    free = [number for number in range(1, state.table.seat_count + 1) if number not in state.seats]
    if not free:
        raise SEAT_TAKEN("The table is full.")
    spaced = free[1::2] + free[::2] if len(free) >= 2 * COUNT else free
    for bot, number in zip(absent, spaced, strict=False):
        with _acting_as(state, bot):
            seating.sit_down(state, seating.Payment(buy_in(state.table)), number)


def play_everywhere() -> None:
    """Let each bot do what it has to, at every table that is not waiting for the floor."""
    seats = Seat.objects.filter(player__card__startswith=CARD_PREFIX, table__floor_call="")
    for table_id in set(seats.values_list("table", flat=True)):
        with one_transaction():
            state = lock_table(table_id, SYSTEM)
            bots = [seat for seat in state.seats.values() if _is_bot(seat)]
            alone = len(bots) == len(state.seats)
            if state.table.floor_call:
                continue
            # Every bot that is due acts, so a step that all take at once takes one round.
            acted = [_play(state, seat, alone=alone) for seat in bots]
            if any(acted):
                advance(state)


def _is_bot(seat: Seat) -> bool:
    return seat.player is not None and seat.player.card.startswith(CARD_PREFIX)


def _play(state: TableState, seat: Seat, *, alone: bool) -> bool:
    """Do the one thing that this bot has to do, and say whether there was any."""
    is_cash_game = not state.table.tournament
    with _acting_as(state, seat.player_id):
        if alone and is_cash_game and not seat.leaving:
            leaving.leave(state, seat.number, after_hand=True)
        elif seat.account.balance < state.table.min_buy_in and not state.in_hand(seat):
            short = buy_in(state.table) - seat.account.balance
            seating.add_on(state, seat.number, seating.Payment(short))
        elif seat.sitting_out and not (alone and is_cash_game):
            seating.come_back(state, seat.number)
        elif any(turn.seat == seat.number for turn in state.turns):
            _answer_turn(state, seat.number)
        else:
            return False
    return True


def _answer_turn(state: TableState, number: int) -> None:
    """Answer a bot's turn: by its cards in a hand, and agreeably between hands."""
    chance = random.SystemRandom()
    turn = next(turn for turn in state.turns if turn.seat == number)
    if state.in_play and state.phase == Phase.PLAYING:
        who = index_in(state.in_play, number)
        offer, amount, cards = tactics.choose(state.in_play.hand, who, state.chip, chance)
        action = actions.Action(turn.id, offer.action, amount=amount, cards="".join(cards) or None)
    else:
        willing = [
            each for each in legal_actions(state, turn) if each.action not in (SKIP, DECLINE)
        ]
        chosen = chance.choice(willing)
        action = actions.Action(turn.id, chosen.action, amount=chosen.least, game=chosen.game)
        if chosen.action == ANTE and chance.random() < _SIDE_BET_CHANCE:
            action = replace(action, side_stakes=_side_stakes(state, number, chosen.least or 0))
    actions.act(state, action)


def _side_stakes(state: TableState, number: int, ante: int) -> dict[str, int]:
    """Stake as near to the ante as each side bet at fixed odds allows, if the stack covers that."""
    stakes = {bet.name: min(max(ante, bet.least), bet.most) for bet in fixed_odds.offered(state)}
    is_covered = fixed_odds.at_risk(state, ante, stakes) <= state.seats[number].account.balance
    return stakes if is_covered else {}


@contextmanager
def _acting_as(state: TableState, bot: int | None) -> Iterator[None]:
    before = state.actor
    state.act_as(Actor(Role.PLAYER, player=bot))
    try:
        yield
    finally:
        state.act_as(before)
