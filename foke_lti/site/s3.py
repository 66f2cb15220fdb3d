"""Uploaded files in an S3-compatible bucket. It is imported only if FOKE_S3_BUCKET is set."""

import json
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

import boto3
import botocore.session
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.loaders import JSONFileLoader
from storages.backends.s3 import S3Storage


class _Lean(JSONFileLoader):
    """Reads botocore's descriptions of AWS without their prose or the other services."""

    def _load_file(self, full_path: str, open_method: Callable[[str, str], IO[bytes]]) -> Any:
        if not Path(full_path).is_file():
            return None
        with open_method(full_path, "rb") as file:
            return json.load(file, object_hook=_needed)


def _needed(part: dict[str, Any]) -> dict[str, Any]:
    if "documentation" in part:
        part["documentation"] = ""
    if "partition" in part and "services" in part:
        # STS gives out a role's credentials.
        part["services"] = {k: v for k, v in part["services"].items() if k in ("s3", "sts")}
    return part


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
        # A client is large and safe to share, so one is made now, not one in each thread.
        self._connections = SimpleNamespace(connection=self.connection)

    def _create_session(self) -> boto3.Session:
        core = botocore.session.Session()
        core.get_component("data_loader").file_loader = _Lean()
        return boto3.Session(botocore_session=core)
