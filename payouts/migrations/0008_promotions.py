from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("payouts", "0007_currency"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="account",
            name="no_overdraft",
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
                    ("pool", "Pool"),
                    ("pool_drop", "Pool Drop"),
                    ("claim", "Claim"),
                    ("held", "Held"),
                    ("imported", "Imported"),
                    ("tray", "Tray"),
                    ("shortage", "Shortage"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("balance__gte", 0),
                    models.Q(
                        ("kind__in", ["player", "seat", "carry", "due", "payout", "claim"]),
                        _negated=True,
                    ),
                    _connector="OR",
                ),
                name="no_overdraft",
            ),
        ),
    ]
