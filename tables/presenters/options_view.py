"""What a table's options ask of its players: consent, a straddle, a kill or a bomb pot."""

from audit.actors import Role
from audit.presenters.answers import Answer

from ..gameplay import bomb_pots, consent, kill_pots, starting
from ..rules.blinds import kill_limits, straddling_seats
from ..rules.button import Positions
from ..rules.steps.chopping import may_chop
from ..seats import readiness, seating
from ..state.table_state import TableState


class QuestionView(Answer):
    """What the open turns are asked to `agree` to or `decline`. Silence declines."""

    kind: str
    """`run_twice`, `chop` or `bomb_pot`."""
    amount: int | None
    """What agreeing stakes: the ante of a bomb pot."""
    agreed: list[int]
    """The seats that have agreed so far."""


class KillView(Answer):
    """A kill pot: the hand in play or, between hands, the next."""

    seat: int
    """It posts the small bet as a live blind."""
    small_bet: int
    big_bet: int


class BombPotView(Answer):
    """A table's bomb pots."""

    ante: int
    due: bool
    """The next hand is to be one."""
    may_request: bool
    """This viewer may ask for one now."""


class StraddleView(Answer):
    """A table's straddles."""

    posted: list[int]
    """The seats that straddled in the hand in play."""
    next: list[int]
    """Between hands of a flop game, once the button is known: the seats that may straddle next."""


def question_view(state: TableState) -> QuestionView | None:
    question = consent.open_question(state)
    if question is None:
        return None
    is_bomb_pot = question == consent.Question.BOMB_POT
    return QuestionView(
        kind=question,
        amount=state.table.house["bomb_ante"] if is_bomb_pot else None,
        agreed=[seat.number for seat in consent.agreed(state)],
    )


def chop_was_declined(state: TableState) -> bool:
    """Return whether an offer to chop came to nothing, and the small blind has still to act."""
    in_play = state.in_play
    if in_play is None or in_play.hand.result or consent.open_question(state):
        return False
    return consent.Question.CHOP in in_play.asked and may_chop(in_play.hand)


def next_button(state: TableState) -> int | None:
    """Return where the button goes in the next ordinary hand, if that is known between hands."""
    table = state.table
    if state.in_play or state.game.banked or table.choice_due:
        return None
    if not (table.positions or table.next_button):  # It will be drawn by lot.
        return None
    if len(readiness.ready_seats(state)) < state.game.seats[0]:
        return None
    blinds = state.game.has_blinds and not table.house.get("bomb")
    return starting.next_lineup(state, blinds=blinds).positions.button


def kill_view(state: TableState) -> KillView | None:
    seat = kill_pots.killer(state)
    if seat is None:
        return None
    if state.in_play:
        terms = state.in_play.hand.terms
        posts = seat in terms.seats and not terms.house.get("bomb")
    else:
        posts = readiness.is_ready(state, state.seats[seat])
    limits = kill_limits(state.table.stakes, state.table.house)
    return KillView(seat=seat, **limits) if posts else None


def bomb_pot_view(state: TableState) -> BombPotView | None:
    if not bomb_pots.are_allowed(state):
        return None
    if state.actor.role == Role.PLAYER:
        is_seated = state.own_seat is not None
        may_request = is_seated and not bomb_pots.hands_before_players_may_ask(state)
    else:
        may_request = state.is_own_dealer or state.actor.role == Role.SUPERVISOR
    due = bomb_pots.is_due(state)
    return BombPotView(
        ante=state.table.house["bomb_ante"], due=due, may_request=may_request and not due
    )


def straddle_view(state: TableState) -> StraddleView | None:
    if not seating.allows_straddles(state.table):
        return None
    if state.in_play:
        positions = Positions(**state.in_play.positions)
        return StraddleView(
            posted=starting.straddlers(state.in_play.hand.terms, positions), next=[]
        )
    return StraddleView(posted=[], next=_may_straddle_next(state))


def _may_straddle_next(state: TableState) -> list[int]:
    table = state.table
    button_is_known = table.positions or table.next_button
    if not (button_is_known and state.game.has_blinds) or len(readiness.ready_seats(state)) < 3:
        return []
    if table.house.get("bomb") or kill_view(state):
        return []
    return straddling_seats(table.house, starting.next_lineup(state, blinds=True))
