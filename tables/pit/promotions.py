"""Setting up funds and promotions, changing them and ending them. Each takes two supervisors."""

from collections.abc import Mapping
from dataclasses import MISSING, asdict, fields
from typing import Any

from audit import signatures
from audit.actors import Actor
from audit.db import sql
from audit.log.journal import SETUP, Journal, journal_of, record
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from audit.policy.permissions import Permission, require
from audit.problems import INVALID

from ..gameplay.advance import advance
from ..models import Fund, FundVersion, Pool, Seat
from ..promotions import accounts, checks, describing, funds
from ..rules.promotions.changes import REQUEST_KIND, Action, Change
from ..rules.promotions.terms import KINDS, Drop, FundTerms, PoolKind
from ..seats import agreement
from ..state.table_state import TableState, lock_table

_SET_UP_LOCK = 0xB0B5
_FUND_TERMS = ("name", "drop", "least_pot", "least_players", "tables")


def add_fund(actor: Actor, **terms: Any) -> SignatureRequest:
    """Ask for a new fund. It takes no drop until it has a promotion."""
    require(actor, Permission.SET_UP_PROMOTIONS)
    _require_known(terms, _FUND_TERMS, "A fund")
    if missing := {"name", "drop", "least_pot"} - set(terms):
        raise INVALID(f"A fund needs its {min(missing)}.")
    return _ask(actor, Change(Action.ADD_FUND, after=_with_tables_in_order(terms)))


def change_fund(actor: Actor, fund: int, **terms: Any) -> SignatureRequest | None:
    """Ask to change some of a fund's terms. Return ``None`` if it has those already."""
    require(actor, Permission.SET_UP_PROMOTIONS)
    _require_known(terms, _FUND_TERMS, "A fund")
    before, after = _differences(funds.present_terms(fund).as_data(), _with_tables_in_order(terms))
    return _ask(actor, Change(Action.CHANGE_FUND, fund, None, before, after)) if after else None


def add_promotion(actor: Actor, fund: int, kind: str, **terms: Any) -> SignatureRequest:
    """Ask for a new bad beat or high hand, with a pool of its own in a fund."""
    require(actor, Permission.SET_UP_PROMOTIONS)
    if kind not in KINDS:
        raise INVALID(f"A promotion's kind is one of: {', '.join(KINDS)}.")
    defaults = {each.name: each.default for each in fields(KINDS[kind]) if each.name != "pool"}
    what = f"A {kind.replace('_', ' ')}"
    _require_known(terms, tuple(defaults), what)
    after = defaults | terms
    if missing := [name for name, value in after.items() if value is MISSING]:
        raise INVALID(f"{what} needs its {missing[0]}.")
    return _ask(actor, Change(Action.ADD_PROMOTION, fund, after=after | {"kind": str(kind)}))


def change_promotion(actor: Actor, pool: int, **terms: Any) -> SignatureRequest | None:
    """Ask to change some of a promotion's terms. Return ``None`` if it has those already."""
    require(actor, Permission.SET_UP_PROMOTIONS)
    present, promotion = funds.running_promotion(pool)
    known = tuple(each.name for each in fields(promotion) if each.name != "pool")
    _require_known(terms, known, f"A {promotion.kind.replace('_', ' ')}")
    before, after = _differences(promotion.as_data(), terms)
    change = Change(Action.CHANGE_PROMOTION, present.fund, pool, before, after)
    return _ask(actor, change) if after else None


def end_promotion(actor: Actor, pool: int) -> SignatureRequest:
    """Ask to end a promotion. Its money stays in its pool, until that is moved to another."""
    require(actor, Permission.SET_UP_PROMOTIONS)
    present, _ = funds.running_promotion(pool)
    return _ask(actor, Change(Action.END_PROMOTION, present.fund, pool))


