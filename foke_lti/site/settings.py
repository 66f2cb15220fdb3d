"""Django and Celery settings. docs/configuration.md lists the environment variables."""

import os
import sys
from pathlib import Path
from typing import Any

from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from foke_core.language.chat import is_local
from foke_lti.site import environment

FOKE_URL = environment.public_url()
FOKE_DATA_DIR = environment.data_dir()
FOKE_LLM = environment.llm()
FOKE_LLM_BUDGET = environment.number("FOKE_LLM_BUDGET", 1000, least=0)  # questions a course a month
FOKE_RUNNER = environment.runner()
FOKE_ENCODER = os.environ.get("FOKE_ENCODER") or None
FOKE_S3_BUCKET = os.environ.get("FOKE_S3_BUCKET", "")
FOKE_S3_ENDPOINT = os.environ.get("FOKE_S3_ENDPOINT", "")
FOKE_METRICS_TOKEN = os.environ.get("FOKE_METRICS_TOKEN", "")
FOKE_WEB_PROCESSES = environment.number("FOKE_WEB_PROCESSES", 2)
# A local model serves one caller at a time; a hosted one, many students at once.
_threads = {"web": 8, "fast": 6, "slow": 2, "llm": 1 if is_local(FOKE_LLM) else 8}
FOKE_THREADS = {
    role: environment.number(f"FOKE_{role.upper()}_THREADS", default)
    for role, default in _threads.items()
}

_address = environment.split_url(FOKE_URL)
FOKE_LOOPBACK = _address.hostname in environment.LOOPBACK_HOSTS
FOKE_SANDBOX = os.environ.get("FOKE_SANDBOX") == "1"
FOKE_PRODUCTION = _address.scheme == "https"
if not (FOKE_PRODUCTION or FOKE_LOOPBACK):
    raise ImproperlyConfigured("FOKE_URL must start with https:// unless it is a loopback address.")
if FOKE_SANDBOX and not FOKE_LOOPBACK:
    raise ImproperlyConfigured("The sandbox LMS is served only at a loopback FOKE_URL.")

DATABASES = {"default": environment.database()}

SECRET_KEY = environment.secret_key(DATABASES["default"], production=FOKE_PRODUCTION)
ALLOWED_HOSTS = [_address.hostname, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [FOKE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = FOKE_PRODUCTION
SECURE_SSL_HOST = _address.netloc
SECURE_REDIRECT_EXEMPT = [r"^(healthz|metrics)$"]  # asked from behind the proxy
SECURE_HSTS_SECONDS = 365 * 86400 if FOKE_PRODUCTION and not FOKE_LOOPBACK else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
# A launch in a new tab reads the LMS's storage through window.opener.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
SILENCED_SYSTEM_CHECKS = [
    "security.W002",  # LMSs frame these pages; see headers.py.
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # its preload list, are for the institution to decide.
]

INSTALLED_APPS = [
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "foke_lti.site",
    "foke_lti.site.operations",
    *(["foke_lti.sandbox"] if FOKE_SANDBOX else []),
    "foke_lti.privacy",
    "foke_lti.api",
    "foke_lti.integration",
    "foke_lti.tutor",
    "foke_lti.homework",
    "foke_lti.learning",
    "foke_lti.courses",
    "foke_lti.lms",
    "foke_lti.jobs",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "foke_lti.site.operations.traffic.measure",
    "foke_lti.site.headers.protect_pages",
    "django.middleware.locale.LocaleMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "foke_lti.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request"],
            "builtins": ["django.templatetags.i18n"],
        },
    }
]
TIME_ZONE = environment.time_zone()
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [Path(__file__).parents[1] / "locale"]
FORMAT_MODULE_PATH = "foke_lti.locale"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

MEDIA_ROOT = FOKE_DATA_DIR / "files"
if FOKE_S3_BUCKET:
    _bucket = {"bucket_name": FOKE_S3_BUCKET, "endpoint_url": FOKE_S3_ENDPOINT or None}
    STORAGES = global_settings.STORAGES | {
        "default": {"BACKEND": "foke_lti.site.s3.Storage", "OPTIONS": _bucket}
    }
elif FOKE_S3_ENDPOINT:
    raise ImproperlyConfigured("FOKE_S3_ENDPOINT is set, but FOKE_S3_BUCKET is not.")
STATIC_URL = "/static/"
# Static files are served from the installed packages, so there is no collection step.
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_SCHEMA_CLASS": "foke_lti.api.schema.Schema",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {"TITLE": "FOKE", "VERSION": "1", "ENUM_GENERATE_CHOICE_DESCRIPTION": False}

CELERY_BROKER_URL = environment.redis_url() or "filesystem://localhost"
if CELERY_BROKER_URL.startswith("filesystem:"):
    CELERY_BROKER_TRANSPORT = "foke_lti.jobs.broker:Transport"
    _messages = FOKE_DATA_DIR / "broker"
    _messages.mkdir(exist_ok=True)
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {
        "data_folder_in": str(_messages),
        "data_folder_out": str(_messages),
        "control_folder": str(_messages / "control"),
        "polling_interval": 0.1,
    }
    # With a limit, a worker on this transport stalls for seconds whenever it reaches it.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        # A page must not wait for a broker that is down or frozen: the sweeper wakes its jobs.
        "max_retries": 0,
        "socket_connect_timeout": 1,
        "socket_timeout": 2,
        # For the same reason Redis need not keep a copy of each message that a worker has taken.
        "ack_emulation": False,
    }
    # A busy worker leaves messages to an idle one.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# Celery would reconnect to the database for every task. celery.py applies Django's rule instead.
CELERY_DB_REUSE_MAX = sys.maxsize
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_DEFAULT_QUEUE = "fast"
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"class": "foke_lti.site.operations.logs.JsonFormatter"},
        "full": {"format": "{asctime} {levelname} {name} {message}", "style": "{"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": environment.log_style(production=FOKE_PRODUCTION),
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
