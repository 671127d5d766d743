"""Promotions in the words of a sign at the table: their rules, their hits and their near misses."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from payouts.currency import show

from ..rules.promotions.least_hands import in_words
from ..rules.promotions.qualifying import Flaw, Missed, Part
from ..rules.promotions.terms import BadBeat, FundTerms, HighHand, Promotion
from ..rules.ranking import describe

PARTS: dict[str, str] = {
    Part.LOSER: "the beaten hand",
    Part.WINNER: "the winning hand",
    Part.TABLE: "a share for the table",
    Part.HIGH_HAND: "the high hand",
}
_MOST_TABLES_NAMED = 8
_PIPS = str.maketrans({"s": "♠", "h": "♥", "d": "♦", "c": "♣", "T": "10"})


def percent(share: int) -> str:
    return f"{share / 100:g}%"


def drop_rule(terms: FundTerms) -> str:
    """Say what a fund takes from a pot, and where that goes."""
    if not terms.promotions:
        return "No drop is taken while no promotion is running."
    shares = [f"{percent(each.share)} to {each.name}" for each in terms.promotions]
    if terms.reserve_share:
        shares.append(f"{percent(terms.reserve_share)} to the reserve")
    return (
        f"{show(terms.drop)} is dropped from each pot of {show(terms.least_pot)} or more, with at "
        f"least {terms.least_players} players dealt in: {', '.join(shares)}. It is the players' "
        "money, and no part of the rake."
    )


def headline(promotion: Promotion) -> str:
    """Say in a line what wins a promotion."""
    least = f"at least {in_words(promotion.least_hand)}"
    if isinstance(promotion, HighHand):
        return f"Show the best hand of {_period(promotion.period_minutes)}: {least}."
    return f"Lose with {least}."


def _period(minutes: int) -> str:
    hours, odd_minutes = divmod(minutes, 60)
    if odd_minutes:
        return f"each {minutes} minutes"
    return {1: "each hour", 24: "the gaming day"}.get(hours, f"each {hours} hours")


def conditions(promotion: Promotion) -> list[str]:
    """List what else a hit takes."""
    rules = []
    if promotion.both_hole_cards:
        whose = ", in both hands" if isinstance(promotion, BadBeat) else ""
        rules.append(f"Both hole cards must play{whose}.")
    if promotion.least_pot:
        rules.append(f"The pot must be {show(promotion.least_pot)} or more.")
    if promotion.least_players > 2:
        rules.append(f"At least {promotion.least_players} players must be dealt in.")
    return rules


def rules_of(promotion: Promotion) -> list[str]:
    """List all of a promotion's rules, a sentence to each."""
    rules = [headline(promotion), *conditions(promotion)]
    rules.append("The pot must have paid the drop. If it is run twice, the first board counts.")
    if isinstance(promotion, BadBeat):
        rules += [
            "Both hands must be shown down. An electronic table shows such a hand for you.",
            f"The loser gets {percent(promotion.loser_share)} of the pool and the winner "
            f"{percent(promotion.winner_share)}. The others who were dealt in share "
            f"{percent(promotion.table_share)}.",
        ]
        if promotion.reseed:
            rules.append(f"The reserve starts it again with up to {show(promotion.reseed)}.")
    elif isinstance(promotion, HighHand):
        rules += [
            "The hand must be the best at its showdown. All of the fund's tables compete.",
            f"The prize is {show(promotion.prize)}, as far as the pool and the reserve cover it. "
            "Equal hands share it.",
        ]
    return rules


def where_played(terms: FundTerms, table_names: Sequence[str]) -> str:
    """Say at which tables, and in which pots, a fund's promotions can be won."""
    named = ", ".join(table_names[:_MOST_TABLES_NAMED])
    if more := len(table_names[_MOST_TABLES_NAMED:]):
        named += f" and {more} more"
    return f"The drop is taken from pots of {show(terms.least_pot)} or more, at {named}."


def why_not(missed: Missed) -> str:
    """Say why a hand that was shown does not win a promotion."""
    promotion = missed.promotion
    reasons = {
        Flaw.TOO_WEAK: f"it takes at least {in_words(promotion.least_hand)}",
        Flaw.HOLE_CARDS: "both hole cards must play",
        Flaw.WINNERS_HOLE_CARDS: "both of the winner's hole cards must play",
        Flaw.SMALL_POT: f"the pot must be {show(promotion.least_pot)} or more",
        Flaw.FEW_PLAYERS: f"at least {promotion.least_players} players must be dealt in",
        Flaw.NO_DROP: "the pot paid no promotional drop",
    }
    verb = "lost with" if isinstance(promotion, BadBeat) else "showed"
    why = ", and ".join(reasons[flaw] for flaw in missed.flaws)
    return f"Seat {missed.seat} {verb} {missed.hand.name}. It does not qualify: {why}."


def what_hit(seats: Iterable[Mapping[str, Any]], strength: Sequence[int]) -> str:
    """Say who made a hit, and with what, such as "Seat 3 lost with four eights"."""
    named = [each for each in seats if each["part"] in (Part.LOSER, Part.HIGH_HAND)]
    who = " and ".join(f"seat {each['seat']}" for each in named).capitalize()
    verb = "lost with" if named[0]["part"] == Part.LOSER else "showed"
    return f"{who} {verb} {describe(tuple(strength))}"


def cards_shown(shown: Iterable[Mapping[str, Any]], board: Sequence[str]) -> str:
    """List the cards that were shown for a hit."""
    told = [f"Seat {each['seat']}: {_pips(each['cards'])}." for each in shown]
    if board:
        told.append(f"The board: {_pips(board)}.")
    return " ".join(told)


def _pips(cards: Iterable[str]) -> str:
    return " ".join(cards).translate(_PIPS)
