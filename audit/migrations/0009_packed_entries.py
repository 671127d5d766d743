from django.db import migrations, models

# Both tables are copies of the log, which is left as it is.
FILL_ACCOUNTS = """
ALTER TABLE audit_handseat DISABLE TRIGGER append_only;
UPDATE audit_handseat SET account = coalesce(dealt ->> 'account', '')
FROM (
    SELECT position, convert_from(body, 'UTF8')::json -> 'data' -> 'seats' AS seats
    FROM audit_seal JOIN audit_entry ON id = entry_id
    WHERE kind = 'hand.closed' AND sha256(body) = hash OFFSET 0
) closed, json_array_elements(closed.seats) dealt
WHERE record_id = closed.position AND seat = (dealt ->> 'seat')::int;
SET CONSTRAINTS ALL IMMEDIATE;
ALTER TABLE audit_handseat ENABLE ALWAYS TRIGGER append_only;
"""
UNINDEX_SHUFFLES = """
ALTER TABLE audit_logindex DISABLE TRIGGER append_only;
DELETE FROM audit_logindex WHERE kind IN ('shuffle.committed', 'shuffle.added');
ALTER TABLE audit_logindex ENABLE ALWAYS TRIGGER append_only;
"""


class Migration(migrations.Migration):
    dependencies = [("audit", "0008_watched_rows")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("entry", "body", "stored_body"),
                migrations.RenameField("entry", "hash", "stored_hash"),
                migrations.AlterField("entry", "stored_body", models.BinaryField(db_column="body")),
                migrations.AlterField("entry", "stored_hash", models.BinaryField(db_column="hash")),
            ]
        ),
        migrations.AddField("seal", "run", models.PositiveSmallIntegerField(db_default=1)),
        migrations.AddField("seal", "leaves", models.BinaryField(db_default=b"")),
        migrations.AddField("seal", "edge", models.BinaryField(db_default=b"")),
        migrations.RemoveIndex("handseat", "ledger_seat"),
        migrations.RemoveIndex("handseat", "ledger_hand_class"),
        migrations.AddField(
            "handseat", "account", models.CharField(blank=True, db_default="", max_length=40)
        ),
        migrations.RunSQL([FILL_ACCOUNTS, UNINDEX_SHUFFLES]),
        migrations.AddIndex("handseat", models.Index(fields=["seat"], name="ledger_seat")),
        migrations.AddIndex(
            "handseat",
            models.Index(
                condition=~models.Q(hand_class=""),
                fields=["hand_class", "record"],
                name="ledger_hand_class",
            ),
        ),
    ]
