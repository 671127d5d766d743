import django.db.models.deletion
from django.db import migrations, models

from audit.db.guards import append_only


class Migration(migrations.Migration):
    dependencies = [
        ("payouts", "0003_pay_table_game"),
    ]

    operations = [
        migrations.CreateModel(
            name="PayTableRefusal",
            fields=[
                (
                    "pay_table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="refusal",
                        serialize=False,
                        to="payouts.paytable",
                    ),
                ),
                ("staff", models.PositiveBigIntegerField(null=True)),
                ("reason", models.CharField(max_length=300)),
            ],
        ),
        migrations.CreateModel(
            name="PlayerImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.CharField(max_length=200)),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("rows", models.BinaryField(null=True)),
                ("count", models.PositiveIntegerField()),
                ("total", models.BigIntegerField()),
                ("staff", models.PositiveBigIntegerField(null=True)),
                ("at", models.DateTimeField()),
                ("posted_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="count",
            name="box",
            field=models.CharField(blank=True, db_default="", max_length=20),
        ),
        migrations.AddField(
            model_name="count",
            name="refusal",
            field=models.CharField(blank=True, db_default="", max_length=300),
        ),
        migrations.AddField(
            model_name="count",
            name="refused_by",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="payout",
            name="refusal",
            field=models.CharField(blank=True, db_default="", max_length=300),
        ),
        migrations.AddField(
            model_name="payout",
            name="refused_by",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="bar_reason",
            field=models.CharField(blank=True, db_default="", max_length=300),
        ),
        migrations.AddField(
            model_name="player",
            name="barred_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="closed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="erased_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="merged_into",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="duplicates",
                to="payouts.player",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="search_name",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AlterField(
            model_name="account",
            name="kind",
            field=models.CharField(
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
                    ("held", "Held"),
                    ("imported", "Imported"),
                    ("tray", "Tray"),
                    ("shortage", "Shortage"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Drawer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cashier", models.PositiveBigIntegerField(db_index=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("opening", "Its float waits for a supervisor"),
                            ("open", "Open"),
                            ("counted", "Its count waits for a supervisor"),
                            ("recount", "To be counted again"),
                            ("closed", "Closed"),
                            ("cancelled", "Its float was refused"),
                        ],
                        max_length=12,
                    ),
                ),
                ("opened_at", models.DateTimeField()),
                ("float_cash", models.BigIntegerField()),
                ("closed_at", models.DateTimeField(null=True)),
                ("day", models.DateField(db_index=True, null=True)),
                ("cash", models.BigIntegerField(null=True)),
                ("chips", models.BigIntegerField(null=True)),
                ("cash_variance", models.BigIntegerField(null=True)),
                ("chips_variance", models.BigIntegerField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status__in", ["opening", "open"])),
                        fields=("cashier",),
                        name="one_drawer_a_cashier",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="IdentityCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest", models.CharField(blank=True, max_length=100)),
                ("document", models.CharField(blank=True, max_length=60)),
                ("staff", models.PositiveBigIntegerField(null=True)),
                ("at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CashNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(db_index=True)),
                ("at", models.DateTimeField()),
                ("staff", models.PositiveBigIntegerField(null=True)),
                ("table", models.PositiveBigIntegerField(null=True)),
                ("sitting", models.CharField(blank=True, max_length=40)),
                ("cash_in", models.BigIntegerField()),
                ("cash_out", models.BigIntegerField()),
                ("flagged", models.BooleanField()),
                ("identified", models.BooleanField()),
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
                    "identity",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.identitycheck",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CageTransaction",
            fields=[
                (
                    "posting",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="transaction",
                        serialize=False,
                        to="payouts.posting",
                    ),
                ),
                ("cash", models.BigIntegerField()),
                ("chips", models.BigIntegerField()),
                (
                    "proof",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("pin", "PIN"),
                            ("document", "Identity document"),
                            ("supervisor", "A supervisor's signature"),
                            ("none", "Not checked"),
                        ],
                        max_length=12,
                    ),
                ),
                ("request", models.PositiveBigIntegerField(null=True, unique=True)),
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
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversal",
                        to="payouts.cagetransaction",
                    ),
                ),
                (
                    "drawer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transactions",
                        to="payouts.drawer",
                    ),
                ),
                (
                    "identity",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.identitycheck",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlayerDetails",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="details",
                        serialize=False,
                        to="payouts.player",
                    ),
                ),
                ("birth_date", models.DateField(null=True)),
                ("document", models.CharField(blank=True, max_length=60)),
                ("document_kind", models.CharField(blank=True, max_length=60)),
                ("phone", models.CharField(blank=True, max_length=30)),
                ("email", models.CharField(blank=True, max_length=254)),
                ("address", models.CharField(blank=True, max_length=300)),
                ("other_id", models.CharField(blank=True, max_length=64)),
            ],
            options={
                "verbose_name_plural": "player details",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("other_id", ""), _negated=True),
                        fields=("other_id",),
                        name="one_player_an_id",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="TaxFlag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(db_index=True)),
                ("hand", models.PositiveBigIntegerField(db_index=True)),
                ("table", models.PositiveBigIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("wager", models.BigIntegerField()),
                ("prize", models.BigIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="payouts.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DropBox",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.CharField(max_length=20)),
                ("table", models.PositiveBigIntegerField(db_index=True)),
                ("sealed_at", models.DateTimeField()),
                ("dealer", models.PositiveBigIntegerField()),
                ("recorded", models.BigIntegerField()),
                ("counted", models.BigIntegerField(null=True)),
                ("counted_by", models.PositiveBigIntegerField(null=True)),
                ("signed_by", models.PositiveBigIntegerField(null=True)),
                ("day", models.DateField(db_index=True, null=True)),
                (
                    "shift",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="box",
                        to="payouts.shift",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "drop boxes",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("counted", None)),
                        fields=("label",),
                        name="one_drop_a_box",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PlayerMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mark", models.BinaryField(db_index=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="marks",
                        to="payouts.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "mark"), name="each_mark_once")
                ],
            },
        ),
        append_only("payouts_paytablerefusal"),
        append_only("payouts_cagetransaction"),
        append_only("payouts_cashnote"),
        append_only("payouts_taxflag"),
    ]
