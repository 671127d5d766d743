"""Answering a turn: what may be done, by whom, and doing it."""

from collections.abc import Mapping
from dataclasses import dataclass

from audit.actors import Role
from audit.problems import INVALID

from . import clocks, floor, flow, hands, seating
from .desk import Desk
from .models import Table
from .play import Play
from .problems import (
    FLOOR_CALLED,
    HAND_IN_PLAY,
    ILLEGAL_ACTION,
    NOT_IN_HAND,
    NOT_OPEN,
    NOT_YOUR_SEAT,
    NOT_YOUR_TABLE,
    OUT_OF_RANGE,
    OUT_OF_TURN,
    TOO_FEW_PLAYERS,
    by_the_rules,
)
from .rules import engine
from .rules.cards import parse_cards, unseen
from .rules.errors import HiddenClash
from .rules.moves import BANK, BOARD, DEALER, DEALERS_VERBS, Move, Verb
from .rules.steps.banked import ANTES_TO_PLAY
from .rules.steps.dealing import owed
from .turns import Turn

ANTE, SKIP, DEAL_UNSEEN, PAY = "ante", "skip", "deal_unseen", "pay"
# The actions that are moves of the engine. Some name the holder of the cards themselves.
VERBS = {
    **dict.fromkeys(("fold", "surrender"), Verb.FOLD),
    **dict.fromkeys(("check", "call"), Verb.CHECK_OR_CALL),
    **dict.fromkeys(("bet", "raise"), Verb.BET_OR_RAISE),
    **dict.fromkeys(("deal", "deal_board", "deal_bank"), Verb.DEAL),
    **dict.fromkeys(("show", "show_board", "show_bank"), Verb.SHOW),
    "muck": Verb.MUCK,
}
_HOLDERS = {"deal_board": BOARD, "show_board": BOARD, "deal_bank": BANK, "show_bank": BANK}
ACTIONS = (*VERBS, ANTE, SKIP, DEAL_UNSEEN, PAY)


@dataclass(frozen=True, slots=True)
class Choice:
    """A legal answer to a turn."""

    action: str
    seat: int | None = None
    least: int | None = None
    most: int | None = None
    cards: int | None = None


@dataclass(frozen=True, slots=True)
class Action:
    turn: str
    action: str
    seat: int | None = None
    amount: int | None = None
    cards: str | None = None


