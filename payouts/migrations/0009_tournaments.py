from django.db import migrations, models

ONE_UNIT = """
-- What an account is counted in: the number of the tournament whose chips it holds, or 0 for money.
CREATE FUNCTION payouts_unit(account text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN split_part(account, ':', 1) IN ('stack', 'issue')
        THEN split_part(split_part(account, ':', 2), '-', 1) ELSE '0' END
$$;

CREATE FUNCTION payouts_check_unit() RETURNS trigger
LANGUAGE plpgsql SET search_path = public, pg_temp AS $$
BEGIN
    IF EXISTS (
        SELECT FROM payouts_leg WHERE posting_id = NEW.posting_id
            AND payouts_unit(account_id) <> payouts_unit(NEW.account_id)
    ) THEN
        RAISE EXCEPTION 'posting % mixes the chips of a tournament with another unit',
            NEW.posting_id USING ERRCODE = 'check_violation';
    END IF;
    RETURN NULL;
END $$;

-- It is only for legs of chips, so that it costs a cash game nothing.
CREATE CONSTRAINT TRIGGER one_unit AFTER INSERT ON payouts_leg INITIALLY DEFERRED FOR EACH ROW
    WHEN (NEW.account_id LIKE 'stack:%' OR NEW.account_id LIKE 'issue:%')
    EXECUTE FUNCTION payouts_check_unit();
ALTER TABLE payouts_leg ENABLE ALWAYS TRIGGER one_unit;
"""


class Migration(migrations.Migration):
    dependencies = [
        ("payouts", "0008_promotions"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="account",
            name="no_overdraft",
        ),
        migrations.AddField(
            model_name="taxflag",
            name="tournament",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="account",
            name="kind",
            field=models.CharField(
                choices=[
                    ("player", "Player"),
                    ("seat", "Seat"),
                    ("cash", "Cash"),
                    ("chips", "Chips"),
                    ("house", "House"),
                    ("tips", "Tips"),
                    ("variance", "Variance"),
                    ("carry", "Carry"),
                    ("unclaimed", "Unclaimed"),
                    ("adjustments", "Adjustments"),
                    ("due", "Due"),
                    ("owed", "Owed"),
                    ("rake", "Rake"),
                    ("meter", "Meter"),
                    ("contribution", "Contribution"),
                    ("payout", "Payout"),
                    ("pool", "Pool"),
                    ("pool_drop", "Pool Drop"),
                    ("claim", "Claim"),
                    ("held", "Held"),
                    ("imported", "Imported"),
                    ("tray", "Tray"),
                    ("shortage", "Shortage"),
                    ("prizes", "Prizes"),
                    ("fees", "Fees"),
                    ("stack", "Stack"),
                    ("issue", "Issue"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="taxflag",
            name="hand",
            field=models.PositiveBigIntegerField(db_index=True, null=True),
        ),
        migrations.AlterField(
            model_name="taxflag",
            name="seat",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="taxflag",
            name="table",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("balance__gte", 0),
                    models.Q(
                        (
                            "kind__in",
                            [
                                "player",
                                "seat",
                                "carry",
                                "due",
                                "payout",
                                "claim",
                                "prizes",
                                "stack",
                            ],
                        ),
                        _negated=True,
                    ),
                    _connector="OR",
                ),
                name="no_overdraft",
            ),
        ),
        migrations.RunSQL([ONE_UNIT]),
    ]
