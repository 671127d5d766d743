from urllib.parse import quote

import pytest

from audit.actors import SYSTEM
from audit.log import entries
from audit.log.journal import SETUP
from audit.log.kinds import EntryKind
from audit.problems import Refusal
from casino.cli.django_setup import check_fit_to_serve
from payouts.books_currency import correct_currency
from payouts.models import Currency
from tests.support.service import casino


def kept():
    return list(Currency.objects.order_by("pk").values_list("code", "decimals"))


def test_the_currency_follows_the_settings_only_until_money_moves(floor, settings):
    check_fit_to_serve()
    settings.CURRENCY = "HUF"
    check_fit_to_serve()
    floor.electronic(2)
    check_fit_to_serve()
    for code, decimals in [("HUF", 2), ("JPY", None)]:
        settings.CURRENCY, settings.CURRENCY_DECIMALS = code, decimals
        with pytest.raises(Refusal, match="CASINO_CURRENCY=HUF and CASINO_CURRENCY_DECIMALS=0"):
            check_fit_to_serve()
    assert kept() == [("USD", 2), ("HUF", 0)]


@pytest.mark.parametrize(("code", "decimals"), [("DOLLARS", None), ("USD", -1), ("USD", 5)])
def test_what_is_no_currency_is_never_stored(database, settings, code, decimals):
    settings.CURRENCY, settings.CURRENCY_DECIMALS = code, decimals
    with pytest.raises(Refusal, match=r"CASINO_CURRENCY\w* must be"):
        check_fit_to_serve()
    assert kept() == []


@pytest.mark.slow
def test_older_books_take_the_first_currency_and_a_mistake_is_corrected_on_the_record(
    floor, settings, postgres
):
    floor.electronic(2)
    books = floor.books
    check_fit_to_serve()
    with pytest.raises(Refusal, match="no other currency"):
        correct_currency(SYSTEM, "For nothing.")
    settings.CURRENCY = "JPY"
    with pytest.raises(Refusal, match="Give a reason"):
        correct_currency(SYSTEM, " ")

    url = f"postgres://casino@{quote(str(postgres.socket_dir), safe='')}/casino"
    room = {"DATABASE_URL": url, "CASINO_CURRENCY": "JPY", "CASINO_SECRET_KEY": "any"}
    room["CASINO_CARD_KEY"] = settings.CARD_KEY
    refused = casino("serve", "beat", **room)
    assert (refused.returncode, "books are in USD with 2 decimals" in refused.stderr) == (2, True)
    assert casino("correct-currency", "--reason", "It was left unset.", **room).returncode == 0
    check_fit_to_serve()
    (entry,) = entries.latest(SETUP, EntryKind.CURRENCY_CORRECTED)
    assert (entry.data["currency"], entry.data["was"]) == (
        "JPY",
        {"currency": "USD", "decimals": 2},
    )
    assert (kept(), floor.books) == ([("USD", 2), ("JPY", 0)], books)
