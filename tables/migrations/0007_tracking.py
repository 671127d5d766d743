from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_controls"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="tracking",
            field=models.CharField(
                choices=[("seats", "Seats"), ("results", "Results"), ("full", "Full")],
                db_default="full",
                default="full",
                max_length=8,
            ),
        ),
    ]
