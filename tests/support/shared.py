"""The reference files beside the checkout, which a user's clone does not have."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no reference files in ../shared")
