"""The events of the feed. These classes are its allow-list, as well as its schema.

A log entry is published only if a ``type`` here names its kind, and then only the fields that are
declared here. The log itself holds every card of a finished hand, and people's own words. So
declare no field of free text, no cause that could tell of an exclusion, and no open-ended mapping.
"""

from datetime import datetime
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from audit.presenters.answers import Answer


class _Event(Answer):
    id: str
    """Names this event for good. A webhook sends it as `webhook-id`."""
    position: int
    """Its place in the sealed log. Positions rise, with gaps where entries are not published."""
    timestamp: datetime
    table: int | None
    hand: int | None


class FeedNothing(Answer):
    """The data of an event whose type says it all."""


class FeedNotice(_Event):
    """Something has happened to a table or a hand. Fetch it for the details."""

    type: Literal[
        "table.changed",
        "table.gap",
        "table.level",
        "table.promotions",
        "floor.called",
        "floor.resumed",
        "floor.overruled",
        "floor.killed",
        "floor.voided",
        "hand.corrected",
        "hand.deal_undone",
        "hand.struck",
    ]
    data: FeedNothing


class FeedNewTable(Answer):
    """A new table."""

    name: str
    kind: str
    game: str
    seat_count: int


class FeedTableCreated(_Event):
    """A table has been added."""

    type: Literal["table.created"]
    data: FeedNewTable


class FeedChange(Answer):
    """What a table's status, or its level of tracking, is now."""

    to: str


class FeedTableState(_Event):
    """A table has a new status, or a new level of tracking."""

    type: Literal["table.status", "table.tracking"]
    data: FeedChange


class FeedGame(Answer):
    """The code of a game."""

    game: str


class FeedTableGame(_Event):
    """A mixed table has moved on to another game."""

    type: Literal["table.game"]
    data: FeedGame


class FeedDealer(Answer):
    """A dealer's id."""

    dealer: int


class FeedDealerChange(_Event):
    """A dealer has signed on at a table, or off."""

    type: Literal["dealer.signed_on", "dealer.signed_off"]
    data: FeedDealer


class FeedSitter(Answer):
    """A seat, and who is in it."""

    seat: int
    player: int | None
    """Null for a guest."""


class FeedSeating(_Event):
    """Somebody has sat down, or left."""

    type: Literal["seat.taken", "seat.left"]
    data: FeedSitter


class FeedSeat(Answer):
    """A seat's number."""

    seat: int


class FeedSeatState(_Event):
    """A seat sits out, is back, or will leave after the hand."""

    type: Literal["seat.sat_out", "seat.came_back", "seat.leaving"]
    data: FeedSeat


class FeedRating(FeedSitter):
    """A seat's average bet."""

    amount: int


class FeedSeatRated(_Event):
    """An average bet has been entered at a rated table."""

    type: Literal["seat.rated"]
    data: FeedRating


class FeedPlay(Answer):
    """One thing that the whole table saw."""

    kind: str
    """An action's name, or another happening such as `blind`, `deal` or `win`."""
    seat: int | None = None
    amount: int | None = None
    cards: list[str] = []
    """A card that is face down is `??`."""


class FeedStart(Answer):
    """Who is dealt in, and the forced bets."""

    button: int | None
    seats: list[FeedSitter]
    events: list[FeedPlay]
    tournament: int | None = None
    """If there is one, the hand's amounts are its chips, and not money."""


class FeedHandStarted(_Event):
    """A hand has begun."""

    type: Literal["hand.started"]
    data: FeedStart


class FeedMove(Answer):
    """One move, as an onlooker saw it."""

    move: int
    events: list[FeedPlay]
    undoes: int | None = None
    """The number of the move that this one takes back."""


class FeedHandMove(_Event):
    """A player has acted, or cards have been dealt or shown."""

    type: Literal["hand.move"]
    data: FeedMove


class FeedSeatResult(FeedSitter):
    """What one seat staked, won and paid."""

    wager: int
    net: int
    """From the play alone. It is 0 where `tracking` is not `full`, as nobody knows it."""
    paid: int
    """Its share of the rake, and any time charge."""


class FeedWinner(FeedSeat):
    """What a seat took."""

    amount: int


class FeedTally(Answer):
    """A hand's money."""

    pot: int
    rake: int
    winners: list[FeedWinner] = []
    """Only where `tracking` is `results`."""
    promotional_drop: int = 0


class FeedResult(FeedTally):
    """How a hand ended."""

    game: str
    status: str
    """`settled`, `void` or `unverified`."""
    tracking: str = "full"
    seats: list[FeedSeatResult]
    tournament: int | None = None
    """If there is one, the amounts are its chips, and not money."""


