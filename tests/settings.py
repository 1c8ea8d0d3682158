"""The product's settings, on an embedded PostgreSQL of the tests' own."""

import os
import tempfile

TEMPORARY_DIR = os.environ["PPI_DATA_DIR"] = tempfile.mkdtemp(prefix="ppi tests ")
os.environ["PPI_EUTILS_URL"] = "http://127.0.0.1:9"  # a closed port: no test may reach NCBI
os.environ["OMP_NUM_THREADS"] = "1"  # two processes run the tests, each on one core
for _name in ("DATABASE_URL", "CELERY_BROKER_URL", "PPI_URL", "PPI_SECRET_KEY"):
    os.environ.pop(_name, None)

from curation.settings import *  # noqa: E402, F403

CELERY_BROKER_URL = "memory://"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
