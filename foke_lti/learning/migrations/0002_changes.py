import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0005_changes"),
        ("learning", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="activity",
            options={"base_manager_name": "objects"},
        ),
        migrations.AlterModelOptions(
            name="pace",
            options={"base_manager_name": "objects"},
        ),
        migrations.AddField(
            model_name="path",
            name="foreseen_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="evidence",
            name="member",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="evidence",
                to="courses.member",
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(fields=["member", "question"], name="evidence_of_member"),
        ),
    ]
