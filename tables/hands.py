"""A hand from its deal to its settlement: the engine's moves, with their entries and postings."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import asdict
from datetime import datetime, timedelta

from audit import sql
from audit.actors import SYSTEM, Actor, Role
from audit.journal import timestamp
from audit.ledger import HAND_CLOSED
from payouts.books import Kind

from . import carried, exposure, hand_log, mix, side_bets
from .desk import Desk
from .models import Seat
from .play import Play
from .problems import by_the_rules
from .rules import croupier, engine, jacks
from .rules.button import Lineup, Positions, Sitter, line_up, move_button
from .rules.house import MAX_AMOUNT
from .rules.jacks import Carryover
from .rules.moves import Move, Verb
from .rules.shuffle import SECRET_BYTES
from .rules.stakes import terms_for
from .rules.state import Hand, Result
from .rules.steps.banked import ANTES_TO_PLAY
from .rules.terms import Terms


def is_ready(desk: Desk, seat: Seat) -> bool:
    """Whether the seat can be dealt into the next hand."""
    if seat.sitting_out or seat.leaving:
        return False
    if desk.game.banked and desk.table.is_live:
        return exposure.room(desk, seat) != 0
    least = ANTES_TO_PLAY * desk.table.stakes["min_ante"] if desk.game.banked else 1
    return exposure.playable(desk, seat) >= least


def ready_seats(desk: Desk) -> list[Seat]:
    return [seat for seat in desk.seats.values() if is_ready(desk, seat)]


def deal_pot_game(desk: Desk, actor: Actor) -> None:
    table, lineup = desk.table, next_lineup(desk, blinds=desk.game.has_blinds)
    state = jacks.before_deal(table.house, Carryover(**table.carryover), lineup.positions.button)
    table.carryover = asdict(state)
    game, house = jacks.game_to_deal(desk.game, table.house, state)
    terms = terms_for(
        game,
        table.stakes,
        house,
        lineup,
        _stacks(desk, lineup),
        carried=carried.carried_pot(desk),
        straddlers=[seat.number for seat in desk.seats.values() if seat.straddles],
    )
    for number, blind in list(zip(terms.seats, terms.blinds, strict=True))[1:]:
        if blind and "blind" in game.stakes:
            desk.seats[number].straddles = False
    begin(desk, terms, lineup, actor)


def next_lineup(desk: Desk, *, blinds: bool) -> Lineup:
    table = desk.table
    sitters = [
        Sitter(
            seat.number,
            is_ready(desk, seat),
            seat.owes_small_blind,
            seat.owes_big_blind,
            seat.waits_for_big_blind,
        )
        for seat in desk.seats.values()
    ]
    if table.positions and table.next_button is None:
        return move_button(sitters, Positions(**table.positions), blinds=blinds)
    table.next_button = table.next_button or secrets.choice(ready_seats(desk)).number
    return line_up(sitters, table.next_button, blinds=blinds)


def deal_banked_game(
    desk: Desk, antes: Mapping[int, int], actor: Actor, bettors: Collection[int] = ()
) -> None:
    """``bettors`` are the seats that make the side bet too."""
    # The bank sits after the last seat, so the deal always starts at the lowest.
    table = desk.table
    lineup = line_up([Sitter(n, ready=True) for n in antes], table.seat_count, blinds=False)
    house = table.house | ({"pays": table.pay_table.pays} if table.pay_table else {})
    wagers = [antes[player.seat] for player in lineup.players]
    staked = {seat: side_bets.stake(desk) for seat in sorted(bettors)}
    seats = zip(lineup.players, _stacks(desk, lineup), strict=True)
    stacks = [stack - staked.get(player.seat, 0) for player, stack in seats]
    terms = terms_for(desk.game, table.stakes, house, lineup, stacks, wagers)
    begin(desk, terms, lineup, actor, staked)


def _stacks(desk: Desk, lineup: Lineup) -> list[int]:
    """Chips beyond a loss limit, or beyond the most that a hand can hold, stay out of play."""
    return [min(exposure.playable(desk, desk.seats[p.seat]), MAX_AMOUNT) for p in lineup.players]


def begin(
    desk: Desk, terms: Terms, lineup: Lineup, actor: Actor, staked: dict[int, int] | None = None
) -> None:
    """Start a hand, and log the commitment to its pack before any card is dealt."""
    with by_the_rules():
        hand = engine.start(terms)
    secret = secrets.token_bytes(SECRET_BYTES)
    desk.turns = []
    desk.play = play = Play(
        number=next_hand_number(),
        started=timestamp(desk.now),
        secret=secret,
        hand=hand,
        pack=None if desk.table.is_live else croupier.Pack.shuffled(hand.game, secret),
        positions=asdict(lineup.positions),
        debts=[(player.seat, False, False) for player in lineup.players]
        + [(sitter.seat, sitter.owes_small, sitter.owes_big) for sitter in lineup.absent],
        side_bets=staked or {},
    )
    data = hand_log.started_data(desk, play)
    desk.journal.write(hand_log.HAND_STARTED, data, hand=play.number, actor=actor)


def make_move(desk: Desk, play: Play, move: Move, actor: Actor | None = None) -> None:
    """Raises ``Illegal``, and then has changed nothing."""
    step = play.hand.step
    play.hand, events = engine.apply(play.hand, move)
    if play.hand.step != step:
        desk.turns = []  # A turn never outlives its decision.
    play.moves.append(move)
    if (actor or desk.actor).role == Role.DEALER:
        play.by_dealer.append(len(play.moves))
    data = hand_log.move_data(play, events)
    desk.journal.write(hand_log.HAND_MOVE, data, hand=play.number, actor=actor)


def log_undo(desk: Desk, play: Play, before: Hand, undone: int) -> None:
    """The hand goes back to ``before``. The move that is undone stays in the log."""
    play.hand, desk.turns = before, []
    play.moves.append(Move(Verb.UNDO))
    data = hand_log.move_data(play, ()) | {"undoes": undone}
    desk.journal.write(hand_log.HAND_MOVE, data, hand=play.number)


def run_croupier(desk: Desk, play: Play) -> None:
    """At an electronic table, make the dealer's moves until a player has to choose."""
    while play.pack:
        moves, play.pack = croupier.next_moves(play.hand, play.pack)
        if not moves:
            return
        for move in moves:
            make_move(desk, play, move, SYSTEM)


