"""Playing: starting a live hand, acting, and calling the clock."""

from rest_framework import serializers

from audit.api.endpoint import Call
from audit.api.shapes import Body, EchoBody, Text, Whole
from audit.policy import bounds
from audit.policy.permissions import Permission
from audit.problems import INVALID
from payouts.api.fields import money, pin
from payouts.problems import (
    IDENTITY_NEEDED,
    INSUFFICIENT_FUNDS,
    LOCKED_OUT,
    LOSS_LIMIT,
    NOT_ADMITTED,
    WRONG_PIN,
)

from .. import problems
from ..gameplay import actions, bomb_pots, clocks
from ..live import new_hand, rounds, typed_cards
from ..state.table_state import TableState
from .command import TableCommand, table_operation
from .fields import Cards

_TURN_PROBLEMS = (problems.STALE_TURN, problems.FROZEN, problems.ILLEGAL_ACTION)


def _side_stakes() -> serializers.DictField:
    return serializers.DictField(
        child=money(0),
        required=False,
        help_text='With an ante: stakes on `side_bet_offers`, such as `{"pair_plus": 500}`.',
    )


class SeatAnte(Body):
    """One seat's ante in a banked game."""

    seat = Whole(*bounds.SEAT)
    amount = money()
    side_bet = serializers.BooleanField(default=False)
    side_stakes = _side_stakes()


class StartBody(Body):
    """How a live hand starts."""

    antes = SeatAnte(many=True, required=False, help_text="Banked games: who plays, for how much.")
    button = Whole(
        *bounds.SEAT, required=False, help_text="Put the button here, whatever its rotation."
    )
    game = Text(max_length=20, required=False, help_text="The button's choice, if one is due.")
    bomb = serializers.BooleanField(
        required=False,
        help_text="Deal a bomb pot, or with false do not. By default, if one is due.",
    )
    sitting_out = serializers.ListField(
        child=Whole(*bounds.SEAT), default=list, help_text="The seats that skip this bomb pot."
    )


class TurnBody(Body):
    """The turn that a request is about."""

    turn = Text(max_length=40, help_text="The `id` of the turn that this answers.")


class ActionBody(TurnBody, EchoBody):
    """An answer to a turn. The fields of an offer can go in as they are, nulls included."""

    action = serializers.ChoiceField(actions.ACTIONS)
    amount = money(
        required=False, allow_null=True, help_text="Of a bet or raise, the total to raise *to*."
    )
    seat = Whole(
        *bounds.SEAT,
        required=False,
        allow_null=True,
        help_text="Whose cards are dealt, shown or mucked.",
    )
    cards = Cards(
        max_length=200, required=False, help_text='Such as `["As", "Td"]`, `AsTd` or `A♠ 10♦`.'
    )
    game = Text(max_length=20, required=False, allow_null=True, help_text="For `choose_game`.")
    side_bet = serializers.BooleanField(required=False, help_text="With an `ante`.")
    side_stakes = _side_stakes()
    pin = pin(required=False, help_text="The player's, when a dealer enters a `borrow`.")
    follows = serializers.BooleanField(
        required=False,
        help_text="From a dealer: it is part of their last entry, so a `whole` undo takes both.",
    )


class RoundBody(TurnBody):
    """An action that several seats take, one after the other."""

    action = serializers.ChoiceField(rounds.ROUND_ACTIONS)
    until = Whole(*bounds.SEAT, required=False, help_text="Stop when it is this seat's turn.")


class CardsBody(TurnBody):
    """A line of cards."""

    cards = Cards(
        max_length=1000,
        help_text="An array, or a line such as `AsTd 9h`, `A♠/10♦` or `ace of spades`.",
    )
    seat = Whole(*bounds.SEAT, required=False, help_text="Whose come first, if out of order.")


