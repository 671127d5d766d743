from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("payouts", "0002_double_entry")]

    operations = [
        migrations.AddField(
            model_name="paytable",
            name="game",
            field=models.CharField(db_default="caribbean", default="caribbean", max_length=20),
        )
    ]
