"""Hits in hands whose cards were not recorded: the dealer enters them, and the floor confirms."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from audit import signatures
from audit.db import clock
from audit.log import entries
from audit.log.journal import Journal
from audit.log.kinds import EntryKind
from audit.models import Entry, SignatureRequest
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import INVALID, NOT_FOUND
from payouts.currency import money_refusal, show
from payouts.problems import WRONG_STAGE

from ..models import Claim, PoolHit
from ..problems import DOES_NOT_QUALIFY, NOT_IN_HAND, OUT_OF_RANGE, by_the_rules
from ..rules.cards import parse_cards
from ..rules.games import GAMES
from ..rules.promotions.qualifying import Missed, Qualified, judge
from ..rules.promotions.showdown import Showing, entered_hands
from ..rules.promotions.terms import FundTerms, HighHand
from ..state.table_state import TableState
from . import claims, funds, hits, periods, wording

LATEST = timedelta(hours=1)  # After its hand, for a hit to be entered.
MONEY_ENTRIES = (EntryKind.HAND_CLOSED, EntryKind.HAND_RESTATED, EntryKind.HAND_STRUCK)


@dataclass(frozen=True)
class Entered:
    """A showdown as the dealer types it. ``pot`` is for a hand whose record has none."""

    hand: int
    shown: Mapping[int, str]  # Each seat's own cards.
    board: str = ""
    pot: int | None = None


def enter(state: TableState, entered: Entered) -> SignatureRequest:
    """Enter the cards of a paid hand for the table's promotions, and ask the floor to confirm.

    If they win none, the refusal says why.
    """
    require(state.actor, Permission.DEAL)
    state.require_dealer("Entering hands for a promotion")
    closed, money = paid_hand(state, entered.hand)
    terms = funds.terms_of(closed.data["promotions"])
    showing = _showing(entered, closed, money)
    funds.lock([terms.fund])
    occasion = hits.Occasion(
        hand=entered.hand,
        table=state.table.pk,
        dealer=state.table.dealer_id,
        at=closed.time,
        version=closed.data["promotions"],
        drop=money.get("promotional_drop", 0),
        players={seat["seat"]: seat["player"] for seat in closed.data["seats"]},
    )
    qualified = _new_hits(terms, showing, occasion)
    state.table.promotion_hand = entered.hand
    about = {"fund": terms.fund, "hand": entered.hand}
    request = ConfirmHands.ask(state.journal, f"hand:{entered.hand}", None, **about)
    for each in qualified:
        hits.record(state.journal, occasion, showing, each, PoolHit.Status.ENTERED, request.pk)
    return request


def paid_hand(state: TableState, number: int) -> tuple[Entry, Mapping[str, Any]]:
    """Return the closing entry of a hand that can be entered, and its money as it stands."""
    logged = entries.of_hand(number, *MONEY_ENTRIES, EntryKind.HAND_CORRECTED)
    if not logged or logged[0].chain != state.journal.chain:
        raise NOT_FOUND(f"This table has no paid hand {number}. Record the hand first.")
    closed = logged[0]
    kinds = {entry.kind for entry in logged}
    if closed.data["status"] == "void" or EntryKind.HAND_STRUCK in kinds:
        raise DOES_NOT_QUALIFY(f"Hand {number} is void or struck out.")
    if "promotions" not in closed.data:
        raise DOES_NOT_QUALIFY(f"Hand {number} paid no promotional drop.")
    if "lines" in closed.data and EntryKind.HAND_CORRECTED not in kinds:
        raise WRONG_STAGE(
            f"The cards of hand {number} are recorded, and have been judged. If they are wrong, "
            "a supervisor must first correct the hand."
        )
    if state.now - closed.time > LATEST:
        raise DOES_NOT_QUALIFY(f"Hand {number} ended more than an hour ago.")
    return closed, [entry for entry in logged if entry.kind in MONEY_ENTRIES][-1].data


def known_pot(closed: Mapping[str, Any], money: Mapping[str, Any]) -> int | None:
    """Return a hand's pot if its record has it, as that of a bare result or of seats does not."""
    has_pot = "lines" in closed or closed.get("tracking") == "results"
    return money["pot"] if has_pot else None


