import os
import shutil
from pathlib import Path

import pytest
from django.conf import settings
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import expect, sync_playwright

from curation.launcher.database import running_database
from extraction.pipeline import load_pipeline
from extraction.readers.record import Record
from extraction.syntax.parser import Parser

hypothesis_settings.register_profile(
    "seeded", derandomize=True, max_examples=150, deadline=None, database=None
)
hypothesis_settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Compressed files carry the time, and both processes must collect the same names."""
    return argname if isinstance(val, bytes) else None


def pytest_unconfigure():
    shutil.rmtree(settings.TEMPORARY_DIR, ignore_errors=True)


def unavailable(reason):
    """Skips on a developer's machine. In CI nothing may be skipped."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    with running_database():
        yield


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        unavailable("needs the corpora in ../shared")
    return folder


@pytest.fixture(scope="session")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or unavailable("needs Chromium")


@pytest.fixture
def browser(chromium):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)


@pytest.fixture(scope="session")
def pipeline():
    return load_pipeline(settings.PPI_PARSER)


@pytest.fixture(scope="session")
def parser():
    return Parser(settings.PPI_PARSER)


@pytest.fixture(scope="session")
def extract(pipeline):
    return lambda text, tiers=("rules",): pipeline.extract([Record(abstract=text)], tiers)[0]


@pytest.fixture(scope="session")
def found(extract):
    """The pairs of a text as {"A:B": finding}, with the names in the order written."""

    def pairs(text, claim=None, tiers=("rules",)):
        result = extract(text, tiers)
        names = [mention.span.of(result.record.text) for mention in result.mentions]
        return {
            f"{names[evidence.a]}:{names[evidence.b]}": evidence.finding
            for evidence in result.evidence
            if claim in (None, evidence.finding.claim)
        }

    return pairs
