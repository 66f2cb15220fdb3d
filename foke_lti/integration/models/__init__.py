from foke_lti.integration.models.connectors import (
    Connector,
    Feed,
    PulledActivity,
    PulledFile,
    PulledQuestion,
    PulledWork,
    Recheck,
)
from foke_lti.integration.models.copying import CourseCopy
from foke_lti.integration.models.erased import Erased
from foke_lti.integration.models.setup import Setup
from foke_lti.integration.models.uploads import ItemMatch, StudentMatch, Upload

__all__ = [
    "Connector", "CourseCopy", "Erased", "Feed", "ItemMatch", "PulledActivity", "PulledFile",
    "PulledQuestion", "PulledWork", "Recheck", "Setup", "StudentMatch", "Upload",
]  # fmt: skip
