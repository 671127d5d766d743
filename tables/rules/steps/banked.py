"""The steps of a game against the bank."""

from collections.abc import Sequence

from ..cards import ACE, KING
from ..errors import Illegal, bad_setup
from ..game import Step
from ..moves import BANK, DEALER, Move, Offer, Verb
from ..ranking import ROYAL_FLUSH, HandClass, Value
from ..state import Hand, Pot, Result, Share
from ..terms import Terms, sentence
from .showdown import ShowAll
from .showing import untabled

CALL_IN_ANTES = 2
ANTES_TO_PLAY = 1 + CALL_IN_ANTES
QUALIFYING: Value = (HandClass.HIGH_CARD, ACE, KING)


class Wager(Step):
    label = "ante"
    stakes = ("min_ante", "max_ante")

    def check(self, terms: Terms) -> None:
        for index, (ante, stack) in enumerate(zip(terms.antes, terms.stacks, strict=True)):
            name = terms.name(index)
            if not ante:
                raise bad_setup(sentence(f"{name} has no ante."))
            if stack < ante * ANTES_TO_PLAY:
                needs, has = terms.money(ante * ANTES_TO_PLAY), terms.money(stack)
                raise bad_setup(
                    sentence(f"{name} needs three antes ({needs}) to be dealt in, and has {has}.")
                )

    def begin(self, hand: Hand) -> None:
        for index, ante in enumerate(hand.terms.antes):
            hand.announce("ante", index, hand.wager(index, ante))


class CallOrSurrender(Step):
    label = "decision"

    def begin(self, hand: Hand) -> None:
        hand.queue = tuple(hand.live)

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return hand.queue[:1]

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        surrender, price = Offer("surrender", Verb.FOLD, who), _call_bet(hand, who)
        if hand.players[who].stack < price:
            return (surrender,)
        return (surrender, Offer("call", Verb.CHECK_OR_CALL, who, price, price))

    def play(self, hand: Hand, move: Move) -> None:
        price = _call_bet(hand, move.player)
        if move.verb == Verb.FOLD:
            hand.drop(move.player, "surrender")
        elif move.verb != Verb.CHECK_OR_CALL:
            raise Illegal("illegal_action", "Call with twice the ante, or surrender.")
        elif hand.players[move.player].stack < price:
            raise Illegal("illegal_action", "The stack does not cover the call bet.")
        else:
            hand.announce("call", move.player, hand.wager(move.player, price))
        hand.queue = hand.queue[1:]

    def automatic(self, hand: Hand, who: int) -> Move:
        return Move(Verb.FOLD, who)


class FaceTheBank(ShowAll):
    """Only the cards that affect payment have to be shown."""

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        if not hand.live or (hand.bank.tabled and not _bank_qualifies(hand)):
            return ()
        return (DEALER,) if untabled(hand) else ()

    def end(self, hand: Hand) -> None:
        pots = tuple(_pay(hand, index) for index in range(len(hand.players)))
        returns = [pot.shares[0].amount if pot.shares[0].player >= 0 else 0 for pot in pots]
        for index, amount in enumerate(returns):
            if amount:
                hand.announce("win", index, amount)
        stacks = tuple(p.stack + back for p, back in zip(hand.players, returns, strict=True))
        hand.result = Result("settled", stacks, pots, bank=hand.pot - sum(returns))


def _call_bet(hand: Hand, index: int) -> int:
    return hand.terms.antes[index] * CALL_IN_ANTES


def _bank_qualifies(hand: Hand) -> bool:
    return hand.game.rank(hand, BANK).value >= QUALIFYING


def odds_for(pays: Sequence[int], value: Value) -> int:
    return pays[-1] if value == ROYAL_FLUSH else pays[max(value[0], HandClass.PAIR) - 1]


def _pay(hand: Hand, index: int) -> Pot:
    """One player's wagers. The player's share includes the wagers that come back."""
    name, ante, wagers = hand.terms.name(index), hand.terms.antes[index], hand.players[index].bet

    def pot(share: Share, explanation: str) -> Pot:
        return Pot(wagers, (index,), (share,), sentence(explanation))

    if not hand.players[index].live:
        return pot(Share(BANK, wagers), f"{name} surrenders the ante.")
    bank = hand.game.rank(hand, BANK)
    if not _bank_qualifies(hand):
        return pot(
            Share(index, wagers + ante),
            f"the bank does not qualify with {bank.name}: {name} is paid 1:1 on the ante.",
        )
    own = hand.game.rank(hand, index)
    if own.value < bank.value:
        return pot(Share(BANK, wagers, bank), f"the bank beats {name} with {bank.name}.")
    if own.value == bank.value:
        return pot(Share(index, wagers, own), f"{name} and the bank push with {own.name}.")
    odds = odds_for(hand.terms.house["pays"], own.value)
    full = odds * _call_bet(hand, index)
    won = min(full, hand.terms.house["max_payout"] or full)
    capped = ", up to the table's greatest payout" if won < full else ""
    return pot(
        Share(index, wagers + ante + won, own),
        f"{name} beats the bank with {own.name}: 1:1 on the ante, {odds}:1 on the call{capped}.",
    )
