"""The rights of the service's database role, which can add to the record and never change it."""

from django.db import connection, transaction

from audit.db import sql

_TABLES = """
    SELECT oid::regclass::text, EXISTS (
        SELECT FROM pg_trigger WHERE tgrelid = pg_class.oid AND tgname = 'append_only'
    ) FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
"""
# All that a backup reads. The broker's queues are the service's own, and are left out.
_BACKED_UP = """
    SELECT oid::regclass::text FROM pg_class
    WHERE relnamespace IN ('public'::regnamespace, 'pgmq'::regnamespace)
        AND relkind IN ('r', 'p', 'S') AND pg_has_role(relowner, 'USAGE')
"""
_ARCHIVES = "audit_archive, audit_archivedblock, audit_archivedstretch"
_FIT_ROLE = """
    SELECT 1 FROM pg_roles WHERE rolname = %s AND NOT pg_has_role(oid, current_user, 'MEMBER')
"""


def is_fit_role(role: str) -> bool:
    """Say whether a role exists, and is neither a superuser nor a member of the owner's role."""
    return bool(sql.run(_FIT_ROLE, [role]))


@transaction.atomic
def grant_to_service(role: str) -> None:
    """Give a role just the service's rights. Append-only tables it may only read and add to."""
    grantee = '"{}"'.format(role.replace('"', '""'))
    statements = [f"REVOKE ALL ON ALL TABLES IN SCHEMA public FROM {grantee}"]
    for table, guarded in sql.run(_TABLES):
        rights = "SELECT, INSERT" if guarded else "SELECT, INSERT, UPDATE, DELETE"
        statements.append(f"GRANT {rights} ON {table} TO {grantee}")
    statements += [
        "REVOKE EXECUTE ON FUNCTION payouts_apply_leg FROM PUBLIC",  # It runs as the owner.
        f"REVOKE INSERT ON {_ARCHIVES} FROM {grantee}",
        # Locking a row takes the right to update some column of it. The trigger still refuses.
        f"GRANT UPDATE (name) ON payouts_account TO {grantee}",
        f"GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO {grantee}",
        *(f"GRANT SELECT ON {name} TO {grantee}" for (name,) in sql.run(_BACKED_UP)),
        # The default broker makes its own queues.
        f"GRANT USAGE, CREATE ON SCHEMA pgmq TO {grantee}",
        f"GRANT SELECT, INSERT, UPDATE, DELETE ON pgmq.meta TO {grantee}",
    ]
    with connection.cursor() as cursor:
        cursor.execute(";".join(statements))
