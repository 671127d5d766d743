"""Completing a tournament's terms, and refusing any that could not be played."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from audit.policy import bounds
from audit.problems import Refusal
from payouts.currency import amounts_of

from ..problems import INVALID_SETUP, by_the_rules
from ..rules.games import GAMES as ALL_GAMES
from ..rules.tournaments import levels
from ..rules.tournaments.terms import GAMES, WHOLE, Band, TournamentTerms

USUAL_CHIPS = 20_000
USUAL_LEVEL_SECONDS = 20 * 60
_USUAL_SEATS = 9


def complete_terms(given: Mapping[str, Any]) -> TournamentTerms:
    """Fill in what some terms leave out. They must name the game, the kind and the most players."""
    for name in ("game", "kind", "most_players"):
        if name not in given:
            raise INVALID_SETUP(f"A tournament needs its {name}, or a template.")
    if given["game"] not in GAMES:
        raise INVALID_SETUP(f"A tournament's game is one of: {', '.join(GAMES)}.")
    game = ALL_GAMES[given["game"]]
    usual = {
        "chips": USUAL_CHIPS,
        "seats": min(_USUAL_SEATS, game.seats[-1]),
        "tracking": "seats" if given["kind"] == "live" else "full",
        "levels": [asdict(each) for each in levels.usual_levels(game, USUAL_LEVEL_SECONDS)],
    }
    return TournamentTerms.from_data(usual | dict(given))


def check_terms(terms: TournamentTerms) -> None:
    game = ALL_GAMES[terms.game]
    bounds.TOURNAMENT_PLAYERS.check(terms.most_players, "The most players")
    if terms.seats not in game.seats or (terms.seats < 3 and terms.most_players > 2):
        raise INVALID_SETUP(f"A table of {game.name} takes 3 to {game.seats[-1]} seats.")
    if not game.seats[0] <= terms.least_players <= terms.most_players:
        raise INVALID_SETUP("The least players must be from 2 up to the most players.")
    if not (terms.is_live or terms.counts_chips):
        raise INVALID_SETUP("Electronic tables follow every hand, so they are tracked in full.")
    if terms.is_live and terms.races:
        raise INVALID_SETUP("At a live table the dealer runs any race, and then recounts.")
    if terms.big_blind_ante and not game.has_blinds:
        raise INVALID_SETUP(f"{game.name} has no big blind to post the ante.")
    bounds.PRIZE_BANDS.check(len(terms.prizes), "The number of lines of prizes")
    _check_levels(terms)
    if len({band.entries for band in terms.prizes}) < len(terms.prizes):
        raise INVALID_SETUP("Two lines of prizes start at the same number of entries.")
    for band in terms.prizes:
        _check_band(band)


def _check_levels(terms: TournamentTerms) -> None:
    bounds.LEVELS.check(len(terms.levels), "The number of levels and breaks")
    if terms.levels[0].is_break or terms.levels[-1].is_break:
        raise INVALID_SETUP("The levels cannot begin or end with a break.")
    for step, level in enumerate(terms.levels):
        where = f"Level {levels.number_at(terms.levels, step)}"
        if level.is_break and (level.small or level.ante):
            raise INVALID_SETUP(f"What follows {where.lower()} needs its largest stake.")
        if level.is_break:
            continue
        if level.small > level.big or level.ante > level.big:
            raise INVALID_SETUP(f"{where}: its first stake and its ante cannot exceed its second.")
        try:
            with amounts_of(1), by_the_rules():
                levels.table_terms(terms, step)
        except Refusal as refusal:
            raise INVALID_SETUP(f"{where}: {refusal.detail}") from None


def _check_band(band: Band) -> None:
    where = f"The prizes for {band.entries} entries or more"
    if sum(band.shares) != WHOLE:
        raise INVALID_SETUP(f"{where} come to {sum(band.shares) / 100:g}%, and not 100%.")
    if list(band.shares) != sorted(band.shares, reverse=True):
        raise INVALID_SETUP(f"{where} pay a lower place more than a higher one.")
