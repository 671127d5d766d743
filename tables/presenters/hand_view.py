"""A hand as one viewer may see it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal

from audit.log.results import SeatNet
from audit.presenters.answers import Answer
from audit.presenters.ledger import NetParts, net_parts
from payouts.currency import amounts_of

from ..gameplay.hand_log import FinishedHand, nets, ruling_data, seated_event
from ..rules import RULES_VERSION, engine
from ..rules.cards import known
from ..rules.moves import BANK, Event, Verb
from ..rules.pots import layers
from ..rules.shuffle import commitment
from ..rules.state import Hand, Player, Pot, Result
from ..rules.steps.banked import side_stakes
from ..rules.steps.rows import ROWS
from ..rules.visibility import down_cards, events_for, own_secrets
from ..state.hand_in_play import HandInPlay
from .rows_view import RowsView, rows_view
from .second_person import addressed_to


class CardsView(Answer):
    """The cards that a player or the bank holds."""

    down: list[str]
    """`??` for each card that the viewer may not see."""
    up: list[str]


class PlayerInHand(CardsView):
    """One seat's cards and chips in a hand."""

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
    rows: RowsView | None = None
    """In Chinese Poker, once the hand is set and the viewer may see it."""
    side_stakes: dict[str, int] = {}
    """On side bets at fixed odds, by name. They are part of `bet` and `put_in`."""


class PotView(Answer):
    """The main pot or a side pot."""

    amount: int
    seats: list[int]
    """Those who can win it."""


class ShareView(Answer):
    """One winner's share of a pot."""

    seat: int | None
    """Null for the bank."""
    amount: int
    """What is pushed to the seat, its own wagers included."""
    hand: str | None
    """Such as `a pair of kings`. Null if no hand had to be shown."""
    cards: list[str]
    """The cards that play."""


class AwardedPot(PotView):
    """A pot, with who won it and why."""

    winners: list[ShareView]
    explanation: str
    your_explanation: str | None = None
    """The same, calling the viewer "you". Null unless they played the hand."""


class SeatResult(Answer):
    """A seat's stack at the end of a hand, and what it won or lost."""

    seat: int
    stack: int
    """When the play ended."""
    net: int
    """In a past hand, what it has won or lost in all. In a table's view, by the play alone."""
    parts: NetParts | None = None
    """What `net` is made of. Null in a table's view."""


class ResultView(Answer):
    """How a hand ended."""

    pots: list[AwardedPot]
    seats: list[SeatResult]
    void: bool
    rake: int
    carry: int
    """The pot that is carried to the next deal."""
    next: str | None
    """`jackpot`, if this hand makes the next deal a jack pot."""
    promotional_drop: int = 0


class EventView(Answer):
    """One thing that happened in a hand."""

    kind: str
    """An action's name, or another happening such as `blind`, `chose`, `timeout` or `win`."""
    seat: int | None = None
    amount: int | None = None
    cards: list[str] = []


class RulingView(Answer):
    """The rulebook's answer to a reported irregularity."""

    report: str
    rulebook: str
    rule: str
    effect: str
    """Such as `void`, `dead`, `keep` or `replace`."""
    instruction: str
    """What the dealer does next."""
    reason: str = ""
    """Why this rule applies."""


class HandView(Answer):
    """A hand, with only the cards that the viewer may see."""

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
    second_board: list[str] = []
    """In a hand that is run twice, once the first is complete: the cards in common, and its own."""
    run_twice: bool = False
    bomb: bool = False
    """It is a bomb pot."""
    rules: int = RULES_VERSION
    """The version of the rules that it is played under."""
    your_seat: int | None = None
    """The seat from which the viewer played this hand. It need not be where they sit now."""
    wild_ranks: list[str] = []
    """The ranks that are wild, such as `3` and `9`, from the moment that all can know them."""
    board_places: list[str] = []
    """Where each card of the board lies or will lie, such as `top`. Empty for a plain line."""
    words: dict[str, str] = {}
    """This game's own words for any action, event or side bet, such as `play` for `call`."""
    tournament: int | None = None
    """In a finished hand: the tournament whose chips its amounts are, if they are not money."""


def hand_in_play_view(in_play: HandInPlay, viewer: int | None) -> HandView:
    """Show the hand in play to one viewer.

    ``viewer`` is an index into the hand's players, not a seat number. None is an onlooker.
    """
    pack_commitment = None if in_play.pack is None else commitment(in_play.secret)
    view = _view(in_play.number, in_play.hand, viewer, in_play.positions["button"], pack_commitment)
    view.status = "awaiting_payment" if in_play.hand.result else "playing"
    return view


def with_own_cards(public: HandView, hand: Hand, viewer: int) -> HandView:
    """Copy an onlooker's view of a hand, adding what only one of its players is told."""
    seats = hand.terms.seats
    players = public.players.copy()
    players[viewer] = _player(hand, viewer, viewer)
    own = {
        "players": players,
        "events": _events(events_for(hand, viewer), seats),
        "result": _result(hand, hand.result, seats[viewer]) if hand.result else None,
        "your_seat": seats[viewer],
    }
    return public.model_copy(update=own)


def finished_view(
    finished: FinishedHand,
    viewer: int | None,
    *,
    every_card: bool = False,
    in_all: Mapping[int, SeatNet] | None = None,
) -> HandView:
    """Show a finished hand to one viewer or, with ``every_card``, with nothing hidden.

    ``in_all`` gives each seat's whole net, in place of that of the play.
    """
    with amounts_of(finished.tournament):
        view = _replayed_view(finished, finished.replayed, viewer, every_card=every_card)
    return _with_nets(view, in_all)


