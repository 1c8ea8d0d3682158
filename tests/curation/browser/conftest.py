"""A browser on Django's test server, which starts far faster than a whole installation."""

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client


@pytest.fixture
def page_of(browser, live_server, monkeypatch):
    """Opens the queue in a window of its own, signed in as this user."""
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop running
    errors, pages = [], []

    def open_queue(user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        page = browser.new_page(base_url=live_server.url, viewport={"width": 1366, "height": 768})
        cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
        page.context.add_cookies([cookie])
        page.on("pageerror", errors.append)
        page.clock.install()
        page.goto("/")
        pages.append(page)
        return page

    yield open_queue
    for page in pages:
        page.close()
    connection.close()
    assert errors == []
