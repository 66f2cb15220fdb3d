"""The sandbox shares the tool's server under another host name, so browsers see two sites."""

from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.urls import reverse

from foke_lti.sandbox.models import Site


def origin() -> str:
    tool = urlsplit(settings.FOKE_URL)
    host = "127.0.0.1" if tool.hostname == "localhost" else "localhost"
    return f"{tool.scheme}://{host}" + (f":{tool.port}" if tool.port else "")


def page_url(name: str = "home", *args: object, **query: object) -> str:
    return with_query(origin() + reverse(f"sandbox:{name}", args=args), **query)


def endpoint_url(site: Site, name: str, *args: object, **query: object) -> str:
    return page_url(f"{site.dialect}:{name}", site.pk, *args, **query)


def with_query(url: str, /, **query: object) -> str:
    return url + ("&" if "?" in url else "?") + urlencode(query) if query else url