def frames_of(
    finished: FinishedHand, in_all: Mapping[int, SeatNet] | None = None
) -> list[dict[str, Any]]:
    """Show the hand before its first move and after each, with every card."""
    moves = finished.moves
    hands = (engine.run(finished.terms, moves[:made]) for made in range(len(moves) + 1))
    views = [_replayed_view(finished, hand, None, every_card=True) for hand in hands]
    views[-1] = _with_nets(views[-1], in_all)
    return [view.model_dump() for view in views]


def _with_nets(view: HandView, in_all: Mapping[int, SeatNet] | None) -> HandView:
    """Give the seats of a hand's result their whole nets, if those are known."""
    if in_all and view.result:
        for seat in view.result.seats:
            seat.net = in_all[seat.seat].net
            seat.parts = net_parts(in_all[seat.seat])
    return view


def _replayed_view(
    finished: FinishedHand, hand: Hand, viewer: int | None, *, every_card: bool
) -> HandView:
    """Show ``hand``, which is a finished hand replayed to its end or to some earlier move."""
    started = finished.started
    view = _view(
        started.content["hand"], hand, viewer, started.data["button"], started.data["commitment"]
    )
    view.tournament = finished.tournament
    if every_card:
        for seen, player in zip(view.players, hand.players, strict=True):
            seen.down = list(player.down)
            seen.discards = list(player.discards + player.aside)
            seen.rows = _rows(seen, player)
        view.events = _events(hand.events, hand.terms.seats)
        if view.bank:
            view.bank.down = list(hand.bank.down)
    return view


def _view(
    number: int, hand: Hand, viewer: int | None, button: int, pack_commitment: str | None
) -> HandView:
    seats = hand.terms.seats
    own_seat = None if viewer is None else seats[viewer]
    banked = hand.game.banked
    bank = None
    if banked:
        bank = CardsView(down=list(down_cards(hand, BANK, viewer)), up=list(hand.bank.up))
    return HandView(
        number=number,
        game=hand.game.code,
        status=hand.result.status if hand.result else "playing",
        step=None if hand.result else engine.current_step(hand).label,
        button=None if banked else button,
        commitment=pack_commitment,
        players=[_player(hand, index, viewer) for index in range(len(hand.players))],
        board=list(hand.boards[0]),
        second_board=list(hand.board.up) if hand.first_board else [],
        run_twice=hand.rerun is not None,
        bomb=bool(hand.terms.house.get("bomb")),
        rules=hand.terms.rules,
        set_aside=list(hand.set_aside),
        bank=bank,
        pot=hand.pot,
        pots=[
            PotView(amount=pot.amount, seats=[seats[index] for index in pot.players])
            for pot in layers(hand)
        ],
        events=_events(events_for(hand, viewer), seats),
        rulings=[RulingView(**ruling_data(ruling)) for ruling in hand.rulings],
        result=_result(hand, hand.result, own_seat) if hand.result else None,
        your_seat=own_seat,
        wild_ranks=list(hand.game.wild(hand)) if hand.game.wild else [],
        board_places=list(hand.game.board_places),
        words=hand.game.bank.words if hand.game.bank else {},
    )


def _player(hand: Hand, index: int, viewer: int | None) -> PlayerInHand:
    player = hand.players[index]
    seen = PlayerInHand(
        seat=hand.terms.seats[index],
        status=_player_status(player, banked=hand.game.banked),
        stack=player.stack,
        bet=player.bet,
        put_in=player.put_in,
        down=list(down_cards(hand, index, viewer)),
        up=list(player.up),
        side_stakes=side_stakes(hand, index),
        **own_secrets(hand, index, viewer),
    )
    if rows := _rows(seen, player):
        seen.rows = rows
    return seen


def _rows(seen: PlayerInHand, player: Player) -> RowsView | None:
    """Show a hand that was set in rows, from only the cards that the viewer is told."""
    if player.choice != Verb.SET:
        return None
    cards = known(seen.aside + seen.down + seen.up)
    return rows_view(cards) if len(cards) == ROWS["back"].stop else None


def _player_status(player: Player, *, banked: bool) -> Literal["in", "all_in", "out"]:
    if player.all_in and not banked:
        return "all_in"
    return "in" if player.live else "out"


def _events(events: Iterable[Event], seats: tuple[int, ...]) -> list[EventView]:
    return [_event(event, seats[event.player] if event.player >= 0 else None) for event in events]


@lru_cache(maxsize=4096)
def _event(event: Event, seat: int | None) -> EventView:
    """Show one event. Cached, since each view of a hand repeats all of its events so far."""
    return EventView(**seated_event(event, seat))


def _result(hand: Hand, result: Result, own_seat: int | None) -> ResultView:
    return ResultView(
        void=result.status == "void",
        rake=result.rake,
        promotional_drop=result.promotional_drop,
        carry=result.carry,
        next=result.next,
        pots=[_awarded_pot(pot, hand.terms.seats, own_seat) for pot in result.pots],
        seats=[
            SeatResult(seat=seat, stack=stack, net=net)
            for (seat, net), stack in zip(nets(hand, result).items(), result.stacks, strict=True)
        ],
    )


def _awarded_pot(pot: Pot, seats: tuple[int, ...], own_seat: int | None) -> AwardedPot:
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
        your_explanation=addressed_to(own_seat, pot.explanation) if own_seat else None,
    )
