"""The books.

Triggers keep each balance equal to its legs, make each posting sum to zero in one unit, and refuse
any change to a posting or a leg.
"""

from enum import StrEnum

from django.db import models

from audit.models import Watched

NEVER_OVERDRAWN = ["player", "seat", "carry", "due", "payout", "claim", "prizes", "stack"]


class Currency(Watched):
    """What the books' amounts are counted in. The last row holds, and earlier ones are kept."""

    code = models.TextField()
    decimals = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.code} with {self.decimals} decimals"


class Account(models.Model):
    """An account in the books, with its running balance.

    A balance is what the casino owes, or has earned. Cash that it holds is negative.
    """

    class Kind(models.TextChoices):
        PLAYER = "player"
        SEAT = "seat"
        CASH = "cash"
        CHIPS = "chips"  # In people's pockets.
        HOUSE = "house"
        TIPS = "tips"
        VARIANCE = "variance"
        CARRY = "carry"
        UNCLAIMED = "unclaimed"  # Owed to guests who have left.
        ADJUSTMENTS = "adjustments"  # What disputes have cost the house, or brought back to it.
        DUE = "due"  # To be paid in cash by the cashier.
        OWED = "owed"  # An overpayment that has yet to be collected.
        RAKE = "rake"
        METER = "meter"
        CONTRIBUTION = "contribution"  # What one table has added to a meter.
        PAYOUT = "payout"  # A jackpot that waits for a supervisor.
        POOL = "pool"  # A promotion's seeds and transfers, less its prizes.
        POOL_DROP = "pool_drop"  # What one table has dropped into a pool.
        CLAIM = "claim"  # A promotion's prizes, until they are paid.
        HELD = "held"  # Other money that waits for a second signature.
        IMPORTED = "imported"  # The other side of balances that came from another system.
        TRAY = "tray"  # The house's own chips at a table, and those that the cage has sent out.
        SHORTAGE = "shortage"  # What counts have found missing.
        PRIZES = "prizes"  # A tournament's prize pool and bounties, until they are paid.
        FEES = "fees"  # A tournament's fees, less what its guarantee cost.
        # These two hold a tournament's chips, which are not money.
        STACK = "stack"
        ISSUE = "issue"

    # The kind and its owner: "player:7", "house:3", "cash:cage".
    name = models.CharField(primary_key=True, max_length=40)
    kind = models.CharField(max_length=16, choices=Kind)
    balance = models.BigIntegerField(default=0, editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="no_overdraft",
                condition=models.Q(balance__gte=0) | ~models.Q(kind__in=NEVER_OVERDRAWN),
            )
        ]

    def __str__(self) -> str:
        return self.name


class PostingKind(StrEnum):
    """Why money moved. The values are stored for good, so one is never changed or removed."""

    # At the cage.
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    REDEMPTION = "redemption"
    UNCLAIMED_PAID = "unclaimed_paid"
    CAGE_REVERSAL = "cage_reversal"
    DRAWER_VARIANCE = "drawer_variance"
    MERGE = "merge"
    OPENING_BALANCE = "opening_balance"

    # At a seat.
    BUY_IN = "buy_in"
    ADD_ON = "add_on"
    BORROWING = "borrowing"
    CASH_OUT = "cash_out"
    HAND_IN_PAID = "hand_in_paid"
    HAND_IN_REFUSED = "hand_in_refused"
    TABLE_CHANGE = "table_change"
    CHIPS_BROUGHT = "chips_brought"
    CHIPS_TAKEN = "chips_taken"
    TIP = "tip"
    TIP_UNDONE = "tip_undone"
    RECOUNT = "recount"
    REVERSAL = "reversal"
    UNFOLLOWED_PLAY = "unfollowed_play"

    # For a hand.
    SETTLEMENT = "settlement"
    TIME_CHARGE = "time_charge"
    CARRY_RETURNED = "carry_returned"
    CORRECTION = "correction"

    # For a jackpot.
    SIDE_BETS = "side_bets"
    JACKPOT = "jackpot"
    JACKPOT_PAID = "jackpot_paid"
    JACKPOT_REFUSED = "jackpot_refused"
    SEED = "seed"

    # For a promotion.
    PROMOTION_WON = "promotion_won"
    PROMOTION_PAID = "promotion_paid"
    PROMOTION_RETURNED = "promotion_returned"
    POOL_TRANSFER = "pool_transfer"

    # For a tournament: money, and then its chips.
    TOURNAMENT_ENTRY = "tournament_entry"
    TOURNAMENT_REBUY = "tournament_rebuy"
    TOURNAMENT_ADD_ON = "tournament_add_on"
    TOURNAMENT_REFUND = "tournament_refund"
    TOURNAMENT_PRIZE = "tournament_prize"
    GUARANTEE = "guarantee"
    CHIPS_ISSUED = "chips_issued"
    CHIPS_WITHDRAWN = "chips_withdrawn"
    CHIPS_RESTORED = "chips_restored"
    CHIP_RACE = "chip_race"

    # For a table's tray.
    FILL = "fill"
    CREDIT = "credit"
    OPENER = "opener"
    CLOSER = "closer"
    SHORTAGE = "shortage"
    DROP = "drop"
    DROP_BOXED = "drop_boxed"
    COUNTED_WIN = "counted_win"

    # For a dispute.
    ADJUSTMENT = "adjustment"
    DISPUTE_PAID = "dispute_paid"
    DISPUTE_COLLECTED = "dispute_collected"


class Posting(models.Model):
    """One movement of money, made of legs that sum to zero."""

    kind = models.CharField(max_length=24)
    at = models.DateTimeField()
    hand = models.PositiveBigIntegerField(null=True)
    # Where it belongs in the reports. All of this is in its log entry too.
    day = models.DateField(db_index=True)
    staff = models.PositiveBigIntegerField(null=True)
    table = models.PositiveBigIntegerField(null=True)
    game = models.CharField(max_length=20, blank=True)
    dealer = models.PositiveBigIntegerField(null=True)
    shift = models.PositiveBigIntegerField(null=True)
    # Fixed at the start, so that no leg can be added to a posting afterwards.
    leg_count = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.CheckConstraint(name="two_legs_or_more", condition=models.Q(leg_count__gte=2))
        ]
        indexes = [
            models.Index(
                name="posting_shift", fields=["shift"], condition=models.Q(shift__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"posting {self.pk}"


class Leg(models.Model):
    """What one posting adds to one account, or takes from it."""

    posting = models.ForeignKey(Posting, models.PROTECT, related_name="legs")
    account = models.ForeignKey(Account, models.PROTECT, related_name="legs", db_index=False)
    amount = models.BigIntegerField()

    class Meta:
        constraints = [
            models.CheckConstraint(name="leg_moves_money", condition=~models.Q(amount=0))
        ]
        indexes = [models.Index(name="leg_statement", fields=["account", "id"])]

    def __str__(self) -> str:
        return f"{self.account_id} {self.amount:+}"
