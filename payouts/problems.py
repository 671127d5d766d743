"""The refusals of the cage and the books."""

from audit.problems import Problem

WRONG_PIN = Problem("wrong_pin", 403, "Wrong card number or PIN", recorded=True)
LOCKED_OUT = Problem("locked_out", 403, "Too many wrong PINs", recorded=True)
INSUFFICIENT_FUNDS = Problem("insufficient_funds", 409, "The balance does not cover the amount")
BALANCE_LIMIT = Problem("balance_limit", 409, "The balance would pass the greatest allowed")
EXCLUDED = Problem("self_excluded", 403, "The player has excluded themselves")
BARRED = Problem("barred", 403, "The room has barred the player")
CLOSED = Problem("account_closed", 409, "The player's account is closed")
UNDER_AGE = Problem("under_age", 403, "The person is too young to play")
KNOWN_ALREADY = Problem("already_registered", 409, "The person seems to be registered already")
IDENTITY_NEEDED = Problem("identity_required", 409, "The person must say or show who they are")
NO_DRAWER = Problem("no_drawer", 409, "The cashier has no drawer open")
KIOSK_LIMIT = Problem("kiosk_limit", 409, "Kiosks take no more from this player today")
IMPORT_REFUSED = Problem("import_refused", 422, "The file cannot be imported")
LOSS_LIMIT = Problem("loss_limit", 409, "The player's daily loss limit does not allow it")
WRONG_STAGE = Problem("wrong_stage", 409, "The slip, count or payout is not at that stage")

# Why a player can be refused a seat, chips or a deposit.
NOT_ADMITTED = (EXCLUDED, BARRED, CLOSED)
