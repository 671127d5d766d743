import json
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel import Locale, localedata, numbers
from babel.core import get_global

from payouts import currency
from payouts.importing.amounts import read_amount

MONEY_JS = Path(__file__).parents[2] / "tables/static/tables/shared/money.js"

TYPED = {"25": 2500, "25.50": 2550, "25.5": 2550, "$1,000": 100_000, " USD 3 ": 300, ".5": 50}


@pytest.mark.parametrize(("text", "amount"), TYPED.items())
def test_money_is_read_as_people_type_it(text, amount):
    assert currency.read(text) == amount


@pytest.mark.parametrize("text", ["", "$", ".", "25,50", "1.005", "-5", "1e3", "0,100", "1 0", "٣"])
def test_what_could_be_read_two_ways_is_refused(text):
    with pytest.raises(ValueError, match=r"Type an amount such as 25 or \$1,000.50"):
        currency.read(text)


@pytest.mark.parametrize(
    ("code", "locale", "shown"),
    [
        ("USD", "en_US", "$123,456.78"),
        ("EUR", "de_DE", "123.456,78\xa0€"),
        ("EUR", "fr_FR", "123\u202f456,78\xa0€"),
        ("JPY", "ja_JP", "￥12,345,678"),
        ("INR", "en_IN", "₹1,23,456.78"),
    ],
)
def test_each_currency_is_shown_in_its_own_form_and_read_back(settings, code, locale, shown):
    settings.CURRENCY, settings.LOCALE = code, locale
    assert (currency.show(12_345_678), currency.read(shown)) == (shown, 12_345_678)


@pytest.mark.parametrize(
    ("code", "chosen", "shown"),
    [
        ("HUF", None, "HUF12,345"),
        ("COP", None, "COP12,345"),
        ("IDR", None, "IDR12,345"),
        ("RSD", None, "RSD123.45"),
        ("HUF", 2, "HUF123.45"),
        ("RSD", 0, "RSD12,345"),
    ],
)
def test_decimals_do_not_follow_babel(settings, monkeypatch, code, chosen, shown):
    monkeypatch.setitem(get_global("currency_fractions"), code, (3, 0, 3, 0))
    settings.CURRENCY, settings.CURRENCY_DECIMALS = code, chosen
    assert numbers.get_currency_precision(code) == 3
    assert currency.show(12_345) == shown
    assert currency.read(shown) == read_amount(shown, "point") == 12_345


AMOUNTS = [0, 1, 50, 1000, 1500, 100_000, 123_456, 100_000_000, 999_999_999_999, 10**12]
# The currency, the locale, what is typed, and the minor units that it means, if any.
DOUBTFUL = [
    ("USD", "en_US", "1,5", None),
    ("USD", "en_US", "1,50", None),
    ("USD", "en_US", "1.000", None),
    ("USD", "en_US", "1$5", None),
    ("USD", "en_US", "1USD5", None),
    ("USD", "en_US", "€5", None),
    ("USD", "en_US", "1.2.3", None),
    ("USD", "en_US", ",", None),
    ("USD", "en_US", "-5", None),
    ("USD", "en_US", "5-", None),
    ("USD", "en_US", ".5", 50),
    ("USD", "en_US", "USD 3", 300),
    ("EUR", "de_DE", "1,5", 150),
    ("EUR", "de_DE", "1.5", None),
    ("EUR", "de_DE", "1,000", None),
    ("EUR", "de_DE", "1.000", 100_000),
    ("EUR", "fr_FR", "1.000", None),
    ("EUR", "fr_FR", "1 000,5", 100_050),
    ("JPY", "ja_JP", "1.000", None),
    ("JPY", "de_DE", "1.000", 1000),
    ("JPY", "de_DE", "1.", None),
    ("JPY", "de_DE", "1,5", None),
    ("KWD", "en_US", "1.000", 1000),
    ("KWD", "en_US", "1,5", None),
    ("KWD", "de_DE", "1.5", None),
    ("CHF", "de_CH", "1'000.50", 100_050),
    ("CHF", "de_CH", "1\N{RIGHT SINGLE QUOTATION MARK}000.50", 100_050),
    ("ZAR", "en_ZA", "ZAR 5", 500),
    ("DKK", "da_DK", "kr. 5", 500),
    ("EGP", "ar_EG", "25.50", 2550),
    ("EGP", "ar_EG", "25,50", None),
]


def every_room():
    """Each locale, with currencies of 0, 2 and 3 decimals, and with its own country's."""
    for locale in sorted(localedata.locale_identifiers()):
        own = numbers.get_territory_currencies(Locale.parse(locale).territory or "")
        for code in dict.fromkeys(["JPY", "USD", "KWD", *own]):
            yield code, locale


def read_or_none(text):
    try:
        return currency.read(text)
    except ValueError:
        return None


def in_node(cases, expression):
    """What an expression comes to for each (currency, locale, given), in that room."""
    if not shutil.which("node"):
        pytest.skip("Node is not installed.")
    script = f"""{MONEY_JS.read_text()}
        import {{ readFileSync }} from "node:fs";
        function parsed(text, signed) {{
          try {{ return parseMoney(text, {{ signed }}); }} catch {{ return null; }}
        }}
        const results = JSON.parse(readFileSync(0)).map(([currency, locale, decimals, given]) => {{
          setCurrency({{ currency, locale, decimals }});
          return {expression};
        }});
        console.log(JSON.stringify(results));
    """
    rooms = [
        (code, locale.replace("_", "-"), numbers.get_currency_precision(code), given)
        for code, locale, given in cases
    ]
    command = ["node", "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(rooms), text=True))


def test_a_separator_out_of_place_is_refused_in_python_and_in_javascript(settings):
    def in_python(code, locale, text):
        settings.CURRENCY, settings.LOCALE = code, locale
        return read_or_none(text)

    typed = [case[:3] for case in DOUBTFUL]
    assert [(*case, in_python(*case)) for case in typed] == DOUBTFUL
    read = in_node(typed, "parsed(given)")
    assert [(*case, amount) for case, amount in zip(typed, read, strict=True)] == DOUBTFUL


@pytest.mark.slow
def test_every_locale_reads_back_its_own_amounts_in_python(monkeypatch):
    wrong = []
    for code, locale in every_room():
        room = SimpleNamespace(CURRENCY=code, CURRENCY_DECIMALS=None, LOCALE=locale)
        monkeypatch.setattr(currency, "settings", room)
        if [read_or_none(currency.show(amount)) for amount in AMOUNTS] != AMOUNTS:
            wrong.append((code, locale))
    assert wrong == []


@pytest.mark.slow
def test_every_locale_reads_back_its_own_amounts_and_their_signs_in_javascript():
    cases = [(code, locale, AMOUNTS) for code, locale in every_room()]
    expression = """given.every((amount) => parsed(formatMoney(amount)) === amount
        && parsed(formatSignedMoney(amount), true) === amount
        && (!amount || parsed(formatSignedMoney(-amount), true) === -amount)
        && (!amount || parsed(formatMoney(-amount)) === null))"""
    results = in_node(cases, expression)
    assert [case[:2] for case, is_right in zip(cases, results, strict=True) if not is_right] == []
