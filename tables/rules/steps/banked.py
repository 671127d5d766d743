"""The steps of a game against the bank. What is wagered and paid is in the game's ``Bank``."""

from typing import NamedTuple

from ..chips import round_down
from ..errors import Illegal, bad_setup
from ..game import Step
from ..moves import BANK, DEALER, Move, Offer, Verb
from ..ranking import Ranked
from ..state import Hand, Pot, Result, Share
from ..terms import Terms, sentence
from .showdown import ShowAll
from .showing import untabled

_ANTES_IN_WORDS = {2: "two", 3: "three"}
_CALLS_IN_WORDS = {1: "the ante again", 2: "twice the ante"}


class Wager(Step):
    """The placing of antes and side bets. Each player must have enough behind to call."""

    label = "ante"
    stakes = ("min_ante", "max_ante")

    def check(self, terms: Terms) -> None:
        for index, ante in enumerate(terms.antes):
            if not ante:
                raise bad_setup(sentence(f"{terms.name(index)} has no ante."))

    def begin(self, hand: Hand) -> None:
        for index, ante in enumerate(hand.terms.antes):
            _require_cover(hand, index)
            hand.announce("ante", index, hand.wager(index, ante))
            for name, stakes in hand.terms.side_bets.items():
                if stakes[index]:
                    hand.announce(name, index, hand.wager(index, stakes[index]))


class CallOrSurrender(Step):
    """Each player in turn calls, or surrenders the ante."""

    label = "decision"

    def begin(self, hand: Hand) -> None:
        hand.queue = tuple(hand.live)

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return hand.queue[:1]

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        surrender = Offer("surrender", Verb.FOLD, who)
        price = _call_bet(hand, who)
        if hand.players[who].stack < price:
            return (surrender,)
        return (surrender, Offer("call", Verb.CHECK_OR_CALL, who, least=price, most=price))

    def play(self, hand: Hand, move: Move) -> None:
        price = _call_bet(hand, move.player)
        if move.verb == Verb.FOLD:
            hand.drop(move.player, "surrender")
        elif move.verb != Verb.CHECK_OR_CALL:
            antes = hand.game.the_bank.call_in_antes(hand.terms.house)
            call = _CALLS_IN_WORDS.get(antes, f"{antes} antes")
            raise Illegal("illegal_action", f"Call with {call}, or surrender.")
        elif hand.players[move.player].stack < price:
            raise Illegal("illegal_action", "The stack does not cover the call bet.")
        else:
            hand.announce("call", move.player, hand.wager(move.player, price))
        hand.queue = hand.queue[1:]

    def automatic(self, hand: Hand, who: int) -> Move:
        return Move(Verb.FOLD, who)


class FaceTheBank(ShowAll):
    """The showdown against the bank. Only the cards that affect payment have to be shown."""

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        bank = hand.game.the_bank
        pays_on_own_cards = bank.ante_bonus or hand.terms.side_bets
        only_antes_are_paid = hand.bank.tabled and not _bank_qualifies(hand)
        if not hand.live or (only_antes_are_paid and not pays_on_own_cards):
            return ()
        return (DEALER,) if untabled(hand) else ()

    def end(self, hand: Hand) -> None:
        pots = tuple(_pay(hand, index) for index in range(len(hand.players)))
        stacks = [player.stack for player in hand.players]
        paid = 0
        for pot in pots:
            (share,) = pot.shares
            if share.player != BANK:
                hand.announce("win", share.player, share.amount)
                stacks[share.player] += share.amount
                paid += share.amount
        hand.result = Result("settled", tuple(stacks), pots, bank=hand.pot - paid)


class _Payment(NamedTuple):
    """What goes to a player for some wagers, the wagers themselves included, and why."""

    amount: int
    words: str
    deciding_hand: Ranked | None = None


