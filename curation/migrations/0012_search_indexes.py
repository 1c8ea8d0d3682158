from django.db import migrations, models
from django.db.models.functions import Collate, Upper


class Migration(migrations.Migration):
    dependencies = [("curation", "0011_attempts")]

    operations = [
        migrations.AddIndex(
            "protein", models.Index(Collate(Upper("symbol"), "C"), name="search_by_symbol")
        ),
        migrations.AddIndex(
            "relation",
            models.Index(
                name="filter_by_papers", fields=["papers"], condition=models.Q(papers__gt=1)
            ),
        ),
    ]
