"""Uploaded files in an S3-compatible bucket. It is imported only if FOKE_S3_BUCKET is set."""

from types import SimpleNamespace
from typing import Any

from boto3.s3.transfer import TransferConfig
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
        super().__init__(
            # Two courses may have a file of one name, and each must keep its own.
            file_overwrite=False,
            client_config=config,
            transfer_config=TransferConfig(use_threads=False),
            **options,
        )
        # A client takes 15 MB and is safe to share, so one is made now, not one in each thread.
        self._connections = SimpleNamespace(connection=self.connection)
