"""The one table of permissions, and of the roles that hold each.

A route and a console page each name a permission, and so does the service that they call. A
permission goes by role alone: the service also checks that the table is the dealer's own, and the
seat or the account the player's own. A service account holds what its scopes grant instead.
"""

from collections.abc import Collection
from enum import Enum, StrEnum

from ..actors import EVERYONE, KIOSKS, STAFF, Actor, Role
from ..problems import FORBIDDEN

AUDITOR = Role.AUDITOR
CASHIER = Role.CASHIER
DEALER = Role.DEALER
PLAYER = Role.PLAYER
SHOE = Role.SHOE
SUPERVISOR = Role.SUPERVISOR


class Permission(Enum):
    """Something that can be done, in words, followed by the roles that may do it."""

    # Anybody, and any token.
    ENTER = "sign in, enrol a device, and read the room's name", Role.ANONYMOUS
    SEE_ROOM = "see the games, pay tables, jackpots, promotions and checkpoints", *EVERYONE
    SEE_TABLES = "watch any table", *EVERYONE
    SEE_BOARD = "see the lobby board", *STAFF, Role.BOARD
    KEEP_OWN_ACCOUNT = "change their own password and PIN, and sign out", *STAFF
    USE_KIOSK = "sign a player in and out", *KIOSKS
    TAKE_NOTES = "take a deposit, at a kiosk that has a note acceptor", *KIOSKS
    SEE_OWN_DEPOSITS = "see what they have just paid in at a kiosk", PLAYER
    CHANGE_OWN_PIN = "change their own PIN at a kiosk", PLAYER
    INVITE_BOTS = "seat the demo's bots", PLAYER

    # At a table.
    RUN_TABLE = "open, pause and close a table, and sign its dealer on and off", SUPERVISOR, DEALER
    DEAL = "deal a live table, and record its chips and irregularities", DEALER
    ACT = "answer a turn", PLAYER, DEALER, SHOE
    BUY_IN = "take a seat, add chips, come back and straddle", PLAYER, DEALER
    ADD_RANDOMNESS = "add their own randomness to the next shuffle", PLAYER
    LEAVE_SEAT = "sit a player out, or cash one out", PLAYER, DEALER, SUPERVISOR
    REQUEST_BOMB_POT = "ask for the next hand to be a bomb pot", PLAYER, DEALER, SUPERVISOR
    CALL_FLOOR = "freeze a table until a supervisor comes", DEALER, PLAYER, SUPERVISOR
    OVERRIDE = "resume a table, overrule, and kill or void a hand", SUPERVISOR
    AMEND_RECORD = "correct a paid hand, and record a gap", SUPERVISOR
    RATE_PLAYERS = "enter a seat's average bet at a rated table", DEALER, SUPERVISOR
    STRIKE_HANDS = "strike out a hand that was not followed", DEALER, SUPERVISOR

    # In the pit.
    SEE_WAITING_LISTS = "see who is waiting", *STAFF, PLAYER
    KEEP_WAITING_LISTS = "put somebody on a list, or take them off", PLAYER, DEALER, SUPERVISOR
    MOVE_PLAYERS = "move a player to another table", PLAYER, SUPERVISOR
    SEE_MUST_MOVE = "see the must-move tables, and who is due to move", *STAFF
    ARRANGE_GAMES = "open and close a list of interest, and make a table must-move", SUPERVISOR
    SEE_ROTATIONS = "see the dealers' rotations", *STAFF
    ROTATE_DEALERS = "set and push a rotation", SUPERVISOR
    SEE_TRAYS = "see a table's counts and slips", *STAFF
    COUNT_TRAY = "count a tray", DEALER
    SIGN_COUNTS = "sign a dealer's count", SUPERVISOR
    COUNT_CASH = "count a drop box, or a drawer", CASHIER, SUPERVISOR
    REQUEST_SLIPS = "ask for a fill or a credit, or void one", SUPERVISOR
    SIGN_SLIPS = "sign for the chips of a fill or a credit", CASHIER, DEALER
    SEE_PAYOUTS = "see what waits for a signature", SUPERVISOR, CASHIER, AUDITOR
    COUNTERSIGN = "give or refuse the second signature that another has asked for", SUPERVISOR
    SIGN_PAYOUTS = "sign for a jackpot prize, at the stage that is theirs", SUPERVISOR, CASHIER
    APPROVE_PRIZES = "approve or refuse a prize, before the cashier pays it", SUPERVISOR

    # Tournaments.
    SEE_TOURNAMENTS = "see the tournaments, their clocks and their results", *EVERYONE, Role.BOARD
    ENTER_TOURNAMENTS = "enter a tournament, rebuy, add on, or take an entry back", PLAYER, CASHIER
    DIRECT_TOURNAMENTS = "set a tournament up, and run its clock, tables and deals", SUPERVISOR
    RECORD_KNOCKOUTS = "say who is out at a tournament's live table", DEALER, SUPERVISOR
    DECLINE_REBUYS = "go out of a tournament without waiting to rebuy", PLAYER
    ANSWER_DEALS = "agree to a deal or turn it down, or take a player's answer", PLAYER, SUPERVISOR

    # At the cage.
    FIND_PLAYERS = "search the players", CASHIER, SUPERVISOR, AUDITOR
    SEE_ACCOUNTS = "see a player's balance and statement", CASHIER, SUPERVISOR, AUDITOR, PLAYER
    REGISTER_PLAYERS = "register a player, and change their details, card or PIN", CASHIER
    IMPORT_PLAYERS = "ask for players and their balances to be imported", CASHIER, SUPERVISOR
    CLOSE_ACCOUNTS = "close an account, or ask to merge or erase one", CASHIER, SUPERVISOR
    BAR_PLAYERS = "bar a player, and lift a bar", SUPERVISOR
    UNLOCK_PLAYERS = "lift a lock-out after wrong PINs", CASHIER, SUPERVISOR
    PROTECT_PLAYERS = "set a self-exclusion or a loss limit", PLAYER, CASHIER, SUPERVISOR
    HANDLE_CASH = "take and pay cash at the window, from a drawer", CASHIER
    REDEEM_COMPS = "spend a player's comps on a voucher", CASHIER
    REVERSE_COMPS = "ask to reverse comps that were earned or redeemed", CASHIER, SUPERVISOR
    SEE_CAGE = "see the drawers, the receipts and the drop boxes", CASHIER, SUPERVISOR, AUDITOR

    # Disputes and the record.
    SEE_PAST_HANDS = "see a finished hand as the table saw it", *STAFF, PLAYER
    TAKE_RECEIPTS = "take the receipt that proves a seat's cards in a hand", PLAYER, AUDITOR
    SEE_PLAYERS_HANDS = "see a player's hands and rating", PLAYER, SUPERVISOR, AUDITOR
    COMPLAIN = "open a case, and add a statement to one", *STAFF, PLAYER
    SEE_CASES = "see the cases", AUDITOR, SUPERVISOR, CASHIER, PLAYER
    WORK_CASES = "read and add a case's notes, print it, and decide it", AUDITOR, SUPERVISOR
    APPROVE_AWARDS = "approve another's award", SUPERVISOR
    AUDIT = "read the log and the ledger, with every card, and replay a hand", AUDITOR
    REVIEW_PLAY = "see the review list, which tells of hidden cards, and decide its items", AUDITOR
    SEE_REPORTS = "see the books, the reports and the alarms", SUPERVISOR, AUDITOR
    READ_FEED = "read the feed of the floor", SUPERVISOR, AUDITOR

    # Setting up.
    SEE_SET_UP = "see the set-up, and price a pay table", SUPERVISOR, AUDITOR
    SET_UP_TABLES = "add and change tables", SUPERVISOR
    SET_UP_PAY_TABLES = "propose a pay table, and approve another's", SUPERVISOR
    SET_UP_JACKPOTS = "add and change jackpots", SUPERVISOR
    SET_UP_PROMOTIONS = "ask to add, change, seed or end a promotion", SUPERVISOR
    SET_UP_DEVICES = "add, rename and revoke kiosks, shoes and lobby boards", SUPERVISOR
    SET_UP_COMPS = "ask for a rate at which play earns comps", SUPERVISOR
    SET_UP_STAFF = "add staff, and change their credentials", SUPERVISOR
    SET_UP_INTEGRATIONS = "add and end service accounts and webhooks", SUPERVISOR

    def __init__(self, meaning: str, *roles: Role) -> None:
        self.meaning = meaning
        self.roles = roles


