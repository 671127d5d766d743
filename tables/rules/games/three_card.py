"""Three Card Poker: each player alone against the bank, with Pair Plus on the side."""

from ..bank import Bank, PayLine, Pays, SideBet
from ..cards import QUEEN
from ..chips import CHIP
from ..game import Game
from ..steps.banked import CallOrSurrender, FaceTheBank, Wager
from ..steps.dealing import Deal
from ..three_cards import high_card, rank_three

ANTE_BONUS = Pays(
    "pays",
    "What the ante wins besides, if you play, whatever the bank holds.",
    (
        PayLine("Straight", ("straight",), 1),
        PayLine("Three of a kind", ("three_of_a_kind",), 4),
        PayLine("Straight flush", ("straight_flush",), 5),
    ),
    title="Ante bonus",
)
PAIR_PLUS = Pays(
    "pair_plus_pays",
    "What Pair Plus wins, if you play, whatever the bank holds. Less than a pair loses.",
    (
        PayLine("Pair", ("pair",), 1),
        PayLine("Flush", ("flush",), 4),
        PayLine("Straight", ("straight",), 6),
        PayLine("Three of a kind", ("three_of_a_kind",), 30),
        PayLine("Straight flush", ("straight_flush",), 40),
    ),
    title="Pair Plus",
)

BANK = Bank(
    call_antes=1,
    qualifier=high_card(QUEEN),
    ante_bonus=ANTE_BONUS,
    side_bets=(SideBet("pair_plus", PAIR_PLUS),),
    call_word="play",
    surrender_word="fold",
    worth_a_call=high_card(QUEEN, 6, 4),
)

THREE_CARD = Game(
    code="three-card",
    name="Three Card Poker",
    rules=(
        "Ante, and add Pair Plus if you like. You and the bank get three cards each. Fold and give "
        "up both bets, or play by betting the ante again. If the bank has less than queen high, "
        "the ante is paid 1:1 and the play bet comes back. Otherwise the better hand takes the "
        "ante and the play bet at even money, or a tie pushes. If you play, the ante bonus and "
        "Pair Plus are paid on your own cards. A straight beats a flush, and three of a kind beats "
        "a straight. A-2-3 is the lowest straight."
    ),
    seats=range(1, 8),
    steps=(Wager(), Deal(down=3, bank="ddd"), CallOrSurrender(), FaceTheBank()),
    options=(*BANK.options, CHIP),
    rank=lambda hand, who: rank_three(hand.holder(who).cards),
    bank=BANK,
)