def _require_known(terms: Mapping[str, Any], known: tuple[str, ...], what: str) -> None:
    if unknown := set(terms) - set(known):
        raise INVALID(f"{what} has no {min(unknown)}. It has: {', '.join(known)}.")


def _with_tables_in_order(terms: dict[str, Any]) -> dict[str, Any]:
    return terms | {"tables": sorted(set(terms["tables"]))} if "tables" in terms else terms


def _differences(
    present: Mapping[str, Any], wanted: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the terms that differ, as they are and as they are wanted."""
    after = {name: value for name, value in wanted.items() if value != present[name]}
    return {name: present[name] for name in after}, after


def _ask(actor: Actor, change: Change) -> SignatureRequest:
    _checked(change)
    details = asdict(change) | {"action": str(change.action)}
    with journal_of(SETUP, actor) as journal:
        return ChangeTerms.ask(journal, f"fund:{change.fund or 'new'}", None, **details)


def _checked(change: Change) -> tuple[FundTerms | None, FundTerms]:
    """Return a fund's terms without a change and with it, or refuse it as things stand now."""
    if change.pool:
        funds.running_promotion(change.pool)
    before = funds.present_terms(change.fund) if change.fund else None
    after = change.applied(before)
    checks.check(after, before)
    return before, after


class ChangeTerms(signatures.Act):
    """A new fund or promotion, a change to one, or a promotion's end.

    A hand in play keeps the terms that it was dealt under.
    """

    kind = REQUEST_KIND
    can_be_cancelled = True

    @property
    def change(self) -> Change:
        return Change(**self.details)

    def lock(self) -> None:
        sql.lock(_SET_UP_LOCK)

    def summary(self) -> signatures.Summary:
        return describing.summary_of(self.change)

    def carry_out(self, journal: Journal) -> None:
        before, wanted = _checked(self.change)
        tables = sorted({*wanted.tables, *(before.tables if before else ())})
        states = [lock_table(table, journal.actor) for table in tables]
        funds.lock([before.fund] if before else [])
        terms = self._with_its_rows(before, wanted)
        version = FundVersion.objects.create(fund_id=terms.fund, data=terms.as_data())
        accounts.open_accounts(terms)
        data = {"version": version.pk, "request": self.request.pk, "terms": terms.as_data()}
        record(SETUP, journal.actor, EntryKind.PROMOTION_SET, data)
        for state in states:
            _set_drop(state, terms.drop_for(state.table.pk, version.pk))

    def _with_its_rows(self, before: FundTerms | None, wanted: FundTerms) -> FundTerms:
        """Add any new fund or pool, keep their names up to date, and return the new terms."""
        change = self.change
        fund = before.fund if before else Fund.objects.create(name=wanted.name).pk
        new_pool = 0
        if change.action in (Action.ADD_FUND, Action.ADD_PROMOTION):
            kind = change.after.get("kind", PoolKind.RESERVE.value)
            new_pool = Pool.objects.create(fund_id=fund, kind=kind).pk
        terms = change.applied(before, fund, new_pool)
        Fund.objects.filter(pk=fund).update(name=terms.name)
        Pool.objects.filter(pk=terms.reserve).update(name=f"{terms.name} reserve")
        for promotion in terms.promotions:
            Pool.objects.filter(pk=promotion.pool).update(name=promotion.name)
        return terms


def _set_drop(state: TableState, drop: Drop | None) -> None:
    """Give a table its drop. If that is new or costs more, everybody sits out until they agree."""
    table = state.table
    old = Drop(**table.promotional_drop) if table.promotional_drop else None
    if drop == old:
        return
    table.promotional_drop = asdict(drop) if drop else None
    state.journal.write(EntryKind.TABLE_PROMOTIONS, {"version": drop.version if drop else None})
    if drop and (old is None or drop.costs_more_than(old)):
        for seat in state.seats.values():
            agreement.ask_again(state, seat, Seat.Change.STAKES_CHANGED)
    advance(state)
