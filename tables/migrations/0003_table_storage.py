from django.db import migrations

# Every action rewrites a table's row. Kept whole, with room beside it, the new version goes on the
# same page, and PostgreSQL does not try to compress the encrypted hand.
ROOM_TO_REWRITE = "ALTER TABLE tables_table SET (toast_tuple_target = 8160, fillfactor = 25)"
AS_BEFORE = "ALTER TABLE tables_table RESET (toast_tuple_target, fillfactor)"


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_hand_number")]

    operations = [migrations.RunSQL(ROOM_TO_REWRITE, AS_BEFORE)]
