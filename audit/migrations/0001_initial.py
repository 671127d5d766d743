import django.contrib.auth.models
import django.contrib.auth.validators
import django.contrib.postgres.fields
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Alarm",
            fields=[
                ("name", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Chain",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Dispute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hand", models.PositiveBigIntegerField(db_index=True)),
                ("table", models.PositiveBigIntegerField()),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("player", models.PositiveBigIntegerField(db_index=True, null=True)),
                ("claimed", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("chain", models.CharField(max_length=40)),
                ("seq", models.PositiveBigIntegerField()),
                ("kind", models.CharField(max_length=40)),
                ("hand", models.PositiveBigIntegerField(null=True)),
                ("hash", models.BinaryField()),
                ("body", models.BinaryField()),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="HandRecord",
            fields=[
                ("position", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("hand", models.PositiveBigIntegerField(unique=True)),
                ("table", models.PositiveBigIntegerField()),
                ("game", models.CharField(max_length=20)),
                ("status", models.CharField(max_length=16)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
                ("day", models.DateField()),
                ("dealer", models.PositiveBigIntegerField(null=True)),
                ("shift", models.PositiveBigIntegerField(null=True)),
                ("pot", models.BigIntegerField()),
                ("wagered", models.BigIntegerField()),
                ("bank", models.BigIntegerField()),
                ("rake", models.BigIntegerField()),
                ("pay_table", models.PositiveBigIntegerField(null=True)),
                ("max_payout", models.BigIntegerField(null=True)),
                (
                    "irregularities",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=16), size=None
                    ),
                ),
                ("timeouts", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="HandSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("player", models.PositiveBigIntegerField(null=True)),
                ("stack", models.BigIntegerField()),
                ("wager", models.BigIntegerField()),
                ("net", models.BigIntegerField()),
                ("paid", models.BigIntegerField()),
                ("outcome", models.CharField(max_length=4)),
                ("hand_class", models.CharField(blank=True, max_length=24)),
            ],
            options={
                "ordering": ["seat"],
            },
        ),
        migrations.CreateModel(
            name="Seal",
            fields=[
                ("position", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("nodes", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("caller", models.CharField(max_length=40)),
                ("key", models.CharField(max_length=200)),
                ("fingerprint", models.BinaryField()),
                ("answer", models.BinaryField()),
                ("created_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="SignedCheckpoint",
            fields=[
                ("size", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("note", models.TextField()),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="StaffToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hash", models.BinaryField(unique=True)),
                ("attempt", models.BinaryField(unique=True)),
                ("expires_at", models.DateTimeField()),
                ("used_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("dealer", "Dealer"),
                            ("supervisor", "Supervisor"),
                            ("cashier", "Cashier"),
                            ("auditor", "Auditor"),
                        ],
                        max_length=16,
                    ),
                ),
                ("badge", models.CharField(blank=True, max_length=32, null=True, unique=True)),
                ("pin_hash", models.CharField(blank=True, max_length=200)),
                ("wrong_pins", models.PositiveSmallIntegerField(default=0)),
                ("failed_sign_ins", models.PositiveSmallIntegerField(default=0)),
                ("locked_until", models.DateTimeField(blank=True, null=True)),
                ("totp_secret", models.BinaryField(null=True)),
                ("totp_step", models.PositiveBigIntegerField(default=0)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "staff",
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="DisputeEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("opened", "Opened"),
                            ("recheck", "Recheck"),
                            ("statement", "Statement"),
                            ("note", "Note"),
                            ("surveillance", "Surveillance"),
                            ("replay", "Replay"),
                            ("flagged", "Flagged"),
                            ("upheld", "Upheld"),
                            ("rejected", "Rejected"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                            ("cash_paid", "Cash Paid"),
                            ("collected", "Collected"),
                        ],
                        max_length=16,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("actor", models.JSONField()),
                ("text", models.TextField(blank=True)),
                ("data", models.JSONField()),
                (
                    "dispute",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="audit.dispute",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Unsealed",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        serialize=False,
                        to="audit.entry",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("hand__isnull", False)), fields=["hand"], name="entry_hand"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("chain", "seq"), name="entry_place"),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(fields=["table", "position"], name="ledger_table"),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(fields=["game", "position"], name="ledger_game"),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(fields=["status", "position"], name="ledger_status"),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(fields=["dealer", "position"], name="ledger_dealer"),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(fields=["day", "position"], name="ledger_day"),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(fields=["ended_at", "position"], name="ledger_ended_at"),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(fields=["pot", "position"], name="ledger_pot"),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(
                condition=models.Q(("timeouts__gt", 0)), fields=["position"], name="ledger_timeouts"
            ),
        ),
        migrations.AddIndex(
            model_name="handrecord",
            index=models.Index(
                condition=models.Q(("irregularities", []), _negated=True),
                fields=["position"],
                name="ledger_irregular",
            ),
        ),
        migrations.AddField(
            model_name="handseat",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seats",
                to="audit.handrecord",
            ),
        ),
        migrations.CreateModel(
            name="LogIndex",
            fields=[
                (
                    "seal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="index",
                        serialize=False,
                        to="audit.seal",
                    ),
                ),
                ("at", models.DateTimeField()),
                ("chain", models.CharField(max_length=40)),
                ("kind", models.CharField(max_length=40)),
                ("staff", models.PositiveBigIntegerField(null=True)),
                ("about", models.PositiveBigIntegerField(null=True)),
                ("player", models.PositiveBigIntegerField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="seal",
            name="entry",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="seal", to="audit.entry"
            ),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(fields=("caller", "key"), name="receipt_key"),
        ),
        migrations.AddField(
            model_name="stafftoken",
            name="staff",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tokens",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="staff",
            constraint=models.CheckConstraint(
                condition=models.Q(("role__in", ["dealer", "supervisor", "cashier", "auditor"])),
                name="staff_has_a_role",
            ),
        ),
        migrations.AddConstraint(
            model_name="disputeevent",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ["approved", "cash_paid", "collected", "flagged"])),
                fields=("dispute", "kind"),
                name="a_case_pays_once",
            ),
        ),
        migrations.AddIndex(
            model_name="handseat",
            index=models.Index(fields=["player", "record"], name="ledger_player"),
        ),
        migrations.AddIndex(
            model_name="handseat",
            index=models.Index(fields=["seat", "record"], name="ledger_seat"),
        ),
        migrations.AddIndex(
            model_name="handseat",
            index=models.Index(fields=["hand_class", "record"], name="ledger_hand_class"),
        ),
        migrations.AddIndex(
            model_name="logindex",
            index=models.Index(fields=["at", "seal"], name="log_at"),
        ),
        migrations.AddIndex(
            model_name="logindex",
            index=models.Index(fields=["chain", "seal"], name="log_chain"),
        ),
        migrations.AddIndex(
            model_name="logindex",
            index=models.Index(fields=["kind", "seal"], name="log_kind"),
        ),
        migrations.AddIndex(
            model_name="logindex",
            index=models.Index(fields=["staff", "seal"], name="log_staff"),
        ),
        migrations.AddIndex(
            model_name="logindex",
            index=models.Index(fields=["about", "seal"], name="log_about"),
        ),
        migrations.AddIndex(
            model_name="logindex",
            index=models.Index(fields=["player", "seal"], name="log_player"),
        ),
    ]
