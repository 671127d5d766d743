"""Whether a report makes sense now, and which of the rulebooks' facts hold for it."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from ..cards import UNKNOWN, known
from ..errors import HiddenClash, Illegal
from ..moves import BANK, DRAWS, Event, Move, Verb
from ..state import Hand
from ..steps.dealing import Deal, admit_cards
from ..steps.drawing import hand_size
from ..steps.stud import ExtraCard
from ..terms import sentence
from .rulebooks import ABOUT_A_HAND

_WITH_CHIPS = ("call", "bet", "raise", "match")
_ACTIONS = (*_WITH_CHIPS, "check", "fold", "surrender", "drop", "chose", *DRAWS)
_MOST_DRAWN = 5


def facts_of(hand: Hand, move: Move) -> set[str]:
    """Return the names of the facts that hold for a report.

    Raises ``Illegal``, with the reason, for a report that cannot be true now.
    """
    if hand.result and move.report != "duplicate":
        raise _refusal("The hand is decided. Undo the last entry first, or call the floor.")
    bank = move.player == BANK and hand.game.banked and move.report in ("exposed", "count")
    if move.report in ABOUT_A_HAND and move.player < 0 and not bank:
        raise _refusal("Say which player it was.")
    if move.player >= 0 and move.player not in hand.live:
        raise _refusal(sentence(f"{hand.terms.name(move.player)} is out of the hand."))
    actions = [event.kind for event in hand.events if event.kind in _ACTIONS]
    with_chips = any(action in _WITH_CHIPS for action in actions)
    substantial = len(actions) > 2 or (len(actions) == 2 and with_chips)
    spare = len(hand.game.pack) - len(hand.set_aside) - len(hand.players) * hand_size(hand)
    facts = {"early_on": not substantial, "no_spare": spare < 1} | _CHECKS[move.report](hand, move)
    return {name for name, holds in facts.items() if holds}


def _refusal(reason: str) -> Illegal:
    return Illegal("report_refused", reason)


def _events_since(hand: Hand, marks: Callable[[Event], bool]) -> list[Event]:
    """Return the events after the latest one that ``marks`` accepts, newest first."""
    return list(takewhile(lambda event: not marks(event), reversed(hand.events)))


def _any_action(events: Iterable[Event]) -> bool:
    return any(event.kind in (*_ACTIONS, "bring_in") for event in events)


def _require_one_card(move: Move) -> None:
    if len(known(move.cards)) != 1 or len(move.cards) != 1:
        raise Illegal("cards_required", "Name the one card.")


def _exposed_facts(hand: Hand, move: Move) -> dict[str, bool]:
    """Check a report that a down card was shown in the deal, and return its facts."""
    _require_one_card(move)
    down = hand.holder(move.player).down
    card = move.cards[0]
    if not down or (hand.game.banked and hand.current.label == "showdown"):
        raise _refusal(sentence(f"{hand.terms.name(move.player)} has no card to keep hidden."))
    if any(card in event.cards for event in hand.events if event.kind == "exposed"):
        raise _refusal(f"{card} has been reported already.")
    if hand.game.banked:
        _check_held(hand, move)
        return {"bank": move.player == BANK}
    street = hand.last_deal
    has_extra_card = False
    if isinstance(hand.game.steps[street], ExtraCard):  # It belongs to the deal before it.
        street -= 1
        has_extra_card = _was_last_dealt_down(hand, move.player)
    deal = hand.game.steps[street]
    since = _events_since(hand, lambda event: event.kind == "deal")
    dealt_down = has_extra_card or getattr(deal, "down", 0) > 0
    if _any_action(since) or deal.label != "deal" or not dealt_down:
        return {"action_since_deal": True}
    first_deal = not any(isinstance(step, Deal) for step in hand.game.steps[:street])
    may_be_opening_card = (
        first_deal and move.player < 2 and hand.terms.house["rulebook"] == "modern"
    )
    if may_be_opening_card and move.count is None and card not in down and UNKNOWN in down:
        raise _refusal("Say which of the player's cards it was: the first, or a later one.")
    _check_held(hand, move)
    this_deal = _events_since(hand, lambda event: _any_action([event]))
    earlier = [event.player for event in this_deal if event.kind == "exposed"]
    first_card = move.count == 1 if move.count else down[0] == card
    return {
        "opening_card": may_be_opening_card and first_card,
        "second_to_player": move.player in earlier,
        "second_in_deal": bool(earlier),
        "replace_exposed": hand.terms.house["replace_exposed"],
        "stud": any(getattr(step, "up", 0) for step in hand.game.steps),
    }


def _was_last_dealt_down(hand: Hand, who: int) -> bool:
    """Return whether a player has had a down card since the last action."""
    this_deal = _events_since(hand, lambda event: _any_action([event]))
    return any(
        event.kind == "deal" and event.player == who and UNKNOWN in event.cards
        for event in this_deal
    )


def _check_held(hand: Hand, move: Move) -> None:
    """Refuse an exposed card that cannot be among the holder's down cards."""
    down = hand.holder(move.player).down
    if move.cards[0] not in down:
        admit_cards(hand, move.cards, move.player)
        if UNKNOWN not in down:
            raise HiddenClash("That is not one of the cards that were dealt there.", "wrong_cards")


