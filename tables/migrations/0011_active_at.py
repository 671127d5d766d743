from django.db import migrations, models
from django.db.models.functions import Now


class Migration(migrations.Migration):
    dependencies = [("tables", "0010_derived_settings")]

    operations = [
        migrations.AddField("device", "active_at", models.DateTimeField(db_default=Now())),
    ]
