"""The state of one hand. Only the engine changes it, and only on its own copy."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple

from .cards import UNKNOWN, Cards
from .moves import BANK, BOARD, DEALER, Event, Move, Verb
from .ranking import Ranked
from .terms import Terms

if TYPE_CHECKING:
    from .game import Game, Step


@dataclass(slots=True)
class Holder:
    """Whoever has cards: a player, the bank or the board."""

    down: Cards = ()
    up: Cards = ()
    # The cards still to come in this deal, in order: "d" for each one down, "u" for each one up.
    owed: str = ""

    @property
    def cards(self) -> Cards:
        """Return all the cards, the face-down ones first."""
        return self.down + self.up

    @property
    def tabled(self) -> bool:
        """Return whether every card is face up and has been named."""
        return not self.down and UNKNOWN not in self.up


class Early(NamedTuple):
    """An action out of turn, with the price as it then was and the bet that it came to."""

    move: Move
    price: int
    chips: int


class Ruling(NamedTuple):
    """What a rulebook decided about one report, with its instruction to the dealer."""

    report: str
    rulebook: str
    rule: str
    effect: str
    instruction: str
    reason: str = ""
    # The instruction with a ``{name}`` for each of its amounts, for whoever knows the currency.
    template: str = ""
    amounts: tuple[tuple[str, int], ...] = ()
    events_before: int = 0  # How many events the hand had, once the ruling was carried out.


@dataclass(slots=True)
class Player(Holder):
    """One player's cards, chips and choices in a hand."""

    stack: int = 0
    bet: int = 0  # In this round.
    staked: int = 0  # In earlier rounds. It decides which pots the player can win.
    dead: int = 0  # Goes to the main pot, whatever else the player puts in.
    added: int = 0  # Chips that joined or left the stack other than by play.
    acted_at: int | None = None  # The price when the player last acted in this round.
    out_at: int | None = None  # The number of the move that ended the player's hand.
    returned: int = 0  # Bet, and given back uncalled.
    borrowed: bool = False
    bound: bool = False  # Has bet with borrowed chips, and so cannot be all-in for less.
    aside: Cards = ()  # Chosen to be passed or discarded in this step.
    discards: Cards = ()  # From earlier steps.
    choice: Verb | None = None  # Made in secret.
    asked: int | None = None  # In the latest draw.
    early: Early | None = None
    killed: bool = False
    overdue: bool = False  # The clock ran out, and the system does not know the cards.

    @property
    def live(self) -> bool:
        """Return whether the player is still in the hand."""
        return self.out_at is None

    @property
    def all_in(self) -> bool:
        """Return whether the player is in the hand with no chips left, and need not borrow."""
        return self.live and not self.stack and not self.bound

    @property
    def put_in(self) -> int:
        """Return all the chips that the player has put into this hand."""
        return self.bet + self.staked + self.dead


class Round(NamedTuple):
    """A round of betting."""

    price: int = 0
    least_raise: int = 0
    raises: int = 0
    # Only the bring-in is in, so the next bet is measured from nothing and not from the price.
    incomplete: bool = False
    # It began with just two players who could bet.
    heads_up: bool = False
    # An open pair in stud lets anyone bet the big bet in place of the small.
    open_pair: bool = False

    @property
    def base(self) -> int:
        """Return the amount from which the next raise is measured."""
        return 0 if self.incomplete else self.price


class Rerun(NamedTuple):
    """Where the second board of a hand that is run twice begins."""

    step: int
    common_cards: Cards


class Packet(NamedTuple):
    """What a draw is dealt from once the pack has run out: its last card, and the discards."""

    size: int
    known_cards: frozenset[str]


class Opening(NamedTuple):
    """Who opened a jack pot, and what is known of the cards that they opened with."""

    player: int
    cards: Cards
    proved: bool | None  # None until it has been judged.
    drawn: Cards = ()


@dataclass(frozen=True, slots=True)
class Share:
    """What one player gets from a pot, and the hand that won it, if hands were compared."""

    player: int
    amount: int
    hand: Ranked | None = None


@dataclass(frozen=True, slots=True)
class Pot:
    """A pot that has been decided, or one player's wagers against the bank."""

    amount: int
    players: tuple[int, ...]
    shares: tuple[Share, ...]
    explanation: str


@dataclass(frozen=True, slots=True)
class Result:
    """How a hand ended: the final stacks, and where the rest of the money went."""

    status: Literal["settled", "void"]
    stacks: tuple[int, ...]
    pots: tuple[Pot, ...] = ()
    bank: int = 0  # What the bank won; negative if it paid.
    carry: int = 0
    next: str | None = None  # The game of the next deal, where this hand decides it.
    rake: int = 0
    promotional_drop: int = 0


