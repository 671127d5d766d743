from django.db import migrations, models

from audit.db.guards import append_only


class Migration(migrations.Migration):
    dependencies = [("payouts", "0006_note_acceptors")]

    # No row is added here: the owner's environment may lack the room's settings.
    operations = [
        migrations.CreateModel(
            name="Currency",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.TextField()),
                ("decimals", models.PositiveSmallIntegerField()),
            ],
        ),
        append_only("payouts_currency"),
    ]
