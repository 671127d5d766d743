"""Turning each kind of thing that is signed into an item of the inbox."""

from audit import cases, signatures
from audit.actors import Role
from audit.cases import Case
from audit.log import entries
from audit.log.journal import table_chain
from audit.log.kinds import EntryKind
from audit.models import SignatureRequest
from payouts import jackpots
from payouts.cash import signed_payments
from payouts.currency import show
from payouts.models import Count, Payout, PayTable, Slip, TaxFlag

from ..history import awards
from ..models import Prize, Table
from ..pit import counts
from ..promotions import prizes
from ..wagers.pay_odds import bank_of
from .items import Item, Roster


class Sources(Roster):
    """A method for each kind of item. It looks up the names of staff and tables once."""

    def __init__(self) -> None:
        super().__init__()
        self.tables = dict(Table.objects.values_list("pk", "name"))
        self.payable = set(signed_payments.payable().values_list("pk", flat=True))

    def request(self, request: SignatureRequest) -> Item:
        summary = signatures.act_of(request).summary()
        answer = getattr(request, "signature", None)
        return Item(
            kind="request",
            number=request.pk,
            what=summary.what,
            amount=request.amount,
            before=summary.before,
            after=summary.after,
            at=request.at,
            asked_by=self.signer(request.asked_by),
            signed_by=self.signers(answer.staff) if answer and answer.given else [],
            waits_for=self._after_signing(request) if answer else Role.SUPERVISOR,
            refused_by=self.signer(answer.staff) if answer and not answer.given else None,
            reason=answer.reason if answer else "",
        )

    def _after_signing(self, request: SignatureRequest) -> Role | None:
        return Role.CASHIER if request.pk in self.payable else None

    def prize(self, payout: Payout) -> Item:
        next_signer = Role.CASHIER if payout.approved_by else Role.SUPERVISOR
        after = "It is in the player's account." if payout.player else "It is paid in cash."
        flags = TaxFlag.objects.filter(hand=payout.hand, seat=payout.seat, prize=payout.amount)
        closed = entries.first_of_hand(payout.hand, EntryKind.HAND_CLOSED)
        return Item(
            kind="prize",
            number=payout.pk,
            what=(
                f"Jackpot prize for a {payout.hand_class.replace('_', ' ')}: seat {payout.seat} "
                f"in hand {payout.hand} at {self.tables[payout.table]}"
            ),
            amount=payout.amount,
            before="The prize is held.",
            after=f"{after} It needs a tax form." if flags.exists() else after,
            at=closed.time if closed else None,
            table=payout.table,
            asked_by=self.signer(jackpots.dealer_of(payout)),
            signed_by=self.signers(payout.approved_by),
            waits_for=None if payout.paid or payout.refusal else next_signer,
            refused_by=self.signer(payout.refused_by),
            reason=payout.refusal,
        )

    def promotion_prize(self, prize: Prize) -> Item:
        """Describe a prize that is signed for, and is to be collected at the cage."""
        hit = prize.hit
        is_refused = prize.status == Prize.Status.RETURNED
        cashier = None if is_refused else prize.settled_by
        return Item(
            kind="promotion_prize",
            number=prize.pk,
            what=(
                f"Prize of {prize.claim.pool}: seat {prize.seat} in hand {hit.hand} at "
                f"{self.tables[hit.table]}"
            ),
            amount=prize.amount,
            before="The prize is held.",
            after=prizes.describe(prize),
            at=hit.at,
            table=hit.table,
            asked_by=self.signer(hit.dealer),
            signed_by=self.signers(prizes.signer_of(prize.claim), cashier),
            waits_for=Role.CASHIER if prize.status == Prize.Status.HELD else None,
            refused_by=self.signer(prize.settled_by) if is_refused else None,
            reason=prize.reason,
        )

    def count(self, count: Count) -> Item:
        last = (
            Count.objects.filter(table=count.table, pk__lt=count.pk)
            .exclude(signed_by=None)
            .order_by("pk")
            .last()
        )
        before = "It has never been counted."
        if last:
            before = f"It held {show(counts.total_of(last))} at its last count."
        drop = f"is in box {count.box}" if count.box else f"is {show(count.drop)}"
        return Item(
            kind="count",
            number=count.pk,
            what=f"Count of the tray at {self.tables[count.table]}",
            amount=counts.total_of(count),
            before=before,
            after=f"It holds {show(counts.total_of(count))}, and the drop {drop}.",
            table=count.table,
            at=count.at,
            asked_by=self.signer(count.counted_by),
            signed_by=self.signers(count.signed_by),
            waits_for=None if count.signed_by or count.refused_by else Role.SUPERVISOR,
            refused_by=self.signer(count.refused_by),
            reason=count.refusal,
        )

    def slip(self, slip: Slip) -> Item:
        places = ["The chips are in the cage.", "The chips are in the tray."]
        before, after = places if slip.kind == Slip.Kind.FILL else reversed(places)
        if slip.awaits and (slip.cashier or slip.dealer):
            before = "The chips are on their way."
        return Item(
            kind="slip",
            number=slip.number,
            what=f"{str(slip).capitalize()} at {self.tables[slip.table]}",
            amount=slip.amount,
            before=before,
            after=after,
            table=slip.table,
            at=slip.at,
            asked_by=self.signer(slip.supervisor),
            signed_by=self.signers(slip.cashier, slip.dealer),
            waits_for=Role(slip.awaits) if slip.awaits else None,
            refused_by=self.signer(_voider(slip)),
            reason=slip.void_reason,
        )

    def pay_table(self, pay_table: PayTable) -> Item:
        earlier = PayTable.objects.filter(name=pay_table.name, version__lt=pay_table.version)
        last = earlier.filter(approval__isnull=False).order_by("version").last()
        approval = getattr(pay_table, "approval", None)
        refusal = getattr(pay_table, "refusal", None)
        return Item(
            kind="pay_table",
            number=pay_table.pk,
            what=f"Pay table {pay_table}",
            before=_odds_in_words(last, pay_table) if last else "There is no such pay table.",
            after=_odds_in_words(pay_table, last),
            asked_by=self.signer(pay_table.proposed_by),
            signed_by=self.signers(approval.staff) if approval else [],
            waits_for=None if approval or refusal else Role.SUPERVISOR,
            refused_by=self.signer(refusal.staff) if refusal else None,
            reason=refusal.reason if refusal else "",
        )

    def award(self, case: Case) -> Item:
        """Describe a case's latest award."""
        award = next(event for event in reversed(case.events) if event.kind == cases.Kind.UPHELD)
        later = {event.kind: event for event in case.events if event.pk > award.pk}
        approved = later.get(cases.Kind.APPROVED)
        declined = later.get(cases.Kind.DECLINED)
        before, after = awards.before_and_after(case)
        return Item(
            kind="award",
            number=case.dispute.pk,
            what=f"Award in case {case.dispute.pk}, on hand {case.dispute.hand}",
            amount=awards.amount_of(award),
            before=before,
            after=after,
            table=case.dispute.table,
            at=award.at,
            asked_by=self.signer(award.staff),
            signed_by=self.signers(approved.staff) if approved else [],
            waits_for=None if approved or declined else Role.SUPERVISOR,
            refused_by=self.signer(declined.staff) if declined else None,
            reason=declined.text if declined else "",
        )


def _voider(slip: Slip) -> int | None:
    """Return the supervisor who made a slip void, if it is."""
    if not slip.void_reason:
        return None
    voids = entries.since(table_chain(slip.table), slip.at, EntryKind.SLIP_VOIDED)
    own = (entry for entry in voids if entry.data["slip"] == slip.number)
    return next((entry.content["actor"].get("staff") for entry in own), None)


def _odds_in_words(pay_table: PayTable, other: PayTable | None) -> str:
    """List a pay table's odds. Beside another, list only those that differ."""
    names = bank_of(pay_table.game).line_names
    lines = [
        f"{name} {odds}:1"
        for place, (name, odds) in enumerate(zip(names, pay_table.pays, strict=True))
        if other is None or other.pays[place] != odds
    ]
    return f"It pays {', '.join(lines)}." if lines else "The odds are the same."
