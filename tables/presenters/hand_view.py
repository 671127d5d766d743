"""A hand as one viewer may see it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

from audit.presenters.answers import Answer

from ..gameplay.hand_log import FinishedHand, nets, seated_event
from ..rules import engine
from ..rules.moves import BANK, Event
from ..rules.pots import layers
from ..rules.shuffle import commitment
from ..rules.state import Hand, Pot, Result
from ..rules.visibility import down_cards, events_for, own_secrets
from ..state.hand_in_play import HandInPlay


class CardsView(Answer):
    down: list[str]
    """`??` for each card that the viewer may not see."""
    up: list[str]


class PlayerInHand(CardsView):
    seat: int
    status: Literal["in", "all_in", "out"]
    stack: int
    """Chips behind. Winnings are in the result."""
    bet: int
    """In this round."""
    put_in: int
    """In the whole hand."""
    aside: list[str]
    """The viewer's own choice in this step: the cards passed, set or discarded."""
    discards: list[str]
    """The viewer's own, from earlier steps."""
    declared_in: bool | None
    """The viewer's own declaration in Guts."""


class PotView(Answer):
    amount: int
    seats: list[int]
    """Those who can win it."""


class ShareView(Answer):
    seat: int | None
    """Null for the bank."""
    amount: int
    """What is pushed to the seat, its own wagers included."""
    hand: str | None
    """Such as `a pair of kings`. Null if no hand had to be shown."""
    cards: list[str]
    """The cards that play."""


class AwardedPot(PotView):
    winners: list[ShareView]
    explanation: str


class SeatResult(Answer):
    seat: int
    stack: int
    net: int


class ResultView(Answer):
    pots: list[AwardedPot]
    seats: list[SeatResult]
    void: bool
    rake: int
    carry: int
    """The pot that is carried to the next deal."""
    next: str | None
    """`jackpot`, if this hand makes the next deal a jack pot."""


class EventView(Answer):
    kind: str
    """An action's name, or another happening such as `blind`, `chose`, `timeout` or `win`."""
    seat: int | None = None
    amount: int | None = None
    cards: list[str] = []


class RulingView(Answer):
    report: str
    rulebook: str
    rule: str
    effect: str
    """Such as `void`, `dead`, `keep` or `replace`."""
    instruction: str
    """What the dealer does next."""


class HandView(Answer):
    number: int
    game: str
    status: Literal["playing", "awaiting_payment", "settled", "void"]
    step: str | None
    """Such as `deal`, `betting` or `showdown`, while the hand is being played."""
    button: int | None
    commitment: str | None
    """At an electronic table, the hash of the secret that shuffled the pack."""
    players: list[PlayerInHand]
    """From the dealer's left."""
    board: list[str]
    set_aside: list[str]
    """Cards that all have seen, and that are out of play."""
    bank: CardsView | None
    pot: int
    """Everything put in, the bets of this round included."""
    pots: list[PotView]
    """The main pot and the side pots, without the bets of this round."""
    events: list[EventView]
    rulings: list[RulingView]
    result: ResultView | None


def hand_in_play_view(in_play: HandInPlay, viewer: int | None) -> HandView:
    pledged = None if in_play.pack is None else commitment(in_play.secret)
    view = _view(in_play.number, in_play.hand, viewer, in_play.positions["button"], pledged)
    view.status = "awaiting_payment" if in_play.hand.result else "playing"
    return view


def finished_view(
    finished: FinishedHand, viewer: int | None, *, every_card: bool = False
) -> HandView:
    return _recorded(finished, finished.replayed, viewer, every_card=every_card)


def frames_of(finished: FinishedHand) -> list[dict[str, Any]]:
    """The hand before its first move and after each, with every card."""
    moves = finished.moves
    hands = (engine.run(finished.terms, moves[:made]) for made in range(len(moves) + 1))
    return [_recorded(finished, hand, None, every_card=True).model_dump() for hand in hands]


def _recorded(
    finished: FinishedHand, hand: Hand, viewer: int | None, *, every_card: bool
) -> HandView:
    started = finished.started
    view = _view(
        started.content["hand"], hand, viewer, started.data["button"], started.data["commitment"]
    )
    if every_card:
        for seen, player in zip(view.players, hand.players, strict=True):
            seen.down, seen.discards = list(player.down), list(player.discards + player.aside)
        view.events = _events(hand.events, hand.terms.seats)
        if view.bank:
            view.bank.down = list(hand.bank.down)
    return view


def _view(
    number: int, hand: Hand, viewer: int | None, button: int, pledged: str | None
) -> HandView:
    seats, banked = hand.terms.seats, hand.game.banked
    bank = None
    if banked:
        bank = CardsView(down=list(down_cards(hand, BANK, viewer)), up=list(hand.bank.up))
    return HandView(
        number=number,
        game=hand.game.code,
        status=hand.result.status if hand.result else "playing",
        step=None if hand.result else engine.current_step(hand).label,
        button=None if banked else button,
        commitment=pledged,
        players=[
            PlayerInHand(
                seat=seats[index],
                status="all_in" if player.all_in and not banked else "in" if player.live else "out",
                stack=player.stack,
                bet=player.bet,
                put_in=player.put_in,
                down=list(down_cards(hand, index, viewer)),
                up=list(player.up),
                **own_secrets(hand, index, viewer),
            )
            for index, player in enumerate(hand.players)
        ],
        board=list(hand.board.up),
        set_aside=list(hand.set_aside),
        bank=bank,
        pot=hand.pot,
        pots=[PotView(amount=p.amount, seats=[seats[i] for i in p.players]) for p in layers(hand)],
        events=_events(events_for(hand, viewer), seats),
        rulings=[RulingView(**ruling._asdict()) for ruling in hand.rulings],
        result=_result(hand, hand.result) if hand.result else None,
    )


def _events(events: Iterable[Event], seats: tuple[int, ...]) -> list[EventView]:
    return [_event(event, seats[event.player] if event.player >= 0 else None) for event in events]


@lru_cache(maxsize=4096)
def _event(event: Event, seat: int | None) -> EventView:
    """Each view of a hand repeats all of its events so far."""
    return EventView(**seated_event(event, seat))


def _result(hand: Hand, result: Result) -> ResultView:
    return ResultView(
        void=result.status == "void",
        rake=result.rake,
        carry=result.carry,
        next=result.next,
        pots=[_awarded(pot, hand.terms.seats) for pot in result.pots],
        seats=[
            SeatResult(seat=seat, stack=stack, net=net)
            for (seat, net), stack in zip(nets(hand, result).items(), result.stacks, strict=True)
        ],
    )


def _awarded(pot: Pot, seats: tuple[int, ...]) -> AwardedPot:
    return AwardedPot(
        amount=pot.amount,
        seats=[seats[index] for index in pot.players],
        winners=[
            ShareView(
                seat=seats[share.player] if share.player >= 0 else None,
                amount=share.amount,
                hand=share.hand.name if share.hand else None,
                cards=list(share.hand.cards) if share.hand else [],
            )
            for share in pot.shares
        ],
        explanation=pot.explanation,
    )
