"""A week of play, so that the demo's ledger and reports have something in them."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from unittest.mock import patch

from django.utils import timezone

from audit import days
from audit.actors import SYSTEM, Actor, Role
from payouts import books, cage, jackpots, players
from payouts.models import Player, Slip
from tables import counts, disputes, floor, flow, hands, leaving, live, reports, seating, slips
from tables.desk import Desk
from tables.setup import create_table

from .autoplay import play_out

DAYS, _HANDS = 7, 14
_TRAY, _BUY_IN = 1_000_000, 60_000
_FILL = {2500: 96}  # As much as a day's buy-ins take from the tray.


@dataclass
class Clock:
    now: datetime

    def run(self, seconds: float) -> None:
        self.now += timedelta(seconds=seconds)


@contextmanager
def a_week_ago() -> Iterator[Clock]:
    """Only for the process that fills the demo, before anything else runs."""
    clock = Clock(days.start_of(days.today() - timedelta(days=DAYS)))
    with patch.object(timezone, "now", lambda: clock.now):
        yield clock


class Week:
    def __init__(self, clock: Clock, staff: dict[str, Actor], jackpot: int) -> None:
        self.clock, self.staff, self.chance = clock, staff, random.SystemRandom()
        self.boss, self.cashier = staff["demo-supervisor"], staff["demo-cashier"]
        self.regulars = [
            players.register(self.cashier, f"Demo regular {n}", str(self.chance.getrandbits(39)))
            for n in range(1, 5)
        ]
        antes = {"min_ante": 500, "max_ante": 10_000}
        self.pit = self._table("Demo pit Caribbean", "live", "caribbean", antes, jackpot=jackpot)
        blinds, rake = {"small_blind": 200, "big_blind": 500}, {"rake_basis_points": 500}
        self.room = self._table("Demo raked hold'em", "electronic", "NT", blinds, house=rake)
        self.tray = _TRAY

    def play(self) -> None:
        first = days.day_of(self.clock.now)
        for day in range(DAYS):
            self.clock.now = days.start_of(first + timedelta(days=day)) + timedelta(hours=14)
            for regular in self.regulars:
                cage.deposit(self.cashier, regular.pk, 1_100_000 if day == 3 else _BUY_IN)
            self._holdem()
            self._caribbean(self.staff["demo-relief" if day % 2 else "demo-dealer"], day)
            cage.withdraw(self.cashier, self.regulars[day % 4].pk, 5_000)
        with flow.at_table(self.pit, self.boss) as desk:
            last = desk.table.last_hand or 0
        disputes.open_case(
            self.boss, last, "The player says that the ante was short-paid.", 1, 2500
        )

    def _table(self, name: str, kind: str, game: str, stakes: dict[str, int], **more: Any) -> int:
        return create_table(self.boss, name=name, kind=kind, game=game, stakes=stakes, **more).pk

    def _holdem(self) -> None:
        with flow.at_table(self.room, self.boss) as desk:
            floor.set_status(desk, desk.table.Status.PAUSED)
        for regular in self.regulars:
            with flow.at_table(self.room, Actor(Role.PLAYER, player=regular.pk)) as desk:
                seating.sit_down(desk, seating.Payment(_BUY_IN // 2))
        for _ in range(_HANDS):
            with flow.at_table(self.room, SYSTEM) as desk:
                hands.deal_pot_game(desk, SYSTEM)
                self._finish(desk, timeouts=0.02)
        with flow.at_table(self.room, self.boss) as desk:
            floor.close_table(desk)

    def _caribbean(self, dealer: Actor, day: int) -> None:
        with flow.at_table(self.pit, dealer) as desk:
            floor.sign_on(desk)
            floor.open_table(desk)
        self._count(dealer)
        sitters: list[Player | None] = [*self.regulars[:2], None, None]
        with flow.at_table(self.pit, dealer) as desk:
            for sitter in sitters:
                payment = seating.Payment(_BUY_IN, seating.CASH)
                seating.sit_down(desk, payment, card=sitter.card if sitter else None)
            won = -self._won(desk)
        slip = slips.request(self.boss, self.pit, Slip.Kind.FILL, _FILL)
        for signer in (self.cashier, dealer):
            slips.sign(signer, slip.number)
        for number in range(_HANDS):
            with flow.at_table(self.pit, dealer) as desk:
                antes = {seat: self.chance.choice((500, 1000, 2500)) for seat in desk.seats}
                live.start_hand(desk, antes, bettors=(1, 3))
                if desk.play and number == day and day % 3:
                    reports.make_report(desk, reports.Report(desk.play.number, "misdealt"))
                self._finish(desk)
        with flow.at_table(self.pit, dealer) as desk:
            walked = sum(seat.account.balance for seat in desk.seats.values())
            for seat in list(desk.seats):
                leaving.leave(desk, seat)
            won += self._won(desk)
        cage.redeem_chips(self.cashier, max(1, walked))
        drop = _BUY_IN * len(sitters)
        self.tray = max(0, self.tray + slip.amount - drop + won - 500 * (day == 4))
        self._count(dealer, drop=drop, final=True)
        with flow.at_table(self.pit, dealer) as desk:
            floor.close_table(desk)
            floor.sign_off(desk)

    def _won(self, desk: Desk) -> int:
        feed = jackpots.feed_account(desk.table.jackpot_id or 0, desk.table.pk)
        return sum(books.balances_of([desk.account(books.Kind.HOUSE), feed]).values())

    def _count(self, dealer: Actor, drop: int = 0, *, final: bool = False) -> None:
        greens, rest = divmod(self.tray, 2500)
        with flow.at_table(self.pit, dealer) as desk:
            chips = {2500: greens, 100: rest // 100, 1: rest % 100}
            count = counts.enter(desk, chips, drop, final=final)
        with flow.at_table(self.pit, self.boss) as desk:
            counts.sign(desk, count.pk)

    def _finish(self, desk: Desk, timeouts: float = 0) -> None:
        self.clock.run(self.chance.uniform(55, 110))
        desk.now = self.clock.now
        play_out(desk, self.chance, timeouts)
