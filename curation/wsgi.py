import os
from pathlib import Path

import kombu.transport.sqlalchemy  # noqa: F401 - now, not during the first paste
from django.core.wsgi import get_wsgi_application
from django.template import Engine
from django.urls import get_resolver

from extraction.collector import loading_for_good

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "curation.settings")
with loading_for_good():  # now, and not during someone's first vote
    application = get_wsgi_application()
    get_resolver().check()
    get_resolver().reverse("review")
    compiled = Engine.get_default().get_template
    for path in Path(compiled("review/page.html").origin.name).parent.glob("*.html"):
        compiled(f"review/{path.name}")
