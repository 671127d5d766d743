"""A jack pot's openers: opening with them, and proving them."""

from itertools import combinations

from ..cards import UNKNOWN, Cards, known
from ..errors import HiddenClash, Illegal
from ..moves import DEALER, Move, Offer, Verb
from ..ranking import HandClass, value_of
from ..state import Hand, Opening, Result
from ..terms import sentence
from .betting import Bet
from .dealing import admit_cards, check_distinct
from .showdown import Showdown

OPENERS = {"jacks": 11, "queens": 12, "kings": 13, "aces": 14}


def _opens(hand: Hand, cards: Cards) -> bool:
    """Return whether these cards are good enough to open the pot."""
    least = (HandClass.PAIR, OPENERS[hand.terms.house["openers"]])
    return bool(cards) and value_of(cards) >= least


def _may_open(hand: Hand, who: int) -> bool:
    """Return whether a player holds openers, or has unknown cards that could be."""
    cards = hand.players[who].cards
    return UNKNOWN in cards or _opens(hand, cards)


def the_opener(hand: Hand) -> int:
    """Return the player who opened the pot, as the first to act after the draw."""
    return hand.opening.player if hand.opening else 0


def carry_pot(hand: Hand) -> None:
    """End the hand with no winner, and carry its pot to the next deal."""
    hand.announce("carry", amount=hand.pot)
    hand.result = Result("settled", tuple(player.stack for player in hand.players), carry=hand.pot)


class OpenOrPass(Bet):
    """The first round of a jack pot. It takes openers to bet. If all pass, the pot is carried."""

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        offers = super().offers(hand, who)
        if hand.opening:
            return offers
        barred = [Verb.FOLD]
        if not _may_open(hand, who):
            barred.append(Verb.BET_OR_RAISE)
        return tuple(offer for offer in offers if offer.verb not in barred)

    def play(self, hand: Hand, move: Move) -> None:
        if not hand.opening and move.verb == Verb.FOLD:
            raise Illegal(
                "illegal_action", "Until the pot is opened, open it or pass with a check."
            )
        # The bet is judged first, so that a bet which is refused anyway tells nothing of the cards.
        super().play(hand, move)
        if not hand.opening and move.verb == Verb.BET_OR_RAISE:
            cards = hand.players[move.player].cards
            needed = hand.terms.house["openers"]
            if not _may_open(hand, move.player):
                reason = (
                    f"{hand.terms.name(move.player)} needs a pair of {needed} or better to open."
                )
                raise HiddenClash(sentence(reason), "illegal_action")
            hand.opening = Opening(move.player, cards, proved=None if UNKNOWN in cards else True)

    def end(self, hand: Hand) -> None:
        # If the antes left nobody able to bet, the hands are played out as they are.
        passed = any(event.kind == "check" for event in hand.events)
        super().end(hand)
        if passed and not hand.opening:
            carry_pot(hand)


class ProveOpeners(Showdown):
    """The showdown of a jack pot, which also waits for openers that the service has not seen."""

    def waiting(self, hand: Hand) -> tuple[int, ...]:
        return (DEALER,) if _unjudged(hand) else super().waiting(hand)

    def offers(self, hand: Hand, who: int) -> tuple[Offer, ...]:
        opening = _unjudged(hand)
        proof = (Offer("prove", Verb.PROVE, opening.player, cards=5),) if opening else ()
        shows = super().offers(hand, who)
        if len(hand.live) < 2:
            shows = tuple(offer for offer in shows if offer.verb == Verb.SHOW)
        return proof + shows

    def play(self, hand: Hand, move: Move) -> None:
        opening = _unjudged(hand)
        if opening is None or move.player != opening.player:
            if move.verb == Verb.MUCK and len(hand.live) < 2:
                raise Illegal("illegal_action", "Only the openers remain to be proved.")
            super().play(hand, move)
        elif move.verb == Verb.PROVE or (move.verb == Verb.SHOW and move.player not in hand.live):
            _check_proof(hand, opening, move.cards)
            hand.announce("prove", move.player, cards=move.cards)
            shown = tuple(dict.fromkeys(known(opening.cards) + move.cards))
            _judge(hand, opening._replace(cards=shown), proved=_opens(hand, move.cards))
        elif move.verb == Verb.MUCK and hand.live in ([move.player], _others(hand, opening)):
            _judge(hand, opening, proved=False)
        else:
            super().play(hand, move)
            if move.verb == Verb.SHOW:
                _judge_from_show(hand, opening)
        if hand.opening and move.player == hand.opening.player:
            _check_accounted_for(hand, hand.opening)

    def implied(self, hand: Hand) -> Move | None:
        opening = _unjudged(hand)
        if opening and (opening.player not in hand.live or hand.players[opening.player].tabled):
            return Move(Verb.PROVE, opening.player)
        return super().implied(hand)

    def end(self, hand: Hand) -> None:
        if hand.live:
            super().end(hand)
        else:
            carry_pot(hand)


def _unjudged(hand: Hand) -> Opening | None:
    """Return the opening, if its openers have still to be judged."""
    return hand.opening if hand.opening and hand.opening.proved is None else None


def _others(hand: Hand, opening: Opening) -> list[int]:
    """Return the players still in, apart from the opener."""
    return [index for index in hand.live if index != opening.player]


def _check_proof(hand: Hand, opening: Opening, cards: Cards) -> None:
    """Refuse cards, shown as the openers, that cannot be among those first dealt."""
    player = hand.players[opening.player]
    if UNKNOWN in cards or len(cards) > len(opening.cards):
        raise Illegal("wrong_card_count", "Name the openers: up to five cards, as first dealt.")
    check_distinct(cards)
    own = (*player.cards, *player.discards, *opening.cards)
    admit_cards(hand, tuple(card for card in cards if card not in own), opening.player)
    if set(cards) & set(opening.drawn):
        raise HiddenClash("Those are not the cards that were first dealt.", "wrong_cards")


def _check_accounted_for(hand: Hand, opening: Opening) -> None:
    """Require that each card the opener started with is still held, or was discarded."""
    player = hand.players[opening.player]
    had = player.cards + player.discards
    missing = [card for card in known(opening.cards) if card not in had]
    if len(missing) > had.count(UNKNOWN):
        raise HiddenClash("The openers, the draw and the hand shown do not add up.", "wrong_cards")


def _judge_from_show(hand: Hand, opening: Opening) -> None:
    """Judge the openers from the hand that the opener has shown, if it settles the matter.

    A shown hand is proof if the cards that were kept could be the openers.
    """
    player = hand.players[opening.player]
    maybe_kept = [card for card in player.cards if card not in opening.drawn]
    kept = combinations(maybe_kept, max(0, len(player.cards) - len(opening.drawn)))
    if any(_opens(hand, (cards + known(player.discards))[:5]) for cards in kept):
        _judge(hand, opening, proved=True)
    elif UNKNOWN not in player.discards:
        _judge(hand, opening, proved=False)


def _judge(hand: Hand, opening: Opening, *, proved: bool) -> None:
    """Record the verdict on the openers. False ones kill the hand and forfeit any uncalled bet."""
    hand.opening = opening._replace(proved=proved)
    player = hand.players[opening.player]
    if proved:
        return
    forfeit = min(player.returned, player.stack)
    player.stack -= forfeit
    player.dead += forfeit
    player.out_at = player.out_at or hand.moves
    hand.announce("false_openers", opening.player, forfeit or None)
