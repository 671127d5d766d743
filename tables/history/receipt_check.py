"""Checking a hand's receipt, with no database. ``kiosk/receipt-check.js`` makes the same checks."""

import json
import re
from base64 import b64decode
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from audit.log.kinds import EntryKind
from audit.log.proof import merkle
from audit.log.proof.notes import Checkpoint, PublicKey

from ..gameplay.pack_tree import leaf_of
from ..rules.cards import UNKNOWN, Card
from ..rules.dealing_order import OutOfCards, Place, burns_cards, rounds_of
from ..rules.games import GAMES
from ..rules.moves import BANK, BOARD, Verb
from ..rules.shuffle import SHUFFLE_VERSION, commit_line
from .public_hand import Dealt, PublicHand
from .receipt_format import RECEIPT_VERSION, HandReceipt

MOST_BYTES = 16 * 1024 * 1024
_OPENING = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(\w+)"')
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class NotAReceipt(Exception):
    """A file that cannot be read as a receipt. Its message says why."""


class BrokenReceipt(Exception):
    """A receipt that does not prove what it says. Its message says what fails."""


@dataclass(frozen=True, slots=True)
class Proved:
    """What a receipt proves."""

    commitment: str
    withdraws: str | None  # An earlier commitment for this hand, which the table gave up.
    randomness: list[str]  # The player's own, in hex.
    contributors: list[int]  # Every seat that added some.
    cards: dict[str, list[Card]]  # By whose they are, in words.
    # Shown after being passed on. Their places are closed, as they were an unshown hand's.
    unproved: list[Card]


def looks_like_receipt(start: bytes) -> bool:
    """Say whether a file that begins so is meant as a receipt, and not as an export."""
    found = _OPENING.match(start)
    return found is not None and found[2].decode() in HandReceipt.model_fields


