from django.db import migrations

from audit.db.guards import append_only

REFUSE_CHANGE = """
CREATE FUNCTION audit_refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP
        USING ERRCODE = 'integrity_constraint_violation';
END $$;
"""

QUEUE_FOR_SEALING = """
CREATE FUNCTION audit_queue_for_sealing() RETURNS trigger
LANGUAGE plpgsql SET search_path = public, pg_temp AS $$
BEGIN
    INSERT INTO audit_unsealed (entry_id) SELECT id FROM added;
    RETURN NULL;
END $$;

CREATE TRIGGER queue_for_sealing AFTER INSERT ON audit_entry
    REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION audit_queue_for_sealing();
"""


class Migration(migrations.Migration):
    dependencies = [("audit", "0001_initial")]

    operations = [
        migrations.RunSQL([REFUSE_CHANGE, QUEUE_FOR_SEALING]),
        append_only("audit_entry"),
        append_only("audit_seal"),
        append_only("audit_signedcheckpoint"),
        append_only("audit_logindex"),
        append_only("audit_dispute"),
        append_only("audit_disputeevent"),
        append_only("audit_handrecord"),
        append_only("audit_handseat"),
    ]
