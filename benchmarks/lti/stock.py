"""The least Django site that takes a launch with pylti1p3 2.0.0 and records its user.

It is given the LMS's keys, which by default the library would download for every launch.
"""

import json
import os

import dj_database_url
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import path
from pylti1p3.contrib.django import DjangoCacheDataStorage, DjangoMessageLaunch, DjangoOIDCLogin
from pylti1p3.tool_config import ToolConfDict

settings.configure(
    SECRET_KEY=os.environ["STOCK_SECRET"],
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions")],
    MIDDLEWARE=["django.contrib.sessions.middleware.SessionMiddleware"],
    DATABASES={"default": dj_database_url.config(conn_max_age=600, conn_health_checks=True)},
    CACHES={
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": os.environ["REDIS_URL"],
        }
    },
)
application = get_wsgi_application()

from django.contrib.auth.models import User  # noqa: E402

TOOL = ToolConfDict(json.loads(os.environ["STOCK_TOOL"]))


def _storage(kept_in: str) -> DjangoCacheDataStorage | None:
    """None is the library's default: Django's sessions, in the database."""
    return DjangoCacheDataStorage() if kept_in == "redis" else None


def login(request: HttpRequest, kept_in: str) -> HttpResponse:
    started = DjangoOIDCLogin(request, TOOL, launch_data_storage=_storage(kept_in))
    return started.redirect(request.POST["target_link_uri"])


def launch(request: HttpRequest, kept_in: str) -> HttpResponse:
    message = DjangoMessageLaunch(request, TOOL, launch_data_storage=_storage(kept_in))
    claims = message.get_launch_data()
    known = {"first_name": claims["name"], "email": claims["email"]}
    User.objects.get_or_create(username=claims["sub"], defaults=known)
    return HttpResponseRedirect(f"/course/{message.get_launch_id()}", status=303)


urlpatterns = [path("<kept_in>/login", login), path("<kept_in>/launch", launch)]

if __name__ == "__main__":
    call_command("migrate", verbosity=0)
