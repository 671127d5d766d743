from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0011_side_stakes"),
    ]

    operations = [
        migrations.AddField(
            model_name="handrecord",
            name="tournament",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(
                condition=models.Q(("tournament__isnull", False)),
                fields=["tournament", "position"],
                name="ledger_tournament",
            ),
        ),
    ]
