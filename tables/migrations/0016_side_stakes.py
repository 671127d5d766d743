from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0015_review")]

    operations = [
        migrations.AddField(
            model_name="seat", name="side_stakes", field=models.JSONField(blank=True, null=True)
        )
    ]
