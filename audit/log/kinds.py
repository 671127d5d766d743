"""Every kind of log entry. ``docs/record.md`` says on which chain each is written."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any


class EntryKind(StrEnum):
    """What an entry records. The values are stored for good, so one is never changed or removed."""

    POSTING = "posting"

    HAND_CANCELLED = "hand.cancelled"
    HAND_CLOSED = "hand.closed"
    HAND_CORRECTED = "hand.corrected"
    HAND_DEAL_UNDONE = "hand.deal_undone"
    HAND_MOVE = "hand.move"
    HAND_RESTATED = "hand.restated"
    HAND_RULED = "hand.ruled"
    HAND_STARTED = "hand.started"
    HAND_STRUCK = "hand.struck"

    SHUFFLE_ADDED = "shuffle.added"
    SHUFFLE_COMMITTED = "shuffle.committed"

    SEAT_ANSWERED = "seat.answered"
    SEAT_ANTED = "seat.anted"
    SEAT_CAME_BACK = "seat.came_back"
    SEAT_COUNTED = "seat.counted"
    SEAT_KNOCKED_OUT = "seat.knocked_out"
    SEAT_LEAVING = "seat.leaving"
    SEAT_LEFT = "seat.left"
    SEAT_RATED = "seat.rated"
    SEAT_RECOUNTED = "seat.recounted"
    SEAT_SAT_OUT = "seat.sat_out"
    SEAT_STRADDLES = "seat.straddles"
    SEAT_TAKEN = "seat.taken"
    SEAT_TIP_UNDONE = "seat.tip_undone"
    SEAT_VOUCHED = "seat.vouched"

    TABLE_BOMB_REQUESTED = "table.bomb_requested"
    TABLE_BUTTON = "table.button"
    TABLE_CHANGED = "table.changed"
    TABLE_CREATED = "table.created"
    TABLE_GAME = "table.game"
    TABLE_GAP = "table.gap"
    TABLE_LEVEL = "table.level"
    TABLE_PROMOTIONS = "table.promotions"
    TABLE_STATUS = "table.status"
    TABLE_TRACKING = "table.tracking"

    FLOOR_CALLED = "floor.called"
    FLOOR_KILLED = "floor.killed"
    FLOOR_OVERRULED = "floor.overruled"
    FLOOR_RESUMED = "floor.resumed"
    FLOOR_VOIDED = "floor.voided"

    CLOCK_CALLED = "clock.called"
    CLOCK_EXTENDED = "clock.extended"
    CLOCK_STOPPED = "clock.stopped"

    DEALER_SIGNED_OFF = "dealer.signed_off"
    DEALER_SIGNED_ON = "dealer.signed_on"

    STAFF_ADDED = "staff.added"
    STAFF_BADGE_REFUSED = "staff.badge_refused"
    STAFF_BADGE_SET = "staff.badge_set"
    STAFF_DISABLED = "staff.disabled"
    STAFF_PASSWORD_SET = "staff.password_set"  # noqa: S105
    STAFF_SIGN_IN_FAILED = "staff.sign_in_failed"
    STAFF_SIGNED_IN = "staff.signed_in"
    STAFF_SIGNED_OUT = "staff.signed_out"
    STAFF_TOTP_SET = "staff.totp_set"

    PLAYER_BAR_LIFTED = "player.bar_lifted"
    PLAYER_BARRED = "player.barred"
    PLAYER_CARD_REPLACED = "player.card_replaced"
    PLAYER_CASH_FLAGGED = "player.cash_flagged"
    PLAYER_CHANGED = "player.changed"
    PLAYER_CLOSED = "player.closed"
    PLAYER_ERASED = "player.erased"
    PLAYER_EXCLUDED = "player.excluded"
    PLAYER_LIMIT_SET = "player.limit_set"
    PLAYER_MERGED = "player.merged"
    PLAYER_PIN_CHANGED = "player.pin_changed"
    PLAYER_PIN_REFUSED = "player.pin_refused"
    PLAYER_PIN_RESET = "player.pin_reset"
    PLAYER_REGISTERED = "player.registered"
    PLAYER_REOPENED = "player.reopened"
    PLAYER_SIGNED_IN = "player.signed_in"
    PLAYER_SIGNED_OUT = "player.signed_out"
    PLAYER_UNLOCKED = "player.unlocked"

    IMPORT_POSTED = "import.posted"

    COMPS_EARNED = "comps.earned"
    COMPS_RATE_SET = "comps.rate_set"
    COMPS_REDEEMED = "comps.redeemed"
    COMPS_REVERSED = "comps.reversed"

    CASH_NOTED = "cash.noted"
    PRIZE_FLAGGED = "prize.flagged"

    DRAWER_CLOSED = "drawer.closed"
    DRAWER_EMPTIED = "drawer.emptied"
    DRAWER_OPENED = "drawer.opened"

    BOX_COUNTED = "box.counted"
    BOX_SEALED = "box.sealed"

    DEVICE_ACCEPTOR_SET = "device.acceptor_set"
    DEVICE_ADDED = "device.added"
    DEVICE_ENROLLED = "device.enrolled"
    DEVICE_RENAMED = "device.renamed"
    DEVICE_REVOKED = "device.revoked"

    SERVICE_ACCOUNT_ADDED = "service_account.added"
    SERVICE_ACCOUNT_REVOKED = "service_account.revoked"

    WEBHOOK_ADDED = "webhook.added"
    WEBHOOK_PAUSED = "webhook.paused"
    WEBHOOK_REMOVED = "webhook.removed"
    WEBHOOK_RESUMED = "webhook.resumed"

    RECORD_CASE_PRINTED = "record.case_printed"
    RECORD_EXPORTED = "record.exported"
    RECORD_HANDS_EXPORTED = "record.hands_exported"
    RECORD_ARCHIVED = "record.archived"
    RECORD_LOSS = "record.loss"
    RECORD_RECOVERED = "record.recovered"
    RECORD_REPORT_EXPORTED = "record.report_exported"
    RECORD_VERIFIED = "record.verified"
    RECORD_VERIFY_ASKED = "record.verify_asked"

    CURRENCY_CORRECTED = "currency.corrected"

    DISPUTE_ADDED = "dispute.added"

    REVIEW_CASE_OPENED = "review.case_opened"
    REVIEW_DISMISSED = "review.dismissed"
    REVIEW_LISTED = "review.listed"
    REVIEW_RAN = "review.ran"

    PAY_TABLE_ADDED = "pay_table.added"
    PAY_TABLE_APPROVED = "pay_table.approved"
    PAY_TABLE_REFUSED = "pay_table.refused"

    SIGNATURE_ASKED = "signature.asked"
    SIGNATURE_GIVEN = "signature.given"
    SIGNATURE_REFUSED = "signature.refused"

    SLIP_REQUESTED = "slip.requested"
    SLIP_SIGNED = "slip.signed"
    SLIP_VOIDED = "slip.voided"

    COUNT_ENTERED = "count.entered"
    COUNT_REFUSED = "count.refused"
    COUNT_SHIFT_CLOSED = "count.shift_closed"
    COUNT_SHIFT_OPENED = "count.shift_opened"
    COUNT_SIGNED = "count.signed"

    JACKPOT_ADDED = "jackpot.added"
    JACKPOT_APPROVED = "jackpot.approved"
    JACKPOT_CHANGED = "jackpot.changed"
    JACKPOT_HELD = "jackpot.held"
    JACKPOT_HIT = "jackpot.hit"
    JACKPOT_REFUSED = "jackpot.refused"

    PROMOTION_CONFIRMED = "promotion.confirmed"
    PROMOTION_HIT = "promotion.hit"
    PROMOTION_MISSED = "promotion.missed"
    PROMOTION_SET = "promotion.set"
    PROMOTION_WITHDRAWN = "promotion.withdrawn"
    PROMOTION_WON = "promotion.won"

    TOURNAMENT_CANCELLED = "tournament.cancelled"
    TOURNAMENT_CLOCK = "tournament.clock"
    TOURNAMENT_CLOSED = "tournament.closed"
    TOURNAMENT_CREATED = "tournament.created"
    TOURNAMENT_DEAL_AGREED = "tournament.deal_agreed"
    TOURNAMENT_DEAL_MADE = "tournament.deal_made"
    TOURNAMENT_DEAL_OFF = "tournament.deal_off"
    TOURNAMENT_DEAL_PROPOSED = "tournament.deal_proposed"
    TOURNAMENT_DRAWN = "tournament.drawn"
    TOURNAMENT_ENTERED = "tournament.entered"
    TOURNAMENT_FINISHED = "tournament.finished"
    TOURNAMENT_HAND_FOR_HAND = "tournament.hand_for_hand"
    TOURNAMENT_OPENED = "tournament.opened"
    TOURNAMENT_OUT = "tournament.out"
    TOURNAMENT_REFUNDED = "tournament.refunded"
    TOURNAMENT_REOPENED = "tournament.reopened"
    TOURNAMENT_SEATED = "tournament.seated"
    TOURNAMENT_STARTED = "tournament.started"
    TOURNAMENT_TEMPLATE_REMOVED = "tournament.template_removed"
    TOURNAMENT_TEMPLATE_SAVED = "tournament.template_saved"
    TOURNAMENT_UNDONE = "tournament.undone"

    WAIT_CALLED = "wait.called"
    WAIT_JOINED = "wait.joined"
    WAIT_LAPSED = "wait.lapsed"
    WAIT_LEFT = "wait.left"
    WAIT_SEATED = "wait.seated"

    INTEREST_CLOSED = "interest.closed"
    INTEREST_OPENED = "interest.opened"
    MUST_MOVE_SET = "must_move.set"

    ROWS_CHANGED = "rows.changed"
    ROWS_VOUCHED = "rows.vouched"

    ROTATION_PUSHED = "rotation.pushed"
    ROTATION_SET = "rotation.set"

    DEMO_CREATED = "demo.created"
    DEMO_STAGED = "demo.staged"


_KINDS_OF_PLAY = frozenset(
    {
        EntryKind.SHUFFLE_COMMITTED,
        EntryKind.SHUFFLE_ADDED,
        EntryKind.SEAT_ANTED,
        EntryKind.HAND_STARTED,
        EntryKind.HAND_MOVE,
        EntryKind.HAND_CLOSED,
    }
)


def is_play(kind: str, data: Mapping[str, Any]) -> bool:
    """Say whether an entry is of the ordinary play of a hand, from its shuffle to its payment.

    Such entries are nearly all of the log. They are stored packed, are not in its index, and
    are all that leaves the database for an archive.
    """
    return kind in _KINDS_OF_PLAY or (kind == EntryKind.POSTING and data["kind"] == "settlement")


def may_be_play(kinds: Collection[str]) -> bool:
    """Say whether an entry of one of these kinds can be of the play. No kinds stand for all."""
    return not kinds or EntryKind.POSTING in kinds or not _KINDS_OF_PLAY.isdisjoint(kinds)
