"""The rulebooks, as data. For each report, the first rule whose facts all hold is the ruling."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

CLASSIC = "classic"
MODERN = "modern"
BANKED = "banked"
POT_BOOKS = (CLASSIC, MODERN)
ALL_BOOKS = (*POT_BOOKS, BANKED)


class Effect(StrEnum):
    """What a ruling does to the hand. ``effects.py`` carries each out."""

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
    """One line of a rulebook: for this report, if all of these facts hold, this effect follows.

    ``instruction`` gives the orders for any hand, with ``{who}`` and ``{cards}`` to be filled in.
    Where the hand is followed, ``orders.py`` words them with its seats, cards and amounts.
    """

    code: str
    report: str
    books: tuple[str, ...]
    facts: tuple[str, ...]
    effect: Effect
    instruction: str

    @property
    def reason(self) -> str:
        """Say in a sentence why this rule applies."""
        facts = " and ".join(FACTS[fact] for fact in self.facts)
        return f"{REPORTS[self.report]}, and {facts}." if facts else f"{REPORTS[self.report]}."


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
    "ask": "A player corrects how many cards to draw",
}

REPORT_CHOICES = list(REPORTS.items())
# The reports that must say whose hand is meant.
ABOUT_A_HAND = ("exposed", "count", "early", "miscount", "ask")

# What a rule can turn on.
FACTS = {
    "bank": "it is the bank's",
    "action_since_deal": "a player has acted since that deal",
    "opening_card": "it is the first or second card dealt",
    "second_to_player": "it is that player's second",
    "second_in_deal": "it is the second in this deal",
    "replace_exposed": "this table replaces exposed cards",
    "stud": "the game deals up cards",
    "second_faced": "it is the second",
    "early_on": "there has been no substantial action",
    "lifted": "the player has lifted the hand",
    "no_spare": "the pack has no card to spare",
    "fold": "it is a fold",
    "next_served": "the next player has been served",
}

_GIVE_BACK = "The hand is void. Give back every chip staked in it."
_VOID = f"{_GIVE_BACK} Shuffle, and deal again."
_DEAD = "The hand of {who} is dead. Muck it. Leave its chips in the pot."
_KEEP = "{who} keeps {cards}. Play on."
_REPLACE = "Take {cards} from {who}. Finish the deal, then deal {who} another card."
_SET_ASIDE = "Set {cards} aside. Deal the next card in its place."
_GO_BACK = "Go back to the player whose turn it is."

RULES = (
    Rule(
        code="bank-exposed",
        report="exposed",
        books=(BANKED,),
        facts=("bank",),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="banked-keep",
        report="exposed",
        books=(BANKED,),
        facts=(),
        effect=Effect.KEEP,
        instruction=_KEEP,
    ),
    Rule(
        code="exposed-too-late",
        report="exposed",
        books=POT_BOOKS,
        facts=("action_since_deal",),
        effect=Effect.REFUSED,
        instruction=(
            "Too late: play has gone on since {who} was dealt {cards}. Play on, or call the floor."
        ),
    ),
    Rule(
        code="exposed-twice",
        report="exposed",
        books=(CLASSIC,),
        facts=("second_to_player",),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="exposed-no-spare",
        report="exposed",
        books=(CLASSIC,),
        facts=("replace_exposed", "no_spare"),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="exposed-replace",
        report="exposed",
        books=(CLASSIC,),
        facts=("replace_exposed",),
        effect=Effect.REPLACE,
        instruction=(f"{_REPLACE} Set {{cards}} aside."),
    ),
    Rule(
        code="exposed-keep",
        report="exposed",
        books=(CLASSIC,),
        facts=(),
        effect=Effect.KEEP,
        instruction=_KEEP,
    ),
    Rule(
        code="exposed-first",
        report="exposed",
        books=(MODERN,),
        facts=("opening_card",),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="exposed-last",
        report="exposed",
        books=(MODERN,),
        facts=("no_spare",),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="exposed-second",
        report="exposed",
        books=(MODERN,),
        facts=("second_in_deal",),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="exposed-stud",
        report="exposed",
        books=(MODERN,),
        facts=("stud",),
        effect=Effect.TURN_UP,
        instruction=(
            "Leave {cards} face up. If this deal has an up card for {who}, put that one face down."
        ),
    ),
    Rule(
        code="exposed-burn",
        report="exposed",
        books=(MODERN,),
        facts=(),
        effect=Effect.REPLACE,
        instruction=f"{_REPLACE} Use {{cards}} as the burn.",
    ),
    Rule(
        code="faced-void",
        report="faced",
        books=(CLASSIC,),
        facts=(),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="faced-twice",
        report="faced",
        books=(MODERN,),
        facts=("second_faced", "early_on"),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="faced-no-spare",
        report="faced",
        books=(MODERN,),
        facts=("no_spare",),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="banked-faced-twice",
        report="faced",
        books=(BANKED,),
        facts=("second_faced",),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="faced-aside",
        report="faced",
        books=(MODERN, BANKED),
        facts=(),
        effect=Effect.SET_ASIDE,
        instruction=_SET_ASIDE,
    ),
    Rule(
        code="count-lifted",
        report="count",
        books=(CLASSIC,),
        facts=("lifted",),
        effect=Effect.DEAD,
        instruction=_DEAD,
    ),
    Rule(
        code="count-void",
        report="count",
        books=(CLASSIC, BANKED),
        facts=(),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="count-early",
        report="count",
        books=(MODERN,),
        facts=("early_on",),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="count-late",
        report="count",
        books=(MODERN,),
        facts=(),
        effect=Effect.DEAD,
        instruction=_DEAD,
    ),
    Rule(
        code="misdealt-void",
        report="misdealt",
        books=ALL_BOOKS,
        facts=("early_on",),
        effect=Effect.VOID,
        instruction=_VOID,
    ),
    Rule(
        code="misdealt-too-late",
        report="misdealt",
        books=ALL_BOOKS,
        facts=(),
        effect=Effect.REFUSED,
        instruction=("Too late for a misdeal: there has been substantial action. Play on."),
    ),
    Rule(
        code="duplicate-void",
        report="duplicate",
        books=ALL_BOOKS,
        facts=(),
        effect=Effect.VOID,
        instruction=(f"{_GIVE_BACK} Change the pack. Shuffle, and deal again."),
    ),
    Rule(
        code="premature-reshuffle",
        report="premature",
        books=POT_BOOKS,
        facts=(),
        effect=Effect.RESHUFFLE,
        instruction=(
            "Take {cards} off the board. Finish the betting. Shuffle {cards} into the stub. "
            "Deal again, with no new burn."
        ),
    ),
    Rule(
        code="early-fold",
        report="early",
        books=POT_BOOKS,
        facts=("fold",),
        effect=Effect.HELD,
        instruction=(f"{_GO_BACK} The fold of {{who}} stands. Muck that hand in its turn."),
    ),
    Rule(
        code="early-stays",
        report="early",
        books=(CLASSIC,),
        facts=(),
        effect=Effect.HELD,
        instruction=(
            f"{_GO_BACK} Leave any chips in front of {{who}}. If nobody bets first, the action "
            "stands. If the bet comes to less than those chips, {who} raises with them, or calls "
            "if they are short of a raise. If the bet passes them, {who} makes it up, or folds "
            "and loses them."
        ),
    ),
    Rule(
        code="early-binds",
        report="early",
        books=(MODERN,),
        facts=(),
        effect=Effect.HELD,
        instruction=(
            f"{_GO_BACK} If nobody bets or raises first, the action of {{who}} stands. "
            "If somebody does, give the chips back: {who} acts afresh."
        ),
    ),
    Rule(
        code="miscount-serve",
        report="miscount",
        books=POT_BOOKS,
        facts=(),
        effect=Effect.SERVE,
        instruction=(
            "Deal {who} as many cards as they asked for. They may correct that until the next "
            "player is served. After that, have them discard any extra before looking. "
            "A short hand plays short, or folds."
        ),
    ),
    Rule(
        code="ask-too-late",
        report="ask",
        books=POT_BOOKS,
        facts=("next_served",),
        effect=Effect.REFUSED,
        instruction=(
            "Too late for {who} to correct the draw: the next player has been served. Play on."
        ),
    ),
    Rule(
        code="ask-serve",
        report="ask",
        books=POT_BOOKS,
        facts=(),
        effect=Effect.SERVE,
        instruction=(
            "If {who} now asks for more, deal the rest. If for fewer, take the extra back unseen."
        ),
    ),
)


def find_rule(report: str, book: str, facts: Collection[str]) -> Rule | None:
    """Return the book's first rule for this report whose facts all hold, if there is one."""
    for rule in RULES:
        if rule.report == report and book in rule.books and set(rule.facts).issubset(facts):
            return rule
    return None
