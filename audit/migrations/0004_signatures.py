import django.db.models.deletion
from django.db import migrations, models

from audit.db.guards import append_only


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0003_call_antes"),
    ]

    operations = [
        migrations.CreateModel(
            name="SignatureRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("subject", models.CharField(db_index=True, max_length=40)),
                ("amount", models.BigIntegerField(null=True)),
                ("details", models.JSONField()),
                ("asked_by", models.PositiveBigIntegerField(null=True)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Signature",
            fields=[
                (
                    "request",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="signature",
                        serialize=False,
                        to="audit.signaturerequest",
                    ),
                ),
                ("given", models.BooleanField()),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("staff", models.PositiveBigIntegerField(null=True)),
                ("at", models.DateTimeField()),
            ],
        ),
        append_only("audit_signaturerequest"),
        append_only("audit_signature"),
    ]
