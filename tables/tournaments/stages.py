"""What a tournament allows at present, and what its field and its pool come to."""

from collections.abc import Collection, Iterable

from ..models import Entrant, Tournament
from ..rules.tournaments.terms import MoreChips, TournamentTerms

_BEFORE_THE_END = (Tournament.Status.REGISTERING, Tournament.Status.RUNNING)


def is_open_until(tournament: Tournament, level: int) -> bool:
    """Say whether something is on sale that may be bought up to a level, or else the start."""
    is_selling = tournament.status in _BEFORE_THE_END and tournament.pool is None
    return is_selling and tournament.level <= level


def takes_entries(tournament: Tournament) -> bool:
    return is_open_until(tournament, tournament.terms.late_entry_until)


def takes_re_entries(tournament: Tournament) -> bool:
    return tournament.level > 0 and is_open_until(tournament, tournament.terms.re_entry_until)


def sells_rebuys(tournament: Tournament) -> bool:
    rebuy = tournament.terms.rebuy
    return bool(rebuy and tournament.level and is_open_until(tournament, rebuy.until))


def sells_add_ons(tournament: Tournament) -> bool:
    add_on = tournament.terms.add_on
    return bool(add_on and tournament.level and is_open_until(tournament, add_on.until))


def counted(entrants: Iterable[Entrant]) -> list[Entrant]:
    """Leave out the entries that were refunded."""
    return [each for each in entrants if each.status != Entrant.Status.REFUNDED]


def paid_in(terms: TournamentTerms, entrants: Iterable[Entrant]) -> int:
    """Return what some entries have put into the prize pool."""
    rebuy, add_on = (each or MoreChips(0, 0, 0) for each in (terms.rebuy, terms.add_on))
    return sum(
        terms.entry + each.rebuys * rebuy.cost + (add_on.cost if each.has_add_on else 0)
        for each in counted(entrants)
    )


def chips_bought(terms: TournamentTerms, entrants: Iterable[Entrant]) -> int:
    """Return all the chips that have been issued to some entries."""
    rebuy, add_on = (each or MoreChips(0, 0, 0) for each in (terms.rebuy, terms.add_on))
    return sum(
        terms.chips + each.rebuys * rebuy.chips + (add_on.chips if each.has_add_on else 0)
        for each in counted(entrants)
        if each.status != Entrant.Status.WAITING
    )


def pool_of(tournament: Tournament, entrants: Iterable[Entrant]) -> int:
    """Return the prize pool: as it was fixed, or else as it stands."""
    if tournament.pool is not None:
        return tournament.pool
    return max(tournament.terms.guarantee, paid_in(tournament.terms, entrants))


def made_up(tournament: Tournament, entrants: Collection[Entrant]) -> int:
    """Return the part of the prize pool that the house puts in, to meet its guarantee."""
    return pool_of(tournament, entrants) - paid_in(tournament.terms, entrants)
