"""Uploaded files in an S3-compatible bucket. It is imported only if FOKE_S3_BUCKET is set."""

from types import SimpleNamespace
from typing import Any

from botocore.config import Config
from storages.backends.s3 import S3Storage


class Storage(S3Storage):
    def __init__(self, **options: Any) -> None:
        config = Config(
            connect_timeout=3,
            read_timeout=20,
            retries={"total_max_attempts": 2},
            # Many S3-compatible servers do not know AWS's newer checksums.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        # Two courses may have a file of one name, and each must keep its own.
        super().__init__(file_overwrite=False, client_config=config, **options)
        # A client is safe to share, and one for each thread would cost megabytes each.
        self._connections = SimpleNamespace()
