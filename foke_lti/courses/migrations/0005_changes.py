import django.db.models.manager
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0004_course_encoder"),
    ]

    operations = [
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("course_id", models.BigIntegerField(db_index=True)),
                ("stamp", models.BigIntegerField()),
            ],
        ),
        migrations.AlterModelOptions(
            name="concept",
            options={"base_manager_name": "with_removed", "ordering": ["position", "id"]},
        ),
        migrations.AlterModelOptions(
            name="insight",
            options={"base_manager_name": "objects"},
        ),
        migrations.AlterModelManagers(
            name="concept",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_removed", django.db.models.manager.Manager()),
            ],
        ),
    ]
