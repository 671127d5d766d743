import django.db.models.deletion
from django.db import migrations, models

from audit.db.guards import append_only


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0016_side_stakes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fund",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="table",
            name="promotion_hand",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="promotional_drop",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="FundVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.JSONField()),
                (
                    "fund",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="tables.fund",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Pool",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=12)),
                ("name", models.CharField(max_length=80)),
                (
                    "fund",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pools",
                        to="tables.fund",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("from_reserve", models.BigIntegerField()),
                ("request", models.PositiveBigIntegerField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("signed", "Signed"),
                            ("returned", "Returned"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.pool",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PoolHit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hand", models.PositiveBigIntegerField(db_index=True)),
                ("table", models.PositiveBigIntegerField()),
                ("dealer", models.PositiveBigIntegerField(null=True)),
                ("at", models.DateTimeField()),
                ("pot", models.BigIntegerField()),
                ("drop", models.BigIntegerField()),
                ("board", models.JSONField()),
                ("shown", models.JSONField()),
                ("strength", models.JSONField()),
                ("cards", models.JSONField()),
                ("seats", models.JSONField()),
                ("period_end", models.DateTimeField(null=True)),
                ("request", models.PositiveBigIntegerField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("entered", "Entered"),
                            ("standing", "Standing"),
                            ("won", "Won"),
                            ("beaten", "Beaten"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=12,
                    ),
                ),
                ("withdrawn_by", models.PositiveBigIntegerField(null=True)),
                ("reason", models.CharField(blank=True, max_length=300)),
                (
                    "claim",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hits",
                        to="tables.claim",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.pool",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.fundversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Prize",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("player", models.PositiveBigIntegerField(null=True)),
                ("part", models.CharField(max_length=12)),
                ("amount", models.BigIntegerField()),
                ("day", models.DateField(db_index=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("held", "Held"), ("paid", "Paid"), ("returned", "Returned")],
                        default="held",
                        max_length=12,
                    ),
                ),
                ("settled_by", models.PositiveBigIntegerField(null=True)),
                ("reason", models.CharField(blank=True, max_length=300)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="prizes",
                        to="tables.claim",
                    ),
                ),
                (
                    "hit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="prizes",
                        to="tables.poolhit",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="poolhit",
            index=models.Index(fields=["pool", "period_end"], name="hit_period"),
        ),
        migrations.AddIndex(
            model_name="poolhit",
            index=models.Index(fields=["table", "at"], name="hit_table"),
        ),
        migrations.AddIndex(
            model_name="poolhit",
            index=models.Index(
                condition=models.Q(("status", "standing")),
                fields=["period_end"],
                name="hit_standing",
            ),
        ),
        migrations.AddConstraint(
            model_name="poolhit",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "withdrawn"), _negated=True),
                fields=("pool", "hand"),
                name="one_hit_a_hand",
            ),
        ),
        append_only("tables_fundversion"),
    ]
