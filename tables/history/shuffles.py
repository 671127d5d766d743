"""A finished hand's shuffle, rebuilt from the log, and the checks that it was made in order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from audit.log import entries
from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.verification import Fault, KeptEntry

from ..gameplay.hand_log import FinishedHand
from ..gameplay.pack_tree import PackTree
from ..rules import croupier, engine
from ..rules.dealing_order import burns_cards
from ..rules.moves import Move, Verb
from ..rules.notation.lines import format_move
from ..rules.shuffle import seed_of

SHUFFLE_ENTRIES = (EntryKind.SHUFFLE_COMMITTED, EntryKind.SHUFFLE_ADDED)


class WrongCards(Exception):
    """The cards that a hand dealt are not those of its pack."""


class Packet(NamedTuple):
    """The pack or a reshuffled packet, with the move that committed to it: 0 for the start."""

    move: int
    tree: PackTree


def is_by_card(started: Entry) -> bool:
    """Say whether a hand's pack was committed to card by card, as it is from version 2."""
    return (started.data["shuffle"] or 0) >= 2


def shuffle_entries(started: Entry) -> list[Entry]:
    """Fetch the commitment that a hand was dealt under, followed by the randomness added to it."""
    if not is_by_card(started):
        return []
    committed = entries.last_before(started.chain, started.seq, EntryKind.SHUFFLE_COMMITTED)
    if committed is None:
        return []
    added = entries.between(started.chain, committed.seq, started.seq, EntryKind.SHUFFLE_ADDED)
    return [committed, *added]


def check_commitment(started: Entry, before: Sequence[Entry]) -> Fault | None:
    """Check that a hand's secret was committed to first, and that it names all who then added.

    ``before`` are the hand's ``shuffle_entries``.
    """
    commitment = started.data["commitment"]
    first = before[0] if before else None
    if not first or first.kind != EntryKind.SHUFFLE_COMMITTED:
        return Fault(str(started), "The table had not committed to a secret for this hand.")
    if first.data["commitment"] != commitment:
        return Fault(str(started), f"The secret is not the one committed to in {first}.")
    for added in before[1:]:
        if added.data["commitment"] != commitment:
            return Fault(str(added), f"The randomness names another commitment than {first}.")
    seats = sorted(added.data["seat"] for added in before[1:])
    if len(seats) != len(set(seats)):
        return Fault(str(started), "A seat added randomness to this hand twice.")
    if seats != started.data["contributors"]:
        return Fault(str(started), "The hand does not name just the seats that added randomness.")
    return None


def pack_of(finished: FinishedHand, before: Sequence[Entry]) -> croupier.Pack:
    """Shuffle a finished hand's pack again, as its own version of the shuffle did."""
    key = bytes.fromhex(finished.closed.data["secret"])
    if is_by_card(finished.started):
        key = seed_of(key, {added.data["seat"]: added.data["randomness"] for added in before[1:]})
    return croupier.Pack.shuffled(finished.replayed.game, key)


def packets_of(finished: FinishedHand, pack: croupier.Pack) -> list[Packet]:
    """Deal a hand again, and return its pack and each packet, or raise ``WrongCards``."""
    hand = engine.start(finished.terms)
    packets = [Packet(0, PackTree(pack.secret, 0, pack.stub))]
    due: list[Move] = []
    for number, move in enumerate(finished.moves, start=1):
        # These can come just as a card is due, and before the croupier has touched the pack.
        if not due and move.verb not in (Verb.RUN_TWICE, Verb.KILL, Verb.VOID):
            due, pack = croupier.next_moves(hand, pack)
            for cards in pack.packets[len(packets) - 1 :]:
                packets.append(Packet(number, PackTree(pack.secret, len(packets), cards)))
        if due and format_move(due.pop(0)) != format_move(move):
            raise WrongCards
        engine.play(hand, move)
    return packets


