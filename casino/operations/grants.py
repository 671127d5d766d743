"""The rights of the service's database role, which can add to the record and never change it."""

from django.db import connection, transaction

from audit.db import sql

_TABLES = """
    SELECT oid::regclass::text, EXISTS (
        SELECT FROM pg_trigger WHERE tgrelid = pg_class.oid AND tgname = 'append_only'
    ) FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
"""
_FIT = "SELECT 1 FROM pg_roles WHERE rolname = %s AND NOT pg_has_role(oid, current_user, 'MEMBER')"


def is_fit_role(role: str) -> bool:
    return bool(sql.run(_FIT, [role]))


@transaction.atomic
def grant_to_service(role: str) -> None:
    to = '"{}"'.format(role.replace('"', '""'))
    statements = [f"REVOKE ALL ON ALL TABLES IN SCHEMA public FROM {to}"]
    for table, guarded in sql.run(_TABLES):
        rights = "SELECT, INSERT" if guarded else "SELECT, INSERT, UPDATE, DELETE"
        statements.append(f"GRANT {rights} ON {table} TO {to}")
    statements += [
        "REVOKE EXECUTE ON FUNCTION payouts_apply_leg FROM PUBLIC",  # It runs as the owner.
        # Locking a row takes the right to update some column of it. The trigger still refuses.
        f"GRANT UPDATE (name) ON payouts_account TO {to}",
        f"GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO {to}",
        # The default broker makes its own queues.
        f"GRANT USAGE, CREATE ON SCHEMA pgmq TO {to}",
        f"GRANT SELECT, INSERT, UPDATE, DELETE ON pgmq.meta TO {to}",
    ]
    with connection.cursor() as cursor:
        cursor.execute(";".join(statements))
