from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="OwedJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("subject", models.BigIntegerField()),
                ("ticket", models.UUIDField()),
                ("due_at", models.DateTimeField(db_index=True)),
                ("woken_at", models.DateTimeField(null=True)),
                ("in_bulk", models.BooleanField(default=False)),
                ("leased_until", models.DateTimeField(null=True)),
                ("holder", models.UUIDField(null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(default="")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("name", "subject"), name="one_owed_job")
                ],
            },
        ),
    ]
