"""Refusing terms on which a fund or a promotion cannot run."""

from audit.policy import bounds
from audit.problems import INVALID, NAME_TAKEN, NOT_FOUND
from payouts.currency import money_refusal, show

from ..models import Table
from ..problems import INVALID_SETUP
from ..rules.games import GAMES as ALL_GAMES
from ..rules.promotions.least_hands import LEAST_HANDS
from ..rules.promotions.terms import GAMES, WHOLE, BadBeat, FundTerms, HighHand, Promotion
from . import funds, wording

_MINUTES_IN_A_DAY = 24 * 60


def check(terms: FundTerms, before: FundTerms | None) -> None:
    """Refuse a fund's new terms if they are out of range, or clash with another fund's."""
    _check_name(terms.name)
    bounds.MONEY.check(terms.drop, "The drop")
    bounds.MONEY.check(terms.least_pot, "The least pot")
    bounds.PLAYERS_DEALT_IN.check(terms.least_players, "The least number of players")
    bounds.FUND_TABLES.check(len(terms.tables), "The number of tables")
    bounds.FUND_PROMOTIONS.check(len(terms.promotions), "The number of a fund's promotions")
    if terms.least_pot < 2 * terms.drop:
        reason = "The least pot must be at least twice the drop: {least} or more."
        raise money_refusal(INVALID_SETUP, reason, least=2 * terms.drop)
    for promotion in terms.promotions:
        _check_promotion(promotion)
    if terms.reserve_share < 0:
        total = wording.percent(WHOLE - terms.reserve_share)
        raise INVALID_SETUP(f"The promotions' shares of the drop would come to {total}.")
    others = [each for each in funds.all_present_terms() if each.fund != terms.fund]
    _check_names_are_free(terms, others)
    # A table that has since changed its game or its chip must not bar every other change.
    settled = before.tables if before and before.drop == terms.drop else ()
    for table in set(terms.tables) - set(settled):
        _check_table(table, terms, others)


def _check_name(name: str) -> None:
    if not 0 < len(name.strip()) <= bounds.NAME_LENGTH:
        raise INVALID(f"A name has from 1 to {bounds.NAME_LENGTH} characters.")


def _check_promotion(promotion: Promotion) -> None:
    _check_name(promotion.name)
    bounds.SHARE.check(promotion.share, "A share of the drop")
    bounds.MONEY_OR_NONE.check(promotion.least_pot, "The least pot")
    bounds.PLAYERS_DEALT_IN.check(promotion.least_players, "The least number of players")
    if promotion.least_hand not in LEAST_HANDS:
        raise INVALID(
            "The least hand is a class from three of a kind up, a colon and its ranks, such as "
            "four_of_a_kind:8 or full_house:AJ."
        )
    if isinstance(promotion, BadBeat):
        shares = (promotion.loser_share, promotion.winner_share, promotion.table_share)
        for share in shares:
            bounds.SHARE.check(share, "A share of the pool")
        bounds.MONEY_OR_NONE.check(promotion.reseed, "The new seed")
        if sum(shares) != WHOLE:
            raise INVALID_SETUP(
                "The shares of the loser, the winner and the table must come to 100%, "
                f"not {wording.percent(sum(shares))}."
            )
    elif isinstance(promotion, HighHand):
        bounds.MONEY.check(promotion.prize, "The prize")
        bounds.PERIOD_MINUTES.check(promotion.period_minutes, "A period's minutes")
        if _MINUTES_IN_A_DAY % promotion.period_minutes:
            raise INVALID_SETUP("A period must divide the day evenly, as 20, 30 or 60 minutes do.")


def _check_names_are_free(terms: FundTerms, others: list[FundTerms]) -> None:
    if any(each.name == terms.name for each in others):
        raise NAME_TAKEN(f"There is a fund named {terms.name!r} already.")
    names = [promotion.name for each in (terms, *others) for promotion in each.promotions]
    for promotion in terms.promotions:
        if names.count(promotion.name) > 1:
            raise NAME_TAKEN(f"There is a promotion named {promotion.name!r} already.")


def can_take_a_drop(table: Table) -> bool:
    """Say whether any of a table's games is one that promotions are for."""
    is_cash_game = not (table.is_rated or table.tournament)
    return is_cash_game and any(each["game"] in GAMES for each in table.games)


def _check_table(number: int, terms: FundTerms, others: list[FundTerms]) -> None:
    table = Table.objects.filter(pk=number).first()
    if table is None:
        raise NOT_FOUND(f"There is no table {number}.")
    if not can_take_a_drop(table):
        games = ", ".join(ALL_GAMES[code].name for code in GAMES)
        raise INVALID_SETUP(f"{table} has no game that promotions are for. Those are: {games}.")
    if other := next((each for each in others if number in each.tables), None):
        raise INVALID_SETUP(f"{table} is in the fund {other.name} already.")
    for game in table.games:
        chip = game["house"].get("chip") or 1
        if game["game"] in GAMES and terms.drop % chip:
            raise INVALID_SETUP(
                f"The drop must be whole chips, and the smallest at {table} is {show(chip)}."
            )
