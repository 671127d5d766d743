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
                    ("tray", "Tray"),
                    ("shortage", "Shortage"),
                ],
                max_length=16,
            ),
        ),
        append_only("payouts_paytablerefusal"),
    ]
