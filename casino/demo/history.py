"""A week of play, so that the demo's ledger and reports have something in them."""

import random
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any
from unittest.mock import patch

from django.utils import timezone

from audit import days, signatures
from audit.actors import SYSTEM, Actor, Role
from payouts import books, cage, jackpots, players
from payouts.cash import drawers, reversals
from payouts.identity.details import Details, details_of
from payouts.models import Drawer, Player, Slip
from tables.comps import crediting
from tables.gameplay import starting, table_status
from tables.gameplay.advance import at_table
from tables.history import disputes
from tables.live import irregularities, new_hand
from tables.pit import counts, dealers, drop_boxes, slips
from tables.pit.table_setup import create_table
from tables.seats import leaving, seating
from tables.state.table_state import TableState

from .self_play import play_out

DAYS = 7
_HANDS = 14  # At each table, each day.
_TRAY = 1_000_000
_FLOAT = 2_000_000
_BUY_IN = 60_000
_FILL = {2500: 96}  # As much as a day's buy-ins take from the tray.


@dataclass
class Clock:
    """A pretended time, which moves only when it is told to."""

    now: datetime

    def run(self, seconds: float) -> None:
        """Move the time forward."""
        self.now += timedelta(seconds=seconds)


def a_week_ago() -> AbstractContextManager[Clock]:
    """Set Django's time back to the start of the gaming day a week ago."""
    return back_at(days.start_of(days.today() - timedelta(days=DAYS)))


@contextmanager
def back_at(moment: datetime) -> Iterator[Clock]:
    """Set Django's time, and the database's, back to a moment, and yield the clock.

    It is only for the process that fills the demo, before anything else runs.
    """
    clock = Clock(moment)
    with (
        patch.object(timezone, "now", lambda: clock.now),
        patch("audit.db.clock.reading", lambda _: clock.now),
        patch("audit.db.clock.estimate", lambda: clock.now),
    ):
        yield clock


