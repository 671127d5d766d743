"""A round of betting: whose turn it is, what that player may do, and borrowing at open stakes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from .. import limits
from ..errors import Illegal
from ..game import Step
from ..house import MAX_AMOUNT, is_whole
from ..moves import Move, Offer, Verb
from ..pots import collect_bets
from ..state import Hand, Player, Round
from ..terms import Terms, sentence

_ENDLESS = 100 * MAX_AMOUNT


def left_of_button(hand: Hand) -> int:
    """Return the player at the dealer's left, as the first to act."""
    return 0


def left_of_big_blind(hand: Hand) -> int:
    """Return the player after the largest blind, as the first to act."""
    blinds = hand.terms.blinds
    if max(blinds) <= 0:
        return 0
    if len(blinds) == 2 and blinds[0] == blinds[1]:
        return 1
    return max(range(len(blinds)), key=lambda index: (blinds[index], index)) + 1


@dataclass(frozen=True)
class Bet(Step):
    """A round of betting. ``opener`` returns the player who acts first."""

    opener: Callable[[Hand], int] = left_of_button
    # The round that the blinds open. Their full size sets the price, even if one is short.
    blinds: bool = False
    # Fixed limit plays this round for the big bet.
    big: bool = False

    label = "betting"
    stakes: ClassVar[tuple[str, ...]] = ("min_bet", "small_bet", "big_bet")

    def check(self, terms: Terms) -> None:
        limits.check_limit(terms)

    def begin(self, hand: Hand) -> None:
        hand.round = self.opening_round(hand)
        hand.queue = tuple(hand.clockwise(self.opener(hand)))
        if waiting := self.waiting(hand):
            hand.leader = waiting[0]

    def opening_round(self, hand: Hand) -> Round:
        """Return the price and the least raise with which the round opens."""
        price = max(map(abs, hand.terms.blinds)) if self.blinds else 0
        return Round(price, limits.full_bet(hand.terms, price, big=self.big))

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        for index in hand.queue:
            if _has_a_choice(hand, index):
                return (index,)
        return ()

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        player = hand.players[who]
        owing = min(hand.round.price - player.bet, player.stack)
        offers = [Offer("fold", Verb.FOLD, who)]
        if not _cannot_call(hand, player):
            if owing:
                offers.append(Offer("call", Verb.CHECK_OR_CALL, who, least=owing, most=owing))
            else:
                offers.append(Offer("check", Verb.CHECK_OR_CALL, who))
        if _why_cannot_raise(hand, who) is None:
            least, most = _raise_range(hand, who)
            offers.append(Offer(_raise_word(hand), Verb.BET_OR_RAISE, who, least=least, most=most))
        return (*offers, *borrow_offers(hand, who))

    def play(self, hand: Hand, move: Move) -> None:
        index = move.player
        player = hand.players[index]
        if move.verb == Verb.BORROW:
            borrow(hand, index, move.amount)
            return
        hand.queue = hand.queue[hand.queue.index(index) + 1 :]
        match move.verb:
            case Verb.FOLD:
                hand.drop(index, "fold")
            case Verb.CHECK_OR_CALL if _cannot_call(hand, player):
                raise Illegal(
                    "illegal_action",
                    "Who has borrowed to bet cannot call for less: borrow again, or fold.",
                )
            case Verb.CHECK_OR_CALL:
                paid = hand.wager(index, hand.round.price - player.bet)
                hand.announce("call" if paid else "check", index, paid or None)
            case Verb.BET_OR_RAISE:
                _raise_to(hand, index, move.amount)
            case _:
                raise Illegal("illegal_action", "Check, bet, call, raise or fold.")
        player.acted_at = hand.round.base

    def binding(self, hand: Hand, who: int) -> Move | None:
        """Return the move that an action out of turn has become, now that its turn has come."""
        player = hand.players[who]
        early = player.early
        player.early = None
        if early is None:
            return None
        if hand.round.price == early.price or early.move.verb == Verb.FOLD:
            candidates = [early.move]
        elif hand.terms.house["rulebook"] == "modern":
            return None
        elif early.chips < hand.round.price:
            # The chips stay in, and the player has still to make them up or to fold.
            forfeit = hand.wager(who, max(0, early.chips - player.bet))
            if forfeit:
                hand.announce("early_chips", who, forfeit)
            return None if player.stack or player.bound else Move(Verb.CHECK_OR_CALL, who)
        else:
            candidates = [Move(Verb.BET_OR_RAISE, who, early.chips), Move(Verb.CHECK_OR_CALL, who)]
        return next((move for move in candidates if self._accepts(hand, move)), None)

    def _accepts(self, hand: Hand, move: Move) -> bool:
        """Return whether a move is legal, by trying it on a copy of the hand."""
        try:
            self.play(hand.copy(), move)
        except Illegal:
            return False
        return True

    def automatic(self, hand: Hand, who: int) -> Move:
        free = hand.players[who].bet >= hand.round.price
        return Move(Verb.CHECK_OR_CALL if free else Verb.FOLD, who)

    def end(self, hand: Hand) -> None:
        idle = [index for index in hand.queue if hand.players[index].stack]
        if idle and hand.round.price:
            hand.excused = idle[0]
        hand.queue = ()
        hand.round = Round()
        collect_bets(hand)


