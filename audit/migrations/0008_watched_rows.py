from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0007_cosignatures"),
    ]

    operations = [
        migrations.CreateModel(
            name="RowChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("body", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="RowSalt",
            fields=[
                ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("salt", models.CharField(max_length=32)),
            ],
        ),
        migrations.AlterModelManagers(
            name="staff",
            managers=[],
        ),
    ]
