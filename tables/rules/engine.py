"""The engine that plays every game: ``(hand, move) -> (hand, events)``.

It runs a game's steps in order, and knows no game by name.
"""

from collections.abc import Sequence
from dataclasses import replace

from .chips import check_chips
from .errors import Illegal, bad_setup
from .game import Game, Step
from .games import find_game
from .house import MAX_AMOUNT, is_whole, resolve
from .moves import BANK, BOARD, DEALER, DEALERS_VERBS, Event, Move, Offer, Verb
from .rulings.effects import kill, rule_on, void
from .state import Hand, Player
from .steps.running_twice import may_run_twice, run_twice
from .steps.showing import show, show_offers
from .terms import Terms, sentence
from .versions import require_known

# The verbs whose move may name someone other than a player, and whom.
_NOT_PLAYERS = {
    Verb.DEAL: (BANK, BOARD),
    Verb.SHOW: (BANK, BOARD),
    Verb.RUN_TWICE: (BOARD,),
    Verb.VOID: (DEALER,),
    Verb.KILL: (DEALER,),
    Verb.RULE: (DEALER, BANK),
}


def start(terms: Terms, game: Game | None = None) -> Hand:
    """Check the terms, and return a new hand, played on to its first move."""
    require_known(terms.rules)
    game = game or find_game(terms.variant)
    zeros = (0,) * len(terms.stacks)
    terms = replace(
        terms,
        variant=game.code,
        antes=terms.antes or zeros,
        blinds=terms.blinds or zeros,
        house=resolve(game.options, terms.house, game.name),
    )
    game = game.under(terms.house)
    _check_terms(game, terms)
    hand = Hand(game, terms, [Player(stack=stack) for stack in terms.stacks])
    game.steps[0].begin(hand)
    _advance(hand)
    return hand


def apply(hand: Hand, move: Move) -> tuple[Hand, tuple[Event, ...]]:
    """Make one move, and return the new hand and what the table saw.

    ``hand`` itself is left as it was.
    """
    after = hand.copy()
    play(after, move)
    return after, after.events[len(hand.events) :]


def run(terms: Terms, moves: Sequence[Move]) -> Hand:
    """Start a hand, and return it after all of these moves."""
    hand = start(terms)
    for number in standing(moves):
        play(hand, moves[number - 1])
    return hand


def standing(moves: Sequence[Move]) -> list[int]:
    """Return the numbers, from 1, of the moves that have not been undone.

    Each undo takes back the last move that still stands.
    """
    kept: list[int] = []
    for number, move in enumerate(moves, start=1):
        if move.verb != Verb.UNDO:
            kept.append(number)
        elif kept:
            kept.pop()
        else:
            raise Illegal("illegal_action", "There is nothing to undo.")
    return kept


def current_step(hand: Hand) -> Step:
    """Return the step that the hand is playing."""
    return hand.current


def waiting(hand: Hand) -> tuple[int, ...]:
    """Return the players who may move now, or the dealer. Once the hand is decided, nobody may."""
    return () if hand.result else hand.awaited


def offers(hand: Hand, who: int) -> tuple[Offer, ...]:
    """Return every move that ``who`` may make now."""
    legal = hand.current.offers(hand, who) if who in waiting(hand) else ()
    if who == DEALER and may_show_freely(hand):
        legal += show_offers(hand)
    if who == DEALER and may_run_twice(hand):
        legal += (Offer("run_twice", Verb.RUN_TWICE, BOARD),)
    return legal


def may_show_freely(hand: Hand) -> bool:
    """Return whether cards may be shown outside the showdown: once no bet can follow."""
    if hand.result:
        return hand.result.status == "settled"
    return (
        not hand.game.banked
        and hand.current.label == "deal"
        and any(step.label == "betting" for step in hand.game.steps[: hand.step])
        and len([player for player in hand.players if player.live and not player.all_in]) < 2
        and not any(step.has_choices for step in hand.game.steps[hand.step :])
    )


def _check_terms(game: Game, terms: Terms) -> None:
    """Refuse terms that do not suit the game, or one of its steps."""
    count = len(terms.stacks)
    fewest = game.seats[0]
    most = game.most_players or game.seats[-1]
    if not fewest <= count <= most:
        raise bad_setup(f"{game.name} is for {fewest} to {most} players, not {count}.")
    _check_amounts(terms, "starting stack", terms.stacks, least=1)
    _check_amounts(terms, "ante", terms.antes, least=0)
    _check_amounts(terms, "blind", terms.blinds, least=-MAX_AMOUNT)
    _check_stakes(game, terms)
    _check_side_bets(game, terms)
    check_chips(terms)
    # A step's checks depend on its kind alone.
    one_of_each_kind = {type(step): step for step in game.steps}
    for step in one_of_each_kind.values():
        step.check(terms)


def _check_amounts(terms: Terms, what: str, amounts: Sequence[int], *, least: int) -> None:
    """Require one whole amount for each player, none of them below ``least``."""
    count = len(terms.stacks)
    if len(amounts) != count:
        raise bad_setup(f"There are {count} players, but {len(amounts)} {what}s.")
    for index, amount in enumerate(amounts):
        if not is_whole(amount, least):
            reason = f"The {what} of {terms.name(index)} cannot be {{given}}."
            raise terms.refusal("invalid_setup", reason, given=amount)


