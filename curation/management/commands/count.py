from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from curation.actions.own_fcg import bundled_counter, counts_of_abstracts, use_counts
from curation.launcher.database import migrate
from curation.management.unlabelled import add_unlabelled_options, unlabelled_text
from curation.queries.tier_choice import own_model


class Command(BaseCommand):
    help = "Adds the imported abstracts, or else files of text, to the counts behind fcg."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_unlabelled_options(parser)

    def handle(self, **options: Any) -> None:
        migrate()
        text = unlabelled_text(options)
        use_counts(text().count(bundled_counter()) if text else counts_of_abstracts())
        if model := own_model():
            self.stdout.write(f"fcg now has {model.added_examples:,} examples of your own.")
