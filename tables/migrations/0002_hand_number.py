from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]

    # A sequence numbers hands across all tables without a lock that they would share.
    operations = [
        migrations.RunSQL("CREATE SEQUENCE tables_hand_number", "DROP SEQUENCE tables_hand_number")
    ]
