import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("payouts", "0005_search_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="cashnote",
            name="kiosk_drawer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="payouts.drawer",
            ),
        ),
        migrations.AddField(
            model_name="drawer",
            name="emptied_by",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="drawer",
            name="kiosk",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="drawer",
            name="kiosk_name",
            field=models.CharField(blank=True, db_default="", default="", max_length=60),
        ),
        migrations.AlterField(
            model_name="drawer",
            name="status",
            field=models.CharField(
                choices=[
                    ("opening", "Its float waits for a supervisor"),
                    ("open", "Open"),
                    ("emptied", "Emptied, and waits to be counted"),
                    ("counted", "Its count waits for a supervisor"),
                    ("recount", "To be counted again"),
                    ("closed", "Closed"),
                    ("cancelled", "Its float was refused"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddConstraint(
            model_name="drawer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "open")), fields=("kiosk",), name="one_drawer_a_kiosk"
            ),
        ),
    ]
