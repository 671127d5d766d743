"""Caribbean Poker: each player alone against the bank."""

from collections.abc import Sequence

from ..bank import Bank, PayLine, Pays
from ..cards import ACE, JACK, KING
from ..chips import CHIP
from ..game import Game
from ..house import Amount, Count
from ..ranking import HandClass, Value, class_name
from ..steps.banked import CallOrSurrender, FaceTheBank, Wager
from ..steps.dealing import Deal

CALL_PAYS = Pays(
    "pays",
    "What the call bet wins, from a pair up to a royal flush.",
    (
        PayLine("Pair or less", ("high_card", "pair"), 1),
        PayLine("Two pair", ("two_pair",), 2),
        PayLine("Three of a kind", ("three_of_a_kind",), 3),
        PayLine("Straight", ("straight",), 4),
        PayLine("Flush", ("flush",), 5),
        PayLine("Full house", ("full_house",), 7),
        PayLine("Four of a kind", ("four_of_a_kind",), 20),
        PayLine("Straight flush", ("straight_flush",), 50),
        PayLine("Royal flush", ("royal_flush",), 100),
    ),
    title="Call bet",
)
STANDARD_PAYS = CALL_PAYS.standard

BANK = Bank(
    call_antes=2,
    qualifier=(HandClass.HIGH_CARD, ACE, KING),
    call_pays=CALL_PAYS,
    progressive=True,
    worth_a_call=(HandClass.HIGH_CARD, ACE, KING, JACK, 8, 3),
)
ANTES_TO_PLAY = BANK.antes_to_play({})

CARIBBEAN = Game(
    code="caribbean",
    name="Caribbean Poker",
    rules=(
        "Each player antes and gets five cards; the bank gets five, one face up. Surrender and "
        "lose the ante, or call with twice the ante (at some tables, once). If the bank has less "
        "than ace-king, the ante is paid 1:1 and the call comes back. Otherwise the better hand "
        "wins: the bank takes both bets, or pays the ante 1:1 and the call by the pay table. Equal "
        "hands push."
    ),
    seats=range(1, 8),
    steps=(
        Wager(),
        Deal(down=5, bank="udddd"),
        CallOrSurrender(),
        FaceTheBank(),
    ),
    options=(
        Amount("max_payout", "The most that one call bet can win.", None),
        *BANK.options,
        Count(
            "call_antes",
            "The call bet, in antes. With one, the player has the edge.",
            default=BANK.call_antes,
            least=1,
            most=2,
        ),
        CHIP,
    ),
    bank=BANK,
)


def odds_for(pays: Sequence[int], value: Value) -> int:
    """Return what a pay table gives a winning call bet, to one."""
    return CALL_PAYS.odds_for({"pays": pays}, class_name(value))
