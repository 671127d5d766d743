"""What saves a live dealer taps, and what the floor would take back by overruling."""

from audit.presenters.answers import Answer

from ..gameplay.hand_log import FinishedHand, ruling_data, seated_event
from ..live import rounds, tips, whole_entries
from ..rules.steps.banked import side_stakes
from ..rules.steps.stud import ExtraCard
from ..rules.visibility import events_for
from ..state.table_state import TableState
from .hand_view import EventView
from .types import RoundAction


class RoundView(Answer):
    """An action that `round/` can enter for several seats."""

    action: RoundAction
    seats: list[int]
    """Those that take it, in order, if no `until` is sent."""
    stops: list[int]
    """The seats that `until` may name."""


class ExtraCardView(Answer):
    """A down card that a seat has earned, and has yet to be dealt."""

    seat: int
    earned_by: str
    """The up card that earns it."""


class LastBetsView(Answer):
    """What the person in a seat staked in the last banked round."""

    seat: int
    sitting: str
    """Changes when somebody else takes the seat."""
    ante: int
    """0 if this person was not in that round."""
    side_bet: bool
    side_stakes: dict[str, int] = {}


class TipView(Answer):
    """A tip that can be undone."""

    posting: int
    seat: int | None
    amount: int


class ShortcutsView(Answer):
    """What the table's dealer can enter, or take back, with one command."""

    rounds: list[RoundView] = []
    extra_cards: list[ExtraCardView] = []
    can_undo_deal: bool = False
    """A `whole` undo would take back the deal of this banked round."""
    last_bets: list[LastBetsView] = []
    """Between the rounds of a banked game, for each seat."""
    last_tip: TipView | None = None
    """Between hands."""


class OverruleView(Answer):
    """What overruling would take back."""

    instruction: str
    """That of the hand's last ruling."""
    events: list[EventView]
    """All that has happened since."""


def shortcuts_view(state: TableState, last_hand: FinishedHand | None) -> ShortcutsView | None:
    """Show the shortcuts to the table's own dealer, while play goes on."""
    if not state.is_own_dealer or state.table.floor_call:
        return None
    if state.in_play:
        return ShortcutsView(
            rounds=[RoundView(**offer._asdict()) for offer in rounds.round_offers(state)],
            extra_cards=_extra_cards(state),
            can_undo_deal=whole_entries.may_undo_deal(state.in_play),
        )
    tip = tips.last_tip(state)
    return ShortcutsView(
        last_bets=_last_bets(state, last_hand) if state.game.banked else [],
        last_tip=TipView(posting=tip.posting, seat=tip.seat, amount=tip.amount) if tip else None,
    )


def _extra_cards(state: TableState) -> list[ExtraCardView]:
    hand = state.in_play.hand if state.in_play else None
    if hand is None or hand.result or not isinstance(hand.current, ExtraCard):
        return []
    return [
        ExtraCardView(seat=seat, earned_by=player.up[-1])
        for seat, player in zip(hand.terms.seats, hand.players, strict=True)
        if player.owed and player.up[-1][0] == hand.current.rank
    ]


def _last_bets(state: TableState, last_hand: FinishedHand | None) -> list[LastBetsView]:
    """List the last bets by sitting, so that nobody inherits those of a seat's last occupant."""
    antes = {}
    bettors = set()
    stakes = {}
    if last_hand and last_hand.replayed.game.banked:
        started = last_hand.started.data
        accounts = {seat["seat"]: seat["account"] for seat in started["seats"]}
        antes = dict(zip(accounts.values(), last_hand.terms.antes, strict=True))
        bettors = {accounts[bet["seat"]] for bet in started["side_bets"]}
        stakes = {
            account: side_stakes(last_hand.replayed, index) for index, account in enumerate(antes)
        }
    return [
        LastBetsView(
            seat=number,
            sitting=seat.account_id,
            ante=antes.get(seat.account_id, 0),
            side_bet=seat.account_id in bettors,
            side_stakes=stakes.get(seat.account_id, {}),
        )
        for number, seat in state.seats.items()
    ]


def overrule_view(state: TableState) -> OverruleView | None:
    """Show staff what overruling would take back, if the hand in play has a ruling."""
    if not (state.in_play and state.in_play.hand.rulings and state.actor.staff):
        return None
    hand = state.in_play.hand
    ruling = hand.rulings[-1]
    seats = dict(enumerate(hand.terms.seats))
    return OverruleView(
        instruction=ruling_data(ruling)["instruction"],
        events=[
            EventView(**seated_event(event, seats.get(event.player)))
            for event in events_for(hand, None, since=ruling.events_before)
        ],
    )
