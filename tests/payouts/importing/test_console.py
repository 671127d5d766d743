import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from payouts.models import Player, PlayerImport
from tests.browser.conftest import browser, visit  # noqa: F401
from tests.payouts.importing.files import SAMPLE, many
from tests.support.console import Console


def upload(console, text, key=None, **options):
    file = SimpleUploadedFile("old.csv", text.encode())
    return console.send("players/import/", key, file=file, encoding="utf-8", **options)


def test_a_file_goes_from_its_faults_to_a_preview_and_a_signature(floor):
    cashier = Console(floor.cashier)
    text = "Name,Born,Balance,Tier\nDemo one,01/02/1980,1200,Gold"
    assert "Line 2 Date of birth “01/02/1980” could be" in upload(cashier, text)
    preview = upload(cashier, text, date_order="day_first")
    for words in ("Players 1", "$1,200.00", "1 Feb 1980", "Columns ignored Tier"):
        assert words in preview
    page = f"players/import/{PlayerImport.objects.get().pk}/"
    assert "Confirm, and ask" not in Console(floor.manager).read(page)
    assert "Import 1 player from “old.csv”" in cashier.send(page)
    Console(floor.manager).send(f"to-sign/{floor.requests[0]['number']}/sign/")
    assert Player.objects.get().name == "Demo one"
    assert "Imported on" in cashier.read(page)


def test_a_form_sent_again_with_another_file_is_not_taken_for_a_repeat(floor):
    cashier = Console(floor.cashier)
    upload(cashier, many(1), "key")
    assert "no faults" in upload(cashier, many(1), "key")
    assert "sent before, with other values" in upload(cashier, many(2), "key")
    page = f"players/import/{PlayerImport.objects.get().pk}/"
    assert "old.csv is discarded" in cashier.send(page, discard="1")
    assert floor.requests == []


@pytest.mark.slow
def test_a_cashier_sends_a_large_file_from_a_browser(visit):  # noqa: F811
    cashier = visit().enter_as("Cashier")
    cashier.page.goto("/admin/players/import/")

    def check(text):
        file = {"name": "old system.csv", "mimeType": "text/csv", "buffer": text.encode()}
        cashier.page.get_by_label("File", exact=True).set_input_files(file)
        cashier.tap("Check the file")

    check(SAMPLE + "Demo four,1.23457E+11,-5,01/02/1980\nDemo five,100200300400,5")
    cashier.sees("has lost digits")
    cashier.look("import-faults")
    check(SAMPLE + many(2000).partition("\n")[2])
    cashier.sees("2,003")
    cashier.look("import-preview")
    cashier.tap("Confirm, and ask for a signature")
    cashier.sees("Import 2,003 players")
    cashier.look("import-sign")
    cashier.tap("Leave it to sign later")
    cashier.sees("Waits for a second signature")
    cashier.service.floor.refuse()
    cashier.page.goto("/admin/players/import/")
    cashier.look("import")
