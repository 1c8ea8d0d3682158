import os

import kombu.transport.sqlalchemy  # noqa: F401 - now, not during the first paste
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from extraction.collector import loading_for_good

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "curation.settings")
with loading_for_good():
    application = get_wsgi_application()
    get_resolver().check()  # imports the views now, not during someone's first request
