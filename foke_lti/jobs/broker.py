"""The embedded broker: Kombu's folder of message files, made safe for several processes."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    # The two base classes name the second argument differently.
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # Kombu writes in place, so a worker can take a file that is still empty and crash on it.
        name = f"{time.time_ns()}_{uuid.uuid4().hex}.{queue}.msg"
        draft = Path(self.data_folder_out, f"{name}.part")
        draft.write_text(dumps(payload))
        draft.rename(draft.with_name(name))


class Transport(filesystem.Transport):
    Channel = Channel
