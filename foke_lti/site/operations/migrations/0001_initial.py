from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("role", models.CharField(max_length=20)),
                ("host", models.TextField()),
                ("digest", models.CharField(max_length=64)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
    ]