def _cannot_call(hand: Hand, player: Player) -> bool:
    """Return whether a player who has borrowed to bet is short of a full call."""
    return player.bound and player.bet + player.stack < hand.round.price


def _room_to_borrow(player: Player) -> int:
    return max(0, MAX_AMOUNT - player.stack - player.put_in)


def borrow_offers(hand: Hand, who: int) -> tuple[Offer, ...]:
    """Return the offer to borrow, if the table plays open stakes and the player has room."""
    if not hand.terms.house["open_stakes"]:
        return ()
    room = _room_to_borrow(hand.players[who])
    return (Offer("borrow", Verb.BORROW, who, least=1, most=room),) if room else ()


def borrow(hand: Hand, index: int, amount: int) -> None:
    """Add borrowed chips to a player's stack."""
    player = hand.players[index]
    if not hand.terms.house["open_stakes"]:
        raise Illegal("illegal_action", "This game is for table stakes: nobody may borrow.")
    if not is_whole(amount, 1, _room_to_borrow(player)):
        raise hand.terms.refusal("amount_out_of_range", "Nobody can borrow {given}.", given=amount)
    player.stack += amount
    player.added += amount
    player.borrowed = True
    hand.announce("borrow", index, amount)


def _has_a_choice(hand: Hand, index: int) -> bool:
    """Return whether a player has a decision to make.

    A player acts only with chips, and only if someone has bet more or still could.
    """
    player = hand.players[index]
    if not player.live or player.all_in:
        return False
    for other in hand.players:
        if other is not player and other.live and _most_player_can_bet(other) > player.bet:
            return True
    return False


def _most_player_can_bet(player: Player) -> int:
    """Return the most that a player can have in this round. One who must borrow has no limit."""
    return _ENDLESS if player.bound else player.bet + player.stack


def _most_opponents_can_bet(hand: Hand, index: int) -> int:
    """Return the most that any opponent can have in this round."""
    return max(
        (_most_player_can_bet(hand.players[other]) for other in hand.live if other != index),
        default=0,
    )


def _why_cannot_raise(hand: Hand, index: int) -> str | None:
    """Return the reason why a player may not bet or raise, if there is one."""
    player = hand.players[index]
    price = hand.round.price
    if player.bet + player.stack <= price:
        return "a call already takes every chip"
    if _most_opponents_can_bet(hand, index) <= price:
        return "no opponent has chips to answer with"
    if limits.is_capped(hand):
        return "the betting is capped for this round"
    if player.acted_at is not None and not limits.reopens(hand, price - player.acted_at):
        return "a short all-in does not reopen the betting"
    return None


def _raise_range(hand: Hand, index: int) -> tuple[int, int]:
    """Return the least and the most that a player may raise to.

    A raise may fall short of a full one if it is all-in, or all that anyone can call.
    """
    most = limits.greatest_raise(hand, index)
    least = min(
        hand.round.base + hand.round.least_raise, _most_opponents_can_bet(hand, index), most
    )
    return least, most


def _raise_word(hand: Hand) -> str:
    return "raise" if hand.round.price else "bet"


def _raise_to(hand: Hand, index: int, amount: int) -> None:
    """Bet or raise to ``amount``, and give every other player a new turn."""
    word = _raise_word(hand)
    terms = hand.terms
    if reason := _why_cannot_raise(hand, index):
        raise Illegal("illegal_action", sentence(f"{terms.name(index)} cannot {word}: {reason}."))
    least, most = _raise_range(hand, index)
    if not least <= amount <= most:
        bound = "least" if amount < least else "greatest"
        to = "to " if hand.round.price else ""
        limit = "{least}" if amount < least else "{most}"
        reason = f"The {bound} {word} is {to}{limit}, not {{given}}."
        raise terms.refusal("amount_out_of_range", reason, least=least, most=most, given=amount)
    hand.wager(index, amount - hand.players[index].bet)
    hand.announce(word, index, amount)
    before = hand.round
    hand.round = Round(
        price=amount,
        least_raise=max(before.least_raise, amount - before.base),
        raises=before.raises + 1,
    )
    hand.queue = tuple(hand.clockwise(index)[1:])
    hand.leader = index
    hand.players[index].bound = hand.players[index].borrowed
