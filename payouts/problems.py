"""The refusals of the cage and the books."""

from audit.problems import Problem

WRONG_PIN = Problem("wrong_pin", 403, "Wrong card number or PIN", recorded=True)
LOCKED_OUT = Problem("locked_out", 403, "Too many wrong PINs", recorded=True)
INSUFFICIENT_FUNDS = Problem("insufficient_funds", 409, "The balance does not cover the amount")
BALANCE_LIMIT = Problem("balance_limit", 409, "The balance would pass the greatest allowed")
EXCLUDED = Problem("self_excluded", 403, "The player has excluded themselves")
LOSS_LIMIT = Problem("loss_limit", 409, "The player's daily loss limit does not allow it")
WRONG_STAGE = Problem("wrong_stage", 409, "The slip, count or payout is not at that stage")
