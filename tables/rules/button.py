"""Between hands: where the button and the blinds go, who is dealt in, and who owes what."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Sitter:
    """A seated player: whether ready to be dealt in, and which missed blinds are owed."""

    seat: int
    ready: bool
    owes_small: bool = False
    owes_big: bool = False
    waits_for_big_blind: bool = False

    @property
    def owes(self) -> bool:
        """Return whether the player has missed either blind."""
        return self.owes_small or self.owes_big


@dataclass(frozen=True, slots=True)
class Positions:
    """The seat numbers of the button and the blinds.

    The button or the small blind may stand at a seat that is not dealt in.
    """

    button: int
    small_blind: int | None = None
    big_blind: int | None = None


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who plays one hand, and where its button and blinds are."""

    positions: Positions
    # Those dealt in, from the dealer's left, each with what it must post for missed blinds.
    players: tuple[Sitter, ...]
    # Those left out, each with what it now owes.
    absent: tuple[Sitter, ...] = ()


def clockwise(seats: Iterable[int], after: int) -> list[int]:
    """Return the seats in clockwise order, starting with the first one past ``after``."""
    return sorted(seats, key=lambda seat: (seat <= after, seat))


def line_up(sitters: Sequence[Sitter], button: int, *, blinds: bool) -> Lineup:
    """Deal in all who are ready, with the button at a given seat and all debts forgiven."""
    order = clockwise((sitter.seat for sitter in sitters if sitter.ready), button)
    if not blinds:
        positions = Positions(button)
    elif len(order) == 2:
        positions = Positions(button=order[1], small_blind=order[1], big_blind=order[0])
    else:
        positions = Positions(button, small_blind=order[0], big_blind=order[1])
    return Lineup(positions, tuple(Sitter(seat, ready=True) for seat in order))


def move_button(sitters: Sequence[Sitter], last: Positions, *, blinds: bool) -> Lineup:
    """Return the line-up of the hand after ``last``. A game with blinds needs two who are ready."""
    ready = {sitter.seat: sitter for sitter in sitters if sitter.ready}
    if not blinds or last.small_blind is None or last.big_blind is None:
        return line_up(sitters, clockwise(ready, last.button)[0], blinds=blinds)

    small = last.big_blind
    big = clockwise(ready, last.big_blind)[0]
    button = last.small_blind
    if not _between(big, button, small):
        # Only after heads-up play, where the button and the small blind were one seat.
        button = clockwise(ready, small)[-2 if small in ready else -1]
    usual = Positions(button, small, big)
    dealt = {seat for seat, sitter in ready.items() if seat == big or _may_come_in(sitter, usual)}
    if len(dealt) < 2:
        # Nobody waits or pays extra where that would stop the game.
        order = clockwise(ready, big)
        return line_up(sitters, order[-3 if len(order) > 2 else 0], blinds=True)
    positions = _positions(dealt, usual, big)
    players = tuple(
        Sitter(seat, ready=True) if seat == big or len(dealt) == 2 else ready[seat]
        for seat in clockwise(dealt, positions.button)
    )
    absent = []
    for sitter in sitters:
        if sitter.ready:
            continue
        missed_big = _between(small, sitter.seat, big)
        passed_by_small = _between(last.small_blind, sitter.seat, small)
        missed_small = sitter.seat == small or (sitter.owes_big and passed_by_small)
        absent.append(
            replace(
                sitter,
                owes_big=sitter.owes_big or missed_big,
                owes_small=sitter.owes_small or missed_small,
            )
        )
    return Lineup(positions, players, tuple(absent))


def _may_come_in(sitter: Sitter, at: Positions) -> bool:
    """Return whether a ready player can be dealt in at these positions.

    Nobody enters between the button and the small blind, or on either of them in debt.
    """
    if at.small_blind is not None and _between(at.button, sitter.seat, at.small_blind):
        return False
    if not sitter.owes:
        return True
    return not sitter.waits_for_big_blind and sitter.seat not in (at.button, at.small_blind)


def _positions(dealt: Collection[int], usual: Positions, big: int) -> Positions:
    """Return the usual positions, adjusted for heads-up play or a button on the big blind."""
    order = clockwise(dealt, big)
    if len(order) == 2:
        return Positions(button=order[0], small_blind=order[0], big_blind=big)
    if usual.button == big:
        return Positions(button=order[-3], small_blind=order[-2], big_blind=big)
    return usual


def _between(start: int, seat: int, end: int) -> bool:
    """Return whether ``seat`` lies strictly between two others, going clockwise."""
    if start <= end:
        return start < seat < end
    return seat > start or seat < end
