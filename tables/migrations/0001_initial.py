import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("payouts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("name", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("last", models.DateTimeField()),
                ("unbroken_since", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Rotation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "tables",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveBigIntegerField(), size=None
                    ),
                ),
                (
                    "dealers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveBigIntegerField(), size=None
                    ),
                ),
                ("minutes", models.PositiveSmallIntegerField()),
                ("pushed_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("electronic", "Electronic"), ("live", "Live")], max_length=12
                    ),
                ),
                ("games", models.JSONField()),
                (
                    "mix",
                    models.CharField(
                        choices=[("rotation", "Rotation"), ("choice", "Choice")],
                        default="rotation",
                        max_length=12,
                    ),
                ),
                ("hands_per_game", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("game", models.CharField(max_length=20)),
                ("stakes", models.JSONField(blank=True, default=dict)),
                ("house", models.JSONField(blank=True, default=dict)),
                ("seat_count", models.PositiveSmallIntegerField()),
                ("time_charge", models.BigIntegerField(blank=True, null=True)),
                ("time_charge_minutes", models.PositiveSmallIntegerField(default=30)),
                ("min_buy_in", models.BigIntegerField()),
                ("max_buy_in", models.BigIntegerField(blank=True, null=True)),
                ("clock_seconds", models.PositiveIntegerField(default=30)),
                ("time_bank_seconds", models.PositiveIntegerField(default=60)),
                ("pause_seconds", models.PositiveIntegerField(default=4)),
                ("abandon_seconds", models.PositiveIntegerField(default=600)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("paused", "Paused"),
                            ("closing", "Closing"),
                            ("closed", "Closed"),
                        ],
                        default="closed",
                        max_length=12,
                    ),
                ),
                ("floor_call", models.CharField(blank=True, max_length=300)),
                ("floor_caller", models.PositiveBigIntegerField(blank=True, null=True)),
                ("shift", models.PositiveBigIntegerField(blank=True, null=True)),
                ("positions", models.JSONField(blank=True, null=True)),
                ("next_button", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("hand", models.PositiveBigIntegerField(blank=True, null=True)),
                ("hand_state", models.BinaryField(null=True)),
                ("last_hand", models.PositiveBigIntegerField(blank=True, null=True)),
                ("replaces", models.PositiveBigIntegerField(blank=True, null=True)),
                ("carryover", models.JSONField(blank=True, default=dict)),
                ("carried_by", models.JSONField(blank=True, default=list)),
                ("jackpot_fraction", models.PositiveSmallIntegerField(default=0)),
                ("hands_of_game", models.PositiveIntegerField(default=0)),
                ("choice_due", models.BooleanField(default=False)),
                ("chooser", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("taking_antes", models.BooleanField(default=False)),
                ("turns", models.JSONField(blank=True, default=list)),
                ("next_deal_at", models.DateTimeField(blank=True, null=True)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("last_entry", models.PositiveBigIntegerField(default=0)),
                (
                    "last_hash",
                    models.BinaryField(
                        default=b"\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
                    ),
                ),
                (
                    "dealer",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "jackpot",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="payouts.jackpot",
                    ),
                ),
                (
                    "pay_table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="payouts.paytable",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                (
                    "kind",
                    models.CharField(choices=[("kiosk", "Kiosk"), ("shoe", "Shoe")], max_length=8),
                ),
                ("code_hash", models.BinaryField(unique=True)),
                ("code_expires_at", models.DateTimeField()),
                ("enrolment", models.BinaryField(null=True)),
                ("token_hash", models.BinaryField(null=True, unique=True)),
                ("revoked", models.BooleanField(default=False)),
                (
                    "player",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shoes",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Timing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("bucket", models.PositiveSmallIntegerField()),
                ("count", models.PositiveBigIntegerField()),
                ("microseconds", models.BigIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("name", "bucket"), name="timing_bucket")
                ],
            },
        ),
        migrations.CreateModel(
            name="Wait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("electronic", "Electronic"), ("live", "Live")], max_length=12
                    ),
                ),
                ("games", models.JSONField()),
                ("guest", models.CharField(blank=True, max_length=40)),
                ("joined_at", models.DateTimeField()),
                ("held_seat", models.PositiveSmallIntegerField(null=True)),
                ("held_until", models.DateTimeField(null=True)),
                (
                    "held_at",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="payouts.account",
                    ),
                ),
                ("began", models.DateTimeField()),
                ("ended", models.DateTimeField(db_index=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.player",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["player", "ended"], name="sitting_player")],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("sitting_out", models.BooleanField(default=False)),
                ("leaving", models.BooleanField(default=False)),
                ("idle_since", models.DateTimeField(blank=True, null=True)),
                ("owes_small_blind", models.BooleanField(default=False)),
                ("owes_big_blind", models.BooleanField(default=False)),
                ("waits_for_big_blind", models.BooleanField(default=False)),
                ("straddles", models.BooleanField(default=False)),
                ("timeouts", models.PositiveSmallIntegerField(default=0)),
                ("time_bank_ms", models.PositiveIntegerField()),
                ("ante", models.BigIntegerField(blank=True, null=True)),
                ("side_bet", models.BigIntegerField(default=0)),
                ("charged_until", models.DateTimeField(blank=True, null=True)),
                (
                    "account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.account",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "number"), name="one_sitter_a_seat"),
                    models.UniqueConstraint(fields=("table", "player"), name="one_seat_a_player"),
                ],
            },
        ),
    ]
