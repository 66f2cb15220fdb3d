"""From a connector's sealed secrets to a reader of one course."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_lti.courses.models import Course
from foke_lti.integration.models import Connector
from foke_lti.lms.canvas import client as canvas
from foke_lti.lms.canvas.desk import CanvasDesk
from foke_lti.lms.canvas.reader import CanvasReader
from foke_lti.lms.desk import Desk
from foke_lti.lms.errors import Denied
from foke_lti.lms.moodle import client as moodle
from foke_lti.lms.moodle.desk import MoodleDesk
from foke_lti.lms.moodle.reader import MoodleReader
from foke_lti.lms.native import Reader
from foke_lti.lms.secrets import Unreadable, seal, unseal

PRODUCTS = ("moodle", "canvas")


def connector_of(course: Course) -> Connector | None:
    found = Connector.objects.filter(registration=course.context.registration_id)
    return found.select_related("registration").first()


def reader_for(connector: Connector, course: Course) -> Reader:
    """The course is the one that the LMS named in a signed launch, and never one typed in."""
    client = _client(connector, course)
    if isinstance(client, canvas.Client):
        return CanvasReader(client)
    columns = course.context.columns.values_list("line_item_url", "spare_urls")
    own = [url for first, spare in columns for url in (first, *spare)]
    return MoodleReader(client, course.context.lti_id, own)


def desk_for(connector: Connector, course: Course) -> Desk:
    client = _client(connector, course)
    if isinstance(client, canvas.Client):
        return CanvasDesk(client)
    return MoodleDesk(client, course.context.lti_id)


def _client(connector: Connector, course: Course) -> moodle.Client | canvas.Client:
    if not connector.registration.enabled:
        raise Denied(_("FOKE's administrator has switched this LMS off."))
    if connector.registration.product == "moodle":
        return moodle_client(connector)
    return canvas.Client(connector.address, course.context.lti_id, partial(access_token, connector))


def moodle_client(connector: Connector) -> moodle.Client:
    if connector.address != connector.registration.issuer:
        raise Denied(
            _(
                "Moodle's address has changed, and a token goes only to the one that it was "
                "entered for. Enter it again on FOKE's admin page for this LMS."
            )
        )
    return moodle.Client(connector.address, opened(connector.sealed_secret))


def redirect_uri() -> str:
    return settings.FOKE_URL + reverse("admin-connector-return")


def canvas_key(connector: Connector) -> canvas.Key:
    secret = opened(connector.sealed_secret)
    return canvas.Key(connector.address, connector.client_id, secret, redirect_uri())


def authorise(connector: Connector, code: str) -> None:
    _keep(connector, canvas_key(connector).grant("authorization_code", code=code))


def access_token(connector: Connector, refused: str) -> str:
    """Shared between workers, since each renewal ends the token before it."""
    connector.refresh_from_db(fields=["sealed_refresh_token", "sealed_access_token", "renew_at"])
    if not connector.sealed_refresh_token:
        raise Denied(
            _("Nobody has let FOKE read Canvas yet. {remedy}").format(remedy=canvas.AUTHORISE)
        )
    alive = connector.renew_at and connector.renew_at > timezone.now()
    if alive and (token := opened(connector.sealed_access_token)) != refused:
        return token
    refresh_token = opened(connector.sealed_refresh_token)
    grant = canvas_key(connector).grant("refresh_token", refresh_token=refresh_token)
    _keep(connector, grant)
    return grant.access_token


def _keep(connector: Connector, grant: canvas.Grant) -> None:
    connector.sealed_access_token = seal(grant.access_token)
    connector.renew_at = timezone.now() + timedelta(seconds=min(grant.expires_in, 86400) * 0.9)
    fields = ["sealed_access_token", "renew_at"]
    if grant.refresh_token:
        connector.sealed_refresh_token = seal(grant.refresh_token)
        fields.append("sealed_refresh_token")
    connector.save(update_fields=fields)


def opened(sealed: str) -> str:
    try:
        return unseal(sealed)
    except Unreadable:
        raise Denied(
            _(
                "FOKE's secret key has changed, so it cannot read the connector's secrets. Enter "
                "them again on FOKE's admin page for this LMS."
            )
        ) from None
