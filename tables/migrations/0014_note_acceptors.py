from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0013_webhooks"),
    ]

    operations = [
        migrations.AddField(
            model_name="device",
            name="has_note_acceptor",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
