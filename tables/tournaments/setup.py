"""Setting a tournament up, and keeping terms as templates."""

from datetime import datetime

from audit import signatures
from audit.actors import Actor
from audit.db import clock
from audit.db.lookups import find
from audit.log.journal import SETUP, Journal, journal_of, timestamp
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, NAME_TAKEN
from payouts.currency import show

from ..models import Tournament, TournamentTemplate
from ..rules.tournaments.terms import TournamentTerms
from . import accounts, refunds
from .checks import check_terms
from .running import OnATournament, ask, at_tournament
from .state import TournamentState

Status = Tournament.Status


def create(
    actor: Actor, name: str, terms: TournamentTerms, starts_at: datetime | None = None
) -> Tournament:
    """Set a tournament up, to start at a time or else when it is full.

    A guarantee is the house's money, so nobody can enter until another supervisor has signed.
    """
    require(actor, Permission.DIRECT_TOURNAMENTS)
    check_terms(terms)
    if starts_at and starts_at <= clock.now():
        raise INVALID("The start must be in the future.")
    with journal_of(SETUP, actor) as journal:
        journal.lock()  # So that tournaments commit in the order of their ids.
        to_come = Tournament.objects.filter(status__in=(Status.UNSIGNED, Status.REGISTERING))
        if to_come.filter(name=name, starts_at=starts_at).exists():
            raise NAME_TAKEN(f"There is a tournament named {name!r} with that start already.")
        tournament = Tournament.objects.create(
            name=name,
            stored_terms=terms.as_data(),
            starts_at=starts_at,
            status=Status.UNSIGNED if terms.guarantee else Status.REGISTERING,
        )
        accounts.open_for(tournament.pk)
        with at_tournament(tournament.pk, actor) as state:
            start = timestamp(starts_at) if starts_at else None
            state.log(
                EntryKind.TOURNAMENT_CREATED, name=name, starts_at=start, terms=terms.as_data()
            )
            if terms.guarantee:
                ask(Guarantee, state, terms.guarantee)
    return tournament


def guarantee_request(tournament: Tournament) -> SignatureRequest | None:
    """Return the request to sign for a tournament's guarantee, while it waits."""
    return signatures.waiting(refunds.subject_of(tournament.pk)).filter(kind=Guarantee.kind).first()


def find_template(number: int) -> TournamentTemplate:
    return find(TournamentTemplate.objects.all(), number, "tournament template")


def save_template(actor: Actor, name: str, terms: TournamentTerms) -> TournamentTemplate:
    """Keep terms under a name, in place of any that it had."""
    require(actor, Permission.DIRECT_TOURNAMENTS)
    check_terms(terms)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        template = TournamentTemplate.objects.filter(name=name).first() or TournamentTemplate(
            name=name
        )
        template.stored_terms = terms.as_data()
        template.save()
        journal.write(EntryKind.TOURNAMENT_TEMPLATE_SAVED, {"name": name})
    return template


def remove_template(actor: Actor, number: int) -> None:
    require(actor, Permission.DIRECT_TOURNAMENTS)
    with journal_of(SETUP, actor) as journal:
        journal.lock()
        template = find_template(number)
        template.delete()
        journal.write(EntryKind.TOURNAMENT_TEMPLATE_REMOVED, {"name": template.name})


class Guarantee(OnATournament):
    """The house's promise to make a prize pool up to some amount."""

    kind = "tournament_guarantee"

    def summary(self) -> signatures.Summary:
        tournament = self.tournament
        terms = tournament.terms
        most = max(0, terms.guarantee - terms.least_players * terms.entry)
        return signatures.Summary(
            f"Guarantee of {tournament}",
            "Nobody can enter.",
            f"Entry is open, at {show(terms.price)}. With the least field, of "
            f"{terms.least_players}, the house makes up {show(most)}.",
        )

    def act(self, state: TournamentState) -> None:
        state.tournament.status = Status.REGISTERING
        state.log(EntryKind.TOURNAMENT_OPENED)

    def give_up(self, journal: Journal) -> None:
        with at_tournament(self.details["tournament"], journal.actor) as state:
            refunds.cancel(state, "Its guarantee was refused.")
