"""Gene tables are kept as packed text, from which an index is made, and no longer as JSON."""

import csv
import gzip
import io
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

HUMAN = 9606
HEADINGS = ("symbol", "name", "ncbi_gene", "uniprot", "synonyms", "prev_symbol")


def write_sources(apps: Any, schema_editor: Any) -> None:
    stored = set(apps.get_model("curation", "Protein").objects.values_list("key", flat=True))
    for table in apps.get_model("curation", "GeneTable").objects.iterator(chunk_size=1):
        is_human = table.taxon == HUMAN
        writer = csv.writer(text := io.StringIO())
        writer.writerow([*HEADINGS, *["hgnc_id"] * is_human])
        for (key, symbol, name, ncbi_gene, uniprot, *_), *names in table.genes:
            lists = ("|".join(own) + "|" for own in names)
            writer.writerow(
                [symbol, name, ncbi_gene.lstrip("0"), uniprot, *lists, *[key] * is_human]
            )
            if key in stored and not is_human:
                table.kept_keys[symbol] = key
        table.source = gzip.compress(text.getvalue().encode(), mtime=0)
        table.save()
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0018_whole_papers"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField("genetable", "source", models.BinaryField(default=b"")),
        migrations.AddField("genetable", "encoding", models.TextField(default="")),
        migrations.AddField("genetable", "skipped", models.JSONField(default=dict)),
        migrations.AddField("genetable", "kept_keys", models.JSONField(default=dict)),
        migrations.RunPython(write_sources, migrations.RunPython.noop),
        migrations.RemoveField("genetable", "genes"),
        migrations.CreateModel(
            name="GeneUpload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("organism", models.TextField()),
                ("taxon", models.PositiveIntegerField(unique=True)),
                ("source", models.BinaryField(default=b"")),
                ("encoding", models.TextField(default="")),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("problem", models.TextField(default="")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={"abstract": False},
        ),
    ]