def choices(desk: Desk, turn: Turn) -> list[Choice]:
    """The legal answers to a turn, for an actor who may give them. Others are told none."""
    if desk.table.floor_call or not _may_answer(desk, turn):
        return []
    if desk.play is None:
        stakes, stack = desk.table.stakes, desk.seats[turn.seat or 0].account.balance
        most = min(stakes["max_ante"], stack // ANTES_TO_PLAY)
        return [Choice(ANTE, turn.seat, stakes["min_ante"], most), Choice(SKIP, turn.seat)]
    hand = desk.play.hand
    seats = dict(enumerate(hand.terms.seats))
    found = [
        Choice(offer.action, seats.get(offer.player), offer.least, offer.most, offer.cards)
        for offer in engine.offers(hand, _index(desk.play, turn.seat))
    ]
    if desk.actor.role == Role.SHOE:
        return [choice for choice in found if VERBS[choice.action] == Verb.DEAL]
    if turn.seat is None and _unseen_deals(desk.play):
        found.append(Choice(DEAL_UNSEEN))
    return [Choice(PAY), *found] if hand.result else found


def act(desk: Desk, action: Action) -> None:
    _require_party(desk)
    turn = clocks.find_turn(desk, action.turn)
    whose = f"seat {turn.seat}'s" if turn.seat else "the dealer's"
    if not _may_answer(desk, turn) or (turn.seat and action.seat not in (None, turn.seat)):
        raise OUT_OF_TURN(f"It is {whose} turn.")
    if action.action in VERBS and (VERBS[action.action] in DEALERS_VERBS) != (turn.seat is None):
        raise OUT_OF_TURN(f"It is {whose} turn, so there can be no {action.action} now.")
    legal = choices(desk, turn)
    choice = next((each for each in legal if each.action == action.action), None)
    if choice is None and not _rules_can_explain(desk, action, legal):
        names = ", ".join(dict.fromkeys(each.action for each in legal)) or "nothing"
        raise ILLEGAL_ACTION(f"{action.action} is not possible on {whose} turn. Legal: {names}.")
    _check_fields(action, choice)
    if desk.play is None:
        _answer_window(desk, turn.seat or 0, action.amount or 0)
    elif action.action != PAY:
        _move(desk, desk.play, turn, action)
    clocks.answered(desk, turn)
    if action.action == PAY and desk.play and desk.play.hand.result:
        hands.settle(desk, desk.play, desk.play.hand.result, desk.actor)


def start_live_hand(desk: Desk, antes: Mapping[int, int], button: int | None = None) -> None:
    """``antes`` are the wagers of a banked game, by seat. ``button`` overrides its rotation."""
    desk.require_dealer("Starting a hand")
    desk.require_running()
    if desk.play:
        raise HAND_IN_PLAY(f"Hand {desk.play.number} has not been paid yet.")
    if desk.table.status != Table.Status.OPEN:
        raise NOT_OPEN(f"The table is {desk.table.status}.")
    if desk.game.banked:
        if button or not antes:
            raise INVALID("A banked game starts with the antes of those who play, and no button.")
        _take_live_antes(desk, antes)
        hands.deal_banked_game(desk, antes, desk.actor)
        return
    if antes:
        raise INVALID("Antes are entered only in a banked game. Here the stakes set them.")
    if len(hands.ready_seats(desk)) < desk.game.seats[0]:
        raise TOO_FEW_PLAYERS(f"A hand needs {desk.game.seats[0]} players who are in, with chips.")
    if button:
        desk.table.next_button = desk.seat(button).number
    hands.deal_pot_game(desk, desk.actor)


def _take_live_antes(desk: Desk, antes: Mapping[int, int]) -> None:
    least, most = desk.table.stakes["min_ante"], desk.table.stakes["max_ante"]
    for number, ante in sorted(antes.items()):
        if desk.seat(number).sitting_out:
            raise NOT_IN_HAND(f"Seat {number} is sitting out.")
        if not least <= ante <= most:
            raise OUT_OF_RANGE(f"Seat {number}: an ante is from {least} to {most}, not {ante}.")
        seating.cover_wager(desk, desk.seats[number], ANTES_TO_PLAY * ante)


def _require_party(desk: Desk) -> None:
    if desk.actor.role == Role.DEALER:
        desk.require_dealer("Entering an action")
    elif desk.actor.role == Role.SHOE and not _is_own_shoe(desk):
        raise NOT_YOUR_TABLE("This shoe belongs to another table.")
    elif desk.actor.role == Role.PLAYER and desk.seat_of(desk.actor.player) is None:
        raise NOT_YOUR_SEAT("You have no seat at this table.")


def _is_own_shoe(desk: Desk) -> bool:
    return desk.table.shoes.filter(pk=desk.actor.device or 0).exists()


def _may_answer(desk: Desk, turn: Turn) -> bool:
    actor = desk.actor
    if actor.role == Role.PLAYER:
        return turn.seat is not None and desk.seats[turn.seat].player_id == actor.player
    if actor.role == Role.SHOE:
        return turn.seat is None and _is_own_shoe(desk)
    return actor.role == Role.DEALER and desk.table.dealer_id == actor.staff


def _rules_can_explain(desk: Desk, action: Action, legal: list[Choice]) -> bool:
    """Whether the engine will refuse an action that is not offered, and so can say why.

    It would not if the action were another word for one that is offered: a check for a call.
    """
    verb = VERBS.get(action.action)
    return (
        verb is not None
        and desk.play is not None
        and desk.actor.role != Role.SHOE
        and (verb in DEALERS_VERBS or all(VERBS.get(each.action) != verb for each in legal))
    )


def _check_fields(action: Action, choice: Choice | None) -> None:
    """An amount may be left out where only one is legal. One that is sent must be legal."""
    name, verb = action.action, VERBS.get(action.action)
    if action.cards is not None and verb not in (Verb.DEAL, Verb.SHOW):
        raise INVALID(f"{name} takes no cards.")
    if verb in DEALERS_VERBS and (action.seat is None) != (name in _HOLDERS):
        raise INVALID(f"{name} takes no seat." if action.seat else f"{name} needs a seat.")
    if choice is None:
        return
    if choice.least is None or choice.most is None:
        if action.amount is not None:
            raise INVALID(f"{name} takes no amount.")
    elif action.amount is None:
        if choice.least != choice.most or name == ANTE:
            raise INVALID(f"{name} needs an amount, from {choice.least} to {choice.most}.")
    elif verb != Verb.BET_OR_RAISE and not choice.least <= action.amount <= choice.most:
        span = choice.least if choice.least == choice.most else f"{choice.least} to {choice.most}"
        raise OUT_OF_RANGE(f"The {name} is {span}, not {action.amount}.")


def _answer_window(desk: Desk, number: int, ante: int) -> None:
    desk.seats[number].ante = ante
    desk.journal.write("seat.anted", {"seat": number, "amount": ante})


def _move(desk: Desk, play: Play, turn: Turn, action: Action) -> None:
    with by_the_rules():
        moves = (
            _unseen_deals(play) if action.action == DEAL_UNSEEN else [_as_move(play, turn, action)]
        )
        try:
            for move in moves:
                hands.make_move(desk, play, move)
        except HiddenClash:
            # Merely refusing would let a dealer find hidden cards by trying them one by one.
            floor.call_floor(desk, "The cards entered disagree with the cards that were dealt.")
            flow.advance(desk)
            raise FLOOR_CALLED(
                "Those cards disagree with the cards that were dealt. The floor has been called."
            ) from None


def _as_move(play: Play, turn: Turn, action: Action) -> Move:
    verb, amount = VERBS[action.action], 0
    who = _HOLDERS.get(action.action) or _index(play, action.seat or turn.seat)
    if verb == Verb.BET_OR_RAISE:
        least = next((o.least for o in engine.offers(play.hand, who) if o.verb == verb), None)
        amount = action.amount or least or 0
    return Move(verb, who, amount, parse_cards(action.cards or ""))


def _index(play: Play, seat: int | None) -> int:
    index = DEALER if seat is None else play.index_of(seat)
    if index is None:
        raise NOT_IN_HAND(f"Seat {seat} was not dealt into this hand.")
    return index


def _unseen_deals(play: Play) -> list[Move]:
    """The cards owed that nobody can see: every holder's next, as far as they are face down."""
    if play.hand.result:
        return []
    counts = {who: len(faces) - len(faces.lstrip("d")) for who, faces in owed(play.hand).items()}
    return [Move(Verb.DEAL, who, cards=unseen(count)) for who, count in counts.items() if count]
