import io

import pytest
from django.core.management import call_command
from django.test import Client


def run(*arguments):
    """The command's last line."""
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue().splitlines()[-1]


@pytest.fixture
def signed_in(db):
    client = Client()
    client.post(run("admin"))
    return client