def _faced_facts(hand: Hand, move: Move) -> dict[str, bool]:
    """Check a report that a card was face up in the pack, and return its facts."""
    _require_one_card(move)
    admit_cards(hand, move.cards, move.player)
    return {"second_faced": any(event.kind == "faced" for event in hand.events)}


def _count_facts(hand: Hand, move: Move) -> dict[str, bool]:
    """Check a report that a hand has too many cards or too few, and return its facts."""
    holder = hand.holder(move.player)
    name = hand.terms.name(move.player)
    if not holder.cards:
        raise _refusal(sentence(f"{name} has not been dealt any cards yet."))
    if move.count is None or move.count == len(holder.cards) + len(holder.owed):
        raise _refusal(f"That is the right number of cards for {name}.")
    acted = _any_action(event for event in hand.events if event.player == move.player)
    return {"lifted": move.lifted or acted}


def _premature_facts(hand: Hand, move: Move) -> dict[str, bool]:
    """Check a report that a board card was turned too soon. It has no facts of its own."""
    betting = hand.current.label == "betting"
    due = getattr(hand.game.steps[hand.step + 1], "board", 0) if betting else 0
    if not due:
        raise _refusal("A board card is premature only during the betting that comes before it.")
    if not 0 < len(known(move.cards)) == len(move.cards) <= due:
        raise Illegal("cards_required", f"Name the cards that were turned: {due} at most.")
    admit_cards(hand, move.cards, move.player)
    return {}


def _early_facts(hand: Hand, move: Move) -> dict[str, bool]:
    """Check a report of an action out of turn, and return its facts."""
    name = hand.terms.name(move.player)
    if hand.current.label != "betting":
        raise _refusal("An action is out of turn only during a round of betting.")
    if move.player in hand.awaited:
        raise _refusal(f"It is {name}'s turn: enter the action as usual.")
    player = hand.players[move.player]
    if move.player not in hand.queue or player.all_in or player.early:
        raise _refusal(sentence(f"{name} has no turn to come in this round."))
    return {"fold": move.early == Verb.FOLD}


def _miscount_facts(hand: Hand, move: Move) -> dict[str, bool]:
    """Check a report that a draw was asked for wrongly. It has no facts of its own."""
    if hand.current.label != "draw" or hand.queue[:1] != (move.player,):
        raise _refusal(f"It is not {hand.terms.name(move.player)}'s turn to draw.")
    _check_asked(hand, len(hand.players[move.player].down) - len(move.cards), move.count)
    return {}


def _ask_facts(hand: Hand, move: Move) -> dict[str, bool]:
    """Check a report that a player corrects the number drawn, and return its facts."""
    player = hand.players[move.player]
    if player.asked is None:
        raise _refusal(sentence(f"{hand.terms.name(move.player)} has no draw to correct."))
    since = _events_since(hand, lambda event: event.player == move.player and event.kind in DRAWS)
    is_modern = hand.terms.house["rulebook"] == "modern"
    pat_is_served = is_modern or hand.terms.rule_set.pat_hand_is_served
    servings = ("draw", "stand_pat") if pat_is_served else ("draw",)
    served = (event for event in since if event.kind in servings)
    moved_on = _any_action(event for event in since if event.kind not in DRAWS)
    if moved_on or any(event.player > move.player for event in served):
        return {"next_served": True}
    _check_asked(hand, len(player.down) + len(player.owed) - player.asked, move.count)
    return {}


def _check_asked(hand: Hand, kept: int, asked: int | None) -> None:
    """Refuse a draw of too many cards, or one that would leave the player with none."""
    most = min(_MOST_DRAWN, hand_size(hand) + 1)
    if asked is None or not max(0, 1 - kept) <= asked <= most:
        raise Illegal(
            "wrong_card_count", f"A player asks for {most} cards at most, and keeps a hand."
        )


# For each report, the function that refuses it if it cannot be true, or else returns its facts.
_CHECKS: dict[str, Callable[[Hand, Move], dict[str, bool]]] = {
    "exposed": _exposed_facts,
    "faced": _faced_facts,
    "count": _count_facts,
    "misdealt": lambda hand, move: {},
    "duplicate": lambda hand, move: {},
    "premature": _premature_facts,
    "early": _early_facts,
    "miscount": _miscount_facts,
    "ask": _ask_facts,
}
