from django.db import migrations

from audit.log.rows import vouch_for_rows


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0010_archives"),
        ("casino", "0001_broker"),
        ("payouts", "0007_currency"),
        ("tables", "0014_note_acceptors"),
    ]

    operations = [migrations.RunPython(lambda apps, schema_editor: vouch_for_rows(apps))]