class StartHand(TableCommand):
    @table_operation(
        "start_hand",
        permission=Permission.DEAL,
        takes=StartBody,
        status=201,
        refuses=[
            problems.HAND_IN_PLAY,
            problems.NOT_OPEN,
            problems.ON_HOLD,
            problems.FROZEN,
            problems.TOO_FEW_PLAYERS,
            problems.STAKES_CHANGED,
            problems.WRONG_LEVEL,
            problems.NOT_IN_HAND,
            problems.OUT_OF_RANGE,
            problems.INVALID_SETUP,
            problems.ILLEGAL_ACTION,
            *NOT_ADMITTED,
            IDENTITY_NEEDED,
            LOSS_LIMIT,
        ],
        example={"antes": [{"seat": 1, "amount": 1000}, {"seat": 4, "amount": 2500}]},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Start a hand at a live table. An electronic table deals by itself."""
        given = call.data.get("antes", [])
        antes = {ante["seat"]: ante["amount"] for ante in given}
        if len(antes) < len(given):
            raise INVALID("antes names a seat twice.")
        bettors = [ante["seat"] for ante in given if ante["side_bet"]]
        new_hand.start_hand(
            state,
            antes,
            call.data.get("button"),
            call.data.get("game"),
            bettors,
            bomb=call.data.get("bomb"),
            sitting_out=call.data["sitting_out"],
            side_stakes={ante["seat"]: ante.get("side_stakes", {}) for ante in given},
        )


class RequestBombPot(TableCommand):
    @table_operation(
        "request_bomb_pot",
        permission=Permission.REQUEST_BOMB_POT,
        refuses=[problems.NOT_YOUR_SEAT, problems.ILLEGAL_ACTION],
    )
    def post(self, call: Call, state: TableState) -> None:
        """Ask for the next hand to be a bomb pot.

        At an electronic table each player then gets a turn to `agree` or `decline`. A player can
        ask once a round.
        """
        bomb_pots.request(state)


class Act(TableCommand):
    refuses_repeats = True  # An action names its turn, which is never used again.

    @table_operation(
        "act",
        permission=Permission.ACT,
        takes=ActionBody,
        refuses=[
            *_TURN_PROBLEMS,
            problems.NOT_YOUR_SEAT,
            problems.OUT_OF_TURN,
            problems.HAND_OVER,
            problems.OUT_OF_RANGE,
            problems.NOT_IN_HAND,
            problems.FLOOR_CALLED,
            *problems.CARD_PROBLEMS,
            INSUFFICIENT_FUNDS,
            WRONG_PIN,
            LOCKED_OUT,
            *NOT_ADMITTED,
            LOSS_LIMIT,
        ],
        example={"turn": "3-41", "action": "raise", "amount": 600},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Answer a turn with one of the actions that it lists.

        A player answers the turns of their own seat. A live table's dealer answers any turn:
        the dealer's own are for dealing, showing and paying. A shoe only deals.
        """
        actions.act(state, actions.Action(**call.data, attempt=call.key))


class EnterRound(TableCommand):
    @table_operation(
        "enter_round",
        permission=Permission.DEAL,
        takes=RoundBody,
        refuses=[*_TURN_PROBLEMS, problems.FLOOR_CALLED, *problems.CARD_PROBLEMS],
        example={"turn": "3-41", "action": "fold", "until": 6},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Enter one action for several seats of a live table, as `shortcuts.rounds` offers.

        Each is logged as an ordinary move, and either all are made or none. In a round of `call`
        a seat that owes nothing checks. Without `until`, a round of `fold` stops at such a seat.
        """
        rounds.enter_round(state, call.data["turn"], call.data["action"], call.data.get("until"))


class EnterCards(TableCommand):
    @table_operation(
        "enter_cards",
        permission=Permission.DEAL,
        takes=CardsBody,
        refuses=[
            *_TURN_PROBLEMS,
            problems.OUT_OF_TURN,
            problems.NOT_IN_HAND,
            problems.FLOOR_CALLED,
            *problems.CARD_PROBLEMS,
        ],
        example={"turn": "3-41", "cards": "As Kd 10h"},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Enter a line of face-up cards on a live dealer's turn.

        They go to the deals and shows that are due, in the order that the turn lists them, and on
        into later streets if nobody has to act. Down cards are dealt unseen. A line with a card
        too many or too few is refused whole.
        """
        typed_cards.enter_cards(state, call.data["turn"], call.data["cards"], call.data.get("seat"))


class CallClock(TableCommand):
    @table_operation(
        "call_clock",
        permission=Permission.DEAL,
        takes=TurnBody,
        refuses=_TURN_PROBLEMS,
        example={"turn": "3-41"},
    )
    def post(self, call: Call, state: TableState) -> None:
        """Start the clock on a player's turn at a live table."""
        clocks.call_clock(state, call.data["turn"])
