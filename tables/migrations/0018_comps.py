import django.db.models.deletion
from django.db import migrations, models

from audit.db.guards import append_only


class Migration(migrations.Migration):
    dependencies = [
        ("payouts", "0007_currency"),
        ("tables", "0017_promotions"),
    ]

    operations = [
        migrations.CreateModel(
            name="CompRate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(blank=True, max_length=20)),
                ("least_stake", models.BigIntegerField()),
                ("per_hour", models.BigIntegerField(null=True)),
                ("share", models.PositiveSmallIntegerField(null=True)),
                ("since", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CompLine",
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
                        choices=[
                            ("earned", "Earned"),
                            ("redeemed", "Redeemed"),
                            ("reversal", "Reversal"),
                        ],
                        max_length=12,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("day", models.DateField(db_index=True)),
                ("staff", models.PositiveBigIntegerField(null=True)),
                ("note", models.CharField(blank=True, max_length=300)),
                ("seconds", models.PositiveIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.player",
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversal",
                        to="tables.compline",
                    ),
                ),
                (
                    "sitting",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="comps",
                        to="tables.sitting",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("kind", "earned"), _negated=True),
                            models.Q(("amount__gte", 0), ("sitting__isnull", False)),
                            _connector="OR",
                        ),
                        name="comps_are_earned_by_a_sitting",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("kind", "redeemed"), _negated=True),
                            ("amount__lt", 0),
                            _connector="OR",
                        ),
                        name="comps_are_redeemed_downwards",
                    ),
                ],
            },
        ),
        append_only("tables_comprate"),
        append_only("tables_compline"),
    ]
