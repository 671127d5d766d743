"""The database's owner changes who may do what, or who owns what. `verify` must name the row."""

import json
from contextlib import contextmanager

import pytest
from django.apps import apps
from django.db import transaction
from django.db.models import QuerySet

from audit.actors import SYSTEM, Actor, Role
from audit.db import row_changes
from audit.identity import badges
from audit.log import positions, rows, sealing
from audit.log.journal import record
from audit.log.kinds import EntryKind
from audit.models import Entry, RowChange, RowSalt, Staff, Watched
from audit.policy.columns import COVERAGE, WATCHED
from audit.problems import INVALID, Refusal, one_transaction
from audit.verification import Report, run_checks
from audit.verification.bookmarks import Bookmark
from audit.verification.log import Chains
from audit.verification.rows import WatchedRows
from audit.verification.stored import Cases, Ledger
from casino.operations.verification import verify
from payouts.books_currency import check_currency
from payouts.importing import imports
from payouts.importing.options import Options
from payouts.models import Player, PlayerDetails
from payouts.verification import Drawers, LoggedBooks, StoredBooks
from tables.comps.crediting import credit_ended_sittings
from tables.history.verification import Hands, StoredTables
from tables.review.patterns.evidence import Pattern
from tables.review.verification import StoredReview
from tables.seats import interest_lists
from tests.support.database import sql, triggers_off
from tests.support.floor import BLINDS, BORN, PIN
from tests.support.forgery import sign
from tests.support.promotions import fund_for, show_down
from tests.support.review import listed
from tests.support.tournaments import set_up
from tests.tables.tracking.support import rated, seat_player

MODELS = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
# By the type of a column, SQL for another value than it has.
ANOTHER = {
    "bool": "NOT {0}",
    "int": "coalesce({0}, 0) + 10000",
    "varchar": "CASE WHEN left({0}, 1) = '~' THEN '!' ELSE '~' END",
    "text": "{0} || '~'",
    "timestamptz": "coalesce({0}, now()) + '1 microsecond'",
    "date": "coalesce({0}, current_date) + 1",
    "bytea": r"coalesce({0}, '') || '\x01'",
    "jsonb": "jsonb_build_array({0})",
    "_int": "{0} || '{{7}}'",
    "_varchar": "{0} || '{{audit}}'",
}
# Where a constraint refuses that.
ALLOWED = {("audit_staff", "role"): "CASE role WHEN 'dealer' THEN 'supervisor' ELSE 'dealer' END"}


def faults(**given):
    return [f"{fault.where}: {fault.what}" for fault in verify(**given).faults]


def test_every_column_is_checked_or_exempt_for_a_reason():
    assert COVERAGE.keys() == MODELS.keys()
    for table, coverage in COVERAGE.items():
        model = MODELS[table]
        if isinstance(coverage.exempt, str):
            assert (bool(coverage.exempt), coverage.watched, coverage.compared) == (True, [], [])
            continue
        named = coverage.watched + coverage.compared
        named += [column for columns in coverage.exempt.values() for column in columns]
        named += [model._meta.pk.column] if coverage.watched else []
        assert sorted(named) == sorted(each.column for each in model._meta.concrete_fields), table
        assert issubclass(model, Watched) == (table in WATCHED and not model._meta.auto_created)
    assert WATCHED["tables_table"].private == WATCHED["tables_seat"].private == []


def furnish(floor):
    """Put a row in every table that is checked."""
    boss = floor.supervisor
    check_currency()
    boss.post("service-accounts/", name="Signs", scopes=["feed"])
    boss.post("webhooks/", name="Signs", url="https://receiver.invalid/")
    refused = boss.post("pay-tables/", name="Mean", pays=[1] * 9)["id"]
    boss.post(f"pay-tables/{refused}/refuse/", reason="Too mean.")
    floor.open_drawer()
    imports.upload(
        Actor(Role.CASHIER, staff=floor.cashier.id),
        "old.csv",
        f"name,birth date,balance\nAda Old,{BORN},1\n".encode(),
        Options(),
    )
    banked = floor.live(1, "caribbean", stack=100, jackpot=floor.jackpot(seed=100_000))
    banked.count({5: 100})
    hand = banked.caribbean("2c2d7h9cQd", {1: "AsKsQsJsTs"})["last_hand"]
    banked.slip("fill", {5: 10}, floor.cashier, banked.dealer)
    banked.count({5: 100}, box="7")
    boss.post("disputes/", hand=hand, statement="Look again.")
    item = listed(Pattern.UNDOS, [hand], dealer=banked.dealer.id)
    floor.auditor.post(f"review/{item}/dismiss/", reason="A new dealer.")
    payout = boss.get("payouts/")["results"][0]["id"]
    boss.post(f"payouts/{payout}/sign/")
    floor.cashier.post(f"payouts/{payout}/sign/", guest="Red hat", document="X1")
    event = set_up(floor, 1, most_players=2)
    boss.post("tournament-templates/", name="Daily", **event.view["terms"])
    promoted = floor.live(2)
    fund_for(promoted, high_hand=None)
    show_down(promoted)
    boss.post("comp-rates/", per_hour=100)
    floor.sign()
    pit = rated(floor)
    seat_player(pit, 1, 0)
    pit.dealer.post(pit / "seats/1/leave")
    credit_ended_sittings()
    main, feeder = floor.live(2, seat_count=2), floor.table(kind="live")
    main.dealer.post("waiting/", table=main.id, guest="Scarf")
    boss.post("must-move/", table=feeder.id, main=main.id)
    dealers = [main.dealer.id, feeder.dealer.id]
    boss.post("rotations/", name="Ring", tables=[main.id, feeder.id], dealers=dealers)
    interest_lists.open_list(Actor(Role.SUPERVISOR), "live", "PO", BLINDS)
    sealing.seal_backlog()


