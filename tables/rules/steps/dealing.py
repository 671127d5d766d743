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
    """A deal of cards to each player (down ones first), to the bank and to the board.

    ``bank`` has a letter for each of the bank's cards: "d" for down, "u" for up.
    """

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
        if hand.rerun and UNKNOWN in move.cards:
            raise Illegal("cards_required", "Name each card of a board that is run twice.")
        give(hand, move.player, move.cards)


def owed(hand: Hand) -> dict[int, str]:
    """Return the faces of the cards that each holder is waiting for, in dealing order."""
    due = {}
    for who in (*hand.live, BANK, BOARD):
        faces = hand.holder(who).owed
        if faces:
            due[who] = faces
    return due


def give(hand: Hand, who: int, cards: Cards, kind: str = "deal") -> None:
    """Deal the next of the cards that ``who`` is owed."""
    faces = hand.holder(who).owed
    if not 0 < len(cards) <= len(faces):
        name = hand.terms.name(who)
        raise Illegal(
            "wrong_card_count",
            sentence(f"{name} is owed {count_cards(len(faces))}, not {len(cards)}."),
        )
    hand.dealt += len(cards)
    hand.last_deal = hand.step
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
    """Note these cards as named, refusing any that is in play already.

    Public clashes are checked first, as they tell nothing of the hidden cards.
    """
    named = known(cards)
    check_distinct(named)
    for card in named:
        if card not in hand.game.pack:
            raise Illegal("unknown_card", f"{card} is not in this game's pack.")
    if not hand.named.isdisjoint(named):
        face_up = [*hand.set_aside, *hand.first_board]
        face_up += [card for holder in hand.holders for card in holder.up]
        for card in named:
            if card in face_up:
                raise Illegal("duplicate_card", f"{card} is already face up on the table.")
        hidden = hidden_cards(hand, who)
        for card in named:
            if card in hidden:
                raise HiddenClash(f"{card} is already in play.")
    hand.named = hand.named.union(named)


def hidden_cards(hand: Hand, who: int) -> set[Card]:
    """Return the face-down cards that cannot come to ``who``.

    Once the pack is spent the muck is shuffled back in, so its cards can.
    """
    hidden = set(hand.bank.down)
    opening = hand.opening
    # The openers are never dealt again, though the opener may well be holding them.
    if opening and (who != opening.player or hand.holder(who).owed):
        hidden.update(opening.cards)
    if not _pack_is_spent(hand):
        for player in hand.players:
            hidden.update(player.down, player.aside, player.discards)
        return hidden
    for player in hand.players:
        if player.live:
            hidden.update(player.down)
    if who >= 0:
        hidden.update(hand.players[who].aside)
    return hidden


def _pack_is_spent(hand: Hand) -> bool:
    """Return whether a draw has reached the end of the pack."""
    draws = [step for step in hand.game.steps[: hand.step + 1] if step.label == "draw"]
    burns = len([step for step in draws if getattr(step, "burn", False)])
    return bool(draws) and hand.dealt + burns >= len(hand.game.pack)


def take(hand: Hand, who: int, cards: Cards) -> None:
    """Move cards from a player's hand to the side. Naming a card that was unknown makes it known.

    Giving up unnamed cards from a hand that is known leaves it unknown which are kept.
    """
    player = hand.players[who]
    kept = list(player.down)
    named = known(cards)
    check_distinct(named)
    newly_named = tuple(card for card in named if card not in kept)
    if len(newly_named) > kept.count(UNKNOWN):
        name = hand.terms.name(who)
        raise HiddenClash(sentence(f"{name} does not hold {newly_named[0]}."), "wrong_cards")
    admit_cards(hand, newly_named, who)
    for card in named:
        kept.remove(card if card in kept else UNKNOWN)
    unnamed = len(cards) - len(named)
    player.down = unseen(len(kept) - unnamed) if unnamed else tuple(kept)
    player.aside += cards


def check_distinct(cards: Cards) -> None:
    """Refuse a card that is entered twice."""
    for card in cards:
        if cards.count(card) > 1:
            raise Illegal("duplicate_card", f"{card} is entered twice.")


def count_cards(count: int) -> str:
    """Return a number of cards in words: "no cards", "1 card", "2 cards"."""
    return "1 card" if count == 1 else f"{count or 'no'} cards"
