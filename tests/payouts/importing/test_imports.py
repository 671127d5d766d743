from datetime import date, timedelta

import pytest
from django.utils import timezone

from audit import days, signatures
from audit.actors import Actor, Role
from audit.log.kinds import EntryKind
from audit.models import Entry
from audit.problems import Refusal, one_transaction
from payouts import players
from payouts.identity import recognition
from payouts.identity.details import Details, details_of
from payouts.importing import imports, posting
from payouts.models import Player, PlayerImport, Posting
from tests.payouts.importing.files import SAMPLE, TOTAL, ask, many, post, send
from tests.support.database import log_text
from tests.support.floor import PIN

CASHIER = Actor(Role.CASHIER)
BORN = date(1980, 2, 1)


def errors(floor, content):
    reply = send(floor.cashier, content)
    assert reply.body.get("code") == "import_refused", reply.body
    return {line: " ".join(faults) for line, faults in reply.body["errors"].items()}


def sign(floor, file):
    signatures.sign(Actor(Role.SUPERVISOR, floor.manager.id), file["request"])


def test_nobody_is_registered_until_the_second_signature(floor):
    file = send(floor.supervisor, file_name="old.csv").ok()
    assert (file["stage"], file["count"], file["total"]) == ("checked", 3, TOTAL)
    assert file["preview"]["excluded"] == 1
    assert file["preview"]["first_rows"][0]["balance"] == 123_450
    assert floor.requests == []
    assert floor.cashier.refused(f"imports/{file['id']}/confirm/") == "forbidden"
    number = floor.supervisor.post(f"imports/{file['id']}/confirm/")["request"]
    assert floor.supervisor.refused(f"imports/{file['id']}/confirm/") == "wrong_stage"
    assert floor.supervisor.refused(f"requests/{number}/sign/") == "not_independent"
    (request,) = floor.requests
    assert (request["what"], request["amount"]) == ("Import 3 players from “old.csv”", TOTAL)
    assert not Player.objects.exists()
    floor.sign()
    listed = floor.cashier.get("players/")["results"]
    assert [player["balance"] for player in listed] == [123_450, 0, 2_500_000]
    assert floor.books["imported"] == -TOTAL
    assert floor.cashier.get("imports/")["results"][0]["stage"] == "posted"


def test_an_imported_player_has_all_that_a_registered_one_has_but_a_pin(floor):
    post(floor, SAMPLE + "Demo cardless,,1")
    for player in Player.objects.all():
        marks = {each.mark for each in recognition.marks_for(player, details_of(player))}
        assert set(player.marks.values_list("mark", flat=True)) == marks
    assert len(Player.objects.get(name="Demo cardless").card) == 12
    player = players.named("zoe muller").get()
    assert details_of(player).address == "1 Demo St, Reno"
    registered = Entry.objects.filter(kind=EntryKind.PLAYER_REGISTERED).order_by("seq")
    assert [entry.data for entry in registered] == [{"player": player.pk + n} for n in range(4)]
    kiosk = floor.device()
    assert kiosk.refused("kiosk/sign-in/", card=player.card, pin=PIN) == "wrong_pin"
    players.unlock(CASHIER, player.pk, PIN)
    kiosk.post("kiosk/sign-in/", card=player.card, pin=PIN)
    assert players.register(CASHIER, "Demo later", PIN).pk == player.pk + 4


def test_an_imported_exclusion_binds_to_the_end_of_its_last_day(floor):
    post(floor)
    player = Player.objects.get(card="100200300401")
    assert player.excluded_until == days.end_of(date(2090, 6, 30))
    assert Entry.objects.get(kind=EntryKind.PLAYER_EXCLUDED).data["player"] == player.pk
    with pytest.raises(Refusal, match="self-excluded"):
        players.register(CASHIER, "Demo alias", PIN, details=Details(document="d-998877"))


def test_no_personal_detail_is_logged_or_kept_in_the_clear(floor):
    ask(floor, file_name="Müller.csv")
    assert b"Date of birth" not in PlayerImport.objects.get().rows
    floor.sign()
    assert PlayerImport.objects.get().rows is None
    logged = log_text()
    assert [each for each in ("Müller", "100200300400", "1980-", "zoe@") if each in logged] == []


def test_balances_are_spread_over_short_postings(floor):
    post(floor, many(60))
    assert sorted(Posting.objects.values_list("leg_count", flat=True)) == [11, 26, 26]
    assert floor.books["player"] == sum(100 * n + 25 for n in range(1, 61))


def test_faults_are_listed_by_line_up_to_a_hundred(floor):
    reply = send(floor.cashier, "Name,Balance,Tier\nDemo,1\n" + "Demo,x\n" * 500)
    assert list(reply.body["errors"]) == [f"line {line}" for line in range(3, 103)]
    assert reply.body["detail"].startswith("More than 100 faults")
    assert reply.body["detail"].endswith("Columns used: Name, Balance. Ignored: Tier.")
    assert not PlayerImport.objects.exists()


def test_the_same_rows_saved_another_way_are_not_imported_twice(floor):
    again = "BALANCE;NAME\n7,50;demo two\n1.000,00;DEMO ONE".encode("utf-16")
    copy = send(floor.cashier, again, encoding="utf-16").ok()
    ask(floor, "Name,Balance\nDemo one,1000\nDemo two,7.5")
    assert floor.cashier.refused(f"imports/{copy['id']}/confirm/") == "import_refused"
    assert "wait under To sign" in send(floor.cashier, again, encoding="utf-16").body["detail"]
    floor.sign()
    assert "were imported on" in send(floor.cashier, again, encoding="utf-16").body["detail"]
    assert list(errors(floor, "Name,Balance\nDemo one,999\nDemo three,1")) == ["line 2"]