def settle(desk: Desk, play: Play, result: Result, actor: Actor) -> None:
    """Post the wagers, once, and close the hand in the log."""
    table = desk.table
    legs = {desk.seats[n].account_id: net for n, net in hand_log.nets(play.hand, result).items()}
    legs[desk.account(Kind.HOUSE)] = result.bank
    legs[desk.account(Kind.RAKE)] = result.rake
    legs[desk.account(Kind.CARRY)] = result.carry - play.hand.terms.carried
    desk.post("settlement", legs, hand=play.number, actor=actor)
    charges = {}
    if result.status == "settled":
        side_bets.settle(desk, play, actor)
        charges = _charge_for_time(desk, play, actor)
    data = hand_log.closing_data(desk, play, result, charges)
    desk.journal.write(HAND_CLOSED, data, hand=play.number, actor=actor)
    state = jacks.after_hand(table.house, Carryover(**table.carryover), play.hand, result)
    table.carryover = asdict(state)
    if result.status == "settled":
        carried.note_carriers(desk, play.hand.terms.seats if result.carry else ())
        mix.count_hand(desk, len(play.hand.players))
        table.positions, table.next_button = play.positions, None
        for number, owes_small, owes_big in play.debts:
            if seat := desk.seats.get(number):
                seat.owes_small_blind, seat.owes_big_blind = owes_small, owes_big
    table.replaces = play.number if result.status == "void" else None
    table.last_hand, desk.play, desk.turns = play.number, None, []


def time_charge(desk: Desk, seat: Seat) -> int:
    """It goes by when the hand began, so that what the dealer was shown is what is taken."""
    if not (desk.play and desk.table.time_charge):
        return 0
    paid = seat.charged_until and seat.charged_until > datetime.fromisoformat(desk.play.started)
    return 0 if paid else desk.table.time_charge


def _charge_for_time(desk: Desk, play: Play, actor: Actor) -> dict[int, int]:
    """A seat pays for a period at the end of its first hand in it, as far as its stack goes."""
    table, charges = desk.table, {}
    for seat in (desk.seats[number] for number in play.hand.terms.seats):
        if due := time_charge(desk, seat):
            seat.charged_until = desk.now + timedelta(minutes=table.time_charge_minutes)
            charges[seat.number] = min(due, seat.account.balance)
    if charges:
        legs = {desk.seats[number].account_id: -amount for number, amount in charges.items()}
        legs[desk.account(Kind.RAKE)] = sum(charges.values())
        desk.post("time_charge", legs, hand=play.number, actor=actor)
    return charges


def next_hand_number() -> int:
    number: int = sql.run("SELECT nextval('tables_hand_number')")[0][0]
    return number
