"""Starting a hand: who is dealt in, on what terms, and its first entry in the log."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from typing import Any

from audit.actors import Actor
from audit.db import sql
from audit.log.journal import timestamp
from audit.log.kinds import EntryKind

from ..problems import by_the_rules
from ..promotions import drops
from ..rules import croupier, engine, jacks
from ..rules.button import Lineup, Positions, Sitter, clockwise, line_up, move_button
from ..rules.house import MATCH_CAP, MAX_AMOUNT
from ..rules.jacks import Carryover
from ..rules.shuffle import SECRET_BYTES, SHUFFLE_VERSION, seed_of
from ..rules.stakes import terms_for
from ..rules.steps.matching import cap_the_match
from ..rules.terms import Terms
from ..seats.readiness import is_ready, ready_seats
from ..state.hand_in_play import HandInPlay
from ..state.table_state import TableState
from ..wagers import carried_pots, fixed_odds, loss_limits, side_bets
from . import bomb_pots, hand_log, kill_pots, next_shuffle, steered


def deal_pot_game(state: TableState, actor: Actor) -> None:
    """Start a hand of a pot game for the seats that are ready."""
    table = state.table
    lineup = next_lineup(state, blinds=state.game.has_blinds and not table.house.get("bomb"))
    carryover = jacks.before_deal(
        table.house, Carryover(**table.carryover), lineup.positions.button
    )
    table.carryover = asdict(carryover)
    game, house = jacks.game_to_deal(state.game, table.house, carryover)
    terms = terms_for(
        game,
        table.stakes,
        house,
        lineup,
        _stacks(state, lineup),
        carried=carried_pots.pot_to_play_for(state),
        straddlers=[seat.number for seat in state.seats.values() if seat.straddles],
        killer=kill_pots.killer(state),
    )
    if game.carries and game.has_option(MATCH_CAP.name):
        terms = cap_the_match(terms)
    for number in straddlers(terms, lineup.positions):
        state.seats[number].straddles = False
    start_hand(state, terms, lineup, actor)


def straddlers(terms: Terms, positions: Positions) -> list[int]:
    """List the seats that straddle: any but the first with a blind that is not theirs to post."""
    posted = list(zip(terms.seats, terms.blinds, strict=True))[1:]
    blinds = (positions.small_blind, positions.big_blind)
    return [seat for seat, blind in posted if blind > 0 and seat not in blinds]


def deal_bomb_pot(state: TableState, seats: Collection[int], actor: Actor) -> None:
    """Start a bomb pot for these seats. It is an extra hand: the button and the blinds stay put."""
    table = state.table
    if table.positions and table.next_button is None:
        positions = Positions(**table.positions)
    else:
        table.next_button = table.next_button or secrets.choice(list(seats))
        positions = Positions(table.next_button)
    players = tuple(Sitter(seat, ready=True) for seat in clockwise(seats, positions.button))
    lineup = Lineup(positions, players)
    house = table.house | {"bomb": True}
    terms = terms_for(state.game, table.stakes, house, lineup, _stacks(state, lineup))
    start_hand(state, terms, lineup, actor)
    if state.in_play:
        state.in_play.debts = []  # Whoever owed a blind still does.
    bomb_pots.start_counting_again(state)


def next_lineup(state: TableState, *, blinds: bool) -> Lineup:
    """Work out the next hand's players, button and blinds. The first button is drawn by lot."""
    table = state.table
    sitters = [
        Sitter(
            seat.number,
            ready=is_ready(state, seat),
            owes_small=seat.owes_small_blind,
            owes_big=seat.owes_big_blind,
            waits_for_big_blind=seat.waits_for_big_blind,
        )
        for seat in state.seats.values()
    ]
    if table.positions and table.next_button is None:
        return move_button(sitters, Positions(**table.positions), blinds=blinds)
    table.next_button = table.next_button or secrets.choice(ready_seats(state)).number
    return line_up(sitters, table.next_button, blinds=blinds)


