from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_table_storage")]

    # Only the model is renamed, so a process of the last release can still write to its table.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Pulse", "Heartbeat"),
                migrations.AlterModelTable("Heartbeat", "tables_pulse"),
            ]
        )
    ]
