from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True
    operations = [
        migrations.CreateModel(
            "Bread",
            [("name", models.TextField(primary_key=True, serialize=False))],
            options={"managed": False, "db_table": "breads"},
        ),
        migrations.CreateModel(
            "Order",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("state", models.TextField(default="waiting")),
            ],
        ),
    ]
