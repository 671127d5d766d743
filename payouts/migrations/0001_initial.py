import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="CashTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(db_index=True)),
                ("cash_in", models.BigIntegerField(default=0)),
                ("cash_out", models.BigIntegerField(default=0)),
                ("flagged", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Count",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.PositiveBigIntegerField(db_index=True)),
                ("chips", models.JSONField()),
                ("drop", models.BigIntegerField()),
                ("final", models.BooleanField()),
                ("after_entry", models.PositiveBigIntegerField()),
                ("counted_by", models.PositiveBigIntegerField()),
                ("signed_by", models.PositiveBigIntegerField(null=True)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Jackpot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("stake", models.BigIntegerField()),
                ("share", models.PositiveSmallIntegerField()),
                ("seed", models.BigIntegerField()),
                ("four_of_a_kind", models.BigIntegerField()),
                ("full_house", models.BigIntegerField()),
                ("flush", models.BigIntegerField()),
                ("approval_above", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="PayTable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("version", models.PositiveIntegerField()),
                (
                    "pays",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveIntegerField(), size=None
                    ),
                ),
                ("proposed_by", models.PositiveBigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("card", models.CharField(max_length=32, unique=True)),
                ("pin_hash", models.CharField(max_length=200)),
                ("wrong_pins", models.PositiveSmallIntegerField(default=0)),
                ("last_wrong_attempt", models.BinaryField(default=b"")),
                ("excluded_until", models.DateTimeField(null=True)),
                ("loss_limit", models.BigIntegerField(null=True)),
                ("next_loss_limit", models.BigIntegerField(null=True)),
                ("next_limit_from", models.DateField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=24)),
                ("at", models.DateTimeField()),
                ("hand", models.PositiveBigIntegerField(null=True)),
                ("day", models.DateField(db_index=True)),
                ("staff", models.PositiveBigIntegerField(null=True)),
                ("table", models.PositiveBigIntegerField(null=True)),
                ("game", models.CharField(blank=True, max_length=20)),
                ("dealer", models.PositiveBigIntegerField(null=True)),
                ("shift", models.PositiveBigIntegerField(null=True)),
                ("leg_count", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Shift",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.PositiveBigIntegerField(db_index=True)),
                ("opened_at", models.DateTimeField()),
                ("opener", models.BigIntegerField()),
                ("opening_variance", models.BigIntegerField(default=0)),
                ("closed_at", models.DateTimeField(null=True)),
                ("day", models.DateField(db_index=True, null=True)),
                ("closer", models.BigIntegerField(null=True)),
                ("drop", models.BigIntegerField(null=True)),
                ("fills", models.BigIntegerField(null=True)),
                ("credits", models.BigIntegerField(null=True)),
                ("buy_ins", models.BigIntegerField(null=True)),
                ("cash_outs", models.BigIntegerField(null=True)),
                ("win", models.BigIntegerField(null=True)),
                ("recorded", models.BigIntegerField(null=True)),
                ("variance", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Slip",
            fields=[
                ("number", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("fill", "Fill"), ("credit", "Credit")], max_length=8
                    ),
                ),
                ("table", models.PositiveBigIntegerField(db_index=True)),
                ("chips", models.JSONField()),
                ("amount", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("supervisor", models.PositiveBigIntegerField()),
                ("cashier", models.PositiveBigIntegerField(null=True)),
                ("dealer", models.PositiveBigIntegerField(null=True)),
                ("shift", models.PositiveBigIntegerField(null=True)),
                ("void_reason", models.CharField(blank=True, max_length=300)),
            ],
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("seat", "Seat"),
                            ("cash", "Cash"),
                            ("chips", "Chips"),
                            ("house", "House"),
                            ("tips", "Tips"),
                            ("variance", "Variance"),
                            ("carry", "Carry"),
                            ("unclaimed", "Unclaimed"),
                            ("adjustments", "Adjustments"),
                            ("due", "Due"),
                            ("owed", "Owed"),
                            ("rake", "Rake"),
                            ("meter", "Meter"),
                            ("contribution", "Contribution"),
                            ("payout", "Payout"),
                            ("tray", "Tray"),
                            ("shortage", "Shortage"),
                        ],
                        max_length=16,
                    ),
                ),
                ("balance", models.BigIntegerField(default=0, editable=False)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("balance__gte", 0),
                            models.Q(
                                ("kind__in", ["player", "seat", "carry", "due", "payout"]),
                                _negated=True,
                            ),
                            _connector="OR",
                        ),
                        name="no_overdraft",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Leg",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.BigIntegerField()),
                (
                    "account",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="legs",
                        to="payouts.account",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hand", models.PositiveBigIntegerField()),
                ("table", models.PositiveBigIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("player", models.PositiveBigIntegerField(null=True)),
                ("hand_class", models.CharField(max_length=24)),
                ("amount", models.BigIntegerField()),
                ("approved_by", models.PositiveBigIntegerField(null=True)),
                ("paid", models.BooleanField(default=False)),
                (
                    "jackpot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.jackpot",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PayTableApproval",
            fields=[
                (
                    "pay_table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="approval",
                        serialize=False,
                        to="payouts.paytable",
                    ),
                ),
                ("staff", models.PositiveBigIntegerField(null=True)),
            ],
        ),
        migrations.AddConstraint(
            model_name="paytable",
            constraint=models.UniqueConstraint(
                fields=("name", "version"), name="pay_table_version"
            ),
        ),
        migrations.AddField(
            model_name="cashtotal",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="payouts.player",
            ),
        ),
        migrations.AddIndex(
            model_name="posting",
            index=models.Index(
                condition=models.Q(("shift__isnull", False)), fields=["shift"], name="posting_shift"
            ),
        ),
        migrations.AddConstraint(
            model_name="posting",
            constraint=models.CheckConstraint(
                condition=models.Q(("leg_count__gte", 2)), name="two_legs_or_more"
            ),
        ),
        migrations.AddField(
            model_name="leg",
            name="posting",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="legs",
                to="payouts.posting",
            ),
        ),
        migrations.AddConstraint(
            model_name="cashtotal",
            constraint=models.UniqueConstraint(fields=("player", "day"), name="one_total_a_day"),
        ),
        migrations.AddIndex(
            model_name="leg",
            index=models.Index(fields=["account", "id"], name="leg_statement"),
        ),
        migrations.AddConstraint(
            model_name="leg",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount", 0), _negated=True), name="leg_moves_money"
            ),
        ),
    ]
