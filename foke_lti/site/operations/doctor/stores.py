"""Checks of where FOKE keeps things."""

import uuid
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from foke_lti.courses.models import Image
from foke_lti.integration.models import Connector, Upload
from foke_lti.lms.models import Registration, ToolKey
from foke_lti.lms.secrets import Unreadable, unseal
from foke_lti.site.operations.doctor.findings import Finding, Findings, cause

CLOCK_TOLERANCE = timedelta(seconds=3)
RECENT_FILES = 10
RESTORE_SECRET = "Set FOKE_SECRET_KEY to the key that this database was used with."
MEND_SECRET = f"{RESTORE_SECRET} If it is lost, run “foke rotate_keys --now”."


def database() -> Findings:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        yield Finding("FAIL", f"It does not answer: {cause(error)}.", "Check DATABASE_URL.")
        return
    version = ".".join(map(str, connection.get_database_version()))
    yield Finding("ok", f"{connection.display_name} {version} answers.")
    if connection.vendor == "postgresql":
        yield from _postgres()


def _postgres() -> Findings:
    before = timezone.now()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT clock_timestamp(), current_setting('max_connections')::int, count(*) "
            "FROM pg_stat_activity WHERE datname IS NOT NULL"
        )
        now, most, used = cursor.fetchone()
    if not before - CLOCK_TOLERANCE < now < timezone.now() + CLOCK_TOLERANCE:
        apart = abs(now - before).total_seconds()
        text = f"Its clock is {apart:.0f} seconds from this machine's, which upsets jobs."
        yield Finding("FAIL", text, "Run NTP on every machine.")
    if used > 0.8 * most:
        mend = "Raise max_connections: each web and worker thread keeps one."
        yield Finding("warn", f"{used} of its {most} connections are in use.", mend)


def migrations() -> Findings:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    applied = {each for each in loader.applied_migrations if each[0] in loader.migrated_apps}
    replaced = {old for each in loader.replacements.values() for old in each.replaces}
    if plan := executor.migration_plan(loader.graph.leaf_nodes()):
        yield Finding("FAIL", f"{len(plan)} are not applied.", "Run “foke migrate”.")
    elif applied - loader.disk_migrations.keys() - replaced:
        yield Finding("FAIL", "The database is from a later FOKE.", "Upgrade FOKE here too.")
    else:
        yield Finding("ok", "All are applied.")


def keys() -> Findings:
    sealed = ToolKey.objects.filter(registration__enabled=True).exclude(
        retires_at__lt=timezone.now()
    )
    readable = [opens(pem) for pem in sealed.values_list("sealed_pem", flat=True)]
    if all(readable):
        yield Finding("ok", f"The secret key opens every signing key ({len(readable)}).")
    else:
        text = (
            f"The secret key cannot open {readable.count(False)} of {len(readable)} signing keys."
        )
        yield Finding("FAIL", text, MEND_SECRET)
    for lms in Registration.objects.filter(enabled=True, keys=None).exclude(client_id=""):
        yield Finding("FAIL", f"“{lms.name}” has no signing key.", "Run “foke rotate_keys”.")
    for connector in Connector.objects.exclude(sealed_secret="").select_related("registration"):
        if not opens(connector.sealed_secret):
            text = f"The secret key cannot open the connector of “{connector.registration.name}”."
            yield Finding("FAIL", text, f"{RESTORE_SECRET} Or enter its credentials again.")


def require_the_right_secret() -> None:
    """A machine with another key would turn away the others' visits, and spoil their secrets.

    A database that is down stops nothing, since processes must outlast it.
    """
    try:
        newest = ToolKey.objects.order_by("-id").values_list("sealed_pem", flat=True).first()
    except DatabaseError:
        return
    finally:
        connection.close()
    if newest and not opens(newest):
        raise ImproperlyConfigured(f"The secret key cannot open the signing keys. {MEND_SECRET}")


def opens(sealed: str) -> bool:
    try:
        unseal(sealed)
    except Unreadable:
        return False
    return True


def storage() -> Findings:
    bucket = settings.FOKE_S3_BUCKET
    place = f"The bucket {bucket}" if bucket else f"The folder {settings.MEDIA_ROOT}"
    probe = uuid.uuid4().hex
    try:
        name = default_storage.save(f"doctor-{probe}", ContentFile(probe.encode()))
        try:
            with default_storage.open(name) as file:
                file.read()
        finally:
            default_storage.delete(name)
    except Exception as error:  # Each backend has exceptions of its own.
        mend = "Check its owner and its free space."
        if bucket:
            mend = "Check that it exists, FOKE_S3_ENDPOINT, and the AWS_ keys and their rights."
        yield Finding("FAIL", f"{place} does not work: {cause(error)}.", mend)
        return
    ready = Upload.objects.filter(state=Upload.State.READY)
    names = [
        name
        for rows in (Image.objects.all(), ready)
        for name in rows.order_by("-id").values_list("file", flat=True)[:RECENT_FILES]
    ]
    if lost := sum(not default_storage.exists(name) for name in names):
        mend = "Give every machine the same storage, and copy into it the files of the old one."
        yield Finding("FAIL", f"{place} lacks {lost} of the {len(names)} latest files.", mend)
    else:
        yield Finding("ok", f"{place} takes a file and gives it back.")
