from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0015_invitations_and_sign_ins"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="attempts",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="import",
            name="digest",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="import",
            name="doubtful_words",
            field=models.JSONField(db_default=models.Value([], models.JSONField()), default=list),
        ),
        migrations.AddField(
            model_name="import",
            name="encoding",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="import",
            name="is_misread",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="import",
            name="misread",
            field=models.JSONField(db_default=models.Value({}, models.JSONField()), default=dict),
        ),
        migrations.AlterField(
            model_name="import",
            name="kind",
            field=models.TextField(
                choices=[
                    ("file", "File"),
                    ("pmids", "Pmids"),
                    ("search", "Search"),
                    ("check", "Check"),
                ],
                default="file",
            ),
        ),
        migrations.AddIndex(
            model_name="import",
            index=models.Index(
                condition=models.Q(("is_answered", True)),
                fields=["created"],
                name="answered_imports",
            ),
        ),
        migrations.AddIndex(
            model_name="import",
            index=models.Index(
                condition=models.Q(("kind", "check")), fields=["created"], name="checks"
            ),
        ),
    ]
