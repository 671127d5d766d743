"""The rulebooks, as data. For each report, the first rule whose facts all hold is the ruling."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

CLASSIC, MODERN, BANKED = "classic", "modern", "banked"
POT_BOOKS = (CLASSIC, MODERN)
ALL_BOOKS = (*POT_BOOKS, BANKED)


class Effect(StrEnum):
    VOID = "void"
    DEAD = "dead"
    KEEP = "keep"
    REPLACE = "replace"
    TURN_UP = "turn_up"
    SET_ASIDE = "set_aside"
    RESHUFFLE = "reshuffle"
    HELD = "held"
    SERVE = "serve"
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class Rule:
    code: str
    report: str
    books: tuple[str, ...]
    facts: tuple[str, ...]
    effect: Effect
    instruction: str


# What can be reported, in the dealer's words.
REPORTS = {
    "exposed": "A down card was shown in the deal",
    "faced": "A card was found face up in the pack",
    "count": "A hand has too many cards, or too few",
    "misdealt": "The button, the order or the seats were wrong",
    "duplicate": "A card is there twice, or is foreign",
    "premature": "A board card was turned before the betting was complete",
    "early": "A player acted out of turn",
    "miscount": "A player asked for the wrong number of cards in a draw",
    "ask": "That player corrects the number",
}

REPORT_CHOICES = list(REPORTS.items())
ABOUT_A_HAND = ("exposed", "count", "early", "miscount", "ask")

# What a rule can turn on.
FACTS = {
    "bank": "it is the bank's",
    "action_since_deal": "a player has acted since that deal",
    "opening_card": "it is the first or second card dealt",
    "second_to_player": "it is that player's second",
    "second_in_deal": "it is the second in this deal",
    "replace_exposed": "the table has the option replace_exposed",
    "stud": "the game deals up cards",
    "second_faced": "it is the second",
    "early_on": "there has been no substantial action",
    "lifted": "the player has lifted the hand",
    "no_spare": "the pack has no card to spare",
    "fold": "it is a fold",
    "next_served": "the next player has been served",
}

_VOID = "The hand is void. Give back every chip staked in it, shuffle, and deal again."
_DEAD = "The hand of {who} is dead. Muck it, and leave its chips in the pot."
_KEEP = "{who} keeps {cards}. Play on."
_REPLACE = "Take {cards} from {who}, finish the deal, and then deal {who} another."
_SET_ASIDE = "Set {cards} aside, and deal the next card in its place."

RULES = (
    Rule("bank-exposed", "exposed", (BANKED,), ("bank",), Effect.VOID, _VOID),
    Rule("banked-keep", "exposed", (BANKED,), (), Effect.KEEP, _KEEP),
    Rule(
        *("exposed-too-late", "exposed", POT_BOOKS, ("action_since_deal",), Effect.REFUSED),
        "It is too late: play has gone on since that card was dealt. Call the floor if need be.",
    ),
    Rule("exposed-twice", "exposed", (CLASSIC,), ("second_to_player",), Effect.VOID, _VOID),
    Rule(
        "exposed-no-spare",
        "exposed",
        (CLASSIC,),
        ("replace_exposed", "no_spare"),
        Effect.VOID,
        _VOID,
    ),
    Rule("exposed-replace", "exposed", (CLASSIC,), ("replace_exposed",), Effect.REPLACE, _REPLACE),
    Rule("exposed-keep", "exposed", (CLASSIC,), (), Effect.KEEP, _KEEP),
    Rule("exposed-first", "exposed", (MODERN,), ("opening_card",), Effect.VOID, _VOID),
    Rule("exposed-last", "exposed", (MODERN,), ("no_spare",), Effect.VOID, _VOID),
    Rule("exposed-second", "exposed", (MODERN,), ("second_in_deal",), Effect.VOID, _VOID),
    Rule(
        *("exposed-stud", "exposed", (MODERN,), ("stud",), Effect.TURN_UP),
        "{cards} stays face up. If this deal has an up card for {who}, that one goes face down.",
    ),
    Rule(
        "exposed-burn",
        "exposed",
        (MODERN,),
        (),
        Effect.REPLACE,
        f"{_REPLACE} Use {{cards}} as the burn.",
    ),
    Rule("faced-void", "faced", (CLASSIC,), (), Effect.VOID, _VOID),
    Rule("faced-twice", "faced", (MODERN,), ("second_faced", "early_on"), Effect.VOID, _VOID),
    Rule("faced-no-spare", "faced", (MODERN,), ("no_spare",), Effect.VOID, _VOID),
    Rule("banked-faced-twice", "faced", (BANKED,), ("second_faced",), Effect.VOID, _VOID),
    Rule("faced-aside", "faced", (MODERN, BANKED), (), Effect.SET_ASIDE, _SET_ASIDE),
    Rule("count-lifted", "count", (CLASSIC,), ("lifted",), Effect.DEAD, _DEAD),
    Rule("count-void", "count", (CLASSIC, BANKED), (), Effect.VOID, _VOID),
    Rule("count-early", "count", (MODERN,), ("early_on",), Effect.VOID, _VOID),
    Rule("count-late", "count", (MODERN,), (), Effect.DEAD, _DEAD),
    Rule("misdealt-void", "misdealt", ALL_BOOKS, ("early_on",), Effect.VOID, _VOID),
    Rule(
        *("misdealt-too-late", "misdealt", ALL_BOOKS, (), Effect.REFUSED),
        "It is too late for a misdeal: there has been substantial action. Play on.",
    ),
    Rule("duplicate-void", "duplicate", ALL_BOOKS, (), Effect.VOID, f"{_VOID} Change the pack."),
    Rule(
        *("premature-reshuffle", "premature", POT_BOOKS, (), Effect.RESHUFFLE),
        "Finish the betting. Shuffle {cards} into the stub, and deal again with no new burn.",
    ),
    Rule(
        *("early-fold", "early", POT_BOOKS, ("fold",), Effect.HELD),
        "The fold binds: {who} is out when the turn comes. Go back to the player whose turn it is.",
    ),
    Rule(
        *("early-stays", "early", (CLASSIC,), (), Effect.HELD),
        "Any chips that {who} put in stay in. In turn they stand if they are enough, as a call if "
        "they are no full raise. If someone bets more, {who} makes it up, or folds and loses them.",
    ),
    Rule(
        *("early-binds", "early", (MODERN,), (), Effect.HELD),
        "The action binds {who} in turn, unless someone bets or raises first. Then it comes back.",
    ),
    Rule(
        *("miscount-serve", "miscount", POT_BOOKS, (), Effect.SERVE),
        "Serve {who} the number asked for. It can be corrected until the next player is served. "
        "After that, extra cards are discarded unseen, and a short hand plays short or folds.",
    ),
    Rule(
        *("ask-too-late", "ask", POT_BOOKS, ("next_served",), Effect.REFUSED),
        "It is too late to correct the draw: the next player has been served.",
    ),
    Rule(
        *("ask-serve", "ask", POT_BOOKS, (), Effect.SERVE),
        "Make the draw of {who} up to the corrected number, or take the extra cards back unseen.",
    ),
)


def find_rule(report: str, book: str, facts: Collection[str]) -> Rule | None:
    applying = (rule for rule in RULES if rule.report == report and book in rule.books)
    return next((rule for rule in applying if all(fact in facts for fact in rule.facts)), None)
