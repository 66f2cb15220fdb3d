"""The second leg of a launch: check the LMS's token and the browser's proof, then hand over."""

from collections.abc import Callable
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from foke_lti.lms import contexts, registrations
from foke_lti.lms.claims import Claims, verify
from foke_lti.lms.cookies import frame_cookie
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.errors import shows_refusals
from foke_lti.lms.locales import language_of
from foke_lti.lms.login import keep_proof, login_url, offer_new_tab
from foke_lti.lms.messages import DeepLinkRequest, Kind, Launch
from foke_lti.lms.models import Registration, SpentNonce
from foke_lti.lms.refusals import refuse
from foke_lti.lms.service import named_origins
from foke_lti.lms.state import State
from foke_lti.lms.transport import origin

Handler = Callable[[HttpRequest, Launch], HttpResponse]


def launch_view(handler: Handler) -> Callable[..., HttpResponse]:
    """The view for `lti/<uuid:registration>/launch`. The handler may raise a Refusal."""

    @csrf_exempt
    @shows_refusals
    def view(request: HttpRequest, registration: UUID) -> HttpResponse:
        lms = registrations.for_launch(registration)
        if error := request.POST.get("error"):
            said = request.POST.get("error_description") or error
            raise refuse("lms-error", _("It said: “{said}”.").format(said=said[:200]))
        if not request.POST.get("id_token"):
            raise refuse("not-a-launch")
        state = State.read(lms, request.POST.get("state", ""))
        kind, claims = verify(request, lms, state.nonce)
        if language := language_of(claims.presentation.locale or claims.locale):
            translation.activate(language)
        by_cookie = state.is_proved_by(frame_cookie(request, state.key))
        if not (by_cookie or _proved_by_storage(request, state)):
            return _without_proof(request, lms, state, claims)
        state.spend()
        response = handler(request, _launch(lms, kind, claims, by_cookie))
        if by_cookie:
            keep_proof(response, lms, state, seconds=0)
        return response

    return view


def _proved_by_storage(request: HttpRequest, state: State) -> bool:
    # Only FOKE's own page may vouch for the storage: any site could post its own login's proof.
    own_page = request.headers.get("Origin") == origin(settings.FOKE_URL)
    stored = request.POST.get("stored", "")
    return bool(state.storage_target) and own_page and state.is_proved_by(stored)


def _without_proof(
    request: HttpRequest, lms: Registration, state: State, claims: Claims
) -> HttpResponse:
    """Ask the LMS's storage for the proof, or else offer to start again in a new tab."""
    if SpentNonce.objects.filter(nonce=state.nonce).exists():
        raise refuse("launch-reused")
    if state.storage_target and "stored" not in request.POST:
        page = {
            "key": state.key,
            "target": state.storage_target,
            "auth_origin": origin(lms.auth_url),
            "origins": " ".join(_storage_origins(lms, claims)),
        }
        return render(request, "lms/recall.html", page)
    if not state.login or request.headers.get("Sec-Fetch-Dest") == "document":
        raise refuse("cookies-blocked")
    url = dialect_of(lms).relaunch_url(lms, state.login) or login_url(lms, state.login)
    return offer_new_tab(request, url)


def _storage_origins(lms: Registration, claims: Claims) -> list[str]:
    """Whose reply to believe. Any other page that frames FOKE could answer with its own login."""
    signed = map(origin, [*claims.service_urls, claims.presentation.return_url])
    return sorted(named_origins(lms).union(filter(None, signed)))


def _launch(lms: Registration, kind: Kind, claims: Claims, by_cookie: bool) -> Launch:
    person = claims.person(claims.sub, claims.roles, claims.custom)
    deep_link = None
    if kind == "deep-linking" and claims.deep_linking:
        deep_link = DeepLinkRequest(
            return_url=claims.deep_linking.deep_link_return_url,
            data=claims.deep_linking.data,
            accept_multiple=claims.deep_linking.accept_multiple,
            accept_line_items=claims.deep_linking.accept_lineitem,
            deployment_id=claims.deployment_id,
        )
    return Launch(
        context=contexts.record(lms, claims, person),
        person=person,
        kind=kind,
        custom=claims.custom,
        target_url=claims.target_url,
        resource_link_id=claims.link.id if claims.link else "",
        title=claims.link.title if claims.link else "",
        line_item_url=claims.grades.lineitem,
        for_user=claims.for_user.user_id,
        deep_link=deep_link,
        locale=claims.presentation.locale or claims.locale,
        cookies_work=by_cookie,
    )
