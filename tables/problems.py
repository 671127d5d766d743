"""The problems with which a command at a table can be refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from audit.problems import CATALOGUE, Problem, Refusal
from payouts.currency import money_refusal

from .rules.errors import Illegal

NO_ACCEPTOR = Problem("no_note_acceptor", 403, "This kiosk is not marked to take notes")
BAD_CODE = Problem("bad_enrolment_code", 401, "The enrolment code is wrong, used or expired")
NOT_YOUR_TABLE = Problem("not_your_table", 403, "This is for the table's own dealer or shoe")
NOT_YOUR_SEAT = Problem("not_your_seat", 403, "The seat is somebody else's")

WRONG_KIND = Problem("wrong_table_kind", 409, "This is for the other kind of table")
WRONG_LEVEL = Problem("wrong_tracking", 409, "This is for another level of tracking")
IN_TOURNAMENT = Problem("tournament_table", 409, "This is not done at a tournament's table")
ON_HOLD = Problem("table_on_hold", 409, "The tournament has the table wait")
TOURNAMENT_STAGE = Problem("tournament_stage", 409, "The tournament does not allow this now")
ALREADY_ENTERED = Problem("already_entered", 409, "The player has entered this tournament")
NOT_OPEN = Problem("table_not_open", 409, "The table is not open")
OCCUPIED = Problem("table_occupied", 409, "The table still has players")
DEALER_BUSY = Problem("dealer_busy", 409, "The dealer or the table is signed on elsewhere")
FROZEN = Problem("table_frozen", 409, "The table is waiting for a supervisor")
NOT_FROZEN = Problem("table_not_frozen", 409, "The floor has not been called")
FLOOR_CALLED = Problem("floor_called", 409, "The cards disagree with the deal", recorded=True)
STAKES_CHANGED = Problem("stakes_changed", 409, "Players must agree to new stakes", recorded=True)
SEAT_TAKEN = Problem("seat_taken", 409, "The seat is taken")
ALREADY_SEATED = Problem("already_seated", 409, "The player has a seat at this table")
ALREADY_WAITING = Problem("already_waiting", 409, "The player is on that list")
FAVOURS_PLAYER = Problem("favours_player", 409, "The pay table favours the player")
SEAT_IN_HAND = Problem("seat_in_hand", 409, "The seat is in a hand that has not been paid")
HAND_IN_PLAY = Problem("hand_in_play", 409, "A hand is in play")
NO_HAND = Problem("no_such_hand_in_play", 409, "That hand is not in play")
TOO_FEW_PLAYERS = Problem("too_few_players", 409, "Too few players are ready")
STALE_TURN = Problem("stale_turn", 409, "The turn is over")
OUT_OF_TURN = Problem("out_of_turn", 409, "It is somebody else's turn")
NEWER_VERSION = Problem("newer_version", 409, "The hand was dealt by a later release")
STALE_COMMITMENT = Problem("stale_commitment", 409, "That is not the next hand's commitment")
ALREADY_ADDED = Problem("randomness_already_added", 409, "The seat has added its randomness")
RECEIPT_NOT_READY = Problem("receipt_not_ready", 409, "The hand is not signed yet: ask again")
NO_RECEIPT = Problem("no_receipt", 409, "The hand has no receipt")
HAND_OVER = Problem("hand_over", 409, "The hand is over")

ILLEGAL_ACTION = Problem("illegal_action", 422, "The rules do not allow this now")
OUT_OF_RANGE = Problem("amount_out_of_range", 422, "The amount is too small or too large")
REPORT_REFUSED = Problem("report_refused", 422, "The report cannot apply now")
REPLAY_REFUSED = Problem("replay_refused", 422, "The corrected hand cannot be played")
FAILS_CHECK = Problem("fails_check", 422, "The hand's record fails its check")
DOES_NOT_QUALIFY = Problem("does_not_qualify", 422, "The hands win no promotion")
CANNOT_UNDO = Problem("cannot_undo", 409, "There is nothing that can be taken back")
NOT_IN_HAND = Problem("not_in_hand", 422, "The seat was not dealt in")
WRONG_CARDS = Problem("wrong_cards", 422, "These are not the cards held")
CARD_PROBLEMS = (
    Problem("unknown_card", 422, "That is not a card of this game"),
    Problem("duplicate_card", 422, "The card is in play already"),
    Problem("wrong_card_count", 422, "Too many cards, or too few"),
    WRONG_CARDS,
    Problem("cards_required", 422, "The cards must be named"),
)
INVALID_SETUP = Problem("invalid_setup", 422, "The game cannot be dealt on these terms")
SETUP_PROBLEMS = (
    Problem("unknown_game", 422, "There is no such game"),
    Problem("invalid_option", 422, "A house option is unknown or wrong"),
    Problem("invalid_stakes", 422, "The stakes do not suit the game"),
    INVALID_SETUP,
)


@contextmanager
def by_the_rules() -> Iterator[None]:
    """Turn the rules' refusals into the problems of the same code."""
    try:
        yield
    except Illegal as error:
        raise refusal_for(error) from None


def refusal_for(error: Illegal) -> Refusal:
    """Return the problem of the same code as a refusal of the rules, with its amounts as money."""
    problem = CATALOGUE[error.code]
    if error.amounts:
        return money_refusal(problem, error.template, **error.amounts)
    return problem(error.reason)
