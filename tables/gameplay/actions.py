"""Answering a turn."""

from dataclasses import dataclass, replace

from audit.actors import Role
from audit.log.kinds import EntryKind
from audit.policy.permissions import Permission, require
from audit.problems import INVALID
from payouts.currency import money_refusal

from ..models import Seat
from ..problems import (
    FLOOR_CALLED,
    ILLEGAL_ACTION,
    NOT_YOUR_SEAT,
    NOT_YOUR_TABLE,
    OUT_OF_RANGE,
    OUT_OF_TURN,
    WRONG_CARDS,
    by_the_rules,
)
from ..rules.cards import UNKNOWN, parse_cards
from ..rules.chips import round_down
from ..rules.errors import HiddenClash
from ..rules.moves import DEALERS_VERBS, HOLDERS, VERBS, WITH_CARDS, Move, Verb
from ..rules.steps.raising import all_in_is_only_a_call
from ..rules.visibility import down_cards
from ..seats import seating
from ..state.hand_in_play import HandInPlay
from ..state.table_state import Phase, TableState
from ..state.turns import Turn
from ..wagers import fixed_odds, loss_limits, side_bets
from . import clocks, consent, mixed_games, moving, settling, table_status
from .advance import advance
from .legal_actions import (
    AGREE,
    ANTE,
    CHOOSE_GAME,
    DEAL_UNSEEN,
    DECLINE,
    PAY,
    TABLE_ACTIONS,
    LegalAction,
    index_in,
    is_own_shoe,
    legal_actions,
    may_answer,
    unseen_deals,
)

ACTIONS = (*VERBS, *TABLE_ACTIONS)


@dataclass(frozen=True, slots=True)
class Action:
    """An answer to a turn, as a kiosk, a dealer or a shoe sends it."""

    turn: str
    action: str
    seat: int | None = None
    amount: int | None = None
    cards: str | None = None
    game: str | None = None
    side_bet: bool = False
    # When a dealer enters a borrowing: the player's PIN, and the request that it came in.
    pin: str | None = None
    attempt: str = ""
    follows: bool = False  # It is part of the dealer's last entry.
    side_stakes: fixed_odds.SideStakes | None = None  # With an ante.


def act(state: TableState, action: Action) -> None:
    """Check an answer to a turn, and carry it out."""
    require(state.actor, Permission.ACT)
    action = _all_in_as_a_call(state, action)
    turn, choice = _admit(state, action)
    _check_fields(action, choice)
    least = choice.least if choice else None
    amount = action.amount or least or 0
    in_play = state.in_play
    number = turn.seat or 0
    if in_play and action.follows:
        in_play.mid_entry = True
    if action.action == CHOOSE_GAME:
        mixed_games.choose(state, action.game or "")
    elif action.action in (AGREE, DECLINE):
        consent.answer(state, state.seats[number], agrees=action.action == AGREE)
    elif in_play is None:
        _ante(state, state.seats[number], amount, action)
    elif action.action == Verb.CHOP and state.actor.role == Role.PLAYER:
        consent.propose_chop(state, in_play, state.seats[number])  # A dealer speaks for both.
    elif action.action != PAY:
        _enter_action(state, in_play, turn, action, amount)
    if VERBS.get(action.action) == Verb.BORROW:
        seating.lend(state, number, seating.Payment(amount, pin=action.pin, attempt=action.attempt))
        clocks.renew(state, turn)
        return
    clocks.answered(state, turn)
    if action.action == PAY and in_play and in_play.hand.result:
        settling.settle(state, in_play, in_play.hand.result, state.actor)


def _all_in_as_a_call(state: TableState, action: Action) -> Action:
    """At a live table, take an all-in that cannot raise anybody for the call that it is."""
    is_raise = VERBS.get(action.action) == Verb.BET_OR_RAISE
    if not (is_raise and state.table.is_live and state.in_play):
        return action
    hand = state.in_play.hand
    seat = next((turn.seat for turn in state.turns if turn.id == action.turn), None)
    index = state.in_play.index_of(seat or 0)
    if index is None or hand.current.label != "betting" or hand.terms.rule_set.raise_needs_cover:
        return action
    player = hand.players[index]
    if action.amount == player.bet + player.stack and all_in_is_only_a_call(hand, index):
        return replace(action, action="call", amount=None)
    return action