class FeedHandClosed(_Event):
    """A hand has been paid, or made void."""

    type: Literal["hand.closed"]
    data: FeedResult


class FeedHandRestated(_Event):
    """A supervisor has corrected the money of a hand that was not followed."""

    type: Literal["hand.restated"]
    data: FeedTally


class FeedHit(FeedWinner):
    """One seat's prize, which may yet wait for a signature."""

    hand_class: str


class FeedHits(Answer):
    """The prizes that a jackpot owes for one hand."""

    jackpot: int
    hits: list[FeedHit]


class FeedJackpotHit(_Event):
    """A side bet has won."""

    type: Literal["jackpot.hit"]
    data: FeedHits


class FeedPromotionsSet(_Event):
    """A promotional fund has new terms. Fetch `funds/` for them."""

    type: Literal["promotion.set"]
    data: FeedNothing


class FeedPoolHit(Answer):
    """A hand that has met a promotion's conditions."""

    hit: int
    pool: int
    """The promotion's id."""


class FeedPromotionHit(_Event):
    """A hand has hit a promotion, or the floor has confirmed its cards, or it counts no more."""

    type: Literal["promotion.hit", "promotion.confirmed", "promotion.withdrawn"]
    data: FeedPoolHit


class FeedPrize(FeedSitter):
    """One seat's prize, which waits for a signature."""

    hit: int
    part: str
    """`loser`, `winner`, `table` or `high_hand`."""
    amount: int


class FeedPrizes(Answer):
    """The prizes of a bad beat, or of one period of a high hand."""

    pool: int
    prizes: list[FeedPrize]


class FeedPromotionWon(_Event):
    """A promotion has been won."""

    type: Literal["promotion.won"]
    data: FeedPrizes


class FeedPlace(Answer):
    """A place on a waiting list."""

    wait: int
    """Its `number` in the list of who is waiting."""
    player: int | None
    """Null for a guest."""
    seat: int | None = None
    """With `wait.called`: the seat that is held."""
    until: datetime | None = None
    """With `wait.called`: when the hold ends."""


class FeedWait(_Event):
    """Somebody has joined a waiting list, been called to a seat, or come off the list."""

    type: Literal["wait.joined", "wait.called", "wait.seated", "wait.lapsed", "wait.left"]
    data: FeedPlace


class FeedTournament(Answer):
    """A tournament's id."""

    tournament: int


class FeedTournamentNews(_Event):
    """A tournament has come to a new stage, or its clock has changed. Fetch it for the details."""

    type: Literal[
        "tournament.created",
        "tournament.opened",
        "tournament.drawn",
        "tournament.started",
        "tournament.clock",
        "tournament.closed",
        "tournament.reopened",
        "tournament.hand_for_hand",
        "tournament.deal_proposed",
        "tournament.deal_off",
        "tournament.deal_made",
        "tournament.cancelled",
    ]
    data: FeedTournament


class FeedEntrant(FeedTournament):
    """One entry in a tournament."""

    entry: int
    player: int
    seat: int | None = None
    """With `tournament.seated`, at the event's `table`."""


class FeedEntrantNews(_Event):
    """An entry has been made, seated or moved, put out, put back, or refunded."""

    type: Literal[
        "tournament.entered",
        "tournament.seated",
        "tournament.out",
        "tournament.undone",
        "tournament.refunded",
    ]
    data: FeedEntrant


class FeedFinish(Answer):
    """What one entry came to, in money."""

    entry: int
    player: int
    place: int
    prize: int
    bounties: int


class FeedResults(FeedTournament):
    """Every place in a tournament."""

    results: list[FeedFinish]


class FeedTournamentFinished(_Event):
    """A tournament is over. If a player is put back in, it finishes again later."""

    type: Literal["tournament.finished"]
    data: FeedResults


_AnyEvent: TypeAlias = (
    FeedNotice
    | FeedTableCreated
    | FeedTableState
    | FeedTableGame
    | FeedDealerChange
    | FeedSeating
    | FeedSeatState
    | FeedSeatRated
    | FeedHandStarted
    | FeedHandMove
    | FeedHandClosed
    | FeedHandRestated
    | FeedJackpotHit
    | FeedPromotionsSet
    | FeedPromotionHit
    | FeedPromotionWon
    | FeedWait
    | FeedTournamentNews
    | FeedEntrantNews
    | FeedTournamentFinished
)
FeedEvent: TypeAlias = Annotated[_AnyEvent, Field(discriminator="type")]

TYPES: tuple[str, ...] = tuple(
    sorted(
        name
        for event in get_args(_AnyEvent)
        for name in get_args(event.model_fields["type"].annotation)
    )
)
