"""The legal answers to a turn, and who may give them."""

from dataclasses import dataclass

from audit.actors import Role
from payouts import books, players

from ..problems import NOT_IN_HAND
from ..rules import engine
from ..rules.cards import unseen
from ..rules.chips import round_down
from ..rules.moves import DEALER, Move, Offer, Verb
from ..rules.steps.dealing import owed
from ..rules.visibility import blindfolded
from ..state.hand_in_play import HandInPlay
from ..state.table_state import Phase, TableState
from ..state.turns import Turn
from ..wagers import loss_limits
from . import consent, mixed_games, move_limits

# The actions that are not moves of the engine.
ANTE = "ante"
SKIP = "skip"
CHOOSE_GAME = "choose_game"
DEAL_UNSEEN = "deal_unseen"
PAY = "pay"
AGREE = "agree"
DECLINE = "decline"
TABLE_ACTIONS = (ANTE, SKIP, CHOOSE_GAME, DEAL_UNSEEN, PAY, AGREE, DECLINE)


@dataclass(frozen=True, slots=True)
class LegalAction:
    """One way to answer a turn, with the amounts or cards that it takes."""

    action: str
    seat: int | None = None
    least: int | None = None
    most: int | None = None
    cards: int | None = None
    game: str | None = None
    faces: str | None = None


def legal_actions(state: TableState, turn: Turn) -> list[LegalAction]:
    """List the legal answers to a turn, for an actor who may give them. Others are told none."""
    if state.table.floor_call or not may_answer(state, turn):
        return []
    if state.phase == Phase.CHOOSING_GAME:
        return [
            LegalAction(CHOOSE_GAME, turn.seat, game=code)
            for code in mixed_games.codes(state.table)
        ]
    if state.phase == Phase.ASKING:
        return [LegalAction(DECLINE, turn.seat), LegalAction(AGREE, turn.seat)]
    if state.in_play is None:
        stakes = state.table.stakes
        stack = loss_limits.playable_stack(state, state.seats[turn.seat or 0])
        most = min(stakes["max_ante"], round_down(stack // state.antes_to_play, state.chip))
        return [
            LegalAction(ANTE, turn.seat, least=stakes["min_ante"], most=most),
            LegalAction(SKIP, turn.seat),
        ]
    hand = state.in_play.hand
    who = index_in(state.in_play, turn.seat)
    role = state.actor.role
    # What a seat may do can depend on its cards, which only its own player may learn of.
    seen = hand if role == Role.PLAYER or who == DEALER else blindfolded(hand)
    seats = dict(enumerate(hand.terms.seats))
    found = []
    for offer in engine.offers(seen, who):
        choice = _for_actor(state, offer, seats.get(offer.player))
        if choice and not move_limits.why_refused(state.in_play, offer.verb, offer.player):
            found.append(choice)
    if role == Role.DEALER and who == DEALER and unseen_deals(state.in_play):
        found.append(LegalAction(DEAL_UNSEEN))
    return [LegalAction(PAY), *found] if hand.result and role == Role.DEALER else found


def _for_actor(state: TableState, offer: Offer, seat: int | None) -> LegalAction | None:
    """Turn an offer of the engine into an action, or ``None`` if this actor cannot take it."""
    actor = state.actor
    most = offer.most
    if actor.role == Role.SHOE and offer.verb != Verb.DEAL:
        return None
    if actor.player and offer.verb == Verb.DEAD:
        return None
    if actor.player and offer.verb == Verb.BORROW:
        balance = books.balance_of(players.account_of(actor.player))
        most = min(offer.most or 0, round_down(balance, state.chip))
    if actor.player and offer.verb == Verb.CHOP and not consent.may_propose_chop(state):
        return None
    dealing = state.in_play if offer.verb == Verb.DEAL else None
    faces = dealing.hand.holder(offer.player).owed if dealing else None
    choice = LegalAction(
        offer.action, seat, least=offer.least, most=most, cards=offer.cards, faces=faces
    )
    return choice if most != 0 else None


def may_answer(state: TableState, turn: Turn) -> bool:
    """Return whether the actor may answer this turn."""
    actor = state.actor
    if actor.role == Role.PLAYER:
        return turn.seat is not None and state.seats[turn.seat] is state.own_seat
    if actor.role == Role.SHOE:
        return turn.seat is None and is_own_shoe(state)
    return state.is_own_dealer


def is_own_shoe(state: TableState) -> bool:
    """Return whether the actor is a shoe of this table."""
    return state.table.shoes.filter(pk=state.actor.device or 0).exists()


def index_in(in_play: HandInPlay, seat: int | None) -> int:
    """Return a seat's index in the hand, or the dealer's for ``None``. Refuse one not dealt in."""
    index = DEALER if seat is None else in_play.index_of(seat)
    if index is None:
        raise NOT_IN_HAND(f"Seat {seat} was not dealt into this hand.")
    return index


def unseen_deals(in_play: HandInPlay) -> list[Move]:
    """List the deals owed that nobody can see: each holder's next cards, while face down."""
    if in_play.hand.result:
        return []
    deals = []
    for who, faces in owed(in_play.hand).items():
        face_down = len(faces) - len(faces.lstrip("d"))
        if face_down:
            deals.append(Move(Verb.DEAL, who, cards=unseen(face_down)))
    return deals