class Week:
    """The demo's past: four regulars, a live Caribbean table and an electronic hold'em table."""

    def __init__(self, clock: Clock, staff: dict[str, Actor], jackpot: int) -> None:
        self.clock = clock
        self.staff = staff
        self.chance = random.SystemRandom()
        self.boss = staff["demo-supervisor"]
        self.cashier = staff["demo-cashier"]
        self.regulars = [
            players.register(
                self.cashier,
                f"Demo regular {n}",
                str(self.chance.getrandbits(39)),
                details=Details(date(1980, n, 1), f"DEMO-000{n}", "Demo passport"),
            )
            for n in range(1, 5)
        ]
        antes = {"min_ante": 500, "max_ante": 10_000}
        self.pit = self._create_table(
            "Demo pit Caribbean", "live", "caribbean", antes, jackpot=jackpot
        )
        blinds = {"small_blind": 200, "big_blind": 500}
        rake = {"rake_basis_points": 500}
        self.room = self._create_table("Demo raked hold'em", "electronic", "NT", blinds, house=rake)
        self.tray = _TRAY

    def play(self) -> None:
        """Play each day at both tables, and then open a dispute over the last Caribbean hand."""
        first = days.day_of(self.clock.now)
        for day in range(DAYS):
            self.clock.now = days.start_of(first + timedelta(days=day)) + timedelta(hours=14)
            drawer = self.open_drawer()
            for regular in self.regulars:
                cage.deposit(self.cashier, regular.pk, 1_100_000 if day == 3 else _BUY_IN)
            self._play_holdem()
            self._play_caribbean(self.staff["demo-relief" if day % 2 else "demo-dealer"], day)
            regular = self.regulars[day % 4]
            document = details_of(regular).document
            cage.withdraw(self.cashier, regular.pk, 5_000, document=document)
            self._close_drawer(drawer, day)
            crediting.credit_ended_sittings()
        with at_table(self.pit, self.boss) as state:
            last = state.table.last_hand or 0
        disputes.open_case(
            self.boss, last, "The player says that the ante was short-paid.", 1, 2500
        )

    def open_drawer(self) -> Drawer:
        """Open the cashier's drawer, under both signatures."""
        request = drawers.open_drawer(self.cashier, _FLOAT)
        signatures.sign(self.boss, request.pk)
        return drawers.find_drawer(request.details["drawer"])

    def _close_drawer(self, drawer: Drawer, day: int) -> None:
        """Count the drawer. For the reports to show, one day has a reversal and one is short."""
        if day == 2:
            mistake = cage.deposit(self.cashier, self.regulars[0].pk, 100_000)
            request = reversals.ask(self.cashier, mistake.pk, "The wrong player.")
            signatures.sign(self.boss, request.pk)
        cash, chips = drawers.expected(drawer)
        shortage = 2000 if day == 5 else 0
        request = drawers.count(self.cashier, drawer.pk, max(0, cash - shortage), chips)
        signatures.sign(self.boss, request.pk)

    def _create_table(
        self, name: str, kind: str, game: str, stakes: dict[str, int], **more: Any
    ) -> int:
        return create_table(self.boss, name=name, kind=kind, game=game, stakes=stakes, **more).pk

    def _play_holdem(self) -> None:
        """Seat the regulars, play a day's hands, and close the table."""
        with at_table(self.room, self.boss) as state:
            table_status.set_status(state, state.table.Status.PAUSED)
        for regular in self.regulars:
            with at_table(self.room, Actor(Role.PLAYER, player=regular.pk)) as state:
                seating.sit_down(state, seating.Payment(_BUY_IN // 2))
        for _ in range(_HANDS):
            with at_table(self.room, SYSTEM) as state:
                starting.deal_pot_game(state, SYSTEM)
                self._finish(state, timeouts=0.02)
        with at_table(self.room, self.boss) as state:
            table_status.close_table(state)

    def _play_caribbean(self, dealer: Actor, day: int) -> None:
        """Play one dealer's shift, from the opening count through a fill to the closing count."""
        with at_table(self.pit, dealer) as state:
            dealers.sign_on(state)
            table_status.open_table(state)
        self._count(dealer)
        sitters: list[Player | None] = [*self.regulars[:2], None, None]
        with at_table(self.pit, dealer) as state:
            for sitter in sitters:
                payment = seating.Payment(_BUY_IN, seating.CASH)
                seating.sit_down(state, payment, card=sitter.card if sitter else None)
            won_before = self._house_winnings(state)
        slip = slips.request(self.boss, self.pit, Slip.Kind.FILL, _FILL)
        for signer in (self.cashier, dealer):
            slips.sign(signer, slip.number)
        for number in range(_HANDS):
            with at_table(self.pit, dealer) as state:
                antes = {seat: self.chance.choice((500, 1000, 2500)) for seat in state.seats}
                new_hand.start_hand(state, antes, bettors=(1, 3))
                if state.in_play and number == day and day % 3:
                    irregularities.make_report(
                        state, irregularities.Report(state.in_play.number, "misdealt")
                    )
                self._finish(state, sees_bank=2)  # So that the review list has an item.
        with at_table(self.pit, dealer) as state:
            walked = sum(seat.account.balance for seat in state.seats.values())
            for seat in list(state.seats):
                leaving.leave(state, seat)
            won = self._house_winnings(state) - won_before
        cage.redeem_chips(self.cashier, max(1, walked))
        drop = _BUY_IN * len(sitters)
        shortage = 500 if day == 4 else 0  # So that the reports have a variance to show.
        self.tray = max(0, self.tray + slip.amount - drop + won - shortage)
        self._count(dealer, box=str(day + 1), final=True)
        (box,) = drop_boxes.uncounted()
        if day < DAYS - 1:  # The last box is left for a visitor to count.
            signatures.sign(self.boss, drop_boxes.count(self.cashier, box.pk, drop).pk)
        with at_table(self.pit, dealer) as state:
            table_status.close_table(state)
            dealers.sign_off(state)

    def _house_winnings(self, state: TableState) -> int:
        """Return what the table has won so far, with what it has fed to the jackpot."""
        feed = jackpots.feed_account(state.table.jackpot_id or 0, state.table.pk)
        return sum(books.balances_of([state.account(books.Kind.HOUSE), feed]).values())

    def _count(self, dealer: Actor, box: str = "", *, final: bool = False) -> None:
        """Count the tray as the dealer, and sign the count as the supervisor."""
        greens, rest = divmod(self.tray, 2500)
        with at_table(self.pit, dealer) as state:
            chips = {2500: greens, 100: rest // 100, 1: rest % 100}
            count = counts.enter(state, chips, box=box, final=final)
        with at_table(self.pit, self.boss) as state:
            counts.sign(state, count.pk)

    def _finish(self, state: TableState, timeouts: float = 0, sees_bank: int | None = None) -> None:
        """Let a hand's worth of time pass, and play the hand to its end."""
        self.clock.run(self.chance.uniform(55, 110))
        state.now = self.clock.now
        play_out(state, self.chance, timeouts, sees_bank)
