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
            bank = hand.game.the_bank
            antes = bank.call_in_antes(hand.terms.house)
            call = _CALLS_IN_WORDS.get(antes, f"{antes} antes")
            raise Illegal(
                "illegal_action",
                sentence(f"{bank.call_word} with {call}, or {bank.surrender_word}."),
            )
        elif hand.players[move.player].stack < price:
            word = hand.game.the_bank.call_word
            raise Illegal("illegal_action", f"The stack does not cover the {word} bet.")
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


class Settled(NamedTuple):
    """What one or two of a player's wagers win, or lose if it is negative, and why."""

    label: str
    net: int
    words: str = ""
    deciding_hand: Ranked | None = None
    is_side_bet: bool = False


def side_stakes(hand: Hand, index: int) -> dict[str, int]:
    """Return what a player has staked on each side bet that they made, by its name."""
    return {name: stakes[index] for name, stakes in hand.terms.side_bets.items() if stakes[index]}


def settled_wagers(hand: Hand, index: int) -> list[Settled]:
    """Settle each of a player's wagers, once the cards that decide them are known."""
    if hand.players[index].live:
        return [*_ante_and_call(hand, index), *paid_on_own_cards(hand, index)]
    return _forfeits(hand, index)


def paid_on_own_cards(hand: Hand, index: int) -> list[Settled]:
    """Settle the ante bonus and the side bets of a player who calls. The bank has no say."""
    return [*_ante_bonus(hand, index), *_side_bets(hand, index)]


def _require_cover(hand: Hand, index: int) -> None:
    """Refuse a player whose stack does not cover the ante, the call and any side bets."""
    terms = hand.terms
    antes = hand.game.the_bank.antes_to_play(terms.house)
    side_bets = sum(side_stakes(hand, index).values())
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
    settled = settled_wagers(hand, index)
    paid = wagers + sum(each.net for each in settled)
    deciding_hand = settled[0].deciding_hand
    share = Share(index, paid, deciding_hand) if paid else Share(BANK, wagers, deciding_hand)
    explanation = " ".join(sentence(each.words) for each in settled if each.words)
    return Pot(wagers, (index,), (share,), explanation)


def _forfeits(hand: Hand, index: int) -> list[Settled]:
    """Take every wager of a player who surrendered, or whose hand is dead."""
    bank = hand.game.the_bank
    player = hand.players[index]
    name = hand.terms.name(index)
    stakes = side_stakes(hand, index)
    lost = [
        Settled(bet.title, -stakes[bet.name], is_side_bet=True)
        for bet in bank.side_bets
        if bet.name in stakes
    ]
    net = sum(stakes.values()) - player.bet
    if player.killed:
        return [Settled("Dead hand", net, f"{name} loses what was bet, with a dead hand."), *lost]
    wagers = " and ".join(["the ante", *(each.label for each in lost)])
    words = f"{name} {bank.surrender_word}s {wagers}."
    return [Settled(f"{bank.surrender_word.capitalize()}ed", net, words), *lost]


def _ante_and_call(hand: Hand, index: int) -> list[Settled]:
    """Compare a player who called with the bank."""
    name = hand.terms.name(index)
    ante = hand.terms.antes[index]
    call = _call_bet(hand, index)
    word = hand.game.the_bank.call_word
    bank = hand.game.rank(hand, BANK)
    if not _bank_qualifies(hand):
        words = f"the bank does not qualify with {bank.name}: {name} is paid 1:1 on the ante."
        return [Settled("Ante", ante, words)]
    own = hand.game.rank(hand, index)
    both = f"Ante and {word}"
    if own.value < bank.value:
        return [Settled(both, -ante - call, f"the bank beats {name} with {bank.name}.", bank)]
    if own.value == bank.value:
        return [Settled(both, 0, f"{name} and the bank push with {own.name}.", own)]
    pays = hand.game.the_bank.call_pays
    odds = pays.odds_for(hand.terms.house, own.hand_class) if pays else 1
    won = min(odds * call, hand.terms.house.get("max_payout") or odds * call)
    won = round_down(won, hand.terms.chip)
    words = f"{name} beats the bank with {own.name}: 1:1 on the ante, {odds}:1 on the {word}"
    if won < odds * call:
        words += ", up to the table's greatest payout"
    return [Settled("Ante", ante, f"{words}.", own), Settled(word.capitalize(), won)]


def _ante_bonus(hand: Hand, index: int) -> list[Settled]:
    """Pay any bonus on the ante, which goes by the player's own cards alone."""
    bonus = hand.game.the_bank.ante_bonus
    if bonus is None:
        return []
    own = hand.game.rank(hand, index)
    odds = bonus.odds_for(hand.terms.house, own.hand_class)
    words = f"the ante bonus pays {odds}:1 for {own.name}."
    return [Settled("Ante bonus", odds * hand.terms.antes[index], words)] if odds else []


def _side_bets(hand: Hand, index: int) -> list[Settled]:
    """Pay or take each side bet of a player who called."""
    stakes = side_stakes(hand, index)
    settled = []
    for bet in hand.game.the_bank.side_bets:
        if stake := stakes.get(bet.name):
            own = hand.game.rank(hand, index)
            odds = bet.pays.odds_for(hand.terms.house, own.hand_class)
            outcome = f"pays {odds}:1 for" if odds else "loses with"
            words = f"{bet.title} {outcome} {own.name}."
            settled.append(Settled(bet.title, odds * stake or -stake, words, is_side_bet=True))
    return settled
