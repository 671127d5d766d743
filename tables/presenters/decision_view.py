"""What a player's open turn is about, and the figures that they need to decide it."""

from typing import Literal

from audit.presenters.answers import Answer

from ..rules.cards import UNKNOWN
from ..rules.state import Hand
from ..rules.steps.age import ComeIn
from ..rules.steps.banked import CallOrSurrender, paid_on_own_cards
from ..rules.steps.drawing import Draw
from ..rules.steps.openers import OpenOrPass
from ..rules.steps.rows import SetRows, foul_points
from ..rules.steps.stud import BringIn, MatchOrDrop, match_price
from ..rules.steps.together import Declare, Pass, Set
from ..state.table_state import Phase, TableState


class SureWin(Answer):
    """What a wager wins on the viewer's own cards, if they call."""

    label: str
    """Such as `Ante bonus`."""
    amount: int


class DecisionView(Answer):
    """The question that the viewer's turn asks. A figure is null unless its `kind` has it."""

    kind: Literal[
        "bet",
        "bring_in",
        "come_in",
        "open",
        "draw",
        "call_the_bank",
        "match",
        "declare",
        "pass",
        "roll",
        "rows",
    ]
    jack_ante: int | None = None
    """`come_in`: what each seat antes if the next deal is made a jack pot."""
    openers: str | None = None
    """`open`: the least pair that opens this pot, such as `jacks`."""
    card: str | None = None
    """`match`: the card, dealt face up, that has to be paid for."""
    at_risk: int | None = None
    """`declare`: the match that a loser pays. `rows`: what a foul costs, before any royalties."""
    point: int | None = None
    """`rows`: what one point is worth."""
    to_seat: int | None = None
    """`pass`: who gets the viewer's cards."""
    from_seat: int | None = None
    """`pass`: whose cards the viewer gets."""
    default_cards: list[str] = []
    """`pass`, `roll` and `rows`: the cards that are sent for the viewer if the clock runs out."""
    holding: str | None = None
    """`call_the_bank`: the viewer's hand in words, if the service knows its cards."""
    sure_wins: list[SureWin] = []
    """`call_the_bank`: what those cards win with a call, whatever the bank holds."""


def decision_view(state: TableState) -> DecisionView | None:
    """Describe the viewer's own turn in the hand in play, if they have one."""
    own = state.own_seat
    in_play = state.in_play
    if own is None or in_play is None or state.phase != Phase.PLAYING:
        return None
    who = in_play.index_of(own.number)
    if who is None or all(turn.seat != own.number for turn in state.turns):
        return None
    if isinstance(in_play.hand.current, Pass | Set):
        return _choice_of_cards(in_play.hand, who)
    return _other_decision(in_play.hand, who, state.table.stakes.get("jack_ante"))


def _choice_of_cards(hand: Hand, who: int) -> DecisionView:
    step = hand.current
    default_cards = list(step.automatic(hand, who).cards)
    if isinstance(step, SetRows):
        point = hand.terms.house["point"]
        to_all = foul_points(hand.terms.house) * point * (len(hand.live) - 1)
        at_risk = min(to_all, hand.players[who].stack)
        return DecisionView(kind="rows", point=point, at_risk=at_risk, default_cards=default_cards)
    if isinstance(step, Set):
        return DecisionView(kind="roll", default_cards=default_cards)
    others = [hand.terms.seats[index] for index in hand.clockwise(who) if index != who]
    return DecisionView(
        kind="pass", to_seat=others[0], from_seat=others[-1], default_cards=default_cards
    )


def _call_the_bank(hand: Hand, who: int) -> DecisionView:
    if UNKNOWN in hand.players[who].cards:
        return DecisionView(kind="call_the_bank")
    wins = [each for each in paid_on_own_cards(hand, who) if each.net > 0]
    return DecisionView(
        kind="call_the_bank",
        holding=hand.game.rank(hand, who).name,
        sure_wins=[SureWin(label=each.label, amount=each.net) for each in wins],
    )


def _other_decision(hand: Hand, who: int, jack_ante: int | None) -> DecisionView:
    match hand.current:
        case Declare():
            return DecisionView(kind="declare", at_risk=match_price(hand, who))
        case MatchOrDrop():
            return DecisionView(kind="match", card=hand.players[who].up[-1])
        case ComeIn():
            return DecisionView(kind="come_in", jack_ante=jack_ante)
        case OpenOrPass() if not hand.opening:
            return DecisionView(kind="open", openers=hand.terms.house["openers"])
        case BringIn() if not hand.round.price:
            return DecisionView(kind="bring_in")
        case Draw():
            return DecisionView(kind="draw")
        case CallOrSurrender():
            return _call_the_bank(hand, who)
    return DecisionView(kind="bet")
