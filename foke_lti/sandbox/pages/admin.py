"""A site's administration: registering tools, and what they are told about people."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from foke_lti.sandbox import api
from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.dialects import dialect_of
from foke_lti.sandbox.models import Privacy, Site
from foke_lti.sandbox.native.pages import connector_details
from foke_lti.sandbox.pages.rendering import page, show
from foke_lti.sandbox.wire import Problem


def _address(request: HttpRequest, name: str) -> str:
    url = request.POST[name].strip()
    if not url.startswith(("http://", "https://")):
        raise Problem("The address must start with http:// or https://.")
    return url


@page
def admin(request: HttpRequest, site_id: int) -> HttpResponse:
    site = get_object_or_404(Site, pk=site_id)
    if "registration_url" in request.POST:
        source = api.registration_url(site, _address(request, "registration_url"))
        return show(request, "register", {"site": site, "source": source})
    if "config_url" in request.POST and site.dialect == "canvas":
        api.install_from_config(site, _address(request, "config_url"))
    elif request.POST.get("privacy") in ["", *Privacy.values]:
        api.change(site, privacy=request.POST["privacy"])
    if request.method == "POST":
        return redirect("sandbox:admin", site.pk)
    details = {
        "Issuer": dialect_of(site).issuer(site),
        "Authorisation address": endpoint_url(site, "authorize"),
        "Token address": endpoint_url(site, "token"),
        "Key set address": endpoint_url(site, "jwks"),
        **connector_details(site),
    }
    context = {"site": site, "details": details.items(), "privacy_choices": Privacy.choices}
    return show(request, "admin", context)
