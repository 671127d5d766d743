import pytest

from payouts import currency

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