def check_pack(finished: FinishedHand, logged: Sequence[Entry]) -> Fault | None:
    """Check that every card came, in order, from the pack that was committed to.

    ``logged`` are the hand's entries, with its ``shuffle_entries`` among them.
    """
    started = finished.started
    before = [entry for entry in logged if entry.kind in SHUFFLE_ENTRIES]
    if is_by_card(started) and (fault := check_commitment(started, before)):
        return fault
    try:
        packets = packets_of(finished, pack_of(finished, before))
    except WrongCards:
        return Fault(str(finished.closed), "The cards dealt are not those of the committed pack.")
    return _check_roots(finished, packets, logged) if is_by_card(started) else None


def _check_roots(
    finished: FinishedHand, packets: list[Packet], logged: Sequence[Entry]
) -> Fault | None:
    """Check that what players' receipts are held to is the pack that the secret gives."""
    started = finished.started
    if started.data["pack"] != packets[0].tree.as_logged():
        return Fault(str(started), "The pack's root is not that of its secret and randomness.")
    if started.data["burns"] != burns_cards(finished.replayed.game):
        return Fault(str(started), "It is wrong about whether the game burns cards.")
    for entry in logged:
        if entry.kind == EntryKind.HAND_MOVE:
            due = [each.tree.as_logged() for each in packets if each.move == entry.data["move"]]
            if entry.data.get("packets", []) != due:
                return Fault(str(entry), "It does not commit to the packets that were reshuffled.")
    return None


@dataclass
class NextShuffles:
    """Each table's shuffle that no hand has used yet, followed through the log."""

    pending: dict[str, list[KeptEntry]] = field(default_factory=dict)  # By chain.
    withdrawn: list[str] = field(default_factory=list)  # Where a secret was given up unused.
    passed_over: list[str] = field(default_factory=list)  # Where version 1 was dealt instead.
    last_commitment: dict[str, str] = field(default_factory=dict)

    def see(self, entry: Entry) -> Iterable[Fault]:
        """Keep a commitment, or randomness that was added to one."""
        pending = self.pending.setdefault(entry.chain, [])
        unused = pending[0].data["commitment"] if pending else None
        commitment = entry.data["commitment"]
        if entry.kind == EntryKind.SHUFFLE_ADDED:
            if commitment != unused:
                return [Fault(str(entry), "The randomness is for no commitment that was open.")]
            pending.append(entry)
            return ()
        self.pending[entry.chain] = [entry]
        last = self.last_commitment.get(entry.chain)
        self.last_commitment[entry.chain] = commitment
        if commitment == last:
            return [Fault(str(entry), "The table commits to its last secret again.")]
        if entry.data.get("withdraws") != unused:
            return [Fault(str(entry), "It does not say rightly which commitment it withdraws.")]
        if unused:
            self.withdrawn.append(str(entry))
        return ()

    def take(self, started: Entry) -> list[Entry]:
        """Return the ``shuffle_entries`` of a hand that is starting. No other hand can use them."""
        if is_by_card(started):
            return self.pending.pop(started.chain, [])
        if started.data["shuffle"] and self.pending.get(started.chain):
            self.passed_over.append(str(started))
        return []

    def as_stored(self, chain: str) -> dict[str, Any] | None:
        """Return what a table's row should hold as its ``next_shuffle``."""
        if not self.pending.get(chain):
            return None
        committed, *added = (entry.data for entry in self.pending[chain])
        randomness = {str(each["seat"]): each["randomness"] for each in added}
        return {"commitment": committed["commitment"], "randomness": randomness}

    def notes(self) -> Iterator[str]:
        """Tell of each commitment that went unused, as an operator could abuse that."""
        if self.withdrawn:
            yield (
                f"A table withdrew its commitment to a shuffle {_times(self.withdrawn)}. "
                "Only a restore or a lost key should cause that."
            )
        if self.passed_over:
            yield (
                f"A table that had committed to a shuffle dealt by version 1 instead "
                f"{_times(self.passed_over)}. Only an earlier release should do that."
            )


def _times(places: list[str]) -> str:
    if len(places) == 1:
        return f"once, at {places[0]}"
    return f"{len(places)} times, first at {places[0]} and last at {places[-1]}"
