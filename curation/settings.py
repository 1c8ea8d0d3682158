"""Safe without any configuration. docs/admin/running.md lists the environment variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from django.utils.functional import lazy

from curation.addresses import database_settings, database_url, public_url
from curation.data_dir import secret_key

_CHECKOUT = Path(__file__).resolve().parent.parent

PPI_PARSER = os.environ.get("PPI_PARSER") or "bundled"
PPI_LARGEST_UPLOAD = 500_000_000
PPI_EUTILS_URL = (
    os.environ.get("PPI_EUTILS_URL") or "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
)
NCBI_API_KEY = os.environ.get("NCBI_API_KEY", "").strip()
NCBI_EMAIL = os.environ.get("NCBI_EMAIL", "").strip()
PPI_MONTHLY_CHECK = os.environ.get("PPI_MONTHLY_CHECK", "").lower() not in {"off", "0", "false"}
PPI_EMBEDDED_DATABASE = not os.environ.get("DATABASE_URL")

DEBUG = False
SECRET_KEY = lazy(secret_key, str)()
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
if PPI_URL := public_url():
    ALLOWED_HOSTS.append(urlsplit(PPI_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PPI_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, urlsplit(PPI_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # HSTS for subdomains and on the browsers' permanent list is for the domain's owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASES = {"default": database_settings()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = (
    os.environ.get("CELERY_BROKER_URL")
    or "sqla+postgresql+psycopg://" + database_url().partition("://")[2]
)
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "curation",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "curation.middleware.protect_pages",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "curation.middleware.explain_outages",
    "curation.middleware.finish_downloads",
    "curation.middleware.leave_form_addresses",
    "curation.middleware.refuse_large_uploads",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "curation.middleware.SignInRequired",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
ROOT_URLCONF = "curation.urls"

# In a wheel these two folders lie inside the app, where Django finds them unaided.
_IS_CHECKOUT = (_CHECKOUT / "manage.py").exists()
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_CHECKOUT / "templates"] if _IS_CHECKOUT else [],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATICFILES_DIRS = [_CHECKOUT / "static"] if _IS_CHECKOUT else []
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "review"
CSRF_FAILURE_VIEW = "curation.views.accounts.outdated_form"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# Browsers share cookies between all ports of a host.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "ppi_session", "ppi_csrf"
DATA_UPLOAD_MAX_MEMORY_SIZE = 20_000_000  # pasted text
DATA_UPLOAD_MAX_NUMBER_FILES = 500

USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR"},
        "curation": {"handlers": ["console"], "level": "WARNING", "propagate": False},
    },
}
