"""The pure rules of tournaments, on seeded fields of 2 to 2,000."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tables.rules.games import GAMES
from tables.rules.tournaments import colouring_up, deals, levels, prizes, results, seating
from tables.rules.tournaments.results import Cause, Exit
from tables.rules.tournaments.seating import Break, FinalTable, Layout, Move, Place
from tables.rules.tournaments.terms import Band, Level, TournamentTerms

TERMS = TournamentTerms(
    "NT",
    "electronic",
    20_000,
    levels.usual_levels(GAMES["NT"], 600),
    2000,
    9,
    entry=1234,
    bounty=55,
)


class Room:
    """A whole tournament by the rules alone. Chance decides who goes out, and to whom."""

    def __init__(self, entries, seats, seed):
        self.chance = random.Random(seed)
        self.seats = seats
        self.tables = {n: Layout(n) for n in range(1, seating.tables_needed(entries, seats) + 1)}
        self.at = {self.draw(self.tables.values()): entry for entry in range(1, entries + 1)}
        self.stacks = dict.fromkeys(range(1, entries + 1), TERMS.chips)
        self.exits = {}
        self.raced = 0

    def draw(self, tables):
        return seating.draw_seat(list(tables), self.seats, self.chance.randrange)

    def stand_up(self, place):
        self.tables[place.table].taken.remove(place.seat)
        return self.at.pop(place)

    def places(self, table):
        return [Place(table, seat) for seat in sorted(self.tables[table].taken)]

    def play_a_hand(self, order):
        table = self.chance.choice([each for each in self.tables.values() if len(each.taken) > 1])
        table.small_blind = self.chance.randint(1, self.seats)
        winner, *others = self.chance.sample(self.places(table.number), len(table.taken))
        for place in others[: self.chance.randint(1, 2)]:
            entry = self.stand_up(place)
            stack = self.stacks.pop(entry)
            self.exits[entry] = Exit(Cause.HAND, order, *place, stack, ((self.at[winner], 1),))
            self.stacks[self.at[winner]] += stack
        if others[2:]:  # A small pot, so that there are odd chips.
            giver = self.at[others[2]]
            pot = self.chance.randrange(self.stacks[giver])
            self.stacks[giver] -= pot
            self.stacks[self.at[winner]] += pot

    def race(self, chip):
        for table in self.tables:
            before = {self.at[place]: self.stacks[self.at[place]] for place in self.places(table)}
            after = colouring_up.raced(before, chip, self.chance.randrange)
            assert all(stack and not stack % chip for stack in after.values())
            assert all(abs(after[entry] - before[entry]) < chip for entry in before)
            self.raced += sum(after.values()) - sum(before.values())
            self.stacks |= after

    def balance(self):
        while due := seating.changes_due(list(self.tables.values()), self.seats):
            change = self.chance.choice(due)
            if isinstance(change, Move):
                self.make(replace(change, source=self.places(change.source.table)[0]))
                continue
            emptied = seating.tables_giving(change)
            movers = [self.stand_up(place) for table in emptied for place in self.places(table)]
            del self.tables[emptied[-1]]
            breaking = {each.table for each in due if isinstance(each, Break)}
            staying = [table for number, table in self.tables.items() if number not in breaking]
            self.at |= {self.draw(staying): entry for entry in movers}

    def make(self, move):
        target = self.tables[move.target.table]
        seat = seating.worst_seat(target, self.seats)
        target.taken.add(seat)
        self.at[Place(target.number, seat)] = self.stand_up(move.source)


@pytest.mark.parametrize("entries", [*range(2, 24), 45, 46, 100, 333, 1000, 2000])
def test_a_field_keeps_its_chips_and_even_tables_and_shares_out_all_its_money(entries):
    room = Room(entries, seats=(9, 6, 3, 10, 8)[entries % 5], seed=entries)
    order = 0
    while len(room.stacks) > 1:
        order += room.chance.random() < 0.9  # The other hands share a round, as on the bubble.
        room.play_a_hand(order)
        if len(room.stacks) % 97 == 3:
            room.race(room.chance.choice(levels.CHIPS[:6]))
        room.balance()
        sizes = [len(table.taken) for table in room.tables.values()]
        assert max(sizes) - min(sizes) <= 1
        assert len(sizes) == seating.tables_needed(len(room.stacks), room.seats)
        assert sum(room.stacks.values()) == entries * TERMS.chips + room.raced
        assert sum(sizes) == len(room.at) == len(room.stacks)
    ((place, winner),) = room.at.items()
    exits = room.exits | {winner: Exit(Cause.WON, order + 1, *place, 0)}
    pool = entries * TERMS.entry
    found = results.finishes(replace(TERMS, rounding=100), entries, pool, exits)
    assert found.keys() == set(range(1, entries + 1))
    assert found[winner].place == 1
    expected = 1
    for place, tied in sorted(Counter(each.place for each in found.values()).items()):
        assert place == expected
        expected += tied
    assert sum(each.prize for each in found.values()) == pool
    assert sum(each.bounties for each in found.values()) == entries * TERMS.bounty


def test_prizes_equal_the_pool_and_never_rise_with_the_place_in_any_field():
    for entries in range(2, 2001):
        paid = prizes.prizes(replace(TERMS, rounding=100), entries, entries * 1234)
        assert (sum(paid), paid) == (entries * 1234, sorted(paid, reverse=True))
        assert paid[-1] > 0


def test_prizes_go_by_the_size_of_the_field():
    terms = replace(TERMS, prizes=(Band(2, (7000, 3000)), Band(10, (5000, 3000, 2000))))
    assert prizes.prizes(terms, 9, 1001) == [701, 300]
    assert prizes.prizes(terms, 10, 1000) == [500, 300, 200]


def test_the_big_blind_moves_to_the_worst_seat_and_never_to_the_small_blinds():
    long, short = (
        Layout(1, {1, 2, 3, 4, 5, 6}, small_blind=6),
        Layout(2, {1, 3, 4, 5}, small_blind=2),
    )
    assert seating.changes_due([long, short], 6) == [Move(Place(1, 1), Place(2, 6))]
    assert seating.changes_due([Layout(1, {1, 2}), Layout(2, {1})], 3) == [FinalTable(1, 2)]


def test_icm_and_a_deal_by_chips_agree_with_a_calculation_by_hand():
    stacks = {1: 5000, 2: 3000, 3: 2000}
    assert deals.deal("icm", stacks, [5000, 3000, 2000]) == {1: 3839, 2: 3275, 3: 2886}
    assert deals.deal("chips", stacks, [5000, 3000, 2000]) == {1: 4000, 2: 3200, 3: 2800}


def test_a_chip_is_retired_only_when_nothing_to_come_needs_it():
    steps = (Level(60, 25, 50), Level(60, 100, 200), Level(60, 500, 1000))
    terms = replace(TERMS, chips=1500, levels=steps)
    assert [levels.chip_at(terms, step) for step in range(4)] == [25, 100, 500, 500]
    late = replace(terms, chips=1525, late_entry_until=2)
    assert [levels.chip_at(late, step) for step in range(3)] == [25, 25, 500]
