import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
        ("learning", "0001_initial"),
        ("lms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Conversation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default="", max_length=100)),
                ("title", models.TextField(default="")),
                ("feedback", models.TextField(default="")),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conversations",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hints",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("steps", models.JSONField(null=True)),
                ("asked", models.PositiveSmallIntegerField(default=0)),
                (
                    "evidence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ladder",
                        to="learning.evidence",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Prompt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("concept", models.TextField(default="")),
                ("facts", models.JSONField()),
                ("filled", models.JSONField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("rating", models.FloatField(null=True)),
                ("success", models.FloatField(null=True)),
                ("settled", models.BooleanField(db_index=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prompts",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Exchange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.TextField()),
                ("is_goal", models.BooleanField(default=False)),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
                ("finding", models.JSONField(null=True)),
                ("courses", models.JSONField(default=list)),
                ("concept", models.TextField(default="")),
                ("claims", models.JSONField(default=list)),
                ("writing_until", models.DateTimeField(null=True)),
                ("helpful", models.BooleanField(null=True)),
                ("report", models.TextField(null=True)),
                ("report_read", models.BooleanField(default=False)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exchanges",
                        to="tutor.conversation",
                    ),
                ),
                (
                    "prompt",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="exchange",
                        to="tutor.prompt",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Template",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("purpose", models.CharField(max_length=10)),
                ("name", models.CharField(max_length=80)),
                ("goal", models.TextField()),
                ("explanation", models.TextField()),
                ("feedback", models.TextField()),
                ("in_use", models.BooleanField(default=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="templates",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="prompt",
            name="template",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="prompts",
                to="tutor.template",
            ),
        ),
        migrations.CreateModel(
            name="Tutor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("name", models.CharField(max_length=80)),
                ("instructions", models.TextField(default="")),
                ("every_lesson", models.BooleanField(default=True)),
                ("unshared", models.JSONField(default=list)),
                (
                    "help",
                    models.CharField(
                        choices=[
                            ("point", "Say where to read, and give one hint"),
                            ("quote", "Quote the lessons, and give every hint"),
                            ("explain", "Explain, quote the lessons, and give every hint"),
                        ],
                        default="explain",
                        max_length=10,
                    ),
                ),
                ("daily_limit", models.PositiveSmallIntegerField(default=50)),
                ("is_open", models.BooleanField(default=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tutors",
                        to="courses.course",
                    ),
                ),
                ("lessons", models.ManyToManyField(related_name="+", to="courses.lesson")),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="conversation",
            name="tutor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="conversations",
                to="tutor.tutor",
            ),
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
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("summary", "Summary"),
                            ("example", "Worked example"),
                            ("question", "Practice question"),
                        ],
                        max_length=10,
                    ),
                ),
                ("approved", models.BooleanField(default=False)),
                ("text", models.TextField(default="")),
                ("choices", models.JSONField(default=list)),
                ("origin", models.TextField(default="")),
                (
                    "concept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="courses.concept",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("concept", "kind"), name="one_draft")
                ],
            },
        ),
        migrations.CreateModel(
            name="SharedTree",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("upload", models.BinaryField(null=True)),
                ("language", models.CharField(default="en", max_length=10)),
                ("problem", models.TextField(default="")),
                ("title", models.TextField(default="")),
                ("content", models.JSONField(null=True)),
                ("is_catalogue", models.BooleanField(default=False)),
                ("catalogue", models.JSONField(default=list)),
                ("digest", models.CharField(default="", max_length=64)),
                (
                    "institution",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shared_trees",
                        to="lms.institution",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(fields=("institution", "name"), name="one_shared_tree")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="template",
            constraint=models.UniqueConstraint(
                fields=("course", "purpose", "name"), name="one_template"
            ),
        ),
        migrations.AddConstraint(
            model_name="tutor",
            constraint=models.UniqueConstraint(fields=("course", "key"), name="one_tutor"),
        ),
        migrations.AddConstraint(
            model_name="conversation",
            constraint=models.UniqueConstraint(
                fields=("member", "tutor", "key"), name="one_conversation"
            ),
        ),
    ]
