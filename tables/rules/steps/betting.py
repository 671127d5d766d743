"""A round of betting: whose turn it is, what that player may do, and borrowing at open stakes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from .. import limits
from ..cards import known
from ..chips import require_whole_chips, round_down
from ..errors import Illegal
from ..game import Step
from ..house import MAX_AMOUNT, is_whole
from ..moves import Move, Offer, Verb
from ..pots import collect_bets
from ..state import Hand, Player, Round
from ..terms import Terms
from .chopping import chop, may_chop
from .raising import most_player_can_bet, raise_offers, raise_to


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
    # The round in which an open pair allows the big bet, at a table with that option.
    open_pair: bool = False

    label = "betting"
    stakes: ClassVar[tuple[str, ...]] = ("min_bet", "small_bet", "big_bet")

    def check(self, terms: Terms) -> None:
        limits.check_limit(terms)

    def begin(self, hand: Hand) -> None:
        hand.round = self.opening_round(hand)
        house = hand.terms.house
        if house.get("uncapped_heads_up"):
            bettors = [index for index in hand.live if not hand.players[index].all_in]
            hand.round = hand.round._replace(heads_up=len(bettors) == 2)
        if self.open_pair and house.get("open_pair"):
            hand.round = hand.round._replace(open_pair=_any_pair_shows(hand))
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
        offers += raise_offers(hand, who)
        if self.blinds and may_chop(hand):
            offers.append(Offer("chop", Verb.CHOP, who))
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
                raise_to(hand, index, move.amount)
            case Verb.CHOP:
                chop(hand)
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


def _any_pair_shows(hand: Hand) -> bool:
    showing = [known(hand.players[index].up) for index in hand.live]
    return any(len({card[0] for card in cards}) < len(cards) for cards in showing)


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
    chip = hand.terms.chip
    if room < chip:
        return ()
    return (Offer("borrow", Verb.BORROW, who, least=chip, most=round_down(room, chip)),)


def borrow(hand: Hand, index: int, amount: int) -> None:
    """Add borrowed chips to a player's stack."""
    player = hand.players[index]
    if not hand.terms.house["open_stakes"]:
        raise Illegal("illegal_action", "This game is for table stakes: nobody may borrow.")
    if not is_whole(amount, 1, _room_to_borrow(player)):
        raise hand.terms.refusal("amount_out_of_range", "Nobody can borrow {given}.", given=amount)
    require_whole_chips(hand.terms, {"borrowing": amount}, "amount_out_of_range")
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
        if other is not player and other.live and most_player_can_bet(other) > player.bet:
            return True
    return False
