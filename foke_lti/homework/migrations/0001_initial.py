import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
        ("learning", "0001_initial"),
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
                ("prompt", models.TextField()),
                ("reference", models.TextField()),
                ("points", models.PositiveSmallIntegerField()),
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
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("submitted_at", models.DateTimeField(auto_now_add=True)),
                ("feedback", models.JSONField(null=True)),
                ("score", models.FloatField(null=True)),
                ("comment", models.TextField(default="")),
                ("released_at", models.DateTimeField(null=True)),
                (
                    "homework",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="homework.homework",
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
                "ordering": [
                    models.OrderBy(models.F("released_at"), descending=True, nulls_last=True),
                    "-id",
                ],
            },
        ),
    ]
