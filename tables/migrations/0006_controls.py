from django.db import migrations, models

# A seat's draws and their reversals are the postings with a leg on both its account and the
# player's. Each draw at a live table took the player's PIN.
_DESCRIBE_SEATS = """
    WITH draws AS (
        SELECT seat.id, -sum(theirs.amount) AS net FROM tables_seat seat
        JOIN payouts_leg own ON own.account_id = seat.account_id
        JOIN payouts_posting posting ON posting.id = own.posting_id
        JOIN payouts_leg theirs ON theirs.posting_id = posting.id
        WHERE theirs.account_id = 'player:' || seat.player_id
            AND posting.kind IN ('buy_in', 'add_on', 'borrowing', 'reversal')
        GROUP BY seat.id
    )
    UPDATE tables_seat seat SET
        drawn = coalesce((SELECT net FROM draws WHERE draws.id = seat.id), 0),
        vouched = its_table.kind = 'electronic' OR seat.id IN (SELECT id FROM draws),
        known_stake = (SELECT stake FROM payouts_jackpot WHERE id = its_table.jackpot_id)
    FROM tables_table its_table WHERE its_table.id = seat.table_id
"""


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_real_room")]

    operations = [
        migrations.AddField(
            "seat", "vouched", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField("seat", "drawn", models.BigIntegerField(db_default=0, default=0)),
        migrations.AddField(
            "seat",
            "must_agree",
            models.CharField(
                blank=True,
                choices=[("moved", "Moved"), ("stakes_changed", "Stakes Changed")],
                db_default="",
                default="",
                max_length=16,
            ),
        ),
        migrations.AddField("seat", "known_stake", models.BigIntegerField(blank=True, null=True)),
        migrations.AddField(
            "table", "floor_request", models.PositiveBigIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "table", "setup_request", models.PositiveBigIntegerField(blank=True, null=True)
        ),
        migrations.RunSQL(_DESCRIBE_SEATS, migrations.RunSQL.noop),
    ]