HEADINGS = "Name,Card,Document,Other id,Born\n"
KNOWN = "Demo Roe,007a,P-1,042,1980-02-01\n"
SAME_PERSON = {
    "Card": "Demo other,7A,,,",
    "Document": "Demo other,,p 1,,",
    "Other id": "Demo other,,,42,",
    "Name and date of birth": '"ROE, Démo",8,,,1 Feb 1980',
    "Name “": "Demo Roe,,,,",
}


@pytest.mark.parametrize("shared", SAME_PERSON)
def test_a_person_is_neither_twice_in_a_file_nor_registered_again(floor, shared):
    headings = HEADINGS.replace("\n", ",Balance\n")
    row = SAME_PERSON[shared] + ",5"
    twice = errors(floor, headings + KNOWN + row)["line 3"]
    assert twice.startswith(shared)
    assert "on line 2 too" in twice
    players.register(CASHIER, "Demo Roe", PIN, "007a", Details(BORN, "P-1", other_id="042"))
    again = errors(floor, headings + row)["line 2"]
    assert again.startswith(shared)
    assert "Demo Roe, with card 007a" in again


def test_namesakes_who_differ_otherwise_are_imported(floor):
    players.register(CASHIER, "Demo Roe", PIN)
    post(floor, HEADINGS + "Demo Roe,1,,,\nDemo Roe,2,,,1980-02-01\nDemo Roe,,,,1981-02-01")
    assert Player.objects.count() == 4


@pytest.mark.parametrize("until", ["excluded_until", "barred_until"])
@pytest.mark.parametrize(("on_record", "in_file"), [(None, BORN), (BORN, ""), (None, "")])
def test_leaving_out_a_birthday_does_not_get_the_shut_out_in(floor, until, on_record, in_file):
    players.register(CASHIER, "Demo Roe", PIN, details=Details(on_record))
    with one_transaction():
        Player.objects.update(**{until: timezone.now() + timedelta(days=1)})
    fault = errors(floor, f"{HEADINGS}Roe Demo,1,,,{in_file}")["line 2"]
    assert ("is barred" if until == "barred_until" else "is self-excluded") in fault


def test_a_player_known_only_by_a_card_is_known_after_it_is_replaced(floor):
    post(floor, "Name,Card,Balance\nDemo one,1,5")
    with one_transaction():
        Player.objects.update(card="2")
    assert "with card 2" in errors(floor, "Name,Card,Balance\nDemo one,1,6")["line 2"]


def test_signing_checks_again_and_posts_nothing_if_one_row_fails(floor):
    file = ask(floor)
    players.register(CASHIER, "Demo walk-in", PIN, "100200300402")
    with pytest.raises(Refusal, match=r"Line 4: Card .* Demo walk-in"):
        sign(floor, file)
    assert Player.objects.count() == 1
    floor.refuse()
    refused = floor.cashier.get(f"imports/{file['id']}/")
    assert (refused["stage"], refused["preview"]) == ("refused", None)


def test_a_failure_at_the_last_step_leaves_nobody_registered(floor, monkeypatch):
    file = ask(floor)
    with monkeypatch.context() as patch:
        patch.setattr(posting.books, "post", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            sign(floor, file)
    assert not Player.objects.exists()
    sign(floor, file)
    assert Player.objects.count() == 3


def test_rows_that_were_swapped_after_confirming_are_not_posted(floor):
    file = ask(floor, "Name,Balance\nDemo one,5")
    other = send(floor.cashier, "Name,Balance\nDemo friend,5").ok()
    with one_transaction():
        PlayerImport.objects.update(rows=PlayerImport.objects.get(pk=other["id"]).rows)
    with pytest.raises(Refusal, match="cannot be opened"):
        sign(floor, file)


def test_rows_are_dropped_if_discarded_or_left_unconfirmed_for_a_day(floor):
    ask(floor, many(1))
    left, discarded = (send(floor.cashier, many(count)).ok()["id"] for count in (2, 3))
    assert floor.cashier.post(f"imports/{discarded}/discard/")["stage"] == "dropped"
    with one_transaction():
        PlayerImport.objects.update(at=timezone.now() - timedelta(hours=25))
    send(floor.cashier, many(4)).ok()
    imports.drop_unconfirmed()
    stages = [file["stage"] for file in floor.cashier.get("imports/")["results"]]
    assert stages == ["waiting", "dropped", "dropped", "checked"]
    assert floor.cashier.refused(f"imports/{left}/confirm/") == "wrong_stage"


def test_a_key_repeats_an_upload_only_for_the_same_file_and_options(floor):
    first = send(floor.cashier, key="k").ok()
    assert send(floor.cashier, key="k").ok() == first
    for other in (send(floor.cashier, many(1), "k"), send(floor.cashier, key="k", file_name="b")):
        assert other.body["code"] == "idempotency_key_reused"


def test_a_body_that_is_not_csv_is_told_how_to_send_it(floor):
    assert "Content-Type: text/csv" in floor.cashier.send("post", "imports/").body["detail"]
    assert send(floor.cashier, b"").body["code"] == "import_refused"
