import os
from pathlib import Path

import kombu.transport.sqlalchemy  # noqa: F401 - now, not during the first paste
from django.core.wsgi import get_wsgi_application
from django.template.loader import get_template
from django.urls import get_resolver

from extraction.collector import loading_for_good

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "curation.settings")
with loading_for_good():  # now, and not during someone's first vote
    application = get_wsgi_application()
    get_resolver().check()
    get_resolver().reverse("review")
    for path in Path(get_template("review/page.html").origin.name).parent.iterdir():
        get_template(f"review/{path.name}")
