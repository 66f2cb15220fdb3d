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
            name="Retention",
            fields=[
                (
                    "institution",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="lms.institution",
                    ),
                ),
                ("chats", models.PositiveIntegerField(blank=True, null=True)),
                ("uploads", models.PositiveIntegerField(blank=True, null=True)),
                ("leavers", models.PositiveIntegerField(blank=True, null=True)),
                ("courses", models.PositiveIntegerField(blank=True, null=True)),
                ("events", models.PositiveIntegerField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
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
                            ("sign-in", "An admin signed in"),
                            ("export", "An admin exported a person's data"),
                            ("marks", "An admin downloaded released marks"),
                            ("download", "A student downloaded their data"),
                            ("erasure", "An admin erased a person"),
                            ("readmission", "An admin let the LMS bring an erased account back"),
                            ("return", "An erased student let FOKE read their results again"),
                            ("periods", "An admin set the retention periods"),
                            ("expiry", "Data was deleted at the end of its period"),
                            ("ai-off", "An admin switched AI off"),
                            ("ai-on", "An admin switched AI on"),
                            ("teacher-off", "A teacher switched AI off"),
                            ("teacher-on", "A teacher switched AI on"),
                            ("token", "An admin issued an API token"),
                            ("revocation", "An admin revoked an API token"),
                            ("invitation", "An admin made an invitation for an LMS"),
                            ("lms", "An admin changed an LMS's details"),
                            ("lms-off", "An admin switched an LMS off"),
                            ("lms-on", "An admin switched an LMS on"),
                            ("rotation", "An admin rotated a signing key"),
                            ("connector", "An admin saved a connector's settings"),
                            ("disconnect", "An admin removed a connector"),
                        ],
                        max_length=12,
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                ("admin", models.TextField(default="")),
                ("references", models.TextField(default="")),
                ("note", models.TextField(default="")),
                ("facts", models.JSONField(default=list)),
                (
                    "institution",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="lms.institution",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Leaver",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField(auto_now_add=True)),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.member",
                    ),
                ),
            ],
        ),
    ]
