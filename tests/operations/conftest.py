import socket
import uuid

import boto3
import pytest
from moto.server import ThreadedMotoServer

AWS = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}


@pytest.fixture
def nowhere():
    """A loopback address that refuses connections. It is held, so no other test can take it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def s3(monkeypatch):
    """An S3 server on loopback with an empty bucket, and the `variables` that name it."""
    for name, value in AWS.items():
        monkeypatch.setenv(name, value)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    # All of a process's servers share their buckets.
    endpoint, name = f"http://127.0.0.1:{server.get_host_and_port()[1]}", uuid.uuid4().hex
    server.bucket = boto3.Session("test", "test").resource("s3", endpoint_url=endpoint).Bucket(name)
    server.bucket.create()
    server.variables = AWS | {"FOKE_S3_BUCKET": name, "FOKE_S3_ENDPOINT": endpoint}
    yield server
    server.stop()


@pytest.fixture
def in_s3(s3, settings):
    """Has this process keep its files there."""
    settings.FOKE_S3_BUCKET = s3.bucket.name
    options = {"bucket_name": s3.bucket.name, "endpoint_url": s3.variables["FOKE_S3_ENDPOINT"]}
    stored = {"BACKEND": "foke_lti.site.s3.Storage", "OPTIONS": options}
    settings.STORAGES = settings.STORAGES | {"default": stored}
    return s3
