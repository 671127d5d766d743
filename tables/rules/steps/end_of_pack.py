"""The end of the pack in a draw: which entered cards can really have come from it.

The last card is never dealt. When it is reached it is shuffled with the discards of those who drew
earlier, and if those are too few, with the folded hands. ``croupier.py`` deals by that rule, and
this module holds entered cards to it.
"""

from ..cards import UNKNOWN, Card, Cards, known
from ..errors import HiddenClash
from ..state import Hand, Packet


def take_from_pack(hand: Hand, who: int, cards: Cards) -> None:
    """Refuse drawn cards, in the order dealt, that the pack or its packet cannot have held."""
    if hand.terms.rule_set.any_card_at_end_of_pack or not _count_is_certain(hand):
        return
    # Every card that is left but the last, which is never dealt.
    left = len(hand.game.pack) - hand.dealt - hand.draw_burns - 1
    if len(cards) <= left:
        return
    seen = _cards_out(hand)
    for place, card in enumerate(cards):
        if place < left and hand.packet is None:
            if card in seen:
                raise HiddenClash(f"{card} cannot be drawn yet: the pack has not run out.")
            continue
        if hand.packet is None:
            hand.packet = _first_packet(hand, who, needed=len(hand.players[who].owed) - place)
        _take_from_packet(hand, hand.packet, card, seen)


def burn(hand: Hand) -> None:
    """Count the card that a card room burns before it serves a draw."""
    hand.draw_burns += 1
    if hand.packet:
        hand.packet = hand.packet._replace(size=hand.packet.size - 1)


def _count_is_certain(hand: Hand) -> bool:
    """Return false once a ruling has taken cards from the pack, or put some back."""
    return not hand.set_aside and not any(ruling.report == "ask" for ruling in hand.rulings)


def _cards_out(hand: Hand) -> set[Card]:
    """Return every known card that has left the pack."""
    held = (player.cards + player.aside + player.discards for player in hand.players)
    return {card for cards in held for card in known(cards)}


def _first_packet(hand: Hand, who: int, needed: int) -> Packet:
    """Gather what is shuffled with the last card, when ``who`` needs so many more."""
    opener = hand.opening.player if hand.opening else None
    others = [index for index in range(len(hand.players)) if index not in (who, opener)]
    cards: Cards = ()
    for index in others:
        cards += hand.players[index].discards
        if index < who:
            cards += hand.players[index].aside
    if len(cards) < needed:
        for index in others:
            if not hand.players[index].live:
                cards += hand.players[index].down
    return Packet(size=len(cards) + 1, known_cards=frozenset(cards) - {UNKNOWN})


def _take_from_packet(hand: Hand, packet: Packet, card: Card, seen: set[Card]) -> None:
    """Take a card from the first packet.

    What a later one holds depends on cards that nobody has seen, so by then only a card that is
    held, or is the drawer's own discard, is refused, as ``dealing.admit_cards`` does.
    """
    if packet.size <= 1:
        return
    if card in seen and card not in packet.known_cards:
        raise HiddenClash(f"{card} cannot be drawn: it was not shuffled with the last card.")
    hand.packet = Packet(packet.size - 1, packet.known_cards - {card})
