"""The product's settings, pointed at a temporary folder and a throwaway database."""

import atexit
import os
import shutil
import tempfile

from tests.support import services

_folder = tempfile.mkdtemp(prefix="foke-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

_sqlite = os.environ.get("FOKE_TEST_DATABASE") == "sqlite" or not services.postgres_folder()
POSTGRES_PORT = None if _sqlite else services.free_port()

for _name in ["DATABASE_URL", "REDIS_URL", "FOKE_ENCODER", "FOKE_TIME_ZONE"]:
    os.environ.pop(_name, None)
os.environ.update(
    FOKE_DATA_DIR=_folder, FOKE_URL="http://127.0.0.1:8000", FOKE_SANDBOX="1", FOKE_LLM="off"
)
# On tests' small inputs, torch's threads spend longer waiting for each other than working.
os.environ["OMP_NUM_THREADS"] = "1"
if POSTGRES_PORT:
    os.environ["DATABASE_URL"] = f"postgres://foke@127.0.0.1:{POSTGRES_PORT}/postgres"

from foke_lti.site.settings import *  # noqa: E402, F403
from foke_lti.site.settings import DATABASES  # noqa: E402

DATABASES["default"]["CONN_MAX_AGE"] = 0
if _sqlite:
    # A file, so that the live server's threads share it.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
CELERY_BROKER_URL = "memory://"
