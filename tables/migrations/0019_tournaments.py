import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("payouts", "0009_tournaments"),
        ("tables", "0018_comps"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("stored_terms", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("unsigned", "Unsigned"),
                            ("registering", "Registering"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        max_length=12,
                    ),
                ),
                ("starts_at", models.DateTimeField(null=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("step", models.PositiveIntegerField(default=0)),
                ("level_ends", models.DateTimeField(null=True)),
                ("seconds_left", models.PositiveIntegerField(null=True)),
                ("served_until", models.DateTimeField(null=True)),
                ("field_size", models.PositiveIntegerField(null=True)),
                ("pool", models.BigIntegerField(null=True)),
                ("exits", models.PositiveIntegerField(default=0)),
                ("round", models.PositiveIntegerField(default=0)),
                ("deal", models.JSONField(null=True)),
                ("involved", models.JSONField(default=list)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TournamentTemplate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("stored_terms", models.JSONField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="seat",
            name="knockout",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="steering",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="tournament",
            field=models.PositiveBigIntegerField(blank=True, db_index=True, null=True),
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("out", "Out"),
                            ("refunded", "Refunded"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("in_cash", models.BooleanField(default=False)),
                ("rebuys", models.PositiveIntegerField(default=0)),
                ("has_add_on", models.BooleanField(default=False)),
                ("came_from", models.CharField(blank=True, max_length=40)),
                ("seated_at", models.DateTimeField(null=True)),
                ("exit", models.JSONField(null=True)),
                ("rebuy_by", models.DateTimeField(null=True)),
                ("last_chips", models.BigIntegerField(default=0)),
                ("place", models.PositiveIntegerField(null=True)),
                ("prize", models.BigIntegerField(default=0)),
                ("bounties", models.BigIntegerField(default=0)),
                (
                    "payment",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "None"),
                            ("to_sign", "To Sign"),
                            ("refused", "Refused"),
                            ("at_cage", "At Cage"),
                            ("paid", "Paid"),
                        ],
                        max_length=8,
                    ),
                ),
                ("request", models.PositiveBigIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EntrantMoney",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=24)),
                ("amount", models.BigIntegerField()),
                ("day", models.DateField(db_index=True)),
                ("posting", models.PositiveBigIntegerField()),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="money",
                        to="tables.entrant",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="entrant_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["waiting", "playing"])),
                fields=("tournament", "player"),
                name="one_entry_at_a_time",
            ),
        ),
    ]
