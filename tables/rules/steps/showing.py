"""Turning cards face up, which also names those that were dealt unseen."""

from ..cards import UNKNOWN, Cards, known
from ..errors import HiddenClash, Illegal
from ..moves import BANK, BOARD, Move, Offer, Verb
from ..state import Hand
from ..terms import sentence
from .dealing import admit_cards, check_distinct, count_cards

_ACTIONS = {BOARD: "show_board", BANK: "show_bank"}


def untabled(hand: Hand) -> list[int]:
    """Return those still in with cards to show, in the order in which they should show them."""
    order = (BOARD, BANK, *hand.clockwise(hand.leader))
    return [who for who in order if not hand.holder(who).tabled]


def show_offers(hand: Hand) -> tuple[Offer, ...]:
    """Return an offer to show for each holder who has cards still to show."""
    return tuple(
        Offer(_ACTIONS.get(who, "show"), Verb.SHOW, who, cards=len(hand.holder(who).cards))
        for who in untabled(hand)
    )


def known_show(hand: Hand) -> Move | None:
    """Return the next show that needs no cards to be named, if there is one."""
    ready = (who for who in untabled(hand) if UNKNOWN not in hand.holder(who).cards)
    return next((Move(Verb.SHOW, who, cards=hand.holder(who).cards) for who in ready), None)


def show(hand: Hand, who: int, cards: Cards) -> None:
    """Turn a whole hand face up. With no ``cards``, show the ones that were dealt."""
    holder = hand.holder(who)
    name = hand.terms.name(who)
    if who not in untabled(hand):
        raise Illegal("illegal_action", sentence(f"{name} has no cards to show."))
    cards = cards or holder.cards
    if UNKNOWN in cards:
        raise Illegal("cards_required", f"Name every card that {name} shows.")
    if len(cards) != len(holder.cards):
        holds = count_cards(len(holder.cards))
        raise Illegal("wrong_card_count", sentence(f"{name} holds {holds}, not {len(cards)}."))
    for card in known(holder.up):
        if card not in cards:
            raise Illegal("wrong_cards", f"The cards shown leave out {card}, which is face up.")
    check_distinct(cards)
    admit_cards(hand, tuple(card for card in cards if card not in holder.cards), who)
    if not set(known(holder.down)) <= set(cards):
        raise HiddenClash("The cards shown are not the cards that were dealt.")
    # Cards that were known keep their order, which in Chinese Poker is how they were set.
    holder.up = cards if UNKNOWN in holder.cards else holder.cards
    holder.down = ()
    hand.announce("show", who, cards=cards)
