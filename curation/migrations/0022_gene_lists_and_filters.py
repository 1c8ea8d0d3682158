from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import migrations, models
from django.db.models import Q

KINDS = """
SET CONSTRAINTS ALL IMMEDIATE;
UPDATE curation_knownfile file SET kinds = ARRAY(
    SELECT DISTINCT least(one.taxon, other.taxon) || ' ' ||
           CASE WHEN a_id = b_id THEN 'itself' ELSE greatest(one.taxon, other.taxon)::text END
    FROM curation_knownpair, curation_protein one, curation_protein other
    WHERE file_id = file.id AND one.id = a_id AND other.id = b_id ORDER BY 1)
"""
STANDING, HAS_METHODS = ~Q(state="replaced"), Q(is_active=True, methods__isnull=False)


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0021_full_text_imports"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            "GeneList",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, "+")),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("name", models.TextField()),
                ("text", models.TextField()),
                ("organism", models.TextField()),
                ("taxon", models.PositiveIntegerField()),
                ("size", models.PositiveIntegerField()),
                ("keys", ArrayField(models.TextField())),
                ("human_keys", ArrayField(models.TextField())),
                ("report", models.JSONField()),
            ],
        ),
        migrations.RemoveIndex("relation", "queue_order"),
        migrations.AddIndex(
            "relation",
            models.Index(
                name="queue_order",
                fields=["status", "-rank", "id"],
                include=["is_sample", "done_by", "a", "b", "papers"],
            ),
        ),
        migrations.AddIndex(
            "abstract",
            models.Index(name="filter_by_year", fields=["year", "paper"], condition=STANDING),
        ),
        migrations.AddIndex(
            "abstract",
            models.Index(name="year_of_paper", fields=["paper", "year"], condition=STANDING),
        ),
        migrations.AddIndex(
            "evidence",
            models.Index(
                name="filter_by_section",
                fields=["section", "relation"],
                condition=Q(is_active=True),
            ),
        ),
        migrations.AddIndex(
            "evidence", GinIndex(name="rare_methods", fields=["methods"], condition=HAS_METHODS)
        ),
        migrations.AddIndex(
            "evidence",
            models.Index(
                name="filter_by_method",
                fields=["relation"],
                include=["methods"],
                condition=HAS_METHODS,
            ),
        ),
        migrations.AddIndex(
            "protein", models.Index(name="filter_by_organism", fields=["taxon"], include=["id"])
        ),
        migrations.AddField("knownfile", "kinds", ArrayField(models.TextField(), default=list)),
        migrations.RunSQL(KINDS, migrations.RunSQL.noop),
    ]