def _check_stakes(game: Game, terms: Terms) -> None:
    """Refuse a stake that the game does not have, or that is not a valid amount."""
    for name in ("min_bet", "small_bet", "big_bet", "bring_in"):
        size = getattr(terms, name)
        if size is not None and not (name in game.stakes and is_whole(size, 1)):
            reason = f"{game.name} cannot have a {name} of {{given}}."
            raise terms.refusal("invalid_setup", reason, given=size)
    if not is_whole(terms.carried, 0) or (terms.carried and not game.carries):
        reason = f"{game.name} cannot have a carried pot of {{given}}."
        raise terms.refusal("invalid_setup", reason, given=terms.carried)
    if any(terms.blinds) and {"blind", "big_blind"}.isdisjoint(game.stakes):
        raise bad_setup(f"{game.name} has no blinds.")
    if any(terms.antes) and {"ante", "min_ante"}.isdisjoint(game.stakes):
        raise bad_setup(f"{game.name} has no antes.")


def _check_side_bets(game: Game, terms: Terms) -> None:
    declared = [bet.name for bet in game.bank.side_bets] if game.bank else []
    for name, stakes in terms.side_bets.items():
        if name not in declared:
            raise bad_setup(f"{game.name} has no side bet {name!r}.")
        _check_amounts(terms, "side bet", stakes, least=0)


def play(hand: Hand, move: Move) -> None:
    """Make one move, changing ``hand`` in place.

    This is ``apply`` without the copy. If the move is refused, the caller must drop the hand.
    """
    _check_player(hand, move)
    hand.moves += 1
    hand.excused = None
    if hand.result and hand.result.status == "void":
        raise Illegal("hand_over", "The hand is void.")
    if move.verb == Verb.VOID:
        void(hand)
    elif move.verb == Verb.RULE:
        rule_on(hand, move)
    elif move.verb == Verb.SHOW and may_show_freely(hand):
        show(hand, move.player, move.cards)
    elif hand.result:
        raise Illegal("hand_over", "The hand is over.")
    elif move.verb == Verb.RUN_TWICE and move.player == BOARD:
        run_twice(hand)
    elif move.verb == Verb.KILL:
        _kill(hand, move.players)
    elif move.verb == Verb.RECOUNT:
        _recount(hand, move)
    else:
        _take_turn(hand, move)
    _advance(hand)


def _check_player(hand: Hand, move: Move) -> None:
    """Refuse a move that names an absent player, or a non-player who cannot make it."""
    if move.player >= len(hand.players):
        raise Illegal("not_in_hand", f"There is no {hand.terms.name(move.player)} in this hand.")
    if move.player < 0 and move.player not in _NOT_PLAYERS.get(move.verb, ()):
        raise Illegal("illegal_action", sentence(f"{hand.terms.name(move.player)} cannot do that."))


def _take_turn(hand: Hand, move: Move) -> None:
    """Pass a move to the current step, if it is in turn. A timeout makes the automatic move."""
    step = hand.current
    name = hand.terms.name
    who = DEALER if move.verb in DEALERS_VERBS else move.player
    if who not in hand.awaited:
        due = " and ".join(f"{name(other)}'s" for other in hand.awaited)
        raise Illegal("out_of_turn", f"It is {due} turn, not {name(who)}'s.")
    if move.verb == Verb.TIMEOUT:
        hand.announce("timeout", who)
        move = step.automatic(hand, who)
    elif move.verb == Verb.DEAD and not hand.players[who].overdue:
        raise Illegal("illegal_action", "A hand is declared dead only after its clock has run out.")
    step.play(hand, move)


def _advance(hand: Hand) -> None:
    """Play on until someone must move, or the hand is decided.

    It ends every step that waits for nobody. A lone survivor goes straight to the last step.
    """
    steps = hand.game.steps
    while not hand.result:
        hand.awaited = steps[hand.step].waiting(hand)
        if hand.awaited:
            who = hand.awaited[0]
            move = steps[hand.step].binding(hand, who) if who >= 0 else None
            if move is None:
                return
            steps[hand.step].play(hand, move)
            continue
        steps[hand.step].end(hand)
        if not hand.result:
            uncontested = len(hand.live) < 2 and not hand.game.banked
            hand.won_in = hand.step if uncontested else None
            hand.step = len(steps) - 1 if uncontested else hand.step + 1
            steps[hand.step].begin(hand)
    if hand.game.next_deal:
        hand.result = replace(hand.result, next=hand.game.next_deal(hand, hand.result))


def _recount(hand: Hand, move: Move) -> None:
    """Correct a player's stack to the amount that was counted."""
    player = hand.players[move.player]
    if not is_whole(move.amount, 0):
        raise hand.terms.refusal(
            "amount_out_of_range", "A stack cannot be {given}.", given=move.amount
        )
    if player.all_in and not hand.game.banked and player.put_in:
        raise Illegal("illegal_action", "Chips found after an all-in do not play in this hand.")
    player.added += move.amount - player.stack
    player.stack = move.amount
    hand.announce("recount", move.player, move.amount)


def _kill(hand: Hand, players: tuple[int, ...]) -> None:
    """Declare dead the hands that a supervisor names. Each must be live."""
    if not players:
        raise Illegal("not_in_hand", "Name the hands to kill.")
    for index in players:
        if index not in hand.live:
            raise Illegal("not_in_hand", sentence(f"{hand.terms.name(index)} has no live hand."))
    kill(hand, sorted(set(players)))
