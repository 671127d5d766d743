from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("audit", "0010_archives")]

    operations = [
        migrations.AddField(
            model_name="handseat", name="side_stakes", field=models.JSONField(null=True)
        )
    ]
