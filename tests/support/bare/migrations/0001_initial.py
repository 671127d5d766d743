from django.db import migrations, models


class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(
            "Counter",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("total", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            "Step",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("counter", models.ForeignKey("Counter", models.PROTECT)),
                ("amount", models.BigIntegerField()),
            ],
        ),
        migrations.RunSQL("INSERT INTO bare_counter SELECT generate_series(1, 100), 0"),
    ]
