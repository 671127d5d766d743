"""What a tournament does by itself after each command, and once a second."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Q

from audit import signatures
from audit.actors import SYSTEM, Actor
from audit.db import clock as database_clock
from audit.log.journal import Journal
from audit.models import SignatureRequest
from audit.problems import one_transaction
from payouts import protection
from payouts.cash import tax_forms

from ..models import Entrant, Tournament
from ..rules.tournaments.levels import level_at
from ..state.steering import Hold
from . import (
    accounts,
    changes,
    clock,
    deals,
    hand_for_hand,
    knockouts,
    prizes,
    refunds,
    seats,
    stages,
)
from .state import TournamentState, find_tournament

Status = Tournament.Status


@contextmanager
def at_tournament(number: int, actor: Actor) -> Iterator[TournamentState]:
    """Run one command in one tournament: lock it, let the block act, and carry it on."""
    with one_transaction():
        state = TournamentState(find_tournament(number, lock=True), actor)
        yield state
        carry_on(state)


def needing_attention() -> list[int]:
    """List the tournaments that are running, or whose time to start has come."""
    is_due = Q(
        status__in=(Status.UNSIGNED, Status.REGISTERING), starts_at__lte=database_clock.now()
    )
    found = Tournament.objects.filter(Q(status=Status.RUNNING) | is_due)
    return list(found.order_by("pk").values_list("pk", flat=True))


def tick(number: int) -> None:
    """Do whatever is due in a tournament, unless something else is at work on it."""
    with one_transaction():
        rows = Tournament.objects.select_for_update(no_key=True, skip_locked=True)
        if tournament := rows.filter(pk=number).first():
            carry_on(TournamentState(tournament, SYSTEM))


def carry_on(state: TournamentState) -> None:
    """Do all that follows from a command or from the time, and save it. It is safe to repeat."""
    state.act_as(SYSTEM)
    tournament = state.tournament
    if tournament.started_at is None and not tournament.is_over:
        _start_if_due(state)
    if tournament.status == Status.RUNNING:
        clock.keep_time(state)
        knockouts.collect(state)
        knockouts.end_waits_to_rebuy(state)
        hand_for_hand.close_round_if_played(state)
        _seat_alternates(state)
        _close_if_due(state)
    if tournament.status == Status.RUNNING:
        deals.call_off_if_outdated(state)
        is_automatic = not (state.terms.is_live or tournament.round)
        awaited = changes.make_those_possible(state) if is_automatic else set()
        hand_for_hand.open_round_if_due(state)
        _steer(state, set() if tournament.round else awaited)
    if state.has_new_results:
        for entrant in prizes.settle(state):
            claim(state, entrant)
    state.save()


def claim(state: TournamentState, entrant: Entrant) -> None:
    """Pay a prize that the service saw won. At live tables, ask a supervisor to sign for it."""
    if not state.terms.is_live:
        prizes.release(state, entrant)
        return
    entrant.payment = Entrant.Payment.TO_SIGN
    entrant.request = ask(
        PrizeAct, state, entrant.due, entry=entrant.number, place=entrant.place
    ).pk


def _start_if_due(state: TournamentState) -> None:
    """Start at the set time, or else when full. A full live one only draws its seats."""
    tournament = state.tournament
    if tournament.starts_at is None:
        is_full = len(state.having(Entrant.Status.WAITING)) >= state.terms.most_players
        if is_full and not state.terms.is_live:
            clock.begin(state)
        elif is_full and tournament.status == Status.REGISTERING:
            clock.draw(state)
    elif tournament.starts_at <= state.now:
        if clock.has_enough_players(state):
            clock.begin(state)
        else:
            refunds.cancel(state, "Too few had entered by the start.")


def _seat_alternates(state: TournamentState) -> None:
    """Seat those who wait, in the order of their entries, as far as there is room."""
    if not stages.is_open_until(state.tournament, state.terms.seats_until):
        for entrant in state.having(Entrant.Status.WAITING):
            refunds.refund(state, entrant, "not_seated")
        return
    room = max(0, state.terms.most_players - len(state.playing))
    called: list[Entrant] = []
    for entrant in state.having(Entrant.Status.WAITING):
        if len(called) == room:
            break
        if protection.is_shut_out(entrant.player):
            refunds.refund(state, entrant, "not_seated")
        else:
            called.append(entrant)
    if called:
        seats.seat_newcomers(state, called)


def _close_if_due(state: TournamentState) -> None:
    """Fix the pool once nothing more can be bought, and finish once one player is left."""
    tournament = state.tournament
    playing = state.playing
    if tournament.started_at is None or any(each.rebuy_by for each in playing):
        return
    is_won = len(playing) == 1
    if tournament.pool is None and (is_won or tournament.level > state.terms.sells_until):
        prizes.fix_pool(state)
    if is_won:
        prizes.crown(state)


def _steer(state: TournamentState, awaited: Collection[int]) -> None:
    """Tell each table what is now wanted of it. Only one for which that is news is locked."""
    tournament = state.tournament
    common = seats.steering_for(state, 0)
    for number in state.plan.in_use:
        hold = _hold(state) or (Hold.MOVING if number in awaited else Hold.NONE)
        wanted = replace(common, number=number, hold=hold, round=tournament.round)
        if replace(state.plan.steering(number), played=0) != wanted:
            table = state.table(number)
            table.steering = replace(wanted, played=state.plan.steering(number).played)


def _hold(state: TournamentState) -> Hold:
    tournament = state.tournament
    if tournament.deal:
        return Hold.DEAL
    if tournament.level_ends is None:
        return Hold.PAUSED
    return Hold.BREAK if level_at(state.terms.levels, tournament.step).is_break else Hold.NONE


def ask(
    act: type["OnATournament"], state: TournamentState, amount: int | None = None, **details: Any
) -> SignatureRequest:
    """Ask for a second signature on something in a tournament."""
    number = state.tournament.pk
    return act.ask(state.journal, refunds.subject_of(number), amount, tournament=number, **details)


class OnATournament(signatures.Act):
    """The base of the acts in one tournament. ``act`` is given its state, as the signer's."""

    @property
    def tournament(self) -> Tournament:
        return find_tournament(self.details["tournament"])

    @property
    def entrant(self) -> Entrant:
        rows = Entrant.objects.select_related("player")
        return rows.get(tournament=self.details["tournament"], number=self.details["entry"])

    def lock(self) -> None:
        find_tournament(self.details["tournament"], lock=True)

    def carry_out(self, journal: Journal) -> None:
        with at_tournament(self.details["tournament"], journal.actor) as state:
            self.act(state)

    def act(self, state: TournamentState) -> None:
        raise NotImplementedError


class PrizeAct(OnATournament):
    """A prize won at live tables, where the service has only the staff's word for it."""

    kind = "tournament_prize"

    def involved(self) -> list[int | None]:
        return list(self.tournament.involved)

    def summary(self) -> signatures.Summary:
        entrant = self.entrant
        what = (
            f"Prize of {entrant.player.name}, {ordinal(self.details['place'])} in {self.tournament}"
        )
        after = "It waits at the cage." if entrant.in_cash else "It is in the player's account."
        if tax_forms.is_due_in_tournament(accounts.paid_for(entrant), self.request.amount or 0):
            after += " It needs a tax form."
        return signatures.Summary(what, "The prize is held.", after)

    def act(self, state: TournamentState) -> None:
        prizes.release(state, state.entrant(self.details["entry"]))

    def give_up(self, journal: Journal) -> None:
        with at_tournament(self.details["tournament"], journal.actor) as state:
            state.entrant(self.details["entry"]).payment = Entrant.Payment.REFUSED