def read_receipt(content: bytes) -> HandReceipt:
    """Parse a receipt, or raise ``NotAReceipt``."""
    if len(content) > MOST_BYTES:
        raise NotAReceipt("It is too large to be a receipt.")
    try:
        given = json.loads(content)
    except (ValueError, RecursionError):
        raise NotAReceipt("It is not whole JSON. It may have been cut short.") from None
    version = given.get("receipt") if isinstance(given, dict) else None
    if isinstance(version, int) and version > RECEIPT_VERSION:
        raise NotAReceipt(f"It is a receipt of format {version}, which needs a later release.")
    try:
        return HandReceipt.model_validate(given, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the whole"
        raise NotAReceipt(f"It is not a receipt. At {where}: {first['msg']}.") from None


def check_receipt(receipt: HandReceipt, keys: Sequence[PublicKey] = ()) -> Proved:
    """Check a receipt, and return what it proves. Raise ``BrokenReceipt`` at the first fault.

    With no ``keys``, the signature is checked only against the receipt's own key.
    """
    checkpoint = _signed_checkpoint(receipt, keys)
    try:
        return _check_hand(receipt, _proved_entries(receipt, checkpoint))
    except OutOfCards:
        raise BrokenReceipt("More cards were dealt than were committed to.") from None
    except _UNREADABLE:
        raise BrokenReceipt("Its entries cannot be read as those of a hand.") from None


def _signed_checkpoint(receipt: HandReceipt, keys: Sequence[PublicKey]) -> Checkpoint:
    try:
        key = PublicKey.parse(receipt.public_key)
        checkpoint = Checkpoint.parse(receipt.signed_note)
    except ValueError:
        raise BrokenReceipt("Its public key or its checkpoint is damaged.") from None
    if keys and key not in keys:
        raise BrokenReceipt(f"It is signed by another key: {key}")
    if not checkpoint.is_signed_by([key]):
        raise BrokenReceipt("The signature of its checkpoint is wrong.")
    return checkpoint


def _is_included(leaf: bytes, index: int, size: int, proof: list[str], root: bytes) -> bool:
    try:
        hashes = [b64decode(each, validate=True) for each in proof]
    except ValueError:
        return False
    return merkle.proves_inclusion(leaf, index, size, hashes, root)


def _proved_entries(receipt: HandReceipt, checkpoint: Checkpoint) -> list[dict[str, Any]]:
    """Return the receipt's entries, once each is shown to be in the signed log, in this order."""
    logged: list[dict[str, Any]] = []
    for number, each in enumerate(receipt.log, start=1):
        leaf = merkle.leaf_hash(each.entry.encode())
        if not _is_included(leaf, each.index, checkpoint.size, each.proof, checkpoint.root):
            raise BrokenReceipt(f"Its entry {number} is not in the log that was signed.")
        entry = json.loads(each.entry)
        if logged and (entry["chain"] != logged[-1]["chain"] or entry["seq"] <= logged[-1]["seq"]):
            raise BrokenReceipt("Its entries are not those of one table, in order.")
        logged.append(entry)
    return logged


def _check_hand(receipt: HandReceipt, logged: list[dict[str, Any]]) -> Proved:
    kinds = [entry["kind"] for entry in logged]
    if kinds[:1] != [EntryKind.SHUFFLE_COMMITTED] or EntryKind.HAND_STARTED not in kinds:
        raise BrokenReceipt("It does not show a commitment to the secret, and then the hand start.")
    start = kinds.index(EntryKind.HAND_STARTED)
    public = _public_hand(receipt, logged[start], logged[start + 1 :])
    started = public.started
    if logged[0]["data"]["commitment"] != started["commitment"]:
        raise BrokenReceipt("The hand was not dealt under the commitment that came before it.")
    holder = public.seats.index(receipt.seat)
    for added in logged[1:start]:
        _check_randomness(added, public, holder)
    cards = _Cards(receipt, public, holder)
    return Proved(
        commitment=started["commitment"],
        withdraws=logged[0]["data"].get("withdraws"),
        randomness=[added["data"]["randomness"] for added in logged[1:start]],
        contributors=started["contributors"],
        cards=cards.check(),
        unproved=cards.unproved,
    )


def _public_hand(
    receipt: HandReceipt, started: dict[str, Any], moves: list[dict[str, Any]]
) -> PublicHand:
    """Read the hand's start and moves. A move that was left out would shift every later place."""
    if started["data"]["shuffle"] != SHUFFLE_VERSION:
        raise BrokenReceipt("The hand has a version of the shuffle that this release cannot check.")
    if any(entry["hand"] != receipt.hand for entry in (started, *moves)):
        raise BrokenReceipt(f"Its entries are not those of hand {receipt.hand}.")
    for number, move in enumerate(moves, start=1):
        if move["kind"] != EntryKind.HAND_MOVE or move["data"]["move"] != number:
            raise BrokenReceipt(f"Move {number} of the hand is missing.")
    public = PublicHand(started["data"], [move["data"] for move in moves])
    if receipt.seat not in public.seats:
        raise BrokenReceipt(f"Seat {receipt.seat} was not dealt into the hand.")
    game = GAMES.get(public.started["terms"]["variant"])
    if game and (
        public.started["burns"] != burns_cards(game) or public.packets[0]["size"] != len(game.pack)
    ):
        raise BrokenReceipt(f"The size of the pack, or its burns, are not those of {game.name}.")
    first_round = next(rounds_of(public.servings()), [])
    if [each.holder for each in first_round if each.holder >= 0] != list(range(len(public.seats))):
        raise BrokenReceipt("The first cards were not dealt to every seat in turn.")
    return public


def _check_randomness(added: dict[str, Any], public: PublicHand, holder: int) -> None:
    started = public.started
    if (
        added["kind"] != EntryKind.SHUFFLE_ADDED
        or added["actor"]["player"] != started["seats"][holder]["player"]
    ):
        raise BrokenReceipt("It has an entry before the deal that is not its holder's randomness.")
    data = added["data"]
    if data["commitment"] != started["commitment"] or data["seat"] not in started["contributors"]:
        raise BrokenReceipt("The hand's shuffle left out the randomness that you added.")


class _Cards:
    """The check that a receipt opens just the places that the order of dealing gives."""

    def __init__(self, receipt: HandReceipt, public: PublicHand, holder: int) -> None:
        self.receipt = receipt
        self.public = public
        self.holder = holder
        self.dealt = public.dealt()
        self.opened = _opened_places(receipt, public)
        self.unproved: list[Card] = []
        self._proved: dict[str, list[Card]] = defaultdict(list)
        self._used: set[Place] = set()

    def check(self) -> dict[str, list[Card]]:
        """Return the cards that are proved, by whose they are."""
        for each in self.dealt:
            if each.holder == self.holder or each.seen != UNKNOWN:
                self._check_dealt(each)
        self._check_passes()
        for shower, card in self.public.shown():
            self._check_shown(shower, card)
        if stray := sorted(self.opened.keys() - self._used):
            raise BrokenReceipt(
                f"It opens {_in_words(stray[0])}, which you were not dealt or shown."
            )
        own = self._name(self.holder)
        return {own: self._proved[own]} | dict(self._proved)

    def _check_dealt(self, dealt: Dealt) -> None:
        card = self.opened.get(dealt.place)
        where = _in_words(dealt.place)
        if card is None:
            raise BrokenReceipt(f"It does not open {where}, which the order of dealing calls for.")
        if dealt.seen not in (UNKNOWN, card):
            raise BrokenReceipt(f"The table was dealt {dealt.seen}, but {where} was {card}.")
        self._used.add(dealt.place)
        self._proved[self._name(dealt.holder)].append(card)

    def _check_passes(self) -> None:
        passes = self.receipt.passes
        if [each.move for each in passes] != list(self.public.passes_to(self.holder)):
            raise BrokenReceipt("It does not open just the passes that were made to you.")
        for each in passes:
            logged = self.public.moves[each.move - 1]
            giver, verb = logged["line"].split()
            line = f"{giver} {Verb.PASS} {''.join(each.cards)}"
            if verb != Verb.TIMEOUT and commit_line(each.salt or "", line) != logged["commitment"]:
                raise BrokenReceipt(f"The cards passed in move {each.move} are not those logged.")
            for card in each.cards:
                if not self._use(card, holder=None):
                    raise BrokenReceipt(f"{card} was passed to you, but was dealt to nobody.")
                self._proved["Passed to you"].append(card)

    def _check_shown(self, shower: int, card: Card) -> None:
        was_passed = self.public.has_passes
        name = self._name(shower)
        if self._use(card, holder=None if was_passed else shower):
            if shower != self.holder and card not in self._proved[name]:
                self._proved[name].append(card)
        elif was_passed and shower != self.holder:
            self.unproved.append(card)
        else:
            raise BrokenReceipt(f"{card} was shown, but is at no place dealt to whoever showed it.")

    def _use(self, card: Card, holder: int | None) -> bool:
        """Find a card among the opened places that were dealt to ``holder``, or to anybody."""
        places = {
            each.place
            for each in self.dealt
            if holder in (None, each.holder) and self.opened.get(each.place) == card
        }
        self._used |= places
        return bool(places)

    def _name(self, holder: int) -> str:
        names = {self.holder: "Dealt to you", BANK: "The bank", BOARD: "The board"}
        return names.get(holder) or f"Seat {self.public.seats[holder]}"


def _opened_places(receipt: HandReceipt, public: PublicHand) -> dict[Place, Card]:
    """Return the card at each place that the receipt opens, once it is shown to be committed."""
    opened = {}
    for each in receipt.places:
        place = Place(each.packet, each.depth)
        packet = public.packets[each.packet] if each.packet < len(public.packets) else None
        leaf = leaf_of(each.salt, each.card)
        if not packet or not _is_included(
            leaf, each.depth, packet["size"], each.proof, b64decode(packet["root"])
        ):
            raise BrokenReceipt(f"{each.card} is not what was committed to as {_in_words(place)}.")
        opened[place] = each.card
    if len({(place.packet, card) for place, card in opened.items()}) < len(opened):
        raise BrokenReceipt("The pack holds the same card twice.")
    return opened


def _in_words(place: Place) -> str:
    pack = f"reshuffled packet {place.packet}" if place.packet else "the pack"
    return f"card {place.depth + 1} of {pack}"
