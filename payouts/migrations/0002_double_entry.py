from django.db import migrations

from audit.db.guards import append_only

SUM_TO_ZERO = """
CREATE FUNCTION payouts_check_posting() RETURNS trigger
LANGUAGE plpgsql SET search_path = public, pg_temp AS $$
DECLARE
    posting bigint := to_jsonb(NEW) ->> TG_ARGV[0];
BEGIN
    IF NOT EXISTS (
        SELECT FROM payouts_leg WHERE posting_id = posting
        HAVING sum(amount) = 0
            AND count(*) = (SELECT leg_count FROM payouts_posting WHERE id = posting)
    ) THEN
        RAISE EXCEPTION 'posting % must have just its own legs, and they must sum to zero', posting
            USING ERRCODE = 'check_violation';
    END IF;
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER sums_to_zero AFTER INSERT ON payouts_posting INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION payouts_check_posting('id');
CREATE CONSTRAINT TRIGGER sums_to_zero AFTER INSERT ON payouts_leg INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION payouts_check_posting('posting_id');
ALTER TABLE payouts_posting ENABLE ALWAYS TRIGGER sums_to_zero;
ALTER TABLE payouts_leg ENABLE ALWAYS TRIGGER sums_to_zero;
"""

KEEP_BALANCES = """
CREATE FUNCTION payouts_apply_leg() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
    UPDATE payouts_account SET balance = balance + NEW.amount WHERE name = NEW.account_id;
    RETURN NULL;
END $$;

CREATE TRIGGER apply_leg AFTER INSERT ON payouts_leg
    FOR EACH ROW EXECUTE FUNCTION payouts_apply_leg();
ALTER TABLE payouts_leg ENABLE ALWAYS TRIGGER apply_leg;

-- An account opens empty, and then only apply_leg, one trigger deep, may change it.
CREATE TRIGGER opens_empty BEFORE INSERT ON payouts_account
    FOR EACH ROW WHEN (NEW.balance <> 0) EXECUTE FUNCTION audit_refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON payouts_account
    FOR EACH STATEMENT WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION audit_refuse_change();
ALTER TABLE payouts_account ENABLE ALWAYS TRIGGER opens_empty, ENABLE ALWAYS TRIGGER append_only;
"""

OPEN_THE_CAGE = """
INSERT INTO payouts_account (name, kind, balance)
    VALUES ('cash:cage', 'cash', 0), ('chips:cage', 'chips', 0), ('tray:cage', 'tray', 0);
INSERT INTO payouts_paytable (name, version, pays)
    VALUES ('Standard', 1, '{1, 2, 3, 4, 5, 7, 20, 50, 100}');
INSERT INTO payouts_paytableapproval (pay_table_id) SELECT id FROM payouts_paytable;
"""


class Migration(migrations.Migration):
    dependencies = [("payouts", "0001_initial"), ("audit", "0002_append_only")]

    operations = [
        migrations.RunSQL([SUM_TO_ZERO, KEEP_BALANCES]),
        append_only("payouts_posting"),
        append_only("payouts_leg"),
        append_only("payouts_paytable"),
        append_only("payouts_paytableapproval"),
        migrations.RunSQL([OPEN_THE_CAGE]),
    ]
