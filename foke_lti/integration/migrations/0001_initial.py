import datetime

import django.db.models.deletion
from django.db import migrations, models

import foke_lti.integration.models.uploads


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
        ("learning", "0001_initial"),
        ("lms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Connector",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sealed_secret", models.TextField()),
                ("address", models.TextField(default="")),
                ("interval", models.DurationField(default=datetime.timedelta(seconds=600))),
                ("writes", models.BooleanField(default=False)),
                ("findings", models.JSONField(default=list)),
                ("tested_at", models.DateTimeField(null=True)),
                ("client_id", models.CharField(default="", max_length=255)),
                ("sealed_refresh_token", models.TextField(default="")),
                ("sealed_access_token", models.TextField(default="")),
                ("renew_at", models.DateTimeField(null=True)),
                ("event_keys_url", models.TextField(default="")),
                ("event_at", models.DateTimeField(null=True)),
                ("event_problem", models.TextField(default="")),
                (
                    "registration",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="connector",
                        to="lms.registration",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_on", models.BooleanField(default=True)),
                ("lms_id", models.CharField(default="", max_length=255)),
                ("tried_at", models.DateTimeField(null=True)),
                ("synced_at", models.DateTimeField(null=True)),
                ("turn", models.PositiveIntegerField(default=0)),
                ("audited_at", models.DateTimeField(null=True)),
                ("problem", models.TextField(default="")),
                ("needs_admin", models.BooleanField(default=False)),
                ("notes", models.JSONField(default=list)),
                ("strangers", models.JSONField(default=list)),
                ("bank_stamp", models.CharField(default="", max_length=64)),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="feed",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PulledActivity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lms_id", models.CharField(max_length=255)),
                ("url", models.TextField(default="")),
                ("shown", models.BooleanField(default=True)),
                ("restricted", models.BooleanField(default=False)),
                ("terms", models.CharField(default="", max_length=64)),
                ("takes_work", models.BooleanField(default=False)),
                ("by_tool", models.BooleanField(default=False)),
                ("left_out", models.BooleanField(default=False)),
                ("offered", models.BooleanField(default=False)),
                ("outdated", models.BooleanField(default=False)),
                (
                    "activity",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pulled",
                        to="learning.activity",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pulled_activities",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PulledFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lms_id", models.TextField()),
                ("name", models.TextField()),
                ("stamp", models.CharField(default="", max_length=64)),
                ("uploaded", models.BooleanField(default=False)),
                ("reopen", models.BooleanField(default=False)),
                ("problem", models.TextField(default="")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pulled_files",
                        to="courses.course",
                    ),
                ),
                (
                    "lesson",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="courses.lesson",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PulledQuestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("asked", models.JSONField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("matched", "Matched"),
                            ("created", "Created"),
                            ("held", "Held"),
                            ("chosen", "Chosen"),
                        ],
                        default="held",
                        max_length=10,
                    ),
                ),
                ("reopen", models.BooleanField(default=False)),
                (
                    "activities",
                    models.ManyToManyField(
                        related_name="questions", to="integration.pulledactivity"
                    ),
                ),
                ("candidates", models.ManyToManyField(related_name="+", to="courses.question")),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pulled_questions",
                        to="courses.course",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="courses.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PulledWork",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stamp", models.CharField(default="", max_length=64)),
                ("hidden", models.BooleanField(default=False)),
                ("attempts", models.JSONField(default=list)),
                (
                    "activity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="works",
                        to="integration.pulledactivity",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pulled_works",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Recheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "activity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rechecks",
                        to="integration.pulledactivity",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Setup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("map", models.BooleanField(default=False)),
                ("tags", models.BooleanField(default=False)),
                ("trial", models.BooleanField(default=False)),
                ("publish", models.BooleanField(default=False)),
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
            name="StudentMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="student_matches",
                        to="courses.course",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                (
                    "file",
                    models.FileField(
                        upload_to=foke_lti.integration.models.uploads._unguessable_path
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("reading", "Reading"),
                            ("ready", "Ready"),
                            ("adding", "Adding"),
                            ("matching", "Matching"),
                            ("recording", "Recording"),
                            ("added", "Added"),
                            ("broken", "Broken"),
                        ],
                        default="reading",
                        max_length=10,
                    ),
                ),
                ("uploaded_at", models.DateTimeField(auto_now_add=True)),
                ("tries", models.PositiveIntegerField(default=0)),
                ("problem", models.TextField(default="")),
                ("preview", models.JSONField(default=dict)),
                ("outlines", models.JSONField(default=list)),
                ("hidden", models.BooleanField(default=True)),
                ("time_zone", models.CharField(default="", max_length=64)),
                ("outcome", models.JSONField(default=dict)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CourseCopy",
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
                            ("asked", "Asked"),
                            ("approved", "Approved"),
                            ("done", "Done"),
                            ("declined", "Declined"),
                            ("dismissed", "Dismissed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("keep_open", models.BooleanField(default=False)),
                ("copied_at", models.DateTimeField(null=True)),
                ("outcome", models.JSONField(default=dict)),
                (
                    "approved_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="courses.member",
                    ),
                ),
                (
                    "asked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="courses.member",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies_out",
                        to="courses.course",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies_in",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("source", "target"), name="one_copy")
                ],
            },
        ),
        migrations.CreateModel(
            name="Erased",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "registration",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="erased",
                        to="lms.registration",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("registration", "digest"), name="one_erased")
                ],
            },
        ),
        migrations.CreateModel(
            name="ItemMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scope", models.CharField(max_length=255)),
                ("digest", models.CharField(max_length=64)),
                ("keep", models.BooleanField(default=False)),
                ("out_of", models.FloatField(null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="item_matches",
                        to="courses.course",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.question",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("course", "scope", "digest"), name="one_item_match"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="pulledactivity",
            constraint=models.UniqueConstraint(
                fields=("course", "lms_id"), name="one_pulled_activity"
            ),
        ),
        migrations.AddConstraint(
            model_name="pulledfile",
            constraint=models.UniqueConstraint(fields=("course", "lms_id"), name="one_pulled_file"),
        ),
        migrations.AddConstraint(
            model_name="pulledquestion",
            constraint=models.UniqueConstraint(
                fields=("course", "digest"), name="one_pulled_question"
            ),
        ),
        migrations.AddConstraint(
            model_name="pulledwork",
            constraint=models.UniqueConstraint(
                fields=("activity", "member"), name="one_pulled_work"
            ),
        ),
        migrations.AddConstraint(
            model_name="studentmatch",
            constraint=models.UniqueConstraint(
                fields=("course", "digest"), name="one_student_match"
            ),
        ),
    ]
