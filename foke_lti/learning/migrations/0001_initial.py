import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
        ("lms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Evidence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("practice", "Practice"),
                            ("check", "Check"),
                            ("homework", "Homework"),
                            ("upload", "Upload"),
                            ("lms", "LMS"),
                            ("api", "API"),
                        ],
                        max_length=20,
                    ),
                ),
                ("key", models.CharField(max_length=255)),
                ("activity", models.TextField(default="")),
                ("score", models.FloatField()),
                ("guess", models.FloatField(default=0)),
                ("hints", models.PositiveSmallIntegerField(default=0)),
                ("share", models.FloatField(default=1)),
                ("given", models.TextField(default="")),
                ("attempt", models.JSONField(null=True)),
                ("answered_at", models.DateTimeField()),
                ("recorded_at", models.DateTimeField(auto_now_add=True)),
                ("hidden", models.BooleanField(default=False)),
                ("superseded", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="evidence",
                        to="courses.member",
                    ),
                ),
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
                ("url", models.TextField(default="")),
                ("offered", models.BooleanField(default=False)),
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="activity",
                        to="courses.question",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="CheckCalibration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fitted", models.JSONField()),
                ("guesses", models.JSONField()),
                ("basis", models.CharField(max_length=64)),
                ("answers", models.PositiveIntegerField()),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Checkup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("checked_at", models.DateTimeField(null=True)),
                ("through", models.BigIntegerField(default=0)),
                ("contested_at", models.DateTimeField(null=True)),
                ("contested_answers", models.PositiveIntegerField(default=0)),
                ("contest", models.JSONField(default=dict)),
                ("embedding", models.JSONField(default=dict)),
                ("match", models.JSONField(null=True)),
                ("doubts", models.JSONField(default=list)),
                ("judged", models.PositiveIntegerField(default=0)),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checkup",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CourseSequencer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("readings", models.JSONField()),
                ("serving", models.CharField(max_length=10)),
                ("model", models.BinaryField()),
                ("trial", models.JSONField()),
                ("basis", models.CharField(max_length=64)),
                ("fitted_at", models.DateTimeField(auto_now=True)),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sequencer",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Forecast",
            fields=[
                (
                    "evidence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="learning.evidence",
                    ),
                ),
                ("chance", models.FloatField()),
            ],
        ),
        migrations.AddField(
            model_name="evidence",
            name="origin",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="evidence",
                to="learning.activity",
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="question",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="evidence",
                to="courses.question",
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="version",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="courses.questionversion",
            ),
        ),
        migrations.CreateModel(
            name="FixedSupport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("weights", models.JSONField()),
                (
                    "topic",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.concept",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Help",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hints", models.PositiveIntegerField(default=0)),
                ("revealed", models.BooleanField(default=False)),
                (
                    "evidence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="help",
                        to="learning.evidence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Likeness",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveSmallIntegerField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="likenesses",
                        to="courses.member",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("path", "Learning path"),
                            ("practice", "Practice"),
                            ("check", "Opening check"),
                            ("homework", "Homework"),
                            ("tutor", "Tutor"),
                        ],
                        max_length=10,
                    ),
                ),
                ("title", models.TextField()),
                ("due_at", models.DateTimeField(null=True)),
                ("is_open", models.BooleanField(default=False)),
                ("opens_at_launch", models.BooleanField(default=False)),
                ("by_assignment", models.BooleanField(default=False)),
                (
                    "column",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="link",
                        to="lms.column",
                    ),
                ),
                ("concepts", models.ManyToManyField(related_name="+", to="courses.concept")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Completion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("share", models.FloatField()),
                ("comment", models.TextField(default="")),
                ("commented_at", models.DateTimeField(null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="completions",
                        to="courses.member",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="completions",
                        to="learning.link",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assigned",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assigned",
                        to="courses.member",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assigned",
                        to="learning.link",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mastery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lasting", models.FloatField(default=0)),
                ("fading", models.FloatField(default=0)),
                ("against", models.FloatField(default=0)),
                ("day", models.FloatField(default=0)),
                ("previous", models.JSONField(default=list)),
                ("answers", models.PositiveIntegerField()),
                ("recent", models.JSONField(default=list)),
                (
                    "concept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="masteries",
                        to="courses.concept",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="masteries",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outlook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("basis", models.JSONField()),
                ("made_at", models.DateTimeField()),
                ("chance", models.FloatField(null=True)),
                ("influences", models.JSONField()),
                (
                    "mastery",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outlook",
                        to="learning.mastery",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pace",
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
                        blank=True,
                        choices=[("open", "Open"), ("pinned", "Pinned"), ("held", "Held back")],
                        default="",
                        max_length=10,
                    ),
                ),
                ("opens_on", models.DateField(blank=True, null=True)),
                ("due_on", models.DateField(blank=True, null=True)),
                (
                    "concept",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.concept",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="paces",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="Path",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("steps", models.JSONField()),
                ("done", models.FloatField()),
                ("planned_at", models.DateTimeField()),
                ("chances", models.JSONField(default=dict)),
                ("foreseen_at", models.DateTimeField(null=True)),
                ("placement", models.JSONField(default=dict)),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="path",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("attention", models.JSONField()),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="portrait",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Predictor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=20)),
                ("data", models.BinaryField()),
                ("eases", models.JSONField()),
                ("answers", models.PositiveIntegerField()),
                ("fitted_at", models.DateTimeField(auto_now_add=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="predictors",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "ordering": ["-version"],
            },
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "goal",
                    models.CharField(
                        choices=[
                            ("exam", "Prepare for an exam"),
                            ("topic", "Get good at certain topics"),
                            ("catch-up", "Catch up with the class"),
                        ],
                        default="",
                        max_length=10,
                    ),
                ),
                ("goal_date", models.DateField(null=True)),
                ("interests", models.TextField(default="")),
                ("preferences", models.JSONField(default=list)),
                ("compared", models.BooleanField(default=True)),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="profile",
                        to="courses.member",
                    ),
                ),
                ("topics", models.ManyToManyField(related_name="+", to="courses.concept")),
            ],
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("read_at", models.DateTimeField()),
                (
                    "concept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.concept",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="readings",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReadingFeedback",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("easy", "Too easy"),
                            ("learned", "I learned something"),
                            ("hard", "Too hard"),
                        ],
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "concept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.concept",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reading_feedback",
                        to="courses.member",
                    ),
                ),
            ],
            options={
                "ordering": ["at", "id"],
            },
        ),
        migrations.CreateModel(
            name="StepChoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("subject", models.BigIntegerField()),
                ("chosen", models.BooleanField()),
                ("at", models.DateTimeField()),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="step_choices",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("basis", models.JSONField()),
                ("made_at", models.DateTimeField()),
                ("cells", models.BinaryField()),
                ("weeks", models.BinaryField()),
                ("answers", models.PositiveIntegerField()),
                ("active_at", models.DateTimeField(null=True)),
                ("stuck_on", models.JSONField()),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="summary",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SupportAgent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("policy", models.JSONField(default=dict)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="support_agents",
                        to="courses.course",
                    ),
                ),
                (
                    "topic",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.concept",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SupportDecision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("state", models.JSONField()),
                ("action", models.JSONField()),
                ("probability", models.FloatField()),
                ("made_at", models.DateTimeField()),
                ("helpful", models.BooleanField(null=True)),
                ("frustrated_at", models.DateTimeField(null=True)),
                ("reward", models.FloatField(null=True)),
                ("settled", models.BooleanField(default=False)),
                (
                    "concept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.concept",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="support_decisions",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Traced",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("through", models.BigIntegerField(default=0)),
                ("basis", models.JSONField(default=list)),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="traced",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(fields=["member", "question"], name="evidence_of_member"),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(fields=["member", "id"], name="evidence_in_order"),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(("source", "upload"), ("superseded", False)),
                fields=["member", "activity"],
                name="uploaded_evidence",
            ),
        ),
        migrations.AddConstraint(
            model_name="evidence",
            constraint=models.UniqueConstraint(
                condition=models.Q(("superseded", False)),
                fields=("member", "key"),
                name="one_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(fields=("course", "key"), name="one_link"),
        ),
        migrations.AddConstraint(
            model_name="completion",
            constraint=models.UniqueConstraint(fields=("member", "link"), name="one_completion"),
        ),
        migrations.AddConstraint(
            model_name="assigned",
            constraint=models.UniqueConstraint(fields=("member", "link"), name="one_assigned"),
        ),
        migrations.AddIndex(
            model_name="mastery",
            index=models.Index(fields=["member", "id"], name="masteries_in_order"),
        ),
        migrations.AddConstraint(
            model_name="mastery",
            constraint=models.UniqueConstraint(fields=("member", "concept"), name="one_mastery"),
        ),
        migrations.AddConstraint(
            model_name="predictor",
            constraint=models.UniqueConstraint(fields=("course", "version"), name="one_predictor"),
        ),
        migrations.AddConstraint(
            model_name="reading",
            constraint=models.UniqueConstraint(fields=("member", "concept"), name="one_reading"),
        ),
        migrations.AddConstraint(
            model_name="supportagent",
            constraint=models.UniqueConstraint(
                condition=models.Q(("topic", None)), fields=("course",), name="one_shared_agent"
            ),
        ),
        migrations.AddConstraint(
            model_name="supportdecision",
            constraint=models.UniqueConstraint(
                fields=("member", "concept", "number"), name="one_decision"
            ),
        ),
    ]
