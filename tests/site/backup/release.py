"""Each release keeps a small backup in `releases/`, beside a record of what was in its database."""

import hashlib
import json
from pathlib import Path

from tests.site.backup.installations import contents

FOLDER = Path(__file__).parent / "releases"
SECRET_KEY = "This key protects only invented data."
TEACHER, STUDENT, TOKEN = "Teacher One", "Student One", "An invented token"


def record():
    """For each column that has values, how many and a digest of them."""
    return {
        f"{table}.{column}": f"{len(values)} {_digest(values)}"
        for table, columns in contents().items()
        for column, values in columns.items()
        if values
    }


def _digest(values):
    # PostgreSQL reorders a JSON object, and spells 1e16 as a whole number.
    plain = json.loads(json.dumps(values, default=str), parse_int=float)
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:16]
