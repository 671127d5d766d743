"""Testing whether a player's calls and surrenders foretell the bank's hidden cards.

For one who cannot see them, those cards might as well be dealt after the choice. So each hand is a
fair bet on them, whatever the player's skill, and the test is how far such bets multiply a stake.
"""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...rules import engine
from ...rules.cards import UNKNOWN, Cards, known
from ...rules.moves import BANK, Move, Verb
from ...rules.ranking import Value
from ...rules.state import Hand
from ...rules.steps.banked import CallOrSurrender
from .evidence import Evidence, Pattern, Reviewed, Subject

LEAST_CALLS = 20
_OTHER_BANKS = 39
# The bets are spread over these guesses. A wrong guess loses power, and never flags the honest.
_SHARES_SEEN = (0.05, 0.1, 0.2, 0.4, 0.8)
_SHARES_OFF_THE_BOOK = (0.03, 0.3)
_BEATS_A_QUALIFIED_BANK = 0.3
# Cards that nobody entered say a little about the bank's. Each such bet pays this for it.
_UNSEEN_CARDS_FEE = 0.005


class Call(NamedTuple):
    """One choice between calling and surrendering, and how it turned out."""

    hand: int
    player: int
    called: bool
    # Whether the player's own cards would qualify as the bank's. None if nobody entered them.
    playable: bool | None
    # Whether calling does not lose. Without the player's cards: whether the bank fails to qualify.
    safe: bool
    chance_safe: float

    @property
    def is_against_the_book(self) -> bool:
        """Whether it was a call without a playable hand, or a surrender with one."""
        return self.called != bool(self.playable)

    @property
    def chance_right(self) -> float:
        return self.chance_safe if self.called else 1 - self.chance_safe


def play_and_read(
    number: int, hand: Hand, moves: Sequence[Move], players: Sequence[int | None]
) -> list[Call]:
    """Play the moves on a new hand, and return its calls, if the bank's cards came to be known."""
    choices: dict[int, bool] = {}
    before = hand
    for move in moves:
        is_choice = move.verb in (Verb.FOLD, Verb.CHECK_OR_CALL)
        if is_choice and isinstance(hand.current, CallOrSurrender):
            if not choices:
                before = hand.copy()
            choices[move.player] = move.verb == Verb.CHECK_OR_CALL
        engine.play(hand, move)
    if not choices or UNKNOWN in hand.bank.cards + hand.board.cards + before.bank.up:
        return []
    banks = _possible_banks(before, hand, random.Random(number))  # noqa: S311
    qualifier = hand.game.the_bank.qualifier
    calls = []
    for index, called in choices.items():
        if (player := players[index]) is None:
            continue
        # Cards that were shown only later are left out: which of them are shown hangs on the bank.
        own = None if UNKNOWN in before.players[index].cards else hand.game.rank(hand, index).value
        safe = [bank < qualifier or (own is not None and own >= bank) for bank in banks]
        playable = None if own is None else own >= qualifier
        calls.append(Call(number, player, called, playable, safe[0], sum(safe) / len(safe)))
    return calls


def _possible_banks(before: Hand, after: Hand, chance: random.Random) -> list[Value]:
    """Return the value of the bank's hand, and then of others that it might equally have had.

    With the real one counted among them, the bet is exactly fair however few are dealt.
    """
    shown = before.bank.up
    held: Cards = known(card for player in before.players for card in player.cards)
    taken = {*shown, *held, *after.board.cards}
    rest = [card for card in after.game.pack if card not in taken]
    values = [after.game.rank(after, BANK).value]
    imagined = after.copy()
    imagined.bank.up = shown
    for _ in range(_OTHER_BANKS):
        imagined.bank.down = tuple(chance.sample(rest, len(after.bank.cards) - len(shown)))
        values.append(after.game.rank(imagined, BANK).value)
    return values


def weigh(calls: Iterable[Call], reviewed: Reviewed) -> Iterator[Evidence]:
    """Yield the outcome of the test for each player who has made enough new choices."""
    by_player = defaultdict(list)
    for call in calls:
        if call.hand > reviewed.get(Subject(Pattern.BANK_CALLS, call.player), 0):
            by_player[call.player].append(call)
    for player, own in sorted(by_player.items()):
        if len(own) >= LEAST_CALLS:
            telling = [call for call in own if call.is_against_the_book]
            yield Evidence(
                Subject(Pattern.BANK_CALLS, player),
                chances=len(telling),
                hands=tuple(call.hand for call in telling if call.called == call.safe),
                expected=sum(call.chance_right for call in telling),
                p_value=_p_value(own),
            )


def _p_value(calls: Sequence[Call]) -> float:
    """Bound the chance of doing so well: fair bets multiply a stake by n at most once in n."""
    logs = [
        sum(math.log(payoff(call, seen, off_the_book)) for call in calls)
        for seen, off_the_book in product(_SHARES_SEEN, _SHARES_OFF_THE_BOOK)
    ]
    best = max(logs)
    log_of_mean = best + math.log(sum(math.exp(each - best) for each in logs) / len(logs))
    return math.exp(-max(0.0, log_of_mean))


def payoff(call: Call, seen: float, off_the_book: float) -> float:
    """Return what one bet multiplies the stake by. Over the bank's possible hands it averages 1.

    It bets that the player sees the bank in a share ``seen`` of hands, and plays perfectly then.
    """
    blind = {None: 0.5, True: 1 - off_the_book, False: off_the_book}[call.playable]
    if_unsafe = _BEATS_A_QUALIFIED_BANK if call.playable is None else 0.0

    def likelihood(sighted: float) -> float:
        calls = (1 - seen) * blind + seen * sighted
        return calls if call.called else 1 - calls

    overall = call.chance_safe * likelihood(1.0) + (1 - call.chance_safe) * likelihood(if_unsafe)
    fair = likelihood(1.0 if call.safe else if_unsafe) / overall
    return fair * (1 - _UNSEEN_CARDS_FEE) if call.playable is None else fair
