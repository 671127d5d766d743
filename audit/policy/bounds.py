"""The bounds of what can be entered: the same for the API, the console and the services."""

from typing import NamedTuple

from ..problems import INVALID


class Range(NamedTuple):
    """The whole numbers from ``least`` to ``most``, both included."""

    least: int
    most: int

    def check(self, value: int, what: str) -> None:
        """Refuse a value outside the range. ``what`` begins the sentence."""
        if not self.least <= value <= self.most:
            raise INVALID(f"{what} must be from {self.least:,} to {self.most:,}.")


# Money, in minor units.
MONEY = Range(1, 10**12)
MONEY_OR_NONE = Range(0, MONEY.most)

# A table's set-up.
SEAT = Range(1, 99)
HANDS_PER_GAME = Range(1, 1000)
TIME_CHARGE_MINUTES = Range(1, 1440)
CLOCK_SECONDS = Range(1, 3600)
TIME_BANK_SECONDS = Range(0, 3600)
PAUSE_SECONDS = Range(0, 600)
ABANDON_SECONDS = Range(1, 86400)
EDGE = Range(0, 5000)  # In hundredths of a percent.
ROUNDS_PER_HOUR = Range(1, 600)

# The pit and the cage.
ODDS = Range(0, 1000)
CALL_ANTES = Range(1, 2)
JACKPOT_SHARE = Range(0, 10_000)  # In hundredths of a percent.
CHIPS_OF_ONE_VALUE = Range(0, 10**6)
ROTATION_TABLES = Range(0, 20)
ROTATION_DEALERS = Range(0, 40)
ROTATION_MINUTES = Range(1, 600)
DAYS_EXCLUDED = Range(1, 36_525)
IMPORTED_ROWS = Range(1, 100_000)
REPLAY_LINES = Range(0, 1000)
COMPS_PER_HOUR = Range(0, 10**9)  # In minor units.
COMP_SHARE = Range(0, 10_000)  # In hundredths of a percent.

# Promotions.
SHARE = Range(0, 10_000)  # In hundredths of a percent.
PLAYERS_DEALT_IN = Range(2, 10)
PERIOD_MINUTES = Range(5, 1440)
FUND_TABLES = Range(0, 200)
FUND_PROMOTIONS = Range(0, 8)

# Tournaments.
TOURNAMENT_PLAYERS = Range(2, 2000)  # At one time.
TOURNAMENT_ENTRIES = Range(1, 10_000)
TOURNAMENT_CHIPS = Range(1, 10**7)  # For an entry, a rebuy or an add-on.
TOURNAMENT_MONEY = Range(0, 10**10)
LEVELS = Range(1, 100)
LEVEL_NUMBER = Range(0, 200)
LEVEL_SECONDS = Range(1, 86_400)
LEVEL_STAKE = Range(0, 10**10)
RE_ENTRIES = Range(1, 100)
PRIZE_BANDS = Range(0, 50)
PLACES_PAID = Range(1, 500)
TOURNAMENT_NAME_LENGTH = 36  # Its tables add their numbers to it.

# Each webhook may take a thread of the chores process.
WEBHOOKS = Range(0, 16)

# The longest that each text can be, in characters.
NAME_LENGTH = 60  # Of a table, a device, a jackpot, a pay table or a rotation.
GAME_NAME_LENGTH = 20  # At a rated table.
PLAYER_NAME_LENGTH = 100
GUEST_NAME_LENGTH = 40
USERNAME_LENGTH = 150
PASSWORD_LENGTH = 200
ONE_TIME_CODE_LENGTH = 10
CARD_NUMBER_LENGTH = 32
DOCUMENT_LENGTH = 60
PHONE_LENGTH = 30
EMAIL_LENGTH = 254
ADDRESS_LENGTH = 300
OTHER_ID_LENGTH = 64
BOX_LENGTH = 20
REASON_LENGTH = 300
CASE_TEXT_LENGTH = 4000
REPLAY_LINE_LENGTH = 200
SWAP_LENGTH = 20
URL_LENGTH = 500
