from tests.learning.test_in_a_frame import enter
from tests.tutor.conftest import llm

__all__ = ["enter", "llm"]
