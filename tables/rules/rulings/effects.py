"""Ruling on a report, and carrying the ruling out."""

from collections.abc import Callable, Collection

from ..cards import UNKNOWN
from ..errors import Illegal
from ..moves import Move, Verb
from ..state import Early, Hand, Result, Ruling
from ..steps.drawing import correct_draw, discard
from ..steps.stud import ExtraCard
from ..terms import sentence
from .facts import facts_of
from .orders import in_orders
from .rulebooks import BANKED, REPORTS, Effect, find_rule


def rule_on(hand: Hand, move: Move) -> None:
    """Find the ruling for a report, record it, and carry it out."""
    ruling = applying_rule(hand, move)
    before = hand.copy()
    if ruling.effect != Effect.SERVE:  # What is discarded stays hidden.
        hand.announce(move.report, move.player, move.amount or None, move.cards)
    _EFFECTS[Effect(ruling.effect)](hand, move)
    worded = in_orders(ruling, move, before, hand)
    hand.rulings += (worded._replace(events_before=len(hand.events)),)


def applying_rule(hand: Hand, move: Move) -> Ruling:
    """Return the ruling that a report would get, in the rulebook's general words.

    Raises ``Illegal`` if the rulebook has no such case, or refuses the report.
    """
    book = BANKED if hand.game.banked else hand.terms.house["rulebook"]
    rule = find_rule(move.report, book, facts_of(hand, move))
    if rule is None:
        reason = f"{REPORTS[move.report]}: this table's rules have no such case. Call the floor."
        raise Illegal("report_refused", reason)
    instruction = sentence(
        rule.instruction.format(who=hand.terms.name(move.player), cards="".join(move.cards))
    )
    if rule.effect == Effect.REFUSED:
        raise Illegal("report_refused", instruction)
    return Ruling(
        report=move.report,
        rulebook=book,
        rule=rule.code,
        effect=rule.effect.value,
        instruction=instruction,
        reason=rule.reason,
    )


def void(hand: Hand) -> None:
    """End the hand as void, giving back everything staked in it."""
    hand.result = Result("void", hand.refunded(), carry=hand.terms.carried)
    hand.announce("void")


def kill(hand: Hand, players: Collection[int]) -> None:
    """Declare these players' hands dead: they are out of the pot, and their chips stay in.

    If no hand is left, the deal is void.
    """
    if not hand.game.banked and set(hand.live) <= set(players):
        void(hand)
        return
    for index in players:
        player = hand.players[index]
        player.killed = True
        player.owed = ""
        player.choice = None
        player.discards += player.aside
        player.aside = ()
        hand.drop(index, "dead")
        if hand.opening and hand.opening.player == index:
            hand.opening = hand.opening._replace(proved=True)  # There is nothing left to lose.
    hand.dequeue(*players)
    if len(hand.live) < 2 and hand.game.has_option("limit"):
        hand.queue = ()
        for holder in hand.holders:
            holder.owed = ""


def _name_exposed(hand: Hand, move: Move) -> None:
    """Put the exposed card in place of an unknown one, unless it is known to be held."""
    holder = hand.holder(move.player)
    card = move.cards[0]
    if card not in holder.down:
        place = holder.down.index(UNKNOWN)
        holder.down = (*holder.down[:place], card, *holder.down[place + 1 :])


def _take_exposed(hand: Hand, move: Move) -> None:
    """Take the card from the hand, and go back to the deal: nobody has acted since."""
    _name_exposed(hand, move)
    player = hand.players[move.player]
    player.down = tuple(card for card in player.down if card != move.cards[0])
    if hand.step != hand.last_deal:
        hand.step = hand.last_deal
        hand.board.owed = ""
        for other in hand.players:
            other.owed = ""


def _replace_exposed(hand: Hand, move: Move) -> None:
    """Set the exposed card aside, and owe the player another."""
    _take_exposed(hand, move)
    _set_aside(hand, move)
    hand.players[move.player].owed = "d" + hand.players[move.player].owed


def _turn_exposed_up(hand: Hand, move: Move) -> None:
    """Make the exposed card an up card. This deal's own up card, if any, goes face down."""
    _take_exposed(hand, move)
    player = hand.players[move.player]
    if isinstance(hand.current, ExtraCard):
        # The street's up card stays last, as that is the one which earns or obliges.
        player.up = (*player.up[:-1], *move.cards, player.up[-1])
        return
    if "u" in player.owed:
        player.owed = player.owed.replace("u", "d", 1)
    elif getattr(hand.game.steps[hand.last_deal], "up", 0):
        player.down += player.up[-1:]
        player.up = player.up[:-1]
    player.up += move.cards


def _set_aside(hand: Hand, move: Move) -> None:
    hand.set_aside += move.cards


def _hold_for_turn(hand: Hand, move: Move) -> None:
    """Keep an action for its turn. It must be one that would be legal if the turn were now."""
    made = Move(move.early or Verb.FOLD, move.player, move.amount)
    trial = hand.copy()
    trial.queue = (move.player,)
    trial.current.play(trial, made)
    chips = trial.players[move.player].bet
    hand.players[move.player].early = Early(made, hand.round.price, chips)


def _serve_draw(hand: Hand, move: Move) -> None:
    """Serve the number of cards that was asked for in a draw, or correct that number."""
    if move.report == "miscount":
        discard(hand, move.player, move.cards, move.count or 0)
    else:
        correct_draw(hand, move.player, move.count or 0)


_EFFECTS: dict[Effect, Callable[[Hand, Move], None]] = {
    Effect.VOID: lambda hand, move: void(hand),
    Effect.DEAD: lambda hand, move: kill(hand, [move.player]),
    Effect.KEEP: _name_exposed,
    Effect.REPLACE: _replace_exposed,
    Effect.TURN_UP: _turn_exposed_up,
    Effect.SET_ASIDE: _set_aside,
    Effect.RESHUFFLE: lambda hand, move: None,
    Effect.HELD: _hold_for_turn,
    Effect.SERVE: _serve_draw,
}
