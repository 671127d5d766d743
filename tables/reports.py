"""The dealer's reports and undos, at a live table."""

from dataclasses import dataclass

from audit.problems import INVALID
from payouts import players
from payouts.books import Kind

from . import actions, clocks, hands
from .choices import index_in
from .desk import Desk
from .play import Play
from .problems import CANNOT_UNDO, by_the_rules
from .rules import engine
from .rules.cards import known, parse_cards
from .rules.moves import BANK, VERBS, Move, Verb
from .rules.sight import blindfolded
from .rules.state import Hand, Ruling

# The fields that each report needs, and those that it may have besides.
_FIELDS = {
    "exposed": ({"cards"}, {"seat", "bank", "count"}),
    "faced": ({"cards"}, set()),
    "count": ({"count"}, {"seat", "bank", "lifted"}),
    "misdealt": (set(), set()),
    "duplicate": (set(), {"cards"}),
    "premature": ({"cards"}, set()),
    "early": ({"seat", "action"}, {"amount"}),
    "miscount": ({"seat", "count"}, {"cards"}),
    "ask": ({"seat", "count"}, set[str]()),
}


@dataclass(frozen=True, slots=True)
class Report:
    hand: int
    kind: str
    seat: int | None = None
    bank: bool | None = None
    cards: str | None = None
    count: int | None = None
    lifted: bool | None = None
    action: str | None = None
    amount: int | None = None


def preview(desk: Desk, report: Report) -> Ruling:
    """What the ruling would be. It is worked out without hidden cards, so it tells none."""
    play = _hand_reported(desk, report)
    with by_the_rules():
        return engine.apply(blindfolded(play.hand), _as_move(play, report))[0].rulings[-1]


def make_report(desk: Desk, report: Report) -> None:
    play = _hand_reported(desk, report)
    with by_the_rules():
        actions.enter(desk, play, [_as_move(play, report)])
    if report.kind != "early":
        desk.turns = []  # What each was deciding may have changed.


def _hand_reported(desk: Desk, report: Report) -> Play:
    desk.require_dealer("Reporting an irregularity")
    desk.require_running()
    return desk.hand_in_play(report.hand)


def _as_move(play: Play, report: Report) -> Move:
    needed, optional = _FIELDS[report.kind]
    names = ("seat", "bank", "cards", "count", "lifted", "action", "amount")
    given = {name for name in names if getattr(report, name) is not None}
    if missing := needed - given:
        raise INVALID(f"A report of {report.kind} needs: {', '.join(sorted(missing))}.")
    if extra := given - needed - optional:
        raise INVALID(f"A report of {report.kind} takes no {', '.join(sorted(extra))}.")
    early = VERBS[report.action] if report.action else None
    if (report.bank and report.seat) or (early == Verb.BET_OR_RAISE) != bool(report.amount):
        raise INVALID("Give a seat or the bank, not both, and an amount for just a bet or raise.")
    return Move(
        Verb.RULE,
        BANK if report.bank else index_in(play, report.seat),
        report.amount or 0,
        parse_cards(report.cards or ""),
        report=report.kind,
        count=report.count,
        lifted=bool(report.lifted),
        early=early,
    )


def undo(desk: Desk, turn_id: str) -> None:
    """Take back the dealer's last entry. Naming an open turn makes a double tap act once."""
    desk.require_dealer("An undo")
    clocks.find_turn(desk, turn_id)
    if desk.play is None or not desk.play.standing:
        raise CANNOT_UNDO("Nothing has been entered in this hand.")
    if not desk.play.last_was_the_dealers:
        raise CANNOT_UNDO("The last entry was not the dealer's. Call the floor.")
    take_back(desk, desk.play)


def take_back(desk: Desk, play: Play) -> None:
    """Undo the last move that stands, and reverse any posting that came with it."""
    number, after = play.standing[-1], play.hand
    move = play.moves[number - 1]
    before = engine.run(after.terms, [*play.moves, Move(Verb.UNDO)])
    if _told_a_secret(play, before, move):
        raise CANNOT_UNDO("That entry brought hidden cards or choices to light. Call the floor.")
    hands.log_undo(desk, play, before, number)
    if move.verb in (Verb.RECOUNT, Verb.BORROW):
        seat = desk.seats[after.terms.seats[move.player]]
        amount = after.players[move.player].added - before.players[move.player].added
        lender = players.account_of(seat.player_id) if seat.player_id else desk.account(Kind.CASH)
        source = lender if move.verb == Verb.BORROW else desk.account(Kind.VARIANCE)
        desk.post("reversal", {seat.account_id: -amount, source: amount}, hand=play.number)


def _told_a_secret(play: Play, before: Hand, move: Move) -> bool:
    """Otherwise a dealer could play on to a showdown, look, and go back."""
    events = play.hand.events[len(before.events) :]
    seen = {*move.cards, *(card for event in before.events for card in event.cards)}
    all_the_dealers = set(play.standing) <= set(play.by_dealer)
    return any(
        not seen.issuperset(known(event.cards))
        or (event.kind in ("in", "out", "passed") and not all_the_dealers)
        for event in events
    )
