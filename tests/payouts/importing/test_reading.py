import csv
import io
from datetime import date, timedelta

import pytest

from audit import days
from audit.problems import Refusal
from payouts.identity.details import Details
from payouts.importing import sheets
from payouts.importing.options import Options
from payouts.importing.reading import read_players
from payouts.importing.rows import Row
from tests.payouts.importing.files import SAMPLE


def reading(text, **options):
    return read_players(text if isinstance(text, bytes) else text.encode(), Options(**options))


def rows(text, **options):
    read = reading(text, **options)
    assert read.faults.found == []
    return read.rows


def faults(text, **options):
    return dict(reading(text, **options).faults.found)


def refusal(text, **options):
    with pytest.raises(Refusal) as refused:
        reading(text, **options)
    return refused.value.detail


def column(heading, *values):
    lines = (f'Demo {n};{n};"{value}"' for n, value in enumerate(values, 1))
    return "\n".join([f"Name;Other id;{heading}", *lines])


def separated(separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(csv.reader(io.StringIO(SAMPLE)))
    return text.getvalue()


def test_every_column_is_read():
    first, second, _ = rows(SAMPLE)
    contact = ("555-0100", "zoe@example.com", "1 Demo St, Reno")
    details = Details(date(1980, 2, 1), "P 123-456", "Passport", *contact, "A-17")
    assert first == Row(2, "Demo Zoë Müller", "100200300400", 123_450, None, details)
    assert second.excluded_until == date(2090, 6, 30)


SAVED = {
    "semicolons": (separated(";"), "utf-8"),
    "excel's utf-8": (separated(",").encode("utf-8-sig"), "utf-8"),
    "excel's csv": (separated(",").encode("cp1252"), "windows-1252"),
    "unicode text": (separated("\t").encode("utf-16"), "utf-16"),
    "old mac lines": (SAMPLE.replace("\n", "\r"), "utf-8"),
    "a title": ("sep=,\nPlayer\nExported; 1 May,,\n\n" + SAMPLE, "utf-8"),
    "empty rows": (SAMPLE.replace("\n", "\n,,,\n\n"), "utf-8"),
    "a total": (SAMPLE + 'TOTAL:,,"$26,234.50"', "utf-8"),
    "repeated headings": (SAMPLE + SAMPLE.partition("\n")[0], "utf-8"),
    "a wrapped heading": (SAMPLE.replace("Date of birth", '"DATE OF\nBIRTH"'), "utf-8"),
    "a card kept as text": (SAMPLE.replace("100200300400", '="100200300400"'), "utf-8"),
    "a card as a number": (SAMPLE.replace("100200300400", '"100,200,300,400.00"'), "utf-8"),
    "a card with points": (SAMPLE.replace("100200300400", "100.200.300.400"), "utf-8"),
    "a curly apostrophe": (SAMPLE.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}"), "utf-8"),
    "null for nothing": (SAMPLE.replace(",,,,", ",NULL,n/a,-,"), "utf-8"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_gives_the_same_players_however_it_was_saved(how):
    content, encoding = SAVED[how]
    assert [row[1:] for row in rows(content, encoding=encoding)] == [r[1:] for r in rows(SAMPLE)]


@pytest.mark.parametrize("saved_as", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_with_the_choice_that_settles_it(saved_as):
    assert "Choose the encoding" in refusal(SAMPLE.encode(saved_as))


def test_usual_headings_are_known_and_the_others_are_named_as_ignored():
    read = reading(
        "SURNAME,first_name,Card #,Balance (USD),D.O.B. (dd/mm/yyyy),Tier,Street,City,Tel,Mobile\n"
        "Roe,Demo,7,5,31/01/1980,Gold,1 Demo St,Reno,555-0100,555-0199"
    )
    details = Details(date(1980, 1, 31), phone="555-0100", address="1 Demo St, Reno")
    assert read.rows == [Row(2, "Demo Roe", "7", 500, None, details)]
    assert read.headings.ignored() == ["Tier", "Mobile"]
    assert read.notes == ["No column is headed Self-excluded until, so nobody is excluded."]


@pytest.mark.parametrize("heading", ["Balance (cents)", "Balance (EUR)", "Points balance"])
def test_a_balance_in_another_unit_is_never_taken_for_money(heading):
    read = reading(column(heading, "500"))
    assert (read.rows[0].balance, read.headings.ignored()) == (0, [heading])
    assert "every account opens empty" in read.notes[0]


def test_empty_balances_are_counted_in_a_note():
    assert "taken as 0: 1." in reading(column("Balance", "", "0", "5")).notes[0]


def test_two_columns_for_one_thing_are_refused():
    assert "“Balance” and “Amount” could each be" in refusal("Name,Balance,Amount\nDemo,1,2")


def test_name_beside_a_surname_may_be_the_first_name_or_the_whole():
    read = rows("Name,Surname\nDemo,Roe\nDemo Poe,Poe")
    assert [row.name for row in read] == ["Demo Roe", "Demo Poe"]


@pytest.mark.parametrize(
    "text",
    ["1234.5", "$1,234.50", "1.234,50", "1 234,50 $", "1'234.50", "USD 1234.5000", "US$1234.50"],
)
def test_an_amount_that_reads_one_way_is_taken(text):
    assert rows(column("Balance", text))[0].balance == 123_450


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1.234", "Set the decimal mark"),
        ("$1,234", "Set the decimal mark"),
        ("($5.00)", "below zero"),
        ("-$5", "below zero"),
        ("€5", "not an amount in USD"),
        ("CA$5", "not an amount in USD"),
        ("5$5", "not an amount in USD"),
        ("#N/A", "not an amount in USD"),
        ("1.2E+3", "may have been rounded"),
        ("0.125", "more than 2 decimal places"),
        ("10000000000.01", "the most that an account holds"),
    ],
)
def test_a_doubtful_amount_is_named_with_its_line_and_its_fix(text, words):
    message = faults(column("Balance", "$ -", text))[3]
    assert f"“{text}”" in message
    assert words in message


def test_the_decimal_mark_is_settled_by_the_option_or_by_the_other_balances():
    assert rows(column("Balance", "1.250"), decimal_mark="comma")[0].balance == 125_000
    assert rows(column("Balance", "1.250"), decimal_mark="point")[0].balance == 125
    assert rows(column("Balance", "1.250", "7,50"))[0].balance == 125_000
    assert list(faults(column("Balance", "1.250", "7,50", "7.50"))) == [2]
    assert list(faults(column("Balance", "7,50"), decimal_mark="point")) == [2]


@pytest.mark.parametrize(
    "text",
    [
        "1980/2/21",
        "19800221",
        "21.02.1980",
        "2/21/80",
        "21-FEB-80",
        "Thursday, February 21st, 1980",
        "1980-02-21T00:00:00Z",
        "2/21/1980 12:00:00 AM",
    ],
)
def test_a_date_that_reads_one_way_is_taken(text):
    assert rows(column("DOB", text))[0].details.birth_date == date(1980, 2, 21)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("01/02/1980", "could be 1 February or 2 January. Set the date order"),
        ("29272", "Format the column as dates"),
        ("1980-02-30", "is not a date"),
        ("1 2 x", "Set the date order"),
        ("1850-01-01", "Nobody here was born"),
        (str(date.today().year - 10) + "-01-01", "A player must be 21"),  # noqa: DTZ011
    ],
)
def test_a_doubtful_date_is_named_with_its_line_and_its_fix(text, words):
    message = faults(column("Born", text))[2]
    assert f"“{text}”" in message
    assert words in message


