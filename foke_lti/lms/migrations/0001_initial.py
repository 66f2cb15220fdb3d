import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Context",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("school", models.TextField(default="")),
                ("lti_id", models.TextField()),
                ("title", models.TextField(default="")),
                ("label", models.TextField(default="")),
                ("roster_url", models.TextField(default="")),
                ("line_items_url", models.TextField(default="")),
                ("grade_scopes", models.JSONField(default=list)),
                ("history", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Deployment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lti_id", models.CharField(max_length=255)),
                ("platform_guid", models.CharField(default="", max_length=255)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Institution",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="SpentNonce",
            fields=[
                ("nonce", models.UUIDField(primary_key=True, serialize=False)),
                ("spent_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Column",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=255)),
                ("label", models.TextField(default="")),
                ("points", models.FloatField(default=100)),
                ("line_item_url", models.TextField(default="")),
                ("spare_urls", models.JSONField(default=list)),
                ("create_requested", models.BooleanField(default=False)),
                ("check_at", models.DateTimeField(db_index=True, null=True)),
                ("check_failures", models.PositiveIntegerField(default=0)),
                (
                    "context",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="columns",
                        to="lms.context",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("user_id", models.CharField(max_length=255)),
                ("score", models.FloatField()),
                ("comment", models.TextField(default="")),
                ("submitted_at", models.DateTimeField(null=True)),
                ("review_url", models.TextField(default="")),
                ("version", models.PositiveIntegerField(default=0)),
                ("posted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("first_posted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent", "Sent"),
                            ("held", "Held"),
                            ("changed", "Changed in the LMS"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("code", models.CharField(default="", max_length=30)),
                ("reason", models.TextField(default="")),
                ("failures", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lms_score", models.FloatField(null=True)),
                ("lms_comment", models.TextField(default="")),
                ("lms_submitted_at", models.DateTimeField(null=True)),
                ("stamped_at", models.DateTimeField(null=True)),
                ("unsure", models.JSONField(default=list)),
                (
                    "column",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="lms.column",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="context",
            name="deployment",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="contexts",
                to="lms.deployment",
            ),
        ),
        migrations.CreateModel(
            name="Registration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("name", models.CharField(default="", max_length=200)),
                ("product", models.CharField(default="", max_length=255)),
                ("issuer", models.TextField(default="")),
                ("client_id", models.CharField(default="", max_length=255)),
                ("auth_url", models.TextField(default="")),
                ("token_url", models.TextField(default="")),
                ("token_audience", models.TextField(default="")),
                ("jwks_url", models.TextField(default="")),
                ("origins", models.JSONField(default=list)),
                ("enabled", models.BooleanField(default=True)),
                ("withholds_names", models.BooleanField(default=False)),
                ("withholds_email", models.BooleanField(default=False)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("paused_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "institution",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="registrations",
                        to="lms.institution",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="deployment",
            name="registration",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deployments",
                to="lms.registration",
            ),
        ),
        migrations.AddField(
            model_name="context",
            name="registration",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="contexts",
                to="lms.registration",
            ),
        ),
        migrations.CreateModel(
            name="AccessToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scopes", models.TextField()),
                ("sealed", models.TextField()),
                ("renew_at", models.DateTimeField()),
                (
                    "registration",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to="lms.registration",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[("register", "Register"), ("sign-in", "Sign In")], max_length=10
                    ),
                ),
                ("holder", models.TextField(default="")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                ("claimed_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "institution",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="lms.institution"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ToolKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_jwk", models.JSONField()),
                ("sealed_pem", models.TextField()),
                ("signs_from", models.DateTimeField()),
                ("retires_at", models.DateTimeField(null=True)),
                (
                    "registration",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="lms.registration",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="column",
            constraint=models.UniqueConstraint(fields=("context", "key"), name="one_column"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["state", "due_at"], name="deliveries_due"),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(fields=("column", "user_id"), name="one_delivery"),
        ),
        migrations.AddConstraint(
            model_name="deployment",
            constraint=models.UniqueConstraint(
                fields=("registration", "lti_id"), name="one_deployment"
            ),
        ),
        migrations.AddConstraint(
            model_name="context",
            constraint=models.UniqueConstraint(
                fields=("registration", "lti_id", "school"), name="one_context"
            ),
        ),
        migrations.AddConstraint(
            model_name="accesstoken",
            constraint=models.UniqueConstraint(fields=("registration", "scopes"), name="one_token"),
        ),
    ]