@contextmanager
def undone(statement, *params):
    with transaction.atomic():
        sql(statement, *params)
        yield
        transaction.set_rollback(True)


def altering(table, column, pk):
    ((kind,),) = sql(
        "SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid "
        "WHERE attrelid = %s::regclass AND attname = %s",
        table,
        column,
    )
    value = ALLOWED.get((table, column)) or ANOTHER[kind.rstrip("248")].format(f'"{column}"')
    key = MODELS[table]._meta.pk.column
    return undone(f'UPDATE {table} SET "{column}" = {value} WHERE "{key}" = %s', pk)


def comparing(name):
    """The check with this name, after those that it reads."""
    books, chains, hands = LoggedBooks(), Chains(), Hands()
    return {
        "StoredBooks": [books, StoredBooks(books)],
        "StoredTables": [chains, hands, StoredTables(chains, hands)],
        "Ledger": [Ledger()],
        "Cases": [Cases()],
        "Drawers": [Drawers()],
        "StoredReview": [StoredReview()],
    }[name]


@pytest.mark.slow
def test_a_change_to_any_column_of_any_row_is_found_and_the_row_is_named(floor):
    furnish(floor)
    log = positions.between(0, positions.LAST, Entry.objects.count())
    check = WatchedRows(Report())
    assert list(run_checks([check], [log])) == []

    def found(table):
        return [(fault.where, fault.what) for fault in check.compare(table)]

    with triggers_off():
        for table, coverage in WATCHED.items():
            model = MODELS[table]
            key = model._meta.pk.column
            if model._meta.auto_created:  # The service gives no groups or permissions.
                with undone(f"INSERT INTO {table} VALUES (1, 2, 3)"):
                    ((where, what),) = found(table)
                assert (where.endswith("staff account 2"), what) == (True, "It is not in the log.")
                continue
            row = QuerySet(model).order_by("pk").values().last()
            assert row, f"The room has no row in {table}."
            name = coverage.called.format(**row)
            for column in coverage.watched:
                with altering(table, column, row[key]):
                    ((where, what),) = found(table)
                words = column.removesuffix("_id").replace("_", " ")
                assert (where, what.startswith(f"Its '{words}' is")) == (name, True), column
            missing = (name, "It is missing, though the log has it.")
            with undone(f'DELETE FROM {table} WHERE "{key}" = %s', row[key]):
                assert found(table) == [missing]
            with altering(table, key, row[key]):
                (_, added), gone = found(table)
            assert (added, gone) == ("It is not in the log.", missing)

        for table, coverage in COVERAGE.items():
            if not coverage.compared:
                continue
            assert list(run_checks(comparing(coverage.compared_by), [log])) == []
            kept = {"kind": "meter"} if table == "payouts_account" else {}
            pk = QuerySet(MODELS[table]).filter(**kept).order_by("pk").last().pk
            for column in coverage.compared:
                with altering(table, column, pk):
                    assert any(run_checks(comparing(coverage.compared_by), [log])), (table, column)


def test_a_lifted_exclusion_a_promotion_and_a_swapped_seat_fail_any_check(
    unchecked_floor, tmp_path
):
    floor, path = unchecked_floor, tmp_path / "bookmark"
    table = floor.electronic(2, paused=True)
    dealer, excluded, owner = floor.hire("dealer"), floor.player(), table.kiosks[1]
    sign()
    assert faults(save_to=path) == []
    excluded.post(f"players/{excluded.id}/exclusion/", days=30)  # It has yet to be sealed.
    assert faults() == faults(resume_from=Bookmark.read(path)) == []
    until = Player.objects.get(pk=excluded.id).excluded_until.isoformat(timespec="microseconds")

    Player.objects.update(excluded_until=None)
    sql("UPDATE audit_staff SET role = 'supervisor' WHERE role = 'dealer'")
    sql("UPDATE tables_seat SET player_id = %s WHERE number = 1", excluded.id)
    named = {
        f"player {excluded.id}: Its 'excluded until' is none, but the log has {until}.",
        f"staff account {dealer.id}: Its 'role' is supervisor, but the log has dealer.",
        f"seat 1 at table {table.id}: Its 'player' is {excluded.id}, but the log has {owner.id}.",
    }
    assert set(faults()) == set(faults(resume_from=Bookmark.read(path))) == named