def test_the_order_of_dates_is_settled_by_the_option_or_by_the_other_dates():
    def first(*dates, **options):
        return rows(column("Born", *dates), **options)[0].details.birth_date

    assert first("01/02/1980", date_order="day_first") == date(1980, 2, 1)
    assert first("01/02/1980", date_order="month_first") == date(1980, 1, 2)
    assert first("01/02/1980", "31/12/1980") == date(1980, 2, 1)
    assert list(faults(column("Born", "01/02/1980", "31/12/1980", "12/31/1980"))) == [2]
    assert "with the month first" in faults(column("Born", "31/1/80"), date_order="month_first")[2]


def test_an_exclusion_is_never_lost_to_its_spelling():
    today = days.today()
    for_good = today + timedelta(days=36_525)
    read = rows(column("Self-exclusion", today, "30 Jun 90", "Lifetime", "9999-12-31", "No"))
    ends = [row.excluded_until for row in read]
    assert ends == [today, date(2090, 6, 30), for_good, for_good, None]
    assert rows(column("Excluded until", today - timedelta(days=1)))[0].excluded_until is None
    assert "does not say when it ends" in faults(column("Self-excluded", "Yes"))[2]


@pytest.mark.parametrize("heading", ["Card", "Document", "Phone"])
def test_a_number_that_a_spreadsheet_shortened_is_refused(heading):
    assert "“1.23457E+11” has lost digits" in faults(column(heading, "1.23457E+11"))[2]


def test_long_cards_that_all_end_in_zero_are_pointed_out():
    assert "15th digit" in reading(column("Card", "1234567890123450")).notes[-1]
    assert "15th digit" not in reading(column("Card", "1234567890123456")).notes[-1]


def test_a_total_is_no_player_wherever_its_label_stands():
    read = rows("Balance,Name\n1,Demo one\n2,Demo two\n3,Total (2 players)")
    assert [row.name for row in read] == ["Demo one", "Demo two"]


def test_a_player_is_not_skipped_for_a_note_that_begins_with_total():
    assert len(rows("Note,Name\nTotal beginner,Demo one\nTotal,1 player")) == 1


def test_a_total_that_differs_from_the_balances_is_a_fault():
    assert "$26,000.00, but the balances come to $26,234.50" in faults(SAMPLE + "Total,,26000")[5]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (",,26234.50", "It has no name"),
        ("Exported on Monday", "Delete it if it is a note"),
        ("Summe,,26234.50", "has the sum of all the other balances"),
        ("#REF!,5,5", "is not a name"),
        ("Demo,5,1,234.00,,,,,,,,", "12 cells under 11 headings"),
        ("Demo,5/5,5", "is not a card number"),
        ("Demo,5,5,,,,,nobody", "Email “nobody”: That is not an email address."),
    ],
)
def test_a_row_that_is_no_player_is_a_fault(row, words):
    assert words in faults(SAMPLE + row)[5]


def test_a_stray_quotation_mark_swallows_nobody():
    assert refusal('Name,Card\n"Demo one,1\nDemo two,2').startswith("Line 2 has a quotation mark")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "No headings"),
        ("Demo,1\nDemo two,2", "No headings"),
        ("Name,Card\n\n", "no players"),
        ("Name\n" + "Demo\n" * 100_001, "100,000 players at most"),
        ("Name\n" + "\n" * 2_000_000, "100,000 players at most"),
        ("Name\n" + "," * 30_000, "Give each player a line"),
        (b" " * (sheets.MOST_BYTES + 1), "64 MB at most"),
    ],
    ids=range(7),
)
def test_a_file_outside_the_limits_is_refused_whole(content, words):
    assert words in refusal(content)
