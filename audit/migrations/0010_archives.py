import django.db.models.deletion
from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models

from audit.db.guards import append_only

# An entry can go only if it is in an archive and is of the play: the index lists any posting
# that is not. A seal can go only after its entry.
ONLY_ARCHIVED = """
CREATE FUNCTION audit_keep_entries() RETURNS trigger
LANGUAGE plpgsql SET search_path = public, pg_temp AS $$
BEGIN
    IF EXISTS (
        SELECT FROM gone LEFT JOIN LATERAL (
            SELECT position - (entry_id - gone.id) AS place, entry_id - run AS before
            FROM audit_seal WHERE entry_id >= gone.id ORDER BY entry_id LIMIT 1
        ) seal ON seal.before < gone.id
        WHERE (place <= (SELECT max(last) FROM audit_archive)) IS NOT TRUE
            OR kind NOT IN (
                'shuffle.committed', 'shuffle.added', 'seat.anted', 'hand.started', 'hand.move',
                'hand.closed', 'posting'
            )
            OR EXISTS (SELECT FROM audit_logindex WHERE seal_id = place)
    ) THEN
        RAISE EXCEPTION 'audit_entry is append-only: DELETE is refused, but of archived play'
            USING ERRCODE = 'integrity_constraint_violation';
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION audit_keep_seals() RETURNS trigger
LANGUAGE plpgsql SET search_path = public, pg_temp AS $$
BEGIN
    IF EXISTS (
        SELECT FROM gone
        WHERE (position <= (SELECT max(last) FROM audit_archive)) IS NOT TRUE
            OR EXISTS (SELECT FROM audit_entry WHERE id = entry_id)
    ) THEN
        RAISE EXCEPTION 'audit_seal is append-only: DELETE is refused, but of archived play'
            USING ERRCODE = 'integrity_constraint_violation';
    END IF;
    RETURN NULL;
END $$;
"""
GUARD = """
DROP TRIGGER append_only ON {table};
CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON {table}
    FOR EACH STATEMENT EXECUTE FUNCTION audit_refuse_change();
CREATE TRIGGER only_archived AFTER DELETE ON {table} REFERENCING OLD TABLE AS gone
    FOR EACH STATEMENT EXECUTE FUNCTION {function}();
ALTER TABLE {table} ENABLE ALWAYS TRIGGER append_only, ENABLE ALWAYS TRIGGER only_archived;
"""


class Migration(migrations.Migration):
    dependencies = [("audit", "0009_packed_entries")]

    operations = [
        migrations.CreateModel(
            name="Archive",
            fields=[
                ("last", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("first", models.PositiveBigIntegerField(unique=True)),
                ("name", models.CharField(max_length=80)),
                ("size", models.PositiveBigIntegerField()),
                ("sha256", models.CharField(max_length=64)),
            ],
            options={"ordering": ["last"]},
        ),
        migrations.CreateModel(
            name="ArchivedBlock",
            fields=[
                ("last", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("offset", models.PositiveBigIntegerField()),
                ("length", models.PositiveIntegerField()),
                ("sha256", models.CharField(max_length=64)),
                ("nodes", models.BinaryField()),
                ("kinds", ArrayField(base_field=models.CharField(max_length=40), size=None)),
                (
                    "archive",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="blocks",
                        to="audit.archive",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ArchivedStretch",
            fields=[
                ("last", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("chain", models.CharField(max_length=40)),
                ("hand", models.PositiveBigIntegerField(db_index=True, null=True)),
                ("first_seq", models.PositiveBigIntegerField()),
                ("last_seq", models.PositiveBigIntegerField()),
                ("positions", ArrayField(base_field=models.PositiveBigIntegerField(), size=None)),
            ],
            options={
                "indexes": [models.Index(fields=["chain", "last_seq"], name="archived_place")]
            },
        ),
        append_only("audit_archive"),
        append_only("audit_archivedblock"),
        append_only("audit_archivedstretch"),
        migrations.RunSQL(
            [
                ONLY_ARCHIVED,
                GUARD.format(table="audit_entry", function="audit_keep_entries"),
                GUARD.format(table="audit_seal", function="audit_keep_seals"),
            ]
        ),
    ]
