import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from curation.actions.counting import count_next_shard, start_counting
from curation.actions.own_fcg import bundled_counter, use_counts
from curation.launcher.database import migrate
from curation.management.unlabelled import add_unlabelled_options, unlabelled_text
from curation.queries.tier_choice import own_model
from extraction.errors import UserError


class Command(BaseCommand):
    help = "Adds the imported abstracts, or else files of text, to the counts behind fcg."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_unlabelled_options(parser)

    def handle(self, **options: Any) -> None:
        migrate()
        if text := unlabelled_text(options):
            use_counts(text().count(bundled_counter()))
        else:
            counting = start_counting()
            while not counting.is_finished:
                if not count_next_shard():  # workers have the rest
                    time.sleep(0.3)
                counting.refresh_from_db()
            if counting.problem:
                raise UserError(counting.problem)
        if model := own_model():
            self.stdout.write(f"fcg now has {model.added_examples:,} examples of your own.")
