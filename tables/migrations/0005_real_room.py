from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_heartbeat")]

    operations = [
        migrations.AddField("table", "streak", models.JSONField(blank=True, null=True)),
        migrations.AddField("table", "question", models.JSONField(blank=True, null=True)),
        migrations.AddField(
            "table", "bomb_requested", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField(
            "table", "hands_since_bomb", models.PositiveIntegerField(blank=True, null=True)
        ),
    ]
