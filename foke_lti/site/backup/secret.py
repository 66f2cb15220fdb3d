"""How the secret key travels: one that FOKE made goes in the backup; an admin's own stays out."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.utils.crypto import salted_hmac

from foke_lti.lms.models import ToolKey
from foke_lti.lms.secrets import Unreadable, unseal
from foke_lti.site.backup.archive import SECRET_KEY, Manifest, Refused


def is_given() -> bool:
    return bool(os.environ.get("FOKE_SECRET_KEY"))


def check_value() -> str:
    return salted_hmac("foke.backup", "key check", algorithm="sha256").hexdigest()


def require_right_key() -> None:
    """A scheduled backup that lacks the service's settings must not record another key."""
    sealed = ToolKey.objects.order_by("-id").values_list("sealed_pem", flat=True).first()
    try:
        if sealed:
            unseal(sealed)
    except Unreadable:
        raise Refused(
            "This secret key is not the one that the database was encrypted with. Use the "
            "service's FOKE_SECRET_KEY and FOKE_DATA_DIR. If that key is lost, first run "
            "`foke rotate_keys --now`."
        ) from None


def key_to_adopt(archive: ZipFile, manifest: Manifest) -> str | None:
    """None if the key in use is already the backup's."""
    if manifest.key_check == check_value():
        return None
    if not manifest.has_key:
        raise Refused(
            "This backup was made with another secret key. Set FOKE_SECRET_KEY to the value that "
            "it had then. If that is lost, add --new-key."
        )
    if is_given():
        raise Refused(
            "FOKE_SECRET_KEY is not this backup's secret key. Set it to what "
            f"`unzip -p FILE {SECRET_KEY}` prints, or add --new-key."
        )
    return archive.read(SECRET_KEY).decode()


def adopt(key: str, undo: ExitStack) -> None:
    """The folder's earlier key is kept beside it, since another database may need that."""
    path = settings.FOKE_DATA_DIR / "secret-key"
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    earlier = path.replace(path.with_name(f"secret-key.replaced-{check_value()[:8]}"))
    undo.callback(earlier.replace, path)
    Path(draft.name).replace(path)
