"""Entering many cards in one line: every up card of a deal, a whole board, or the hands shown."""

import re
from typing import NamedTuple

from audit.policy.permissions import Permission, require
from audit.problems import INVALID

from ..gameplay import actions, clocks
from ..gameplay.legal_actions import index_in
from ..problems import ILLEGAL_ACTION, OUT_OF_TURN, by_the_rules
from ..rules import engine
from ..rules.cards import UNKNOWN, Card, Cards, known, parse_cards, unseen
from ..rules.errors import Illegal
from ..rules.moves import DEALER, Move, Offer, Verb
from ..rules.state import Hand
from ..rules.steps.dealing import count_cards, owed
from ..rules.steps.stud import ExtraCard
from ..rules.terms import sentence
from ..rules.visibility import blindfolded
from ..state.table_state import TableState

_RANK_WORDS = {
    "ace": "A", "king": "K", "queen": "Q", "jack": "J", "ten": "T", "nine": "9", "eight": "8",
    "seven": "7", "six": "6", "five": "5", "four": "4", "three": "3", "two": "2", "deuce": "2",
}  # fmt: skip
_SUIT_WORDS = {"spade": "s", "heart": "h", "diamond": "d", "club": "c"}
_RANK_WORD = re.compile(rf"\b({'|'.join(_RANK_WORDS)})\b")
_SUIT_WORD = re.compile(rf"({'|'.join(_SUIT_WORDS)})s?\b")
_FILLER = re.compile(r"\b(?:of|and)\b|[\s,;.:/|+()\[\]-]")


class _Entered(NamedTuple):
    """A move, and the typed cards that are left after it."""

    move: Move
    rest: Cards


def read_line(text: str) -> Cards:
    """Read a line of cards: ``AsTd``, ``a s / 10-d``, ``A♠ 10♦`` or ``ace of spades, ten d``."""
    text = _RANK_WORD.sub(lambda word: _RANK_WORDS[word[1]], text.lower())
    text = _SUIT_WORD.sub(lambda word: _SUIT_WORDS[word[1]], text)
    return parse_cards(_FILLER.sub("", text))


def enter_cards(state: TableState, turn_id: str, text: str, seat: int | None = None) -> None:
    """Give typed cards to those who are dealt or show them, in order, starting with ``seat``."""
    require(state.actor, Permission.DEAL)
    state.require_dealer("Entering cards")
    turn = clocks.find_turn(state, turn_id)
    if turn.seat is not None or state.in_play is None:
        raise OUT_OF_TURN(f"It is seat {turn.seat}'s turn, so no cards can be entered now.")
    in_play = state.in_play
    first = index_in(in_play, seat) if seat else None
    with by_the_rules():
        cards = read_line(text)
        if not cards or UNKNOWN in cards:
            raise INVALID("Type each card that is face up, such as As Kd 10h.")
        # A line that does not fit is refused before it meets the hidden cards. Otherwise the
        # refusal would tell, with no trace in the log, that its cards are in nobody's hand.
        moves = _moves_for(blindfolded(in_play.hand), cards, first)
        actions.enter(state, in_play, moves)
    clocks.answered(state, turn)


def _moves_for(hand: Hand, cards: Cards, first: int | None) -> list[Move]:
    """Return the moves that use up the cards, playing each on ``hand`` to see what comes next."""
    moves: list[Move] = []
    rest = cards
    while rest:
        offer = _next_offer(hand, first)
        if offer is None and not moves:
            raise ILLEGAL_ACTION("There are no cards to be named there now.")
        if offer is None or (moves and hand.result):
            fitting = count_cards(len(cards) - len(rest))
            raise Illegal(
                "wrong_card_count", f"There is room for {fitting} now, and {len(cards)} were typed."
            )
        first = None
        for move in _down_cards_first(hand) if offer.verb == Verb.DEAL else ():
            engine.play(hand, move)
            moves.append(move)
        if offer.verb == Verb.DEAL and "u" not in hand.holder(offer.player).owed:
            continue  # It was a deal of down cards only.
        move, rest = _take(hand, offer, rest)
        engine.play(hand, move)
        moves.append(move)
    return moves


def _next_offer(hand: Hand, who: int | None) -> Offer | None:
    """Return the dealer's next task, if typed cards can do it. An extra card needs its own word."""
    if not hand.result and (DEALER not in hand.awaited or isinstance(hand.current, ExtraCard)):
        return None
    offers = [offer for offer in engine.offers(hand, DEALER) if who in (None, offer.player)]
    with_up_cards = (
        offer for offer in offers if offer.verb == Verb.DEAL and "u" in owed(hand)[offer.player]
    )
    offer = next(with_up_cards, offers[0] if offers else None)
    return offer if offer and offer.verb in (Verb.DEAL, Verb.SHOW, Verb.TURN_UP) else None


def _down_cards_first(hand: Hand) -> list[Move]:
    """List the deals of the down cards that each holder gets before any up card."""
    counts = {who: len(faces) - len(faces.lstrip("d")) for who, faces in owed(hand).items()}
    return [Move(Verb.DEAL, who, cards=unseen(count)) for who, count in counts.items() if count]


def _take(hand: Hand, offer: Offer, cards: Cards) -> _Entered:
    """Make one holder's move from the first of the cards."""
    holder = hand.holder(offer.player)
    if offer.verb == Verb.SHOW:
        return _show(hand, offer, cards)
    faces = holder.owed if offer.verb == Verb.DEAL else "u"
    _require_enough(hand, offer, faces.count("u"), len(cards))
    typed = iter(cards)
    dealt = tuple(next(typed) if face == "u" else UNKNOWN for face in faces)
    return _Entered(Move(offer.verb, offer.player, cards=dealt), tuple(typed))


def _show(hand: Hand, offer: Offer, cards: Cards) -> _Entered:
    """Make a show. The holder's cards that are face up already may be typed or left out."""
    holder = hand.holder(offer.player)
    face_up = known(holder.up)
    wanted = len(holder.cards) - len(face_up)
    turned: list[Card] = []
    rest = list(cards)
    while rest and (len(turned) < wanted or rest[0] in face_up):
        card = rest.pop(0)
        if card not in face_up:
            turned.append(card)
    _require_enough(hand, offer, wanted, len(turned))
    return _Entered(Move(Verb.SHOW, offer.player, cards=(*face_up, *turned)), tuple(rest))


def _require_enough(hand: Hand, offer: Offer, wanted: int, left: int) -> None:
    if left < wanted:
        name = hand.terms.name(offer.player)
        reason = f"{name} needs {count_cards(wanted)}, and the line has {left} for it."
        raise Illegal("wrong_card_count", sentence(reason))
