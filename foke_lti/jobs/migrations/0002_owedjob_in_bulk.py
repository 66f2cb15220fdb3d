from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="owedjob",
            name="in_bulk",
            field=models.BooleanField(default=False),
        ),
    ]