@dataclass(slots=True)
class Hand:
    """One deal of a game, from the antes to the result.

    Players are referred to by their index in ``players``, which starts at the dealer's left.
    """

    game: Game
    terms: Terms
    players: list[Player]
    board: Holder = field(default_factory=Holder)
    bank: Holder = field(default_factory=Holder)
    step: int = 0
    moves: int = 0
    dealt: int = 0  # Cards off the pack, burns apart.
    named: frozenset[str] = frozenset()  # Every card that has been named so far.
    last_deal: int = 0  # The step in which the last card was dealt.
    set_aside: Cards = ()  # Seen by all, and out of play.
    rulings: tuple[Ruling, ...] = ()
    won_in: int | None = None  # The step in which all but one dropped out.
    opening: Opening | None = None
    awaited: tuple[int, ...] = ()  # Who may move now.
    queue: tuple[int, ...] = ()  # Who has yet to act in this step.
    round: Round = field(default_factory=Round)
    leader: int = 0  # Shows first: the last aggressor of the last round, else its first to act.
    excused: int | None = None  # Had a turn coming, but nobody was left to bet against.
    events: tuple[Event, ...] = ()
    result: Result | None = None
    rerun: Rerun | None = None  # Set once the players have agreed to run it twice.
    first_board: Cards = ()  # Set as ``board`` starts on the second.
    draw_burns: int = 0
    packet: Packet | None = None

    def copy(self) -> Hand:
        """Return a copy that can be changed without affecting this hand.

        It avoids ``dataclasses.replace``, which would take longer than the move that follows.
        """
        other = Hand(*_hand_fields(self))
        other.players = [Player(*_player_fields(player)) for player in self.players]
        other.board = Holder(*_holder_fields(self.board))
        other.bank = Holder(*_holder_fields(self.bank))
        return other

    @property
    def current(self) -> Step:
        """Return the step that is being played."""
        return self.game.steps[self.step]

    def holder(self, who: int) -> Holder:
        """Return the player, the bank or the board that ``who`` stands for."""
        if who == BANK:
            return self.bank
        if who == BOARD:
            return self.board
        return self.players[who]

    @property
    def holders(self) -> list[Holder]:
        """Return every player, then the bank and the board."""
        return [*self.players, self.bank, self.board]

    @property
    def boards(self) -> tuple[Cards, ...]:
        """Return the board or, in a hand that is run twice, both as far as they are dealt."""
        return (self.first_board, self.board.up) if self.first_board else (self.board.up,)

    def on_each_board(self) -> list[Hand]:
        """Return the hand as it stands on each of its boards, for ranking."""
        if not self.first_board:
            return [self]
        first = self.copy()
        first.board.up = self.first_board
        return [first, self]

    @property
    def live(self) -> list[int]:
        """Return the indexes of the players who are still in."""
        return [index for index, player in enumerate(self.players) if player.out_at is None]

    @property
    def pot(self) -> int:
        """Return everything put in so far, the bets of this round included."""
        return self.terms.carried + sum(player.put_in for player in self.players)

    def refunded(self) -> tuple[int, ...]:
        """Return the stacks as they would be if everyone took back all that they have put in."""
        return tuple(player.stack + player.put_in for player in self.players)

    def clockwise(self, first: int) -> list[int]:
        """Return the players still in, clockwise from ``first``."""
        return sorted(self.live, key=lambda index: (index - first) % len(self.players))

    def announce(
        self, kind: str, player: int = DEALER, amount: int | None = None, cards: Iterable[str] = ()
    ) -> None:
        """Record an event that the whole table sees."""
        self.events += (Event(kind, player, amount, tuple(cards)),)

    def wager(self, index: int, amount: int) -> int:
        """Move up to ``amount`` from a stack to its bet, and return how much moved."""
        player = self.players[index]
        amount = min(amount, player.stack)
        player.stack -= amount
        player.bet += amount
        return amount

    def dequeue(self, *players: int) -> None:
        """Remove players from the queue of those who have yet to act."""
        self.queue = tuple(index for index in self.queue if index not in players)

    def drop(self, index: int, kind: str) -> None:
        """Put a player out of the hand, and announce it as an event of this ``kind``."""
        self.players[index].out_at = self.moves
        self.announce(kind, index)


# Each reads all the fields of an instance, in the order that its constructor takes them.
_holder_fields = attrgetter(*(each.name for each in fields(Holder)))
_player_fields = attrgetter(*(each.name for each in fields(Player)))
_hand_fields = attrgetter(*(each.name for each in fields(Hand)))
