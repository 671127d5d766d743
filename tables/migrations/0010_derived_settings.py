from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0009_unfollowed"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="derived",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
