"""The migration operation that makes a table append-only."""

from django.db import migrations


def append_only(table: str) -> migrations.RunSQL:
    """Return the operation that makes a table refuse UPDATE, DELETE and TRUNCATE.

    It holds even in a session that poses as a replica.
    """
    return migrations.RunSQL(
        f"""
        CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {table}
            FOR EACH STATEMENT EXECUTE FUNCTION audit_refuse_change();
        ALTER TABLE {table} ENABLE ALWAYS TRIGGER append_only;
        """
    )