def _ante(state: TableState, seat: Seat, amount: int, action: Action) -> None:
    """Record a seat's answer in the betting window. An amount of 0 skips the round."""
    state.require_whole_chips("An ante", amount)
    stake = side_bets.stake(state) if action.side_bet else 0
    side_stakes = fixed_odds.checked(state, seat.number, action.side_stakes or {})
    if stake or side_stakes:
        _require_cover(state, seat, amount, side_stakes, stake)
    seat.ante = amount
    seat.side_bet = stake
    seat.side_stakes = side_stakes or None
    data: dict[str, object] = {"seat": seat.number, "amount": amount, "side_bet": stake}
    if side_stakes:
        data["side_stakes"] = side_stakes
    state.journal.write(EntryKind.SEAT_ANTED, data)


def _require_cover(
    state: TableState, seat: Seat, ante: int, side_stakes: fixed_odds.SideStakes, stake: int
) -> None:
    """Refuse wagers that come to more than a seat may stake."""
    playable = loss_limits.playable_stack(state, seat)
    needed = fixed_odds.at_risk(state, ante, side_stakes) + stake
    if needed > playable:
        for_the_ante = max(0, playable - sum(side_stakes.values()) - stake)
        is_held_back = playable < seat.account.balance
        limit = "The daily loss limit" if is_held_back else "The stack"
        call = state.game.the_bank.call_word
        raise money_refusal(
            OUT_OF_RANGE,
            f"{limit} does not cover the ante, the {call} and the side bet. "
            "They come to {given}, and it allows {most}: an ante of {ante} with that side bet.",
            ante=round_down(for_the_ante // state.antes_to_play, state.chip),
            given=needed,
            most=playable,
        )


def _admit(state: TableState, action: Action) -> tuple[Turn, LegalAction | None]:
    """Check that the actor may take this action now, and return its turn and legal action.

    The legal action is ``None`` if the engine will refuse it.
    """
    _require_party(state)
    turn = clocks.find_turn(state, action.turn)
    verb = VERBS.get(action.action)
    whose = f"seat {turn.seat}'s" if turn.seat else "the dealer's"
    if not may_answer(state, turn) or (turn.seat and action.seat not in (None, turn.seat)):
        raise OUT_OF_TURN(f"It is {whose} turn.")
    if verb and (verb in DEALERS_VERBS) != (turn.seat is None):
        raise OUT_OF_TURN(f"It is {whose} turn, so there can be no {action.action} now.")
    legal = legal_actions(state, turn)
    choice = next((each for each in legal if each.action == action.action), None)
    if choice is None and not _rules_can_explain(state, verb, legal):
        names = ", ".join(dict.fromkeys(each.action for each in legal)) or "nothing"
        raise ILLEGAL_ACTION(f"{action.action} is not possible on {whose} turn. Legal: {names}.")
    return turn, choice


def _require_party(state: TableState) -> None:
    """Refuse a dealer, a shoe or a player who does not belong to this table."""
    if state.actor.role == Role.DEALER:
        state.require_dealer("Entering an action")
    elif state.actor.role == Role.SHOE and not is_own_shoe(state):
        raise NOT_YOUR_TABLE("This shoe belongs to another table.")
    elif state.actor.role == Role.PLAYER and state.own_seat is None:
        raise NOT_YOUR_SEAT("You have no seat at this table.")


def _rules_can_explain(state: TableState, verb: Verb | None, legal: list[LegalAction]) -> bool:
    """Whether the engine will refuse an action that is not offered, and so can say why.

    It would not if the action were another word for one that is offered (a check for a call),
    or were withheld from this actor alone.
    """
    if state.phase == Phase.ASKING or (verb == Verb.CHOP and state.actor.role == Role.PLAYER):
        return False
    return (
        verb not in (None, Verb.DEAD)
        and state.in_play is not None
        and state.actor.role != Role.SHOE
        and (verb in DEALERS_VERBS or all(VERBS.get(each.action) != verb for each in legal))
    )


def _check_fields(action: Action, choice: LegalAction | None) -> None:
    """Refuse an action that lacks a field that it needs, or has one that it does not take."""
    name = action.action
    verb = VERBS.get(action.action)
    if action.cards is not None and (verb not in WITH_CARDS or name == "stand_pat"):
        raise INVALID(f"{name} takes no cards.")
    if (action.side_bet or action.side_stakes) and name != ANTE:
        raise INVALID("A side bet goes with an ante.")
    if name == "discard" and not action.cards:
        raise INVALID("discard needs cards. To keep them all, send stand_pat.")
    if (action.game is None) == (name == CHOOSE_GAME):
        raise INVALID(f"{name} takes no game." if action.game else f"{name} needs a game.")
    if verb in DEALERS_VERBS and (action.seat is None) != (name in HOLDERS):
        raise INVALID(f"{name} takes no seat." if action.seat else f"{name} needs a seat.")
    if choice:
        _check_amount(action, choice)


def _check_amount(action: Action, choice: LegalAction) -> None:
    """Check an action's amount.

    An amount may be left out where only one is legal. One that is sent must be legal.
    """
    name = action.action
    least, most = choice.least, choice.most
    if least is None or most is None:
        if action.amount is not None:
            raise INVALID(f"{name} takes no amount.")
    elif action.amount is None:
        if least != most or name == ANTE:
            raise money_refusal(
                INVALID,
                f"{name} needs an amount, from {{least}} to {{most}}.",
                least=least,
                most=most,
            )
    elif VERBS.get(name) != Verb.BET_OR_RAISE and not least <= action.amount <= most:
        span = "{least}" if least == most else "{least} to {most}"
        raise money_refusal(
            OUT_OF_RANGE,
            f"The {name} is {span}, not {{given}}.",
            least=least,
            most=most,
            given=action.amount,
        )


def _enter_action(
    state: TableState, in_play: HandInPlay, turn: Turn, action: Action, amount: int
) -> None:
    """Make the move, or the unseen deals, that an action stands for."""
    with by_the_rules():
        if action.action == DEAL_UNSEEN:
            moves = unseen_deals(in_play)
        else:
            moves = [_as_move(state, in_play, turn, action, amount)]
        enter(state, in_play, moves)


def enter(state: TableState, in_play: HandInPlay, moves: list[Move]) -> None:
    """Make moves in the hand, and call the floor if staff's entry clashes with hidden cards."""
    try:
        for move in moves:
            moving.make_move(state, in_play, move)
    except HiddenClash:
        if state.actor.role == Role.PLAYER:
            raise  # It is about the player's own cards.
        # Merely refusing would let a dealer find hidden cards by trying them one by one.
        table_status.freeze(state, "What was entered disagrees with the cards that were dealt.")
        advance(state)
        raise FLOOR_CALLED(
            "That disagrees with the cards that were dealt. The floor has been called."
        ) from None


def _as_move(
    state: TableState, in_play: HandInPlay, turn: Turn, action: Action, amount: int
) -> Move:
    """Turn an action into a move of the engine."""
    verb = VERBS[action.action]
    cards = parse_cards(action.cards or "")
    who = HOLDERS.get(action.action) or index_in(in_play, action.seat or turn.seat)
    if verb == Verb.SHOW and in_play.hand.result and not cards:
        raise INVALID("This hand need not be shown. If its holder shows it, name the cards.")
    if state.actor.role == Role.PLAYER:
        # A kiosk may not name a card into its hand, nor make the service forget one.
        held = down_cards(in_play.hand, who, viewer=who)
        not_held = [card for card in cards if card not in held]
        if not_held:
            hint = " Send ?? for each card." if UNKNOWN in held else ""
            raise WRONG_CARDS(f"{not_held[0]} is not among your cards.{hint}")
    return Move(verb, who, amount if verb in (Verb.BET_OR_RAISE, Verb.BORROW) else 0, cards)
