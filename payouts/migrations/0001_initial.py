import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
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
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("name", "version"), name="pay_table_version")
                ],
            },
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
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("shift__isnull", False)),
                        fields=["shift"],
                        name="posting_shift",
                    )
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("leg_count__gte", 2)), name="two_legs_or_more"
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
                (
                    "posting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="legs",
                        to="payouts.posting",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["account", "id"], name="leg_statement")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("amount", 0), _negated=True), name="leg_moves_money"
                    )
                ],
            },
        ),
    ]
