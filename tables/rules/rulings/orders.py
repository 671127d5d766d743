"""A ruling in short orders, which name the seats, cards and amounts of the hand that it is for.

Every order is made from what the whole table can see.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

from ..cards import known
from ..chips import round_down
from ..moves import Move, Verb
from ..state import Hand, Ruling
from ..steps.dealing import count_cards
from ..steps.drawing import hand_size
from ..terms import sentence
from .rulebooks import CLASSIC, MODERN, Effect


class _Orders:
    """The orders of one ruling, as they are put together.

    The rules know no currency, so each amount is written as a ``{name}`` that stands for it.
    """

    def __init__(self, ruling: Ruling, move: Move, before: Hand, after: Hand) -> None:
        self.ruling = ruling
        self.move = move
        self.before = before
        self.after = after
        self.who = before.terms.name(move.player)
        self.cards = " ".join(known(move.cards))
        self.sentences: list[str] = []
        self.amounts: dict[str, int] = {}

    def say(self, *sentences: str) -> None:
        self.sentences += map(sentence, sentences)

    def money(self, amount: int) -> str:
        """Return what stands for an amount in a sentence."""
        name = f"amount_{len(self.amounts)}"
        self.amounts[name] = amount
        return f"{{{name}}}"

    def names(self, players: Sequence[int]) -> str:
        return _listed([self.before.terms.name(index) for index in players])


def in_orders(ruling: Ruling, move: Move, before: Hand, after: Hand) -> Ruling:
    """Reword a ruling for its hand, given the hand before and after it was carried out."""
    orders = _Orders(ruling, move, before, after)
    _WORDINGS[Effect(ruling.effect)](orders)
    template = " ".join(orders.sentences)
    written = {name: before.terms.money(amount) for name, amount in orders.amounts.items()}
    return ruling._replace(
        instruction=template.format(**written),
        template=template,
        amounts=tuple(orders.amounts.items()),
    )


def _listed(words: Sequence[str]) -> str:
    """Join words as in "a, b and c"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _void(orders: _Orders) -> None:
    hand = orders.before
    orders.say("The hand is void.")
    stakers = defaultdict(list)
    for index, player in enumerate(hand.players):
        if player.put_in:
            stakers[player.put_in].append(index)
    for amount, players in stakers.items():
        each = " each" if len(players) > 1 else ""
        orders.say(f"Give back {orders.money(amount)}{each} to {orders.names(players)}.")
    if hand.game.bank and hand.game.bank.progressive:  # Any other side bet is in those amounts.
        orders.say("Give back any side bet.")
    if hand.terms.carried:
        orders.say(f"Leave the carried {orders.money(hand.terms.carried)} in the middle.")
    if orders.move.report == "duplicate":
        orders.say("Change the pack.")
    orders.say("Shuffle, and deal again.")


def _dead(orders: _Orders) -> None:
    if orders.after.result:  # It was the last live hand.
        _void(orders)
        return
    orders.say(f"The hand of {orders.who} is dead.", "Muck it.")
    if put_in := orders.before.players[orders.move.player].put_in:
        orders.say(f"Leave its {orders.money(put_in)} in the pot.")


def _keep(orders: _Orders) -> None:
    orders.say(f"{orders.who} keeps {orders.cards}.", "Play on.")


def _replace(orders: _Orders) -> None:
    orders.say(
        f"Take {orders.cards} from {orders.who}.",
        f"Finish the deal, then deal {orders.who} another card.",
    )
    if orders.ruling.rulebook == MODERN:
        orders.say(f"Use {orders.cards} as the burn.")
    else:
        orders.say(f"Set {orders.cards} aside.")


def _turn_up(orders: _Orders) -> None:
    before = orders.before.players[orders.move.player]
    after = orders.after.players[orders.move.player]
    orders.say(f"Leave {orders.cards} face up at {orders.who}.")
    if turned_down := [card for card in known(before.up) if card not in after.up]:
        orders.say(f"Turn {turned_down[0]} face down.")
    elif "u" in before.owed and "u" not in after.owed:
        orders.say(f"Deal {orders.who} its next card face down.")
    else:
        orders.say("Play on.")


def _set_aside(orders: _Orders) -> None:
    orders.say(f"Set {orders.cards} aside.", "Deal the next card in its place.")


def _reshuffle(orders: _Orders) -> None:
    orders.say(
        f"Take {orders.cards} off the board.",
        f"Finish the betting, from {orders.names(orders.before.awaited)}.",
        f"Shuffle {orders.cards} into the stub.",
        "Deal again, with no new burn.",
    )


def _held(orders: _Orders) -> None:
    hand = orders.before
    who = orders.who
    early = orders.after.players[orders.move.player].early
    orders.say(f"Go back to {orders.names(hand.awaited)}.")
    if early is None or early.move.verb == Verb.FOLD:
        orders.say(f"The fold of {who} stands.", "Muck that hand in its turn.")
        return
    added = early.chips - hand.players[orders.move.player].bet
    if not added:
        orders.say(f"If nobody bets more, {who} checks.", f"If somebody does, {who} acts afresh.")
        return
    if early.move.verb == Verb.BET_OR_RAISE:
        action = f"{'raises to' if early.price else 'bets'} {orders.money(early.chips)}"
    else:
        action = f"calls {orders.money(added)}"
    first = "raises" if early.price else "bets"
    orders.say(
        f"Leave {orders.money(early.chips)} in front of {who}.",
        f"If nobody {first} first, {who} {action}.",
    )
    if orders.ruling.rulebook != CLASSIC:
        orders.say(f"If somebody does, give back {orders.money(added)}: {who} acts afresh.")
        return
    chips = orders.money(early.chips)
    if early.move.verb == Verb.BET_OR_RAISE:
        turning = _most_that_leaves_a_raise(hand, early.chips)
        if turning >= hand.round.price + hand.round.least_raise:
            orders.say(f"Over a bet of up to {orders.money(turning)}, {who} raises to {chips}.")
        orders.say(f"Over any other bet of up to {chips}, {who} calls.")
    orders.say(f"If the bet passes {chips}, {who} makes it up, or folds and loses it.")


def _most_that_leaves_a_raise(hand: Hand, chips: int) -> int:
    """Return the largest next bet over which these chips are still a full raise."""
    return round_down((chips + hand.round.base) // 2, hand.terms.chip)


def _serve(orders: _Orders) -> None:
    before = orders.before.players[orders.move.player]
    after = orders.after.players[orders.move.player]
    who = orders.who
    if orders.move.report == "ask" and len(after.down) < len(before.down):
        taken = count_cards(len(before.down) - len(after.down))
        orders.say(f"Take {taken} back from {who}, unseen.")
    else:
        orders.say(f"Deal {count_cards(len(after.owed))} to {who}.")
    held = len(after.down) + len(after.owed)
    surplus = held - hand_size(orders.after)
    if not surplus:
        orders.say("Play on.")
        return
    orders.say(f"{who} may correct that until the next player is served.")
    if surplus > 0:
        orders.say(f"After that, {who} discards {count_cards(surplus)} before looking.")
    else:
        orders.say(f"After that, {who} plays {count_cards(held)} or folds.")


_WORDINGS: dict[Effect, Callable[[_Orders], None]] = {
    Effect.VOID: _void,
    Effect.DEAD: _dead,
    Effect.KEEP: _keep,
    Effect.REPLACE: _replace,
    Effect.TURN_UP: _turn_up,
    Effect.SET_ASIDE: _set_aside,
    Effect.RESHUFFLE: _reshuffle,
    Effect.HELD: _held,
    Effect.SERVE: _serve,
}
