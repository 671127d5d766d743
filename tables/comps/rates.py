"""The rates at which comps are earned, by game and stakes. Each change takes two signatures."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from decimal import Decimal

from audit import signatures
from audit.actors import Actor
from audit.db import clock
from audit.log.journal import SETUP, Journal, journal_of
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy import bounds
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts.currency import show
from payouts.problems import WRONG_STAGE

from ..models import CompRate, Table
from ..rules.games import GAMES

SUBJECT = "comp_rates"  # Of the requests to change one.
# A table's stake is the first of these that it has.
_STAKES = ("big_blind", "blind", "small_bet", "min_ante", "min_bet", "ante")


def stake_of(stakes: Mapping[str, int]) -> int:
    """Return the one amount by which a table's stakes are compared with a rate's."""
    return next((stakes[name] for name in _STAKES if stakes.get(name)), 0)


def every_rate() -> list[CompRate]:
    """List all the rates that there have been, oldest first."""
    return list(CompRate.objects.order_by("pk"))


def in_force(rates: Iterable[CompRate], moment: datetime | None = None) -> list[CompRate]:
    """Keep those of ``every_rate`` that hold at some moment, or now."""
    latest = {
        (rate.game.casefold(), rate.least_stake): rate
        for rate in rates
        if moment is None or rate.since <= moment
    }
    return [rate for _, rate in sorted(latest.items()) if rate.per_hour is not None]


def rate_for(rates: Iterable[CompRate], game: str, stake: int, moment: datetime) -> CompRate | None:
    """Choose a game's own rate before one for any game, and then the one for the highest stake."""
    fitting = [
        rate
        for rate in in_force(rates, moment)
        if rate.game.casefold() in ("", game.casefold()) and rate.least_stake <= stake
    ]
    return max(fitting, key=lambda rate: (bool(rate.game), rate.least_stake), default=None)


def games() -> dict[str, str]:
    """Return the name of each game that can have a rate, those of rated tables included."""
    rated = Table.objects.filter(edge__isnull=False).values_list("game", flat=True)
    return {name: name for name in rated} | {code: game.name for code, game in GAMES.items()}


def play_in_words(game: str, least_stake: int) -> str:
    """Say what play a rate is for, such as "Any game, at a stake of $2.00 or more"."""
    name = GAMES[game].name if game in GAMES else game or "Any game"
    if least_stake:
        return f"{name}, at a stake of {show(least_stake)} or more"
    return f"{name}, at any stake"


def terms_in_words(per_hour: int | None, share: int | None) -> str:
    """Say what a rate earns, such as "$1.00 an hour"."""
    if per_hour is None:
        return "No rate of its own"
    if share is None:
        return f"{show(per_hour)} an hour"
    return f"{Decimal(share) / 100}% of the loss in theory, up to {show(per_hour)} an hour"


def ask_to_set(
    actor: Actor, game: str, least_stake: int, per_hour: int | None, share: int | None = None
) -> SignatureRequest:
    """Ask for a rate, in place of any for the same game and stake. No ``per_hour`` withdraws it."""
    require(actor, Permission.SET_UP_COMPS)
    bounds.MONEY_OR_NONE.check(least_stake, "The least stake")
    if per_hour is None:
        _require_withdrawable(game, least_stake, share)
    else:
        bounds.COMPS_PER_HOUR.check(per_hour, "The amount an hour, in minor units,")
        if game and game not in games():
            raise INVALID(f"{game!r} is neither the code of a game nor a rated table's game.")
    if share is not None:
        bounds.COMP_SHARE.check(share, "The share")
    with journal_of(SETUP, actor) as journal:
        terms = {"game": game, "least_stake": least_stake, "per_hour": per_hour, "share": share}
        return RateChange.ask(journal, SUBJECT, None, **terms)


def _require_withdrawable(game: str, least_stake: int, share: int | None) -> None:
    if share is not None:
        raise INVALID("A share of the loss in theory needs the most that an hour can earn.")
    if _exactly(game, least_stake) is None:
        raise WRONG_STAGE("That game and stake have no rate to withdraw.")


def _exactly(game: str, least_stake: int, moment: datetime | None = None) -> CompRate | None:
    for rate in in_force(every_rate(), moment):
        if rate.game.casefold() == game.casefold() and rate.least_stake == least_stake:
            return rate
    return None


class RateChange(signatures.Act):
    """A new rate. It holds for play from its signature on, and never for play before."""

    kind = "comp_rate"
    can_be_cancelled = True

    def summary(self) -> signatures.Summary:
        game, least_stake = self.details["game"], self.details["least_stake"]
        is_answered = hasattr(self.request, "signature")
        old = _exactly(game, least_stake, self.request.at if is_answered else None)
        before = terms_in_words(old.per_hour, old.share) if old else terms_in_words(None, None)
        after = terms_in_words(self.details["per_hour"], self.details["share"])
        what = f"Comp rate: {play_in_words(game, least_stake)}"
        return signatures.Summary(what, f"{before}.", f"{after}.")

    def carry_out(self, journal: Journal) -> None:
        journal.lock()  # So that rates are numbered in the order of their times.
        CompRate.objects.create(**self.details, since=clock.now())
        journal.write(EntryKind.COMPS_RATE_SET, self.details)
