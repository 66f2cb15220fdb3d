import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lti_id", models.CharField(max_length=40)),
                ("title", models.TextField()),
                ("label", models.TextField()),
                ("history", models.JSONField(default=list)),
                ("deployment_id", models.CharField(blank=True, max_length=60)),
                ("published", models.BooleanField(default=True)),
                ("concluded", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("dialect", models.CharField(max_length=10)),
                ("name", models.TextField()),
                ("guid", models.CharField(max_length=40)),
                ("private_key", models.TextField()),
                (
                    "privacy",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("public", "Names and email addresses"),
                            ("name_only", "Names only"),
                            ("email_only", "Email addresses only"),
                            ("anonymous", "Neither names nor email addresses"),
                        ],
                        max_length=10,
                    ),
                ),
                ("clock_ahead_seconds", models.IntegerField(default=0)),
                ("token_generation", models.IntegerField(default=0)),
                ("faults", models.JSONField(default=dict)),
                ("fault_draws", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Activity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lti_id", models.CharField(max_length=40)),
                ("title", models.TextField()),
                ("text", models.TextField(blank=True)),
                ("url", models.TextField(blank=True)),
                ("custom", models.JSONField(default=dict)),
                ("published", models.BooleanField(default=True)),
                ("is_front_door", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField(null=True)),
                ("allowed_attempts", models.IntegerField(null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="activities",
                        to="sandbox.course",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Item",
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
                            ("quiz", "Quiz"),
                            ("new_quiz", "New Quiz"),
                            ("assignment", "Assignment"),
                            ("column", "Column"),
                            ("page", "Page"),
                            ("file", "File"),
                        ],
                        max_length=10,
                    ),
                ),
                ("title", models.TextField()),
                ("text", models.TextField(blank=True)),
                ("data", models.BinaryField(default=b"")),
                ("maximum", models.FloatField(default=10)),
                ("published", models.BooleanField(default=True)),
                ("opens_at", models.DateTimeField(null=True)),
                ("shows_marks", models.BooleanField(default=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("anonymous", models.BooleanField(default=False)),
                ("rubric", models.JSONField(default=dict)),
                ("changed_at", models.DateTimeField(auto_now=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="sandbox.course",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("choices", models.JSONField()),
                ("right", models.TextField()),
                ("drawn", models.BooleanField(default=False)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="sandbox.item",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lti_id", models.CharField(max_length=40)),
                ("name", models.TextField()),
                ("email", models.TextField()),
                ("locale", models.CharField(default="en", max_length=10)),
                ("simulated", models.BooleanField(default=False)),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="people",
                        to="sandbox.site",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="course",
            name="site",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="courses",
                to="sandbox.site",
            ),
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=12)),
                ("method", models.CharField(max_length=10)),
                ("path", models.TextField()),
                ("body", models.TextField(blank=True)),
                ("status", models.IntegerField()),
                ("fault", models.CharField(blank=True, max_length=12)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField()),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="sandbox.site",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Access",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("secret", models.CharField(max_length=64)),
                ("lacks", models.JSONField(default=list)),
                ("moodle_5", models.BooleanField(default=False)),
                ("allows_includes", models.BooleanField(default=True)),
                ("refresh_token", models.CharField(blank=True, max_length=64)),
                ("access_token", models.CharField(blank=True, max_length=64)),
                ("scopes", models.JSONField(default=list)),
                (
                    "site",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="access",
                        to="sandbox.site",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.FloatField(null=True)),
                ("text", models.TextField(blank=True)),
                ("hidden", models.BooleanField(default=False)),
                ("submitted_at", models.DateTimeField(null=True)),
                ("graded_at", models.DateTimeField(null=True)),
                ("attempt", models.IntegerField(default=0)),
                ("file_name", models.TextField(blank=True)),
                ("file", models.BinaryField(default=b"")),
                ("comments", models.JSONField(default=list)),
                ("by_connector", models.BooleanField(default=False)),
                ("extended", models.BooleanField(default=False)),
                ("override", models.FloatField(null=True)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="sandbox.item",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sandbox.person",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("answers", models.JSONField()),
                ("finished_at", models.DateTimeField()),
                ("changed_at", models.DateTimeField()),
                (
                    "standing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="sandbox.standing",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("purpose", models.CharField(max_length=12)),
                ("data", models.JSONField(default=dict)),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="sandbox.site"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tool",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("client_id", models.CharField(max_length=40)),
                ("deployment_id", models.CharField(max_length=60)),
                ("login_url", models.TextField()),
                ("jwks_url", models.TextField()),
                ("target_url", models.TextField()),
                ("redirect_urls", models.JSONField(default=list)),
                ("placements", models.JSONField(default=dict)),
                ("custom", models.JSONField(default=dict)),
                ("scopes", models.JSONField(default=list)),
                (
                    "privacy",
                    models.CharField(
                        choices=[
                            ("public", "Names and email addresses"),
                            ("name_only", "Names only"),
                            ("email_only", "Email addresses only"),
                            ("anonymous", "Neither names nor email addresses"),
                        ],
                        max_length=10,
                    ),
                ),
                ("enabled", models.BooleanField(default=True)),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tools",
                        to="sandbox.site",
                    ),
                ),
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
                ("is_own", models.BooleanField(default=False)),
                ("made_by_service", models.BooleanField(default=False)),
                ("label", models.TextField()),
                ("maximum", models.FloatField()),
                ("tag", models.TextField(blank=True)),
                ("resource_id", models.TextField(blank=True)),
                ("review", models.JSONField(null=True)),
                (
                    "activity",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="columns",
                        to="sandbox.activity",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="columns",
                        to="sandbox.course",
                    ),
                ),
                (
                    "tool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="sandbox.tool"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="activity",
            name="tool",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="sandbox.tool"),
        ),
        migrations.CreateModel(
            name="Grade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.FloatField(null=True)),
                ("comments", models.JSONField(default=list)),
                ("stamped_at", models.DateTimeField(null=True)),
                ("edited", models.BooleanField(default=False)),
                ("locked", models.BooleanField(default=False)),
                ("attempts", models.IntegerField(default=0)),
                ("submitted_at", models.DateTimeField(null=True)),
                ("submission_url", models.TextField(blank=True)),
                ("result", models.JSONField(default=dict)),
                (
                    "column",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grades",
                        to="sandbox.column",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grades",
                        to="sandbox.person",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("column", "person"), name="sandbox_one_grade")
                ],
            },
        ),
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("teacher", "Teacher"),
                            ("assistant", "Teaching assistant"),
                            ("student", "Student"),
                            ("observer", "Observer"),
                            ("student_view", "Test student"),
                        ],
                        max_length=12,
                    ),
                ),
                ("suspended", models.BooleanField(default=False)),
                ("groups", models.JSONField(default=dict)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="sandbox.course",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="sandbox.person",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("course", "person"), name="sandbox_one_enrolment"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.UniqueConstraint(
                fields=("site", "lti_id"), name="sandbox_one_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("item", "person"), name="sandbox_one_standing"
            ),
        ),
    ]
