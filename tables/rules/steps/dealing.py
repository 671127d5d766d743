"""Dealing cards to the players, the board or the bank."""

from dataclasses import dataclass

from ..cards import UNKNOWN, Cards, known
from ..errors import HiddenClash, Illegal
from ..game import Step
from ..moves import BANK, BOARD, DEALER, Move, Offer, Verb
from ..state import Hand
from ..terms import sentence

_ACTIONS = {BOARD: "deal_board", BANK: "deal_bank"}


@dataclass(frozen=True)
class Deal(Step):
    """Cards owed to each player (down ones first), to the bank and to the board."""

    down: int = 0
    up: int = 0
    board: int = 0
    bank: str = ""
    burn: bool = False

    label = "deal"

    def begin(self, hand: Hand) -> None:
        for index in hand.live:
            hand.players[index].owed = "d" * self.down + "u" * self.up
        hand.bank.owed = self.bank
        hand.board.owed = "u" * self.board

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return (DEALER,) if owed(hand) else ()

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        return tuple(
            Offer(_ACTIONS.get(holder, "deal"), Verb.DEAL, holder, cards=len(faces))
            for holder, faces in owed(hand).items()
        )

    def play(self, hand: Hand, move: Move) -> None:
        if move.verb != Verb.DEAL:
            raise Illegal("illegal_action", "There are cards to be dealt first.")
        give(hand, move.player, move.cards)


def owed(hand: Hand) -> dict[int, str]:
    """The faces of the cards that each holder is waiting for, in dealing order."""
    return {who: faces for who in (*hand.live, BANK, BOARD) if (faces := hand.holder(who).owed)}


def give(hand: Hand, who: int, cards: Cards) -> None:
    """Deal the next of the cards that ``who`` is owed."""
    faces = owed(hand).get(who, "")
    if not 0 < len(cards) <= len(faces):
        name = hand.terms.name(who)
        raise Illegal(
            "wrong_card_count",
            sentence(f"{name} is owed {count_cards(len(faces))}, not {len(cards)}."),
        )
    check_unplayed(hand, cards)
    holder = hand.holder(who)
    dealt = list(zip(cards, faces, strict=False))
    holder.down += tuple(card for card, face in dealt if face == "d")
    holder.up += tuple(card for card, face in dealt if face == "u")
    holder.owed = faces[len(cards) :]
    hand.announce("deal", who, cards=(card if face == "u" else UNKNOWN for card, face in dealt))


def check_unplayed(hand: Hand, cards: Cards) -> None:
    """Refuse a card that is in play already. Public clashes come first, as they tell nothing."""
    named = known(cards)
    for card in named:
        if card not in hand.game.pack:
            raise Illegal("unknown_card", f"{card} is not in this game's pack.")
        if named.count(card) > 1:
            raise Illegal("duplicate_card", f"{card} is entered twice.")
        if any(card in holder.up for holder in hand.holders):
            raise Illegal("duplicate_card", f"{card} is already face up on the table.")
    hidden = {card for holder in hand.holders for card in holder.down}
    for card in named:
        if card in hidden:
            raise HiddenClash(f"{card} is already in play.")


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count or 'no'} cards"