def _require_cover(hand: Hand, index: int) -> None:
    """Refuse a player whose stack does not cover the ante, the call and any side bets."""
    terms = hand.terms
    antes = hand.game.the_bank.antes_to_play(terms.house)
    side_bets = sum(stakes[index] for stakes in terms.side_bets.values())
    needed = antes * terms.antes[index] + side_bets
    if terms.stacks[index] < needed:
        what = f"{_ANTES_IN_WORDS.get(antes, antes)} antes"
        if side_bets:
            what += " and the side bet"
        reason = f"{terms.name(index)} needs {what} ({{least}}) to be dealt in, and has {{given}}."
        raise terms.refusal(
            "invalid_setup", sentence(reason), least=needed, given=terms.stacks[index]
        )


def _call_bet(hand: Hand, index: int) -> int:
    return hand.terms.antes[index] * hand.game.the_bank.call_in_antes(hand.terms.house)


def _bank_qualifies(hand: Hand) -> bool:
    return hand.game.rank(hand, BANK).value >= hand.game.the_bank.qualifier


def _pay(hand: Hand, index: int) -> Pot:
    """Settle all of one player's wagers. The player's share includes those that come back."""
    wagers = hand.players[index].bet
    if hand.players[index].live:
        payments = [_ante_and_call(hand, index), *_bonuses(hand, index)]
    elif hand.players[index].killed:
        payments = [_Payment(0, f"{hand.terms.name(index)} loses what was bet, with a dead hand.")]
    else:
        payments = [_Payment(0, f"{hand.terms.name(index)} surrenders the ante.")]
    paid = sum(payment.amount for payment in payments)
    deciding_hand = payments[0].deciding_hand
    share = Share(index, paid, deciding_hand) if paid else Share(BANK, wagers, deciding_hand)
    explanation = " ".join(sentence(payment.words) for payment in payments)
    return Pot(wagers, (index,), (share,), explanation)


def _ante_and_call(hand: Hand, index: int) -> _Payment:
    """Compare a player who called with the bank."""
    name = hand.terms.name(index)
    ante = hand.terms.antes[index]
    call = _call_bet(hand, index)
    bank = hand.game.rank(hand, BANK)
    if not _bank_qualifies(hand):
        words = f"the bank does not qualify with {bank.name}: {name} is paid 1:1 on the ante."
        return _Payment(2 * ante + call, words)
    own = hand.game.rank(hand, index)
    if own.value < bank.value:
        return _Payment(0, f"the bank beats {name} with {bank.name}.", bank)
    if own.value == bank.value:
        return _Payment(ante + call, f"{name} and the bank push with {own.name}.", own)
    pays = hand.game.the_bank.call_pays
    odds = pays.odds_for(hand.terms.house, own.hand_class) if pays else 1
    won = min(odds * call, hand.terms.house.get("max_payout") or odds * call)
    won = round_down(won, hand.terms.chip)
    words = f"{name} beats the bank with {own.name}: 1:1 on the ante, {odds}:1 on the call"
    if won < odds * call:
        words += ", up to the table's greatest payout"
    return _Payment(2 * ante + call + won, f"{words}.", own)


def _bonuses(hand: Hand, index: int) -> list[_Payment]:
    """Pay the ante bonus and the side bets, which go by the player's own cards alone."""
    bank = hand.game.the_bank
    house = hand.terms.house
    if not (bank.ante_bonus or hand.terms.side_bets):
        return []
    own = hand.game.rank(hand, index)
    payments = []
    if bank.ante_bonus and (odds := bank.ante_bonus.odds_for(house, own.hand_class)):
        bonus = odds * hand.terms.antes[index]
        payments.append(_Payment(bonus, f"the ante bonus for {own.name} is {odds}:1."))
    for bet in bank.side_bets:
        stakes = hand.terms.side_bets.get(bet.name)
        odds = bet.pays.odds_for(house, own.hand_class)
        if stakes and stakes[index] and odds:
            words = f"{bet.name.replace('_', ' ')} pays {odds}:1."
            payments.append(_Payment((1 + odds) * stakes[index], words))
    return payments
