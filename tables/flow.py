"""What a table does by itself after each command, and when a deadline falls."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from audit.actors import SYSTEM, Actor
from audit.problems import one_transaction

from . import clocks, exposure, floor, hands, leaving, metrics, side_bets
from .desk import Desk, lock_table
from .models import Seat, Table
from .rules.steps.banked import ANTES_TO_PLAY


@contextmanager
def at_table(table_id: int, actor: Actor) -> Iterator[Desk]:
    """One command at one table: lock it, let the block act, and carry it on."""
    with one_transaction():
        desk = lock_table(table_id, actor)
        yield desk
        advance(desk)


def advance(desk: Desk, *, by_clock: bool = False) -> None:
    """Carry the table on to its next decision, and save it. Every command ends here."""
    table = desk.table
    if not table.floor_call:
        _play_on(desk)
        leaving.clear_seats(desk, abandoned=by_clock)
        if desk.play is None and table.status == Table.Status.CLOSING:
            floor.set_status(desk, Table.Status.CLOSED, SYSTEM)
        if desk.play is None and not table.is_live:
            _deal_when_due(desk)
            _play_on(desk)
            _schedule_deal(desk)
    clocks.open_turns(desk)
    due = [table.next_deal_at, *(turn.deadline for turn in desk.turns)]
    due += [leaving.abandoned_at(desk, seat) for seat in desk.seats.values()]
    table.deadline = None if table.floor_call else min(filter(None, due), default=None)
    desk.save()


def meet_deadline(desk: Desk) -> None:
    """Do whatever is due. Being called late, early or twice does no harm."""
    if desk.table.deadline and desk.table.deadline <= desk.now:
        metrics.LATENESS.observe((desk.now - desk.table.deadline).total_seconds())
        clocks.expire_turns(desk)
        advance(desk, by_clock=True)


def _play_on(desk: Desk) -> None:
    if desk.play and not desk.table.is_live:
        hands.run_croupier(desk, desk.play)
        if result := desk.play.hand.result:
            hands.settle(desk, desk.play, result, SYSTEM)
            leaving.note_idle_seats(desk)


def _can_deal(desk: Desk) -> bool:
    enough = len(hands.ready_seats(desk)) >= desk.game.seats[0]
    return enough and desk.play is None and desk.table.status == Table.Status.OPEN


def _schedule_deal(desk: Desk) -> None:
    table = desk.table
    if not _can_deal(desk) or table.taking_antes or table.chooser:
        table.next_deal_at = None
    elif table.next_deal_at is None:
        table.next_deal_at = desk.now + timedelta(seconds=table.pause_seconds)


def _deal_when_due(desk: Desk) -> None:
    """At most one deal a command, so that no transaction runs on without bound."""
    table = desk.table
    if table.taking_antes:
        if not _can_deal(desk) or not clocks.awaited_seats(desk):
            _close_window(desk)
        return
    if _can_deal(desk) and _is_ready(desk, table.chooser):
        return
    table.chooser = None
    _schedule_deal(desk)
    if table.next_deal_at and table.next_deal_at <= desk.now:
        table.next_deal_at = None
        if desk.game.banked:
            table.taking_antes = True
        elif table.choice_due:
            _ask_the_button(desk)
        else:
            hands.deal_pot_game(desk, SYSTEM)


def _is_ready(desk: Desk, number: int | None) -> bool:
    return any(seat.number == number for seat in hands.ready_seats(desk))


def _ask_the_button(desk: Desk) -> None:
    """A dead button cannot choose, so the choice always moves one player left."""
    if not _is_ready(desk, desk.table.next_button):
        desk.table.next_button = None
    desk.table.chooser = hands.next_lineup(desk, blinds=False).positions.button


def _close_window(desk: Desk) -> None:
    antes = {s.number: s.ante for s in hands.ready_seats(desk) if s.ante and _is_covered(desk, s)}
    jackpot = side_bets.jackpot_of(desk)  # A stake that has changed since was never agreed to.
    bettors = [
        number for number in antes if jackpot and desk.seats[number].side_bet == jackpot.stake
    ]
    desk.table.taking_antes = False
    for seat in desk.seats.values():
        seat.ante, seat.side_bet = None, 0
    if antes and _can_deal(desk):
        hands.deal_banked_game(desk, antes, SYSTEM, bettors)


def _is_covered(desk: Desk, seat: Seat) -> bool:
    """A loss limit may have been lowered, or reached elsewhere, since the ante was placed."""
    return ANTES_TO_PLAY * (seat.ante or 0) + seat.side_bet <= exposure.playable(desk, seat)
