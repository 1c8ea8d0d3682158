import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.functions.math
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("curation", "0006_counting"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="BlindVoting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="FullReading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.TextField(unique=True)),
                ("role", models.PositiveSmallIntegerField()),
                ("note", models.TextField(default="")),
                ("expires", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("relation_id", models.BigIntegerField()),
                ("since", models.DateTimeField()),
                ("finished", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_sample", models.BooleanField()),
                (
                    "facet",
                    models.TextField(
                        choices=[
                            ("size", "Size"),
                            ("finder", "Finder"),
                            ("tier", "Tier"),
                            ("type", "Type"),
                            ("blind_accepts", "Blind Accepts"),
                        ]
                    ),
                ),
                ("name", models.TextField()),
                ("right", models.IntegerField(default=0)),
                ("wrong", models.IntegerField(default=0)),
                ("accepted", models.IntegerField(default=0)),
                ("rejected", models.IntegerField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SignInAttempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.TextField(db_index=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_sample", models.BooleanField()),
                (
                    "facet",
                    models.TextField(
                        choices=[
                            ("size", "Size"),
                            ("finder", "Finder"),
                            ("tier", "Tier"),
                            ("type", "Type"),
                            ("blind_accepts", "Blind Accepts"),
                        ]
                    ),
                ),
                ("name", models.TextField()),
                ("right", models.IntegerField(default=0)),
                ("wrong", models.IntegerField(default=0)),
                ("accepted", models.IntegerField(default=0)),
                ("rejected", models.IntegerField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RemoveField(
            model_name="tally",
            name="relation",
        ),
        migrations.RemoveIndex(
            model_name="relation",
            name="queue_order",
        ),
        migrations.AddField(
            model_name="evidence",
            name="blind_accepts",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="found_kind",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="is_ruled",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="evidence",
            name="lot",
            field=models.FloatField(
                db_default=django.db.models.functions.math.Random(),
            ),
        ),
        migrations.AddField(
            model_name="evidence",
            name="pending",
            field=models.TextField(
                choices=[
                    ("unsure", "Unsure"),
                    ("accepted once", "Accepted Once"),
                    ("rejected once", "Rejected Once"),
                    ("disputed", "Disputed"),
                ],
                db_default="",
                default="",
            ),
        ),
        migrations.AddField(
            model_name="relation",
            name="done_by",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.IntegerField(), null=True, size=None
            ),
        ),
        migrations.AddField(
            model_name="relation",
            name="has_dispute",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="relation",
            name="hedged",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="relation",
            name="lot",
            field=models.FloatField(
                db_default=django.db.models.functions.math.Random(),
                db_index=True,
            ),
        ),
        migrations.AddField(
            model_name="relation",
            name="negated",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="relation",
            name="newest",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="vote",
            name="is_blind",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="vote",
            name="is_ruling",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="vote",
            name="kind",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="vote",
            name="note",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="vote",
            name="reason",
            field=models.TextField(
                choices=[
                    ("no interaction", "No Interaction"),
                    ("wrong protein", "Wrong Protein"),
                    ("negated", "Negated"),
                    ("hedged", "Hedged"),
                    ("indirect", "Indirect"),
                ],
                db_default="",
                default="",
            ),
        ),
        migrations.AlterField(
            model_name="evidence",
            name="verdict",
            field=models.TextField(
                choices=[("accepted", "Accepted"), ("rejected", "Rejected"), ("unsure", "Unsure")],
                default="",
            ),
        ),
        migrations.AlterField(
            model_name="relation",
            name="status",
            field=models.TextField(
                choices=[
                    ("open", "To review"),
                    ("accepted", "Accepted"),
                    ("rejected", "Rejected"),
                    ("disputed", "Disputed"),
                    ("unsupported", "No support"),
                    ("withdrawn", "Withdrawn"),
                ],
                default="open",
            ),
        ),
        migrations.AlterField(
            model_name="vote",
            name="verdict",
            field=models.TextField(
                choices=[("accepted", "Accepted"), ("rejected", "Rejected"), ("unsure", "Unsure")],
                default="",
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(
                    ("claim", "asserted"),
                    ("is_active", True),
                    models.Q(("tier", "curator"), _negated=True),
                ),
                fields=["lot"],
                name="audit_order",
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(("pending", ""), _negated=True),
                fields=["relation"],
                name="pending_evidence",
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(
                condition=models.Q(("claim", "negated")), fields=["relation"], name="negations"
            ),
        ),
        migrations.AddIndex(
            model_name="relation",
            index=models.Index(
                fields=["status", "-rank", "id"],
                include=("is_sample", "done_by"),
                name="queue_order",
            ),
        ),
        migrations.AddIndex(
            model_name="relation",
            index=models.Index(
                condition=models.Q(("has_dispute", True)), fields=["-rank", "id"], name="disputes"
            ),
        ),
        migrations.AddIndex(
            model_name="relation",
            index=models.Index(
                condition=models.Q(("done_by__isnull", False)),
                fields=["-rank", "id"],
                name="left_to_others",
            ),
        ),
        migrations.AddIndex(
            model_name="vote",
            index=models.Index(
                condition=models.Q(("evidence", None)), fields=["relation"], name="whole_votes"
            ),
        ),
        migrations.AddField(
            model_name="fullreading",
            name="abstract",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="full_reading",
                to="curation.abstract",
            ),
        ),
        migrations.AddField(
            model_name="fullreading",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="share",
            name="relation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="curation.relation",
            ),
        ),
        migrations.DeleteModel(
            name="Tally",
        ),
    ]
