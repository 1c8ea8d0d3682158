import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0017_plain_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="OrganismChoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("organism", models.TextField()),
                ("taxon", models.PositiveIntegerField()),
                ("undone", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tagging",
            fields=[
                (
                    "abstract",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="tagging",
                        serialize=False,
                        to="curation.abstract",
                    ),
                ),
                ("mentions", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="abstract",
            name="full_text",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="abstract",
            name="full_text_format",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="abstract",
            name="is_review",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="abstract",
            name="licence",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="abstract",
            name="mesh",
            field=models.JSONField(db_default=models.Value([], models.JSONField()), default=list),
        ),
        migrations.AddField(
            model_name="abstract",
            name="pmcid",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="abstract",
            name="sections",
            field=models.JSONField(db_default=models.Value([], models.JSONField()), default=list),
        ),
        migrations.AddField(
            model_name="evidence",
            name="experiments",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="figure",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="evidence",
            name="gap_end",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="gap_start",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="in_paper",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="evidence",
            name="methods",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(), null=True, size=None
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="section",
            field=models.TextField(db_default="abstract", default="abstract"),
        ),
        migrations.AddField(
            model_name="evidence",
            name="suggested",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="paper",
            name="changed",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="paper",
            name="curator",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="paper",
            name="progress",
            field=models.TextField(
                choices=[
                    ("todo", "To do"),
                    ("started", "In progress"),
                    ("done", "Done"),
                    ("irrelevant", "Not relevant"),
                ],
                db_default="todo",
                default="todo",
            ),
        ),
        migrations.AddField(
            model_name="paper",
            name="rank",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="vote",
            name="experiments",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="evidence",
            name="claim",
            field=models.TextField(
                choices=[
                    ("asserted", "asserted"),
                    ("negated", "negated"),
                    ("hedged", "hedged"),
                    ("cited", "cited"),
                ]
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                fields=["progress", "-rank", "id"], include=("is_sample",), name="papers_in_order"
            ),
        ),
        migrations.AddIndex(
            model_name="paper",
            index=models.Index(
                condition=models.Q(("curator__isnull", False)),
                fields=["curator", "-changed"],
                name="papers_of_curator",
            ),
        ),
        migrations.AddField(
            model_name="organismchoice",
            name="paper",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="organism_choices",
                to="curation.paper",
            ),
        ),
        migrations.AddField(
            model_name="organismchoice",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="correction",
            name="organism_choice",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="corrections",
                to="curation.organismchoice",
            ),
        ),
    ]