def _showing(entered: Entered, closed: Entry, money: Mapping[str, Any]) -> Showing:
    """Check what the dealer typed against what the record has of the hand."""
    seats = tuple(seat["seat"] for seat in closed.data["seats"])
    if not entered.shown:
        raise INVALID("Give the cards of the winning hand, and for a bad beat those of the loser.")
    if strangers := set(entered.shown) - set(seats):
        raise NOT_IN_HAND(f"Seat {min(strangers)} was not dealt into hand {entered.hand}.")
    pot = known_pot(closed.data, money) or entered.pot
    if pot is None:
        raise INVALID("Give the pot, as the record of this hand does not have it.")
    bounds.MONEY.check(pot, "The pot")
    if entered.pot not in (None, pot):
        reason = "The hand's record has a pot of {pot}, not {given}."
        raise money_refusal(OUT_OF_RANGE, reason, pot=pot, given=entered.pot or 0)
    with by_the_rules():
        board = parse_cards(entered.board)
        cards = {seat: parse_cards(text) for seat, text in sorted(entered.shown.items())}
        shown = entered_hands(GAMES[closed.data["game"]], board, cards)
    best = max(shown, key=lambda each: each.ranked.value)
    took = [each["seat"] for each in money.get("winners", ())]
    if took and best.seat not in took:
        raise DOES_NOT_QUALIFY(
            f"Seat {best.seat} has the best of these hands, but the tally gives it none of the pot."
        )
    return Showing(board, shown, seats, pot, paid_drop=bool(money.get("promotional_drop")))


def _new_hits(terms: FundTerms, showing: Showing, occasion: hits.Occasion) -> list[Qualified]:
    """Return what the cards win that the hand has not won already, or refuse with the reasons."""
    earlier = PoolHit.objects.filter(hand=occasion.hand).exclude(status=PoolHit.Status.WITHDRAWN)
    taken = set(earlier.values_list("pool", flat=True))
    qualified = []
    reasons = []
    for promotion in terms.promotions:
        verdict = judge(promotion, showing)
        if promotion.pool in taken:
            reason = "This hand has been entered already."
        elif verdict is None:
            reason = "None of these hands was beaten."
        elif isinstance(verdict, Missed):
            reason = wording.why_not(verdict)
        elif isinstance(promotion, HighHand) and _is_too_late(promotion, occasion):
            reason = "The hand's period is over."
        else:
            qualified.append(verdict)
            continue
        reasons.append(f"{promotion.name}: {reason}")
    if not qualified:
        raise DOES_NOT_QUALIFY(" ".join(reasons))
    return qualified


def _is_too_late(promotion: HighHand, occasion: hits.Occasion) -> bool:
    """Say whether a hand's period is closed. One that was withdrawn has until a prize is signed."""
    period_end = periods.end_of_period(occasion.at, promotion.period_minutes)
    rivals = PoolHit.objects.filter(pool=promotion.pool, period_end=period_end)
    if rivals.filter(claim__status=Claim.Status.SIGNED).exists():
        return True
    is_again = rivals.filter(hand=occasion.hand).exists()
    return not is_again and clock.now() >= period_end + periods.GRACE


def _decide_again(journal: Journal, hit: PoolHit) -> None:
    """Give back any unsigned claim on a high hand's period, as one more hand now stands in it."""
    in_period = Claim.objects.filter(hits__pool=hit.pool_id, hits__period_end=hit.period_end)
    claim = in_period.filter(status=Claim.Status.WAITING).first()
    if claim and claim.request:
        signatures.call_off(journal, claim.request, f"Hand {hit.hand} has been entered again.")
        claims.give_back(journal, claim)


def entered_for(request: int) -> list[PoolHit]:
    """Return the hits that one request asks the floor to confirm."""
    hand = signatures.find_request(request).details["hand"]
    found = PoolHit.objects.filter(hand=hand, request=request)
    return list(found.select_related("pool").order_by("pk"))


def withdraw_all(journal: Journal, entered: Iterable[PoolHit], reason: str) -> None:
    for hit in entered:
        claims.mark_withdrawn(journal, hit, reason)


class ConfirmHands(signatures.Act):
    """The floor's word that the cards which a dealer entered are those on the table."""

    kind = "promotion_hands"

    @property
    def hits(self) -> Sequence[PoolHit]:
        return entered_for(self.request.pk)

    def lock(self) -> None:
        funds.lock([self.details["fund"]])

    def summary(self) -> signatures.Summary:
        entered = self.hits
        first = entered[0]
        names = " and ".join(hit.pool.name for hit in entered)
        effects = [
            f"It counts for {hit.pool}."
            if hit.period_end
            else f"The prizes of {hit.pool} are held for another supervisor to sign."
            for hit in entered
        ]
        return signatures.Summary(
            f"Cards to confirm for {names}: {claims.describe(first)}",
            f"{wording.cards_shown(first.shown, first.board)} The pot was {show(first.pot)}.",
            " ".join(effects),
        )

    def carry_out(self, journal: Journal) -> None:
        for hit in self.hits:
            PoolHit.objects.filter(pk=hit.pk).update(status=PoolHit.Status.STANDING)
            data = {"hit": hit.pk, "pool": hit.pool_id, "request": self.request.pk}
            journal.write(EntryKind.PROMOTION_CONFIRMED, data, hand=hit.hand)
            if hit.period_end is None:
                claims.make_claim(journal, [hit])
            else:
                _decide_again(journal, hit)

    def give_up(self, journal: Journal) -> None:
        withdraw_all(journal, self.hits, self.request.signature.reason)