class Scope(StrEnum):
    """What a service account can be allowed. The values are stored, and are in the API."""

    FEED = "feed"
    TABLES = "tables"
    WAITING_LISTS = "waiting_lists"
    PLAYERS = "players"
    CAGE = "cage"
    REPORTS = "reports"

    @property
    def meaning(self) -> str:
        return _SCOPES[self][0]

    @property
    def permissions(self) -> tuple[Permission, ...]:
        """What it grants. Every scope sees the room, so that any token can ask who it is."""
        return (Permission.SEE_ROOM, *_SCOPES[self][1])


# Whoever adds an account has seen its token. So a scope grants nothing that a supervisor lacks,
# and nothing that asks for a signature, gives one or moves money.
_SCOPES = {
    Scope.FEED: ("Read the feed of the floor", [Permission.READ_FEED]),
    Scope.TABLES: (
        "Watch tables, tournaments, finished hands and the lobby board, as an onlooker",
        [
            Permission.SEE_TABLES,
            Permission.SEE_TOURNAMENTS,
            Permission.SEE_PAST_HANDS,
            Permission.SEE_BOARD,
        ],
    ),
    Scope.WAITING_LISTS: (
        "See who is waiting, put people on the lists and take them off",
        [Permission.SEE_WAITING_LISTS, Permission.KEEP_WAITING_LISTS, Permission.SEE_MUST_MOVE],
    ),
    Scope.PLAYERS: (
        "Read players' personal details, balances, statements and results",
        [Permission.FIND_PLAYERS, Permission.SEE_ACCOUNTS, Permission.SEE_PLAYERS_HANDS],
    ),
    Scope.CAGE: (
        "Read drawers, receipts, drop boxes, trays and slips",
        [Permission.SEE_CAGE, Permission.SEE_TRAYS],
    ),
    Scope.REPORTS: ("Read the books, the reports and players' ratings", [Permission.SEE_REPORTS]),
}


def scopes_for(permission: Permission | None) -> list[Scope]:
    """Return the scopes that grant a permission, of which a service account needs any one."""
    return [scope for scope in Scope if permission in scope.permissions]


def may(actor: Actor, permission: Permission) -> bool:
    """Say whether an actor holds a permission. The service itself, and its commands, hold all."""
    if actor.role == Role.SERVICE:
        return not actor.scopes.isdisjoint(scopes_for(permission))
    return actor.role in permission.roles or actor.role == Role.SYSTEM


def require(actor: Actor, permission: Permission) -> None:
    """Refuse an actor who lacks a permission."""
    if not may(actor, permission):
        raise FORBIDDEN(who_it_is_for(permission.roles, actor))


def who_it_is_for(roles: Collection[Role], actor: Actor) -> str:
    """Word the refusal of an actor who has none of these roles."""
    return f"This is for: {', '.join(roles)}. You are signed in as {actor.role}."


def held_by(actor: Actor) -> dict[str, bool]:
    """Return each permission's name, and whether the actor holds it, for templates and scripts."""
    return {permission.name: may(actor, permission) for permission in Permission}