def test_an_edit_is_not_made_good_by_the_service_writing_to_the_row(unchecked_floor):
    floor = unchecked_floor
    dealer, player = floor.hire("dealer"), floor.player()
    sql("UPDATE audit_staff SET role = 'supervisor' WHERE id = %s", dealer.id)
    floor.sign_in(dealer.username, dealer.password)  # It saves the whole row.
    assert faults() == [
        f"staff account {dealer.id}: Its 'role' is supervisor, but the log has dealer."
    ]
    sql("UPDATE audit_staff SET role = 'dealer' WHERE id = %s", dealer.id)
    assert faults() == []

    sql("UPDATE payouts_player SET excluded_until = '2001-01-01'")
    player.post(f"players/{player.id}/exclusion/", days=30)
    sign()
    (fault,) = faults()
    assert fault.startswith(f"player {player.id}: Its 'excluded until' changed outside the service")


def test_the_owner_cannot_vouch_again_nor_log_a_change_of_their_own(unchecked_floor):
    dealer = unchecked_floor.hire("dealer")
    name = f"staff account {dealer.id}"
    with one_transaction():
        Staff.objects.update(is_active=False)
        Staff.objects.update(is_active=True)
        Staff.objects.update(is_active=False)
    reopening = RowChange.objects.order_by("-pk")[1].body
    promotion = json.loads(reopening) | {"nonce": "0"}
    promotion |= {"before": {"role": "dealer"}, "after": {"role": "supervisor"}}
    for edit, body in (
        ("is_active = true", reopening),
        ("role = 'supervisor'", json.dumps(promotion)),
    ):
        sql(f"UPDATE audit_staff SET {edit}")
        RowChange.objects.create(body=body)
    RowChange.objects.create(body="[")
    sign()
    rows.vouch_for_rows(apps)
    assert Entry.objects.filter(kind=EntryKind.ROWS_VOUCHED).count() == 1
    record(rows.ROWS, SYSTEM, EntryKind.ROWS_VOUCHED, {"tables": {"audit_staff": []}})
    assert faults() == [
        f"{name}: The change to it in rows #2 was not made by the service.",
        f"{name}: The change to it in rows #2 was not made by the service.",
        "rows #2: A change to a row cannot be read.",
        "rows #3: It vouches for rows again, which only the upgrade may do.",
        f"{name}: Its 'role' is supervisor, but the log has dealer. "
        "Its 'is active' is yes, but the log has no.",
    ]


def test_a_refused_command_logs_no_change_and_a_discarded_key_is_only_noted(
    unchecked_floor, settings
):
    floor = unchecked_floor
    floor.hire("dealer")
    with pytest.raises(Refusal), one_transaction():  # noqa: PT012
        Staff.objects.update(is_active=False)
        raise INVALID("No.")
    settings.CARD_KEY = "another key"
    floor.hire("dealer")
    report = verify()
    assert report.faults == []
    assert "2 changes to rows are marked under no card key" in report.notes[0]


def test_nothing_private_is_logged_and_an_earlier_value_cannot_be_guessed(floor):
    player = floor.player(document="PASSPORT77", document_kind="passport")
    badges.set_badge(SYSTEM, floor.cashier.id, None, PIN)
    sealing.seal_backlog()
    logged = b"".join(entry.body for entry in Entry.objects.filter(chain=rows.ROWS)).decode()
    row, member = Player.objects.get(), Staff.objects.get(pk=floor.cashier.id)
    secrets = [row.name, row.card, row.pin_hash, BORN, "PASSPORT77"]
    secrets += [member.username, member.password, member.pin_hash]
    assert [each for each in secrets if each in logged] == []

    def can_be_guessed():
        salts = ["", *RowSalt.objects.values_list("salt", flat=True)]
        guess = {"document": "PASSPORT77"}
        hashes = (row_changes.as_logged("payouts_playerdetails", guess, salt) for salt in salts)
        return [each["document"] in logged for each in hashes]

    without_salt, *with_salts = can_be_guessed()
    assert (without_salt, any(with_salts)) == (False, True)
    with one_transaction():
        PlayerDetails.objects.filter(player=player.id).update(document="")
    assert not any(can_be_guessed())
