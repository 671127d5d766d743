import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

from audit.db.guards import append_only


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0014_note_acceptors"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReviewItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pattern", models.CharField(max_length=16)),
                ("player", models.PositiveBigIntegerField(null=True)),
                ("other", models.PositiveBigIntegerField(null=True)),
                ("dealer", models.PositiveBigIntegerField(null=True)),
                ("listed_at", models.DateTimeField()),
                ("read_up_to", models.PositiveBigIntegerField()),
                (
                    "hands",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.PositiveBigIntegerField(), size=None
                    ),
                ),
                ("chances", models.PositiveIntegerField()),
                ("usual", models.PositiveIntegerField()),
                ("chips", models.BigIntegerField(null=True)),
                ("one_in", models.PositiveBigIntegerField()),
                ("tests", models.PositiveIntegerField()),
                ("years", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="ReviewDecision",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="decision",
                        serialize=False,
                        to="tables.reviewitem",
                    ),
                ),
                ("at", models.DateTimeField()),
                ("staff", models.PositiveBigIntegerField()),
                ("reason", models.TextField()),
                ("case", models.PositiveBigIntegerField(null=True)),
            ],
        ),
        append_only("tables_reviewitem"),
        append_only("tables_reviewdecision"),
    ]
