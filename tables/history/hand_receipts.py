"""Making a player's receipt for a finished hand, with no card that the player did not see."""

from base64 import b64encode
from collections.abc import Iterable

from audit.actors import Actor, Role
from audit.log import checkpoints, entries, tree
from audit.log.journal import ACCESS, record
from audit.log.kinds import EntryKind
from audit.log.proof import merkle
from audit.log.proof.notes import Checkpoint
from audit.models import Entry
from audit.policy.permissions import Permission, require
from audit.problems import FORBIDDEN, INVALID

from ..gameplay.hand_log import FinishedHand
from ..gameplay.pack_tree import PackTree
from ..problems import NO_RECEIPT, NOT_IN_HAND, RECEIPT_NOT_READY
from ..rules import engine
from ..rules.cards import UNKNOWN, Card
from ..rules.dealing_order import OutOfCards, Place
from ..rules.moves import Verb
from . import recheck, shuffles
from .public_hand import Dealt, PublicHand
from .receipt_format import RECEIPT_VERSION, HandReceipt, OpenedPass, OpenedPlace, ProvedEntry

_DOES_NOT_HOLD = "The record of this hand does not give its cards. Open a dispute on it."


def receipt_for(actor: Actor, number: int, seat: int | None = None) -> HandReceipt:
    """Make a player's own receipt for a hand or, for an auditor, that of any ``seat``."""
    require(actor, Permission.TAKE_RECEIPTS)
    finished = recheck.finished_hand(number)
    holder = _holder(actor, finished, seat)
    receipt = _receipt(finished, holder)
    if actor.role != Role.PLAYER:
        asked = {"hand": str(number), "seat": str(seat), "form": "receipt"}
        record(ACCESS, actor, EntryKind.RECORD_HANDS_EXPORTED, asked)
    return receipt


def _holder(actor: Actor, finished: FinishedHand, seat: int | None) -> int:
    """Return the index of the player whose receipt is asked for, or refuse."""
    number = finished.closed.hand
    seats = finished.terms.seats
    if actor.role == Role.PLAYER:
        own = finished.index_of(actor.player)
        if own is None:
            raise FORBIDDEN(f"You were not dealt into hand {number}.")
        if seat not in (None, seats[own]):
            raise FORBIDDEN(f"Seat {seat} was not yours in hand {number}.")
        return own
    if seat is None:
        raise INVALID("Give the `seat` whose receipt you want.")
    if seat not in seats:
        raise NOT_IN_HAND(f"Seat {seat} was not dealt into hand {number}.")
    return seats.index(seat)


def _receipt(finished: FinishedHand, holder: int) -> HandReceipt:
    started = finished.started
    if started.data["shuffle"] is None:
        raise NO_RECEIPT("This hand was dealt with real cards, so it has no receipt.")
    if not shuffles.is_by_card(started):
        raise NO_RECEIPT("This hand was dealt before the tables began to give receipts.")
    number: int = started.content["hand"]
    seat = started.data["seats"][holder]
    before = shuffles.shuffle_entries(started)
    own = [added for added in before[1:] if added.content["actor"]["player"] == seat["player"]]
    moves = entries.of_hand(number, EntryKind.HAND_MOVE)
    checkpoint, log = _proved([*before[:1], *own, started, *moves])
    public = PublicHand(started.data, [move.data for move in moves])
    passes = _passes(finished, public, holder)
    try:
        packets = shuffles.packets_of(finished, shuffles.pack_of(finished, before))
        trees = [packet.tree for packet in packets]
        places = _places_to_open(finished, public, trees, holder, passes)
    except (shuffles.WrongCards, OutOfCards):
        raise NO_RECEIPT(_DOES_NOT_HOLD) from None
    signers = [key for key in checkpoints.public_keys() if checkpoint.is_signed_by([key])]
    return HandReceipt(
        receipt=RECEIPT_VERSION,
        hand=number,
        seat=seat["seat"],
        public_key=str(signers[0] if signers else checkpoints.signer().public),
        signed_note=checkpoint.note,
        log=log,
        places=[_opened(trees[place.packet], place) for place in sorted(places)],
        passes=passes,
    )


def _proved(logged: list[Entry]) -> tuple[Checkpoint, list[ProvedEntry]]:
    """Prove entries against the latest checkpoint, or refuse until it covers them all."""
    checkpoint = checkpoints.latest()
    positions = entries.positions_of(logged)
    if not checkpoint or len(positions) < len(logged) or max(positions.values()) > checkpoint.size:
        raise RECEIPT_NOT_READY("The hand's record is not signed yet. Ask again in a few seconds.")
    indexes = [positions[entry.pk] - 1 for entry in logged]
    paths = [merkle.inclusion_path(index, checkpoint.size) for index in indexes]
    spans = list({span for path in paths for span in path})
    hashes = dict(zip(spans, tree.hashes(spans), strict=True))
    return checkpoint, [
        ProvedEntry(
            entry=bytes(entry.body).decode(),
            index=index,
            proof=_in_base64(hashes[span] for span in path),
        )
        for entry, index, path in zip(logged, indexes, paths, strict=True)
    ]


def _passes(finished: FinishedHand, public: PublicHand, holder: int) -> list[OpenedPass]:
    """Open each move that passed cards to the holder."""
    passes = []
    moves = finished.moves
    for number in public.passes_to(holder):
        move = moves[number - 1]
        salt = finished.closed.data["salts"][str(number)]
        if move.verb == Verb.TIMEOUT:
            hand = engine.run(finished.terms, moves[: number - 1])
            move = hand.current.automatic(hand, move.player)
            salt = None
        passes.append(OpenedPass(move=number, cards=list(move.cards), salt=salt))
    return passes


def _places_to_open(
    finished: FinishedHand,
    public: PublicHand,
    trees: list[PackTree],
    holder: int,
    passes: list[OpenedPass],
) -> set[Place]:
    """Return the places of the holder's own cards, and of those that the table saw."""
    dealt = public.dealt()
    cards = [trees[each.place.packet].cards[each.place.depth] for each in dealt]
    moves = finished.moves
    if cards != [card for move in moves if move.verb == Verb.DEAL for card in move.cards]:
        raise shuffles.WrongCards  # Opening these places would show somebody else's cards.
    # A card that was discarded can be dealt again. It is the last deal of it that is shown.
    last_deal: dict[Card, Dealt] = dict(zip(cards, dealt, strict=True))
    places = {each.place for each in dealt if each.holder == holder or each.seen != UNKNOWN}
    places.update(last_deal[card].place for passed in passes for card in passed.cards)
    for shower, card in public.shown():
        first_holder = last_deal[card].holder
        # The place of a card that was passed on would tell what an unshown hand began with.
        if first_holder == shower or finished.replayed.holder(first_holder).tabled:
            places.add(last_deal[card].place)
    return places


def _opened(pack: PackTree, place: Place) -> OpenedPlace:
    return OpenedPlace(
        packet=place.packet,
        depth=place.depth,
        card=pack.cards[place.depth],
        salt=pack.salts[place.depth],
        proof=_in_base64(pack.proof(place.depth)),
    )


def _in_base64(hashes: Iterable[bytes]) -> list[str]:
    return [b64encode(each).decode() for each in hashes]
