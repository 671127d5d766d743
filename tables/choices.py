"""The legal answers to a turn, and who may give them."""

from dataclasses import dataclass

from audit.actors import Role
from payouts import books, players

from . import exposure, mix
from .desk import Desk
from .play import Play
from .problems import NOT_IN_HAND
from .rules import engine
from .rules.cards import unseen
from .rules.moves import DEALER, Move, Offer, Verb
from .rules.sight import blindfolded
from .rules.steps.banked import ANTES_TO_PLAY
from .rules.steps.dealing import owed
from .turns import Turn

# The actions that are not moves of the engine.
ANTE, SKIP, CHOOSE_GAME, DEAL_UNSEEN, PAY = TABLE_ACTIONS = (
    "ante",
    "skip",
    "choose_game",
    "deal_unseen",
    "pay",
)


@dataclass(frozen=True, slots=True)
class Choice:
    action: str
    seat: int | None = None
    least: int | None = None
    most: int | None = None
    cards: int | None = None
    game: str | None = None
    faces: str | None = None


def choices(desk: Desk, turn: Turn) -> list[Choice]:
    """The legal answers to a turn, for an actor who may give them. Others are told none."""
    if desk.table.floor_call or not may_answer(desk, turn):
        return []
    if desk.table.chooser:
        return [Choice(CHOOSE_GAME, turn.seat, game=code) for code in mix.codes(desk.table)]
    if desk.play is None:
        stakes, stack = desk.table.stakes, exposure.playable(desk, desk.seats[turn.seat or 0])
        most = min(stakes["max_ante"], stack // ANTES_TO_PLAY)
        return [Choice(ANTE, turn.seat, stakes["min_ante"], most), Choice(SKIP, turn.seat)]
    hand, who, role = desk.play.hand, index_in(desk.play, turn.seat), desk.actor.role
    # What a seat may do can depend on its cards, which only its own player may learn of.
    seen = hand if role == Role.PLAYER or who == DEALER else blindfolded(hand)
    seats = dict(enumerate(hand.terms.seats))
    found = [
        choice
        for offer in engine.offers(seen, who)
        if (choice := _for_actor(desk, offer, seats.get(offer.player)))
    ]
    if role == Role.DEALER and who == DEALER and unseen_deals(desk.play):
        found.append(Choice(DEAL_UNSEEN))
    return [Choice(PAY), *found] if hand.result and role == Role.DEALER else found


def _for_actor(desk: Desk, offer: Offer, seat: int | None) -> Choice | None:
    actor, most = desk.actor, offer.most
    if actor.role == Role.SHOE and offer.verb != Verb.DEAL:
        return None
    if actor.player and offer.verb == Verb.DEAD:
        return None
    if actor.player and offer.verb == Verb.BORROW:
        most = min(offer.most or 0, books.balance_of(players.account_of(actor.player)))
    dealing = desk.play if offer.verb == Verb.DEAL else None
    faces = dealing.hand.holder(offer.player).owed if dealing else None
    choice = Choice(offer.action, seat, offer.least, most, offer.cards, faces=faces)
    return choice if most != 0 else None


def may_answer(desk: Desk, turn: Turn) -> bool:
    actor = desk.actor
    if actor.role == Role.PLAYER:
        return turn.seat is not None and desk.seats[turn.seat].player_id == actor.player
    if actor.role == Role.SHOE:
        return turn.seat is None and is_own_shoe(desk)
    return actor.role == Role.DEALER and desk.table.dealer_id == actor.staff


def is_own_shoe(desk: Desk) -> bool:
    return desk.table.shoes.filter(pk=desk.actor.device or 0).exists()


def index_in(play: Play, seat: int | None) -> int:
    index = DEALER if seat is None else play.index_of(seat)
    if index is None:
        raise NOT_IN_HAND(f"Seat {seat} was not dealt into this hand.")
    return index


def unseen_deals(play: Play) -> list[Move]:
    """The cards owed that nobody can see: every holder's next, as far as they are face down."""
    if play.hand.result:
        return []
    counts = {who: len(faces) - len(faces.lstrip("d")) for who, faces in owed(play.hand).items()}
    return [Move(Verb.DEAL, who, cards=unseen(count)) for who, count in counts.items() if count]