def deal_banked_game(
    state: TableState,
    antes: Mapping[int, int],
    actor: Actor,
    bettors: Collection[int] = (),
    side_stakes: Mapping[int, fixed_odds.SideStakes] | None = None,
) -> None:
    """Start a banked round for the seats that anted.

    ``bettors`` also make the progressive side bet. ``side_stakes`` are on those at fixed odds.
    """
    # The bank sits after the last seat, so the deal always starts at the lowest.
    table = state.table
    bank = state.game.the_bank
    lineup = line_up([Sitter(n, ready=True) for n in antes], table.seat_count, blinds=False)
    house = table.house | (bank.odds_by_option(table.pay_table.pays) if table.pay_table else {})
    wagers = [antes[player.seat] for player in lineup.players]
    on_the_side = [(side_stakes or {}).get(player.seat, {}) for player in lineup.players]
    staked = {seat: side_bets.stake(state) for seat in sorted(bettors)}
    seats = zip(lineup.players, _stacks(state, lineup), strict=True)
    stacks = [stack - staked.get(player.seat, 0) for player, stack in seats]
    if not state.keeps_stacks:  # Whoever antes can call, with chips from a pocket if need be.
        stacks = [
            max(stack, fixed_odds.at_risk(state, ante, stakes))
            for stack, ante, stakes in zip(stacks, wagers, on_the_side, strict=True)
        ]
    by_bet = {
        bet.name: tuple(stakes.get(bet.name, 0) for stakes in on_the_side)
        for bet in bank.side_bets
        if any(bet.name in stakes for stakes in on_the_side)
    }
    terms = terms_for(state.game, table.stakes, house, lineup, stacks, wagers)
    start_hand(state, replace(terms, side_bets=by_bet), lineup, actor, staked)


def _stacks(state: TableState, lineup: Lineup) -> list[int]:
    """List the stacks that the players bring into the hand.

    Chips beyond a loss limit, or beyond the most that a hand can hold, stay out of play.
    """
    return [
        min(loss_limits.playable_stack(state, state.seats[player.seat]), MAX_AMOUNT)
        for player in lineup.players
    ]


def start_hand(
    state: TableState,
    terms: Terms,
    lineup: Lineup,
    actor: Actor,
    staked: dict[int, int] | None = None,
) -> None:
    """Start a hand, and log the commitment to its pack before any card is dealt."""
    with by_the_rules():
        hand = engine.start(drops.with_drop(state.table, steered.terms_of_hand(state, terms)))
    if state.table.is_live:
        secret = secrets.token_bytes(SECRET_BYTES)  # It only salts the moves.
        pack = None
        of_pack = {}
    else:
        secret, randomness = next_shuffle.take(state)
        pack = croupier.Pack.shuffled(hand.game, seed_of(secret, randomness))
        of_pack = hand_log.pack_data(hand, pack, randomness)
    debts = [(player.seat, False, False) for player in lineup.players]  # Those dealt in owe none.
    debts += [(sitter.seat, sitter.owes_small, sitter.owes_big) for sitter in lineup.absent]
    state.turns = []
    state.in_play = in_play = HandInPlay(
        number=next_hand_number(),
        started=timestamp(state.now),
        secret=secret,
        hand=hand,
        pack=pack,
        shuffle=SHUFFLE_VERSION,
        positions=asdict(lineup.positions),
        debts=debts,
        side_bets=staked or {},
    )
    data = hand_log.started_data(state, in_play) | _forced_bets(state, terms, lineup.positions)
    state.journal.write(EntryKind.HAND_STARTED, data | of_pack, hand=in_play.number, actor=actor)
    next_shuffle.keep_committed(state)


def _forced_bets(state: TableState, terms: Terms, positions: Positions) -> dict[str, Any]:
    """Return what a hand's terms leave unsaid: the table's stakes, who straddles and who kills."""
    killer = kill_pots.killer(state)
    return {
        "stakes": state.table.stakes,
        "straddlers": straddlers(terms, positions),
        "killer": killer if killer in terms.seats and not terms.house.get("bomb") else None,
    }


def next_hand_number() -> int:
    """Take the next hand number from the sequence that all tables share."""
    number: int = sql.run("SELECT nextval('tables_hand_number')")[0][0]
    return number
