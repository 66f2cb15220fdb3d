"""Other installations for a test to restore into, and everything that one holds."""

import os
import shutil
import uuid
from contextlib import closing, contextmanager
from unittest import mock

import dj_database_url
from django.apps import apps
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connections
from django.db.models import FileField
from django.db.utils import ConnectionHandler
from django.test import override_settings

from foke_lti.prepared import Prepared


class Installation:
    """A data folder and a database of its own. On PostgreSQL, that is in the tests' server."""

    def __init__(self, folder, vendor="sqlite", *, like=None):
        self.folder, self.key_file = folder, folder / "secret-key"
        folder.mkdir()
        self.key_file.write_text(uuid.uuid4().hex)
        if vendor == "sqlite":
            self.database = dj_database_url.parse(f"sqlite:///{folder}/foke.sqlite3")
            self.database["OPTIONS"] = {
                "transaction_mode": "IMMEDIATE",
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF",
            }
            if like:
                shutil.copy(like.database["NAME"], self.database["NAME"])
        else:
            server = f"postgres://foke@127.0.0.1:{settings.POSTGRES_PORT}"
            name = f"restored_{uuid.uuid4().hex}"
            template = like.database["NAME"] if like else "template0"
            with closing(_connect(dj_database_url.parse(f"{server}/postgres"))) as owner:
                owner.cursor().execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            self.database = dj_database_url.parse(f"{server}/{name}")

    @contextmanager
    def entered(self, given_key=""):
        """As a process that was started with its settings, and `given_key` as FOKE_SECRET_KEY."""
        own = override_settings(
            FOKE_DATA_DIR=self.folder,
            MEDIA_ROOT=self.folder / "files",
            SECRET_KEY=given_key or self.key_file.read_text(),
        )
        with own, mock.patch.dict(os.environ, FOKE_SECRET_KEY=given_key), self.connected():
            yield

    @contextmanager
    def connected(self):
        """By a new connection."""
        usual = connections["default"]
        # A process keeps each prepared statement's SQL, and that suits one kind of database only.
        unkept = mock.patch.object(
            Prepared, "_plan", property(lambda each: each._compile, _keep_plan), create=True
        )
        with unkept, closing(_connect(self.database)) as connections["default"]:
            try:
                yield
            finally:
                connections["default"] = usual


def _keep_plan(prepared, plan):
    """For one that is first imported meanwhile."""
    vars(prepared)["_plan"] = plan


def _connect(database):
    return ConnectionHandler({"default": dict(database)})["default"]


def contents():
    """By table and then by column, the values in the order of their keys. For a file, its bytes."""
    return {
        model._meta.db_table: {
            field.column: [_value(field, row[place]) for row in rows]
            for place, field in enumerate(model._meta.concrete_fields)
        }
        for model in apps.get_models(include_auto_created=True)
        for rows in [sorted(model._base_manager.values_list(), key=_key_of(model))]
    }


def _key_of(model):
    place = model._meta.concrete_fields.index(model._meta.pk)
    return lambda row: row[place]


def _value(field, value):
    if isinstance(field, FileField) and value:
        with default_storage.open(value) as file:
            return value, file.read()
    return bytes(value) if isinstance(value, memoryview) else value
