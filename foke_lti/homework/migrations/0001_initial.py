import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
        ("learning", "0001_initial"),
        ("tutor", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Homework",
            fields=[
                (
                    "link",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="homework",
                        serialize=False,
                        to="learning.link",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("short-answer", "Short answer"),
                            ("essay", "Essay"),
                            ("code", "Python"),
                        ],
                        default="short-answer",
                        max_length=12,
                    ),
                ),
                ("prompt", models.TextField()),
                ("points", models.FloatField()),
                ("rubric", models.JSONField(default=list)),
                ("starter", models.TextField(default="")),
                ("closes_at", models.DateTimeField(null=True)),
                ("attempts", models.PositiveSmallIntegerField(null=True)),
                ("early_feedback", models.BooleanField(default=True)),
                ("reference", models.TextField(default="")),
                ("setup", models.TextField(default="")),
                ("tests", models.JSONField(default=list)),
                ("reference_run", models.JSONField(null=True)),
                (
                    "activity",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="courses.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Exemplar",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scores", models.JSONField()),
                ("out_of", models.JSONField()),
                ("text", models.TextField()),
                ("note", models.TextField(default="")),
                ("shown", models.BooleanField(default=False)),
                ("reading", models.JSONField(null=True)),
                (
                    "homework",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exemplars",
                        to="homework.homework",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scores", models.JSONField()),
                ("out_of", models.JSONField()),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("alone", "Marked"),
                            ("group", "Marked with a similar answer"),
                            ("accepted", "Suggestion accepted from the list"),
                            ("lms", "Changed in the LMS"),
                        ],
                        max_length=10,
                    ),
                ),
                ("score", models.FloatField()),
                ("comment", models.TextField(default="")),
                ("feedback", models.JSONField(default=list)),
                ("language", models.CharField(default="en", max_length=10)),
                ("model", models.TextField(default="")),
                ("prompt_version", models.TextField(default="")),
                ("suggested_scores", models.JSONField(default=dict)),
                ("suggested_score", models.FloatField(null=True)),
                ("drafted_feedback", models.JSONField(default=list)),
                ("marked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("released_at", models.DateTimeField(null=True)),
                (
                    "marked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="courses.member",
                    ),
                ),
                (
                    "released_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="courses.member",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("handed_in", models.BooleanField(default=True)),
                ("current", models.BooleanField(default=False)),
                ("submitted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField()),
                ("unread", models.BooleanField(default=False)),
                ("problem", models.TextField(default="")),
                ("digest", models.CharField(default="", max_length=64)),
                ("self_assessment", models.JSONField(default=dict)),
                ("lms_stamp", models.CharField(default="", max_length=64)),
                ("lms_attempt", models.IntegerField(default=0)),
                ("lms_late", models.BooleanField(null=True)),
                ("feedback", models.JSONField(null=True)),
                ("wording", models.TextField(default="")),
                ("llm", models.TextField(default="")),
                ("reading", models.JSONField(null=True)),
                ("run", models.JSONField(null=True)),
                ("faults", models.PositiveIntegerField(default=0)),
                ("suggestion", models.JSONField(null=True)),
                ("doubt", models.FloatField(default=1)),
                ("teaches", models.PositiveIntegerField(null=True)),
                ("group", models.BigIntegerField(null=True)),
                ("put_off_at", models.DateTimeField(null=True)),
                (
                    "homework",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="homework.homework",
                    ),
                ),
                (
                    "mark",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="homework.mark",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="courses.member",
                    ),
                ),
                (
                    "prompt",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tutor.prompt",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="mark",
            name="submission",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="marks",
                to="homework.submission",
            ),
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("data", models.BinaryField()),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachments",
                        to="homework.submission",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Appeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField()),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("reply", models.TextField(default="")),
                ("answered_at", models.DateTimeField(null=True)),
                (
                    "submission",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="appeal",
                        to="homework.submission",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CourseRubric",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("content", models.JSONField()),
                ("digest", models.CharField(max_length=64)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rubrics",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(fields=("course", "name"), name="one_rubric_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "homework",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="homework.homework",
                    ),
                ),
                ("lms", models.CharField(max_length=20)),
                ("shown", models.BooleanField(default=True)),
                ("returns", models.BooleanField(default=False)),
                ("barred", models.TextField(default="")),
                ("problem", models.TextField(default="")),
                ("fetched_at", models.DateTimeField(null=True)),
                ("active_at", models.DateTimeField(auto_now_add=True)),
                (
                    "activity",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="source",
                        to="learning.activity",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Return",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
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
                ("reason", models.TextField(default="")),
                ("overrule", models.BooleanField(default=False)),
                ("written", models.JSONField(default=list)),
                ("attempt", models.IntegerField(null=True)),
                ("confirmed", models.BooleanField(default=False)),
                ("seen", models.CharField(default="", max_length=64)),
                (
                    "mark",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="homework.mark",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="returns",
                        to="courses.member",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="homework.source",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Extension",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(null=True)),
                ("closes_at", models.DateTimeField(null=True)),
                ("extra_attempts", models.PositiveSmallIntegerField(default=0)),
                ("granted_at", models.DateTimeField(auto_now=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="courses.member",
                    ),
                ),
                (
                    "homework",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="homework.homework",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("homework", "member"), name="one_extension")
                ],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(default="")),
                ("self_assessment", models.JSONField(default=dict)),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("page", models.CharField(default="", max_length=32)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="courses.member",
                    ),
                ),
                (
                    "homework",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="homework.homework",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("homework", "member"), name="one_homework_draft"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)),
                fields=("homework", "member"),
                name="one_current",
            ),
        ),
        migrations.AddConstraint(
            model_name="return",
            constraint=models.UniqueConstraint(fields=("source", "member"), name="one_return"),
        ),
    ]
