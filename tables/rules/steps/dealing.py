"""Dealing cards to the players, the board or the bank."""

from dataclasses import dataclass

from ..cards import UNKNOWN, Card, Cards, known, unseen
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
        if len(hand.live) * (self.down + self.up) > len(hand.game.pack) - hand.dealt:
            hand.board.owed = "u"  # A stud pack has run out: one card serves everybody.
            return
        for index in hand.live:
            hand.players[index].owed = "d" * self.down + "u" * self.up
        hand.bank.owed = self.bank
        hand.board.owed = "u" * self.board

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        for holder in hand.holders:
            if holder.owed:
                return (DEALER,)
        return ()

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


def give(hand: Hand, who: int, cards: Cards, kind: str = "deal") -> None:
    """Deal the next of the cards that ``who`` is owed."""
    faces = hand.holder(who).owed
    if not 0 < len(cards) <= len(faces):
        name = hand.terms.name(who)
        raise Illegal(
            "wrong_card_count",
            sentence(f"{name} is owed {count_cards(len(faces))}, not {len(cards)}."),
        )
    hand.dealt, hand.last_deal = hand.dealt + len(cards), hand.step
    admit_cards(hand, cards, who)
    holder = hand.holder(who)
    seen = []
    for card, face in zip(cards, faces, strict=False):
        if face == "u":
            holder.up += (card,)
        else:
            holder.down += (card,)
        seen.append(card if face == "u" else UNKNOWN)
    holder.owed = faces[len(cards) :]
    hand.announce(kind, who, cards=seen)


def admit_cards(hand: Hand, cards: Cards, who: int) -> None:
    """Refuse a card that is in play already. Public clashes come first, as they tell nothing."""
    named = known(cards)
    check_distinct(named)
    for card in named:
        if card not in hand.game.pack:
            raise Illegal("unknown_card", f"{card} is not in this game's pack.")
    if not hand.named.isdisjoint(named):
        face_up = [*hand.set_aside, *(card for holder in hand.holders for card in holder.up)]
        if clash := next((card for card in named if card in face_up), None):
            raise Illegal("duplicate_card", f"{clash} is already face up on the table.")
        if clash := next((card for card in named if card in hidden_cards(hand, who)), None):
            raise HiddenClash(f"{clash} is already in play.")
    hand.named = hand.named.union(named)


def hidden_cards(hand: Hand, who: int) -> set[Card]:
    """The face-down cards that cannot come to ``who``. A spent pack brings the muck back in."""
    hidden, opening = set(hand.bank.down), hand.opening
    # The openers are never dealt again, though the opener may well be holding them.
    if opening and (who != opening.player or hand.holder(who).owed):
        hidden.update(opening.cards)
    if not _pack_is_spent(hand):
        return hidden.union(
            *[player.down + player.aside + player.discards for player in hand.players]
        )
    held = [player.down for player in hand.players if player.live]
    return hidden.union(*held, hand.players[who].aside if who >= 0 else ())


def _pack_is_spent(hand: Hand) -> bool:
    draws = [step for step in hand.game.steps[: hand.step + 1] if step.label == "draw"]
    burns = sum(getattr(step, "burn", False) for step in draws)
    return bool(draws) and hand.dealt + burns >= len(hand.game.pack)


def take(hand: Hand, who: int, cards: Cards) -> None:
    """Move cards from a player's hand to the side. Naming a card that was unknown makes it known.

    Giving up unnamed cards from a hand that is known leaves it unknown which are kept.
    """
    player = hand.players[who]
    kept, named = list(player.down), known(cards)
    check_distinct(named)
    strangers = tuple(card for card in named if card not in kept)
    if len(strangers) > kept.count(UNKNOWN):
        name = hand.terms.name(who)
        raise HiddenClash(sentence(f"{name} does not hold {strangers[0]}."), "wrong_cards")
    admit_cards(hand, strangers, who)
    for card in named:
        kept.remove(card if card in kept else UNKNOWN)
    unnamed = len(cards) - len(named)
    player.down = unseen(len(kept) - unnamed) if unnamed else tuple(kept)
    player.aside += cards


def check_distinct(cards: Cards) -> None:
    for card in cards:
        if cards.count(card) > 1:
            raise Illegal("duplicate_card", f"{card} is entered twice.")


def count_cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count or 'no'} cards"
