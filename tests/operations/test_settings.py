import os
import re
import runpy
import secrets
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

import foke_core
import foke_lti
from foke_lti.lms import keys
from foke_lti.site.operations.doctor.stores import require_the_right_secret
from foke_lti.site.processes import require_safe_host
from tests.support.people import new_course
from tests.support.service import SETTINGS

HTTPS = {"FOKE_URL": "https://foke.example.edu"}
POSTGRES = {"DATABASE_URL": "postgres://foke@localhost/foke"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        monkeypatch.delenv(name)

    def load(variables):
        for name, value in {"FOKE_DATA_DIR": str(tmp_path), **variables}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(Path(foke_lti.__file__).with_name("site") / "settings.py"))

    return load


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        (HTTPS | {"FOKE_SECRET_KEY": "correct horse battery staple"}, "too weak"),
        (HTTPS | {"FOKE_SECRET_KEY": "changeme" * 8}, "too weak"),
        (HTTPS | {"FOKE_SECRET_KEY": "django-insecure-" + "0123456789" * 5}, "too weak"),
        (HTTPS | POSTGRES, "same value on every machine"),
        # A worker whose admin forgot FOKE_URL as well.
        ({"DATABASE_URL": "postgres://foke@db.example.edu/foke"}, "same value on every machine"),
        ({"DATABASE_URL": "mysql://foke@localhost/foke"}, "PostgreSQL or SQLite"),
        ({"REDIS_URL": "localhost:6379"}, "REDIS_URL must be"),
        ({"REDIS_URL": "redis://:pass/word@localhost"}, "Percent-encode"),
        ({"DATABASE_URL": "postgres://foke:pass/word@localhost/foke"}, "Percent-encode"),
        ({"FOKE_DATA_DIR": f"{__file__}/data"}, "cannot write in"),
        ({"FOKE_S3_ENDPOINT": "http://127.0.0.1:9000"}, "FOKE_S3_BUCKET is not"),
        ({"FOKE_SLOW_THREADS": "0"}, "FOKE_SLOW_THREADS"),
        ({"FOKE_LOG": "debug"}, "use json or full"),
    ],
)
def test_an_unsafe_or_mistaken_setting_is_refused(load, variables, cause):
    with pytest.raises(ImproperlyConfigured, match=cause):
        load(variables)


def test_one_machine_keeps_its_own_key_and_is_told_to_take_it_along(load, tmp_path):
    key = load(HTTPS)["SECRET_KEY"]
    assert load(HTTPS)["SECRET_KEY"] == key
    with pytest.raises(ImproperlyConfigured, match=re.escape(str(tmp_path / "secret-key"))):
        load(HTTPS | POSTGRES)
    assert load(HTTPS | POSTGRES | {"FOKE_SECRET_KEY": key})["SECRET_KEY"] == key


def test_a_machine_with_another_key_does_not_start(transactional_db, settings):
    keys.rotate(new_course().context.registration)
    require_the_right_secret()
    settings.SECRET_KEY = secrets.token_hex(32)
    with pytest.raises(ImproperlyConfigured, match="cannot open the signing keys"):
        require_the_right_secret()


@pytest.mark.parametrize(("production", "sandbox"), [(False, False), (False, True), (True, True)])
def test_plain_http_and_the_sandbox_stay_on_loopback(settings, production, sandbox):
    settings.FOKE_PRODUCTION, settings.FOKE_SANDBOX = production, sandbox
    require_safe_host("127.0.0.1")
    with pytest.raises(ImproperlyConfigured, match="needs an https:// FOKE_URL"):
        require_safe_host("0.0.0.0")


def test_the_manual_lists_each_setting_and_no_other(load):
    packages = [Path(package.__file__).parent for package in (foke_core, foke_lti)]
    code = "".join(path.read_text() for folder in packages for path in folder.rglob("*.py"))
    read = set(re.findall(r'(?:environ\.get|number)\("(FOKE_\w+)"', code))
    read |= {f"FOKE_{role.upper()}_THREADS" for role in load({})["FOKE_THREADS"]}
    manual = (packages[0].parent / "docs/configuration.md").read_text()
    assert set(re.findall(r"FOKE_\w+", manual)) == read
