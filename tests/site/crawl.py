"""Finds a person's pages as they would, by following links."""

from urllib.parse import urljoin, urlsplit

import lxml.html
from django.urls import URLResolver, resolve

from foke_lti.site import urls

TARGETS = "//a/@href | //form/@action | //@formaction | //@hx-get | //@hx-post"


def crawl(person, *, limited=False):
    """One address for each view, by the view's name, and the names of those that are pages.

    An assistant who is `limited` may meet links that are not for them.
    """
    addresses, pages = {}, set()
    waiting = [person.visit.root]
    while waiting:
        address = waiting.pop(0)
        name = resolve(urlsplit(address).path).url_name
        if name in addresses:
            continue
        addresses[name] = address
        response = person.client.get(address)
        refused = response.status_code == 403 and limited
        assert refused or response.status_code in (200, 204, 303, 405), address
        if response.status_code == 303:
            waiting.append(response["Location"])
        elif response.status_code == 200 and response.get("Content-Type").startswith("text/html"):
            if "<main" in response.text:
                pages.add(name)
            found = lxml.html.fromstring(response.text or "<p></p>").xpath(TARGETS)
            links = [urljoin(address, target).partition("#")[0] for target in found]
            waiting += [link for link in links if link.startswith(person.visit.root)]
    return addresses, pages


def patterns_in(patterns, prefix=""):
    """Each route, spelt in full, with its pattern."""
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from patterns_in(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern


# The sandbox is a stand-in LMS in which anyone may be anyone. A real site has none of it.
ROUTES = {r: p for r, p in patterns_in(urls.urlpatterns) if not r.startswith("sandbox/")}
