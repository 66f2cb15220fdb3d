"""Where this installation keeps its files, and the values that it makes for itself."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

DEFAULT_PORT = 8000


def default_data_dir(name: str = "foke") -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / name


def data_dir() -> Path:
    folder = Path(os.environ.get("FOKE_DATA_DIR") or default_data_dir()).resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def public_url() -> str:
    """FOKE_URL, or else the loopback address at which this data folder was last served."""
    served = data_dir() / "address"
    fallback = served.read_text() if served.exists() else f"http://127.0.0.1:{DEFAULT_PORT}"
    return (os.environ.get("FOKE_URL") or fallback).rstrip("/")


def secret_key() -> str:
    if given := os.environ.get("FOKE_SECRET_KEY"):
        return given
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
