"""Settings that come from the environment, or that an installation makes for itself."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit
from zoneinfo import available_timezones

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from foke_core.assessment.code.testing import chosen_runner
from foke_core.language.chat import parse_spec
from foke_lti.site.processes import DEFAULT_PORT

LOOPBACK_HOSTS: tuple[str, ...] = ("127.0.0.1", "localhost", "::1")
MAKE_A_SECRET = "Make one with “openssl rand -hex 32”"
ESCAPE = "Percent-encode any punctuation in a password."


def default_data_dir(name: str = "foke") -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / name


def data_dir() -> Path:
    folder = Path(os.environ.get("FOKE_DATA_DIR") or default_data_dir()).resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise ImproperlyConfigured(
            f"This user cannot write in {folder}. Check its owner, or set FOKE_DATA_DIR."
        )
    return folder


def public_url() -> str:
    """FOKE_URL, or else the loopback address at which this data folder was last served."""
    served = data_dir() / "address"
    fallback = served.read_text() if served.exists() else f"http://127.0.0.1:{DEFAULT_PORT}"
    return (os.environ.get("FOKE_URL") or fallback).rstrip("/")


def split_url(url: str) -> SplitResult:
    with suppress(ValueError):
        parts = urlsplit(url.rstrip("/"))
        if not url or (parts.hostname and not parts.path and parts.port != 0):
            return parts
    raise ImproperlyConfigured("FOKE_URL must be an address like https://foke.example.edu.")


def number(name: str, default: int, *, least: int = 1) -> int:
    given = os.environ.get(name) or str(default)
    if not given.isdecimal() or int(given) < least:
        raise ImproperlyConfigured(f'{name} is "{given}": use a whole number like {default}.')
    return int(given)


def llm() -> str:
    try:
        provider, model = parse_spec(os.environ.get("FOKE_LLM") or "local")
    except ValueError as problem:
        raise ImproperlyConfigured(problem) from problem
    return f"{provider}:{model}" if model else provider


def runner() -> str:
    try:
        return chosen_runner()
    except ValueError as problem:
        raise ImproperlyConfigured(problem) from problem


def time_zone() -> str:
    name = os.environ.get("FOKE_TIME_ZONE")
    if name and name not in available_timezones():
        raise ImproperlyConfigured(f'FOKE_TIME_ZONE is "{name}": use a name like Europe/Paris.')
    return name or "UTC"


def database() -> dj_database_url.DBConfig:
    url = os.environ.get("DATABASE_URL") or f"sqlite:///{data_dir() / 'foke.sqlite3'}"
    try:
        found = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    except ValueError:
        # The parser's own message may quote the password.
        raise ImproperlyConfigured(
            f"DATABASE_URL must be an address like postgres://user:password@host/name. {ESCAPE}"
        ) from None
    if found["ENGINE"].endswith("sqlite3"):
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL",
        }
    elif found["ENGINE"].endswith("postgresql"):
        # Without these, a thread waits for many minutes for a server that has vanished.
        options = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 5}
    else:
        raise ImproperlyConfigured("DATABASE_URL must name a PostgreSQL or SQLite database.")
    found["OPTIONS"] = options | found.get("OPTIONS", {})
    return found


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    # A password with a bare / or # is read as a port, and the parser's message would quote it.
    with suppress(ValueError):
        known = url.startswith(("redis://", "rediss://", "redis+socket://"))
        if not url or (known and urlsplit(url).port != 0):
            return url
    raise ImproperlyConfigured(f"REDIS_URL must be an address like redis://host:6379/0. {ESCAPE}")


def log_style(*, production: bool) -> str:
    style = os.environ.get("FOKE_LOG") or ("json" if production else "full")
    if style not in ("json", "full"):
        raise ImproperlyConfigured(f'FOKE_LOG is "{style}": use json or full.')
    return style


def secret_key(database: dj_database_url.DBConfig, *, production: bool) -> str:
    """FOKE_SECRET_KEY. An installation on one machine may instead keep a key of its own."""
    key = os.environ.get("FOKE_SECRET_KEY")
    host = database.get("HOST") or "/"
    remote = not (host.startswith("/") or host in LOOPBACK_HOSTS)
    if not key and database["ENGINE"].endswith("postgresql") and (production or remote):
        kept = data_dir() / "secret-key"
        advice = f"If this database was used with the key in {kept}, give that."
        raise ImproperlyConfigured(
            "Set FOKE_SECRET_KEY, to the same value on every machine that uses this database. "
            + (advice if kept.exists() else f"{MAKE_A_SECRET}.")
        )
    key = key or _own_key()
    if production and (len(key) < 50 or len(set(key)) < 10 or key.startswith("django-insecure-")):
        raise ImproperlyConfigured(
            f"FOKE_SECRET_KEY is too weak: it needs 50 random characters. {MAKE_A_SECRET}."
        )
    return key


def _own_key() -> str:
    path = data_dir() / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # A link appears whole or not at all, so processes that start together agree.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text()


def remember_url(url: str) -> None:
    """So that `foke invite` in another terminal prints the address that is being served."""
    (data_dir() / "address").write_text(url)
