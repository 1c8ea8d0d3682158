"""The options of the commands that count unlabelled text."""

import logging
from argparse import ArgumentParser
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from curation.data_dir import data_file
from extraction.errors import UserError
from extraction.processes import DEFAULT_JOBS
from extraction.tiers.fcg.counting.unlabelled import Unlabelled, log


def add_unlabelled_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--unlabelled", nargs="+", type=Path, metavar="FILE", help="the text that fcg counts"
    )
    parser.add_argument(
        "--jobs", type=int, default=DEFAULT_JOBS, help="the processes that tag and count it"
    )


def unlabelled_text(options: dict[str, Any]) -> Callable[[], Unlabelled] | None:
    """The files are tagged when first asked for."""
    if options["jobs"] < 1:
        raise UserError("--jobs must be at least 1.")
    if not (files := options["unlabelled"]):
        return None
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    return cache(lambda: Unlabelled.from_files(files, data_file("unlabelled"), options["jobs"]))
